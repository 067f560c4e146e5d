import re

import pytest

from protocheck.engine.conditions import OPERATORS
from tests.engine.toys import findings

# A condition, facts for which it holds, and the nearest for which it does not.
CASES = [
    ("name: box", {}, {"name": "Box"}),
    ("name: no", {"name": "no"}, {"name": "false"}),
    ("name: 1.10", {"name": "1.10"}, {"name": "1.1"}),
    ("name: $$5", {"name": "$5"}, {"name": "$$5"}),
    ("weight: 010", {"weight": 10}, {"weight": 8}),
    ("weight: null", {}, {"weight": 0}),
    ("weight: $limit", {"weight": 10}, {"weight": 11}),
    ("fragile: True", {"fragile": True}, {}),
    ("size: large", {"size": "large"}, {}),
    ("tags: [a, b]", {"tags": ["a", "b"]}, {"tags": ["b", "a"]}),
    ("top.name: cup", {"items": ["cup"]}, {}),
    ("items.name: {contains: cup}", {"items": ["pot", "cup"]}, {"items": ["cups"]}),
    ("labels.v: 1.10", {"labels": {"v": 1.1}}, {"labels": {"v": "1.1"}}),
    ("labels.v: abc", {"labels": {"v": b"abc"}}, {}),
    ("labels.(a.b): true", {"labels": {"(a.b)": True}}, {"labels": {"a": True}}),
    ("name: {is: box}", {}, {"name": "bag"}),
    ("name: {not: box}", {"name": "bag"}, {}),
    ("weight: {not: {min: 3}}", {"weight": 2}, {"weight": 3}),
    ("name: {in: [box, bag]}", {"name": "bag"}, {"name": "b"}),
    ("name: {in: $tags}", {"tags": ["box"]}, {"tags": ["boxes"]}),
    ("name: {not_in: [box]}", {"name": "bag"}, {}),
    ("name: {contains: ox}", {}, {"name": "bag"}),
    ("tags: {contains: $name}", {"tags": ["box"]}, {}),
    ("tags: {not_contains: a}", {"tags": ["ab"]}, {"tags": ["a"]}),
    ("name: {matches: 'o.$'}", {}, {"name": "boxy"}),
    ("weight: {matches: '.'}", {"weight": 0}, {}),
    ("name: {not_matches: ^b}", {"name": "ab"}, {}),
    ("name: {starts_with: bo}", {}, {"name": "abo"}),
    ("name: {ends_with: ox}", {}, {"name": "oxo"}),
    ("weight: {min: 3}", {"weight": 3}, {"weight": 2}),
    ("weight: {max: $limit}", {"weight": 10}, {"weight": 11}),
    ("weight: {above: 3}", {"weight": 4}, {"weight": 3}),
    ("weight: {below: 3}", {"weight": 2}, {"weight": 3}),
    ("weight: {below: 3}", {"weight": 0}, {}),
    ("weight: {min: 1, max: 2}", {"weight": 2}, {"weight": 3}),
    ("weight: {set: true}", {"weight": 0}, {}),
    ("top: {set: false}", {}, {"items": ["cup"]}),
    ("tags: {empty: true}", {}, {"tags": [""]}),
    ("name: {empty: false}", {}, {"name": ""}),
    ("tags: {unique: true}", {"tags": ["a", "b"]}, {"tags": ["a", "b", "a"]}),
    ("tags: {count: 1}", {"tags": ["a"]}, {}),
    ("name: {count: {max: 3}}", {}, {"name": "boxy"}),
    ("tags: {each: {in: [a]}}", {}, {"tags": ["a", "b"]}),
    ("tags: {some: b}", {"tags": ["a", "b"]}, {}),
    ("name: box, fragile: true", {"fragile": True}, {}),
    ("any: [{name: bag}, {fragile: true}]", {"fragile": True}, {}),
    ("all: [{name: box}, {fragile: true}]", {"fragile": True}, {}),
    ("not: {name: box, fragile: true}", {}, {"fragile": True}),
]


@pytest.mark.parametrize(("condition", "holding", "failing"), CASES, ids=[c[0] for c in CASES])
def test_condition(condition, holding, failing):
    assert findings(f"when: {{{condition}}}", **holding)
    assert not findings(f"when: {{{condition}}}", **failing)
    assert findings(f"require: {{{condition}}}", **failing)
    assert not findings(f"require: {{{condition}}}", **holding)


def test_every_operator_has_a_case():
    used = {name for condition, *_ in CASES for name in re.findall(r"\{(\w+):", condition)}
    assert set(OPERATORS) <= used
