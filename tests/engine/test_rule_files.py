import re

import pytest

from protocheck.engine.judge import RuleSet
from protocheck.support.errors import InputError
from tests.engine.toys import HEAD, Parcel, catalogue
from tests.fuzzing import damaged
from tests.helpers import write_files

START = HEAD + "message: found\n"
SOUND = START + "when: {fragile: true}\n"
RICH = """\
version: 1
summary: A toy.
subject: parcel
lookup: {fee: {table: fees, at: [$name, $size]}}
when:
  any: [{weight: {min: 1, max: $limit}}, {not: {top.name: {matches: a+}}}]
  tags: {each: {in: [a, b]}, count: {below: 3}, unique: true}
require: {labels.v: {contains: x, starts_with: y}, items.name: {some: cup}, fee: 2}
warn_when: {size: small}
breaks: [$channel, json]
replaces: [toy]
message: "{name} costs {fee}"
help: pay
witness: photo
examples:
  - {parcel: {name: box}, finds: []}
"""


def load(text, name="toy"):
    return catalogue({name: text}).rules("toys")


@pytest.mark.parametrize(
    ("text", "line", "problem"),
    [
        ("", 1, "'summary' is missing"),
        ("- a", 1, "expected a mapping"),
        (START, 1, "needs `when`, `require` or both"),
        (SOUND.replace("parcel", "parcle"), 2, "did you mean parcel?"),
        (SOUND + "requires:\n  name: a", 5, "did you mean require?"),
        (SOUND + "when: {name: a}", 5, "given twice"),
        (SOUND + "version: 2\nnovelty: 1", 5, "needs a newer protocheck"),
        (SOUND + "type: a.B", 2, "takes no `type`"),
        (SOUND + "severity: fatal", 5, "unknown severity"),
        (SOUND + "breaks: [wire, jsno]", 5, "did you mean json?"),
        (SOUND + "breaks: [$name]", 5, "a channel is $channel or"),
        (SOUND + "replaces: [toi]", 5, "did you mean toy?"),
        (SOUND + "witness: film", 5, "unknown witness"),
        (SOUND + "help: {name}", 5, "quote text that starts with {"),
        (SOUND + "help: a {nmae}", 5, "did you mean name?"),
        (SOUND + "help: a {name.__class__}", 5, "has no fact '__class__'"),
        (SOUND + "help: a {given}", 5, "has no fact 'given'"),
        (SOUND + "help: a }", 5, "a lone }"),
        (SOUND + "lookup: {a: {table: nope, at: []}}", 5, "there is no table 'nope'"),
        (SOUND + "examples:\n- {parcel: {}}", 6, "'finds' is missing"),
        (SOUND + "examples:\n- {box: {}, finds: []}", 6, "unknown key 'box'"),
        (START + "when: {}", 4, "this condition is empty"),
        (START + "when:\n  name: a\n  wieght: 1", 6, "did you mean weight?"),
        (START + "when: {top.nam: a}", 4, "top has no fact 'nam'"),
        (START + "when: {name(): a}", 4, "is not a fact"),
        (START + "when: {name: {matchs: a}}", 4, "did you mean matches"),
        (START + "when: {name: {}}", 4, "name an operator"),
        (START + "when: {name: {matches: '('}}", 4, "invalid regular expression"),
        (START + "when: {name: [a, b]}", 4, "write {in: [...]}"),
        (START + "when: {name: $nope}", 4, "has no fact 'nope'"),
        (START + "when: {weight: heavy}", 4, "expected a number"),
        (START + "when: {fragile: yes}", 4, "unknown value 'yes'"),
        (START + "when: {size: larg}", 4, "did you mean large?"),
        (START + "when: {tags: a}", 4, "this fact is a list"),
        (START + "when: {tags: {in: [a]}}", 4, "this fact is a list"),
        (START + "when: {top: a}", 4, "facts of its own"),
        (START + "when: {any: {name: a}}", 4, "takes a list"),
    ],
)
def test_a_wrong_rule_is_refused_with_its_line(text, line, problem):
    with pytest.raises(InputError, match=rf"toy\.yaml:{line}: .*{re.escape(problem)}"):
        load(text)


def test_a_file_name_must_be_an_id():
    with pytest.raises(InputError, match="file name is its id"):
        load(SOUND, "my_rule")


@pytest.mark.parametrize(
    "saved",
    [
        SOUND.encode("utf-8-sig"),
        SOUND.encode("utf-16"),
        SOUND.replace("\n", "\r\n"),
        f"# Ours\n\n---\n{SOUND}...\n",
        SOUND.replace("parcel", "Parcel").replace("true", "TRUE"),
    ],
)
def test_a_rule_as_people_save_it_is_the_same_rule(saved):
    hits = RuleSet(load(saved)).judge([Parcel(name="a", fragile=True), Parcel(name="b")])
    assert [(hit.element, hit.message) for hit in hits] == [("a", "found")]


def test_a_damaged_rule_is_refused_with_its_file_or_runs():
    write_files("toy-rules", {"tables/fees.yaml": "box: {small: 2}"})
    parcels = [Parcel(), Parcel(weight=2, tags=["a"], items=["cup"], labels={"v": [1, [b"x"]]})]
    ran = 0
    for text in damaged(RICH, seed=1, count=1000):
        try:
            rules = RuleSet(load(text))
        except InputError as error:
            assert "toy.yaml" in str(error), text
        else:
            assert all(hit.finding().rule == "toy" for hit in rules.judge(parcels))
            ran += 1
    assert 50 < ran < 950
