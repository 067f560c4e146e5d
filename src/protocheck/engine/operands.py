"""Compiles the right side of a comparison, a literal or a `$fact`, to the left side's type."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, get_args, get_origin

from protocheck.engine.paths import Vocabulary, is_list, item_type
from protocheck.support.errors import suggestion
from protocheck.support.yaml_nodes import Node

# Takes the subject and the value that it is about to be compared with.
Operand = Callable[[Any, Any], Any]


def compile_operand(node: Node, expected: Any, vocabulary: Vocabulary) -> Operand:
    if isinstance(node.value, list):
        if expected is not Any and not is_list(expected):
            raise node.error("this fact holds one value; to offer several, write {in: [...]}")
        return compile_list(node, item_type(expected), vocabulary)
    text = node.text()
    if is_reference(node):
        get = vocabulary.resolve(text[1:], node.error).get
        return lambda subject, _: get(subject)
    if text.startswith("$$"):
        text = text[1:]
    if node.is_null:
        return lambda _subject, _value: None
    if expected is Any:
        typed = node.scalar()
        return lambda _, value: _like(value, text, typed)
    literal = _literal(node, text, expected)
    return lambda _subject, _value: literal


def compile_list(node: Node, expected_item: Any, vocabulary: Vocabulary) -> Operand:
    if is_reference(node):
        get = vocabulary.resolve(node.text()[1:], node.error).get
        return lambda subject, _: as_list(get(subject))
    items = [compile_operand(item, expected_item, vocabulary) for item in node.items()]
    if expected_item is not Any and all(map(is_literal, node.items())):
        literals = [item(None, None) for item in items]
        return lambda _subject, _value: literals
    return lambda subject, value: [item(subject, value) for item in items]


def is_reference(node: Node) -> bool:
    return isinstance(node.value, str) and node.value[:1] == "$" and node.value[:2] != "$$"


def is_literal(node: Node) -> bool:
    return isinstance(node.value, str) and not is_reference(node)


def as_list(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    if isinstance(value, tuple | set | frozenset):
        return list(value)
    return [] if value is None else [value]


def _like(value: Any, text: str, typed: Any) -> Any:
    """Read a literal as the type of the value that it is compared with.

    Where no type is declared, `1.10` is text beside text and a number beside a number.
    """
    sample = value[0] if isinstance(value, list) and value else value
    if isinstance(sample, bytes):
        return text.encode()
    return text if isinstance(sample, str) else typed


def _literal(node: Node, text: str, expected: Any) -> Any:
    if expected is bool:
        return node.boolean()
    if expected in (int, float):
        number = node.scalar()
        if type(number) not in (int, float):
            raise node.error(f"expected a number, found {text!r}")
        return number
    if get_origin(expected) is Literal:
        if text not in get_args(expected):
            raise node.error(f"this fact is never {text!r}{suggestion(text, get_args(expected))}")
        return text
    if is_list(expected):
        raise node.error(f"this fact is a list; write {{contains: {text}}} or [{text}]")
    if expected is not str:
        raise node.error("this fact has facts of its own; compare one of those, or use `set`")
    return text
