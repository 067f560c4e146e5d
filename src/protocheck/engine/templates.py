"""Fills in `{fact}` in a rule's message and help. str.format would follow any attribute."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from protocheck.engine.paths import Getter, Vocabulary
from protocheck.support.yaml_nodes import Node

Template = Callable[[Any], str]

_TOKEN = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")


def compile_template(node: Node, vocabulary: Vocabulary) -> Template:
    text = node.text().strip()
    # Each fact that is filled in, with the text before it.
    parts: list[tuple[str, Getter]] = []
    rest, position = "", 0
    for token in _TOKEN.finditer(text):
        rest, position = rest + text[position : token.start()], token.end()
        if token[1] is not None:
            parts.append((rest, vocabulary.resolve(token[1].strip(), node.error).get))
            rest = ""
        elif len(token[0]) == 1:
            raise node.error(f"a lone {token[0]}: write {{fact}}, or double it for the character")
        else:
            rest += token[0][0]
    rest += text[position:]
    return lambda subject: "".join([before + _show(get(subject)) for before, get in parts]) + rest


def _show(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple):
        return ", ".join(map(_show, value)) or "none"
    if isinstance(value, set | frozenset):
        return _show(sorted(value))
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)
