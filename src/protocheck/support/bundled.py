"""Finds and reads the data that ships with protocheck."""

from __future__ import annotations

import json
import os
from functools import cache
from pathlib import Path
from typing import Any

from protocheck.support.yaml_nodes import Node, parse_yaml

# The wheel has this file in each folder of rules or tables. A checkout has none.
PARSED_FILE = "parsed.json"


@cache
def data_dir() -> Path:
    """Return the folder that holds rules/ and protos/, in the wheel or in an editable checkout."""
    package = Path(__file__).resolve().parent.parent
    packed = package / "_data"
    return packed if packed.is_dir() else package.parent.parent


def bundled_table(name: str) -> Node:
    """Return one of the files in rules/tables."""
    return load_bundled(data_dir() / "rules" / "tables", name)


@cache
def load_bundled(folder: Path, name: str) -> Node:
    """Return one of our own rules or tables. A rule comes without its examples."""
    file = f"{folder}{os.sep}{name}.yaml"
    parsed = _parsed(folder)
    return _unpacked(parsed[name], file) if parsed else _parse(Path(file))


@cache
def _parsed(folder: Path) -> Any:
    path = folder / PARSED_FILE
    return json.loads(path.read_bytes()) if path.is_file() else {}


def parsed_copy(folder: Path) -> str:
    """Return the text of the file that `load_bundled` reads in place of a folder's YAML files."""
    parsed = {path.stem: _packed(_parse(path)) for path in sorted(folder.glob("*.yaml"))}
    return json.dumps(parsed, separators=(",", ":"))


def _parse(path: Path) -> Node:
    # Examples come last and are most of a rule's file, and no check needs them.
    return parse_yaml(path.read_bytes().partition(b"\nexamples:")[0], str(path))


def _packed(node: Node) -> list[Any]:
    value: Any = node.value
    if isinstance(value, dict):
        value = {key: _packed(child) for key, child in value.items()}
    elif isinstance(value, list):
        value = [_packed(child) for child in value]
    return [value, node.line, node.key_line, node.plain]


def _unpacked(packed: list[Any], file: str) -> Node:
    value, line, key_line, plain = packed
    if isinstance(value, dict):
        value = {key: _unpacked(child, file) for key, child in value.items()}
    elif isinstance(value, list):
        value = [_unpacked(child, file) for child in value]
    node = Node(value, file, line, plain)
    node.key_line = key_line
    return node
