"""Turns the `when`, `require` and `warn_when` of a rule into steps to follow, once."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Sized
from typing import Any

from protocheck.engine.operands import as_list, compile_list, compile_operand, is_literal
from protocheck.engine.paths import FactPath, Vocabulary, is_list, item_type
from protocheck.support.yaml_nodes import Node

# A step holds a function of the subject, the value that it may return, and what comes next if it
# does and if it does not. That is another step or, at the end, anything but a tuple.
Step = Any
# Takes what comes next if the condition holds and if it fails, and returns its first step.
Condition = Callable[[Step, Step], Step]
# Takes the subject and the value of the fact under test.
Test = Callable[[Any, Any], bool]
Operator = Callable[[Node, Any, Vocabulary], Test]


def follow(step: Step, subject: Any) -> Any:
    """Return the end to which the steps lead. One loop is much quicker than nested functions."""
    while type(step) is tuple:
        get, wanted, if_so, if_not = step
        step = if_so if get(subject) == wanted else if_not
    return step


def compile_condition(node: Node, vocabulary: Vocabulary) -> Condition:
    entries = node.mapping()
    if not entries:
        raise node.error("this condition is empty; name a fact and what it should be")
    return _all_of([_entry(key, value, vocabulary) for key, value in entries.items()])


def opposite(condition: Condition) -> Condition:
    return lambda if_so, if_not: condition(if_not, if_so)


def _all_of(parts: list[Condition]) -> Condition:
    def link(if_so: Step, if_not: Step) -> Step:
        for part in reversed(parts):
            if_so = part(if_so, if_not)
        return if_so

    return link


def _entry(key: str, node: Node, vocabulary: Vocabulary) -> Condition:
    if key == "not":
        return opposite(compile_condition(node, vocabulary))
    if key in ("any", "all"):
        parts = [compile_condition(item, vocabulary) for item in node.items()]
        if not parts or not isinstance(node.value, list):
            raise node.error(f"{key} takes a list of conditions")
        return _all_of(parts) if key == "all" else opposite(_all_of(list(map(opposite, parts))))
    return _on_fact(vocabulary.resolve(key, node.key_error), node, vocabulary)


def _on_fact(fact: FactPath, node: Node, vocabulary: Vocabulary) -> Condition:
    get, expected = fact
    if isinstance(node.value, dict) and node.value.keys() == {"not"}:
        return opposite(_on_fact(fact, node.value["not"], vocabulary))
    if expected is not Any and not is_list(expected) and is_literal(node):
        wanted = compile_operand(node, expected, vocabulary)(None, None)
        return lambda if_so, if_not: (get, wanted, if_so, if_not)
    test = _test(node, expected, vocabulary)
    return lambda if_so, if_not: (lambda each: not test(each, get(each)), False, if_so, if_not)


def _test(node: Node, expected: Any, vocabulary: Vocabulary) -> Test:
    if not isinstance(node.value, dict):
        return _equals(node, expected, vocabulary)
    tests = [
        OPERATORS[name](operand, expected, vocabulary)
        for name, operand in node.mapping(OPERATORS).items()
    ]
    if not tests:
        raise node.error(f"name an operator: {', '.join(OPERATORS)}")
    if len(tests) == 1:
        return tests[0]
    return lambda subject, value: all(test(subject, value) for test in tests)


def _equals(node: Node, expected: Any, vocabulary: Vocabulary) -> Test:
    operand = compile_operand(node, expected, vocabulary)
    if is_list(expected):
        return lambda subject, value: as_list(value) == as_list(operand(subject, value))
    return lambda subject, value: bool(value == operand(subject, value))


def _negated(make: Operator) -> Operator:
    def negated(node: Node, expected: Any, vocabulary: Vocabulary) -> Test:
        test = make(node, expected, vocabulary)
        return lambda subject, value: not test(subject, value)

    return negated


def _among(node: Node, expected: Any, vocabulary: Vocabulary) -> Test:
    if is_list(expected):
        raise node.error("this fact is a list; to test its items, write {each: {in: ...}}")
    choices = compile_list(node, expected, vocabulary)
    return lambda subject, value: value in choices(subject, value)


def _contains(node: Node, expected: Any, vocabulary: Vocabulary) -> Test:
    operand = compile_operand(node, str if expected is str else item_type(expected), vocabulary)

    def contains(subject: Any, value: Any) -> bool:
        wanted = operand(subject, value)
        if isinstance(value, str):
            return isinstance(wanted, str) and wanted in value
        return wanted in as_list(value)

    return contains


def _comparison(compare: Callable[[Any, Any], bool]) -> Operator:
    def make(node: Node, expected: Any, vocabulary: Vocabulary) -> Test:
        operand = compile_operand(node, expected, vocabulary)

        def test(subject: Any, value: Any) -> bool:
            try:
                return compare(value, operand(subject, value))
            except TypeError:  # unset, or of another kind: neither above nor below
                return False

        return test

    return make


def _matches(node: Node, _expected: Any, _vocabulary: Vocabulary) -> Test:
    try:
        pattern = re.compile(node.text())
    except (re.error, OverflowError, RecursionError) as error:
        raise node.error(f"invalid regular expression: {error}") from None
    return lambda _, value: value is not None and bool(pattern.search(_as_text(value)))


def _as_text(value: Any) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _flag(holds: Callable[[Any], bool]) -> Operator:
    def make(node: Node, _expected: Any, _vocabulary: Vocabulary) -> Test:
        wanted = node.boolean()
        return lambda _, value: holds(value) is wanted

    return make


def _size(value: Any) -> int:
    return len(value if isinstance(value, Sized) else as_list(value))


def _count(node: Node, _expected: Any, vocabulary: Vocabulary) -> Test:
    test = _test(node, int, vocabulary)
    return lambda subject, value: test(subject, _size(value))


def _over_items(combine: Callable[[Any], bool]) -> Operator:
    def make(node: Node, expected: Any, vocabulary: Vocabulary) -> Test:
        test = _test(node, item_type(expected), vocabulary)
        return lambda subject, value: combine(test(subject, item) for item in as_list(value))

    return make


def _is_unique(value: Any) -> bool:
    items = [item for item in as_list(value) if item is not None]
    return len(set(items)) == len(items)


OPERATORS: dict[str, Operator] = {
    "is": _equals,
    "not": _negated(_test),
    "in": _among,
    "not_in": _negated(_among),
    "contains": _contains,
    "not_contains": _negated(_contains),
    "matches": _matches,
    "not_matches": _negated(_matches),
    "starts_with": _comparison(str.startswith),
    "ends_with": _comparison(str.endswith),
    "min": _comparison(operator.ge),
    "max": _comparison(operator.le),
    "above": _comparison(operator.gt),
    "below": _comparison(operator.lt),
    "set": _flag(lambda value: value is not None),
    "empty": _flag(lambda value: _size(value) == 0),
    "unique": _flag(_is_unique),
    "count": _count,
    "each": _over_items(all),
    "some": _over_items(any),
}
