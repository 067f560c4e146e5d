"""Reads the kinds of value that several keys of the config take."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from protocheck.findings.channels import CHANNELS
from protocheck.findings.report import COMPILE_ERROR
from protocheck.findings.runtimes import RUNTIMES
from protocheck.support.errors import InputError, suggestion
from protocheck.support.files import display_path
from protocheck.support.yaml_nodes import Node

LEVELS = ("error", "warning", "off")
_NAME_PATTERN = re.compile(r"[\w*?]+(\.[\w*?]+)*")


@contextmanager
def blamed_on(node: Node) -> Iterator[None]:
    """Give an error that is raised inside the block the file and line of this node."""
    try:
        yield
    except InputError as error:
        raise node.error(str(error)) from None


def parse_choices(lists: Iterable[str], known: Sequence[str], noun: str) -> tuple[str, ...]:
    """Parse words that are separated by commas, in any letter case. `all` chooses each."""
    words = {word.strip().lower() for listed in lists for word in listed.split(",")} - {""}
    for word in sorted(words - {*known, "all"}):
        raise InputError(f"unknown {noun} {word!r}{suggestion(word, [*known, 'all'])}")
    if not words:
        raise InputError(f"name at least one {noun}: {', '.join(known)} or all")
    return tuple(name for name in known if name in words or "all" in words)


def parse_channels(names: Iterable[str]) -> tuple[str, ...]:
    return parse_choices(names, CHANNELS, "channel")


def parse_runtimes(names: Iterable[str]) -> tuple[str, ...]:
    return parse_choices(names, RUNTIMES, "runtime")


def channels(node: Node) -> tuple[str, ...]:
    return choices(node, parse_channels)


def runtimes(node: Node) -> tuple[str, ...]:
    return choices(node, parse_runtimes) if node.items() else ()


def choices(node: Node, parse: Callable[[Iterable[str]], tuple[str, ...]]) -> tuple[str, ...]:
    for item, name in zip(node.items(), node.texts(), strict=True):
        with blamed_on(item):
            parse([name])
    with blamed_on(node):
        return parse(node.texts())


def filled(node: Node, what: str) -> str:
    text = node.text().strip()
    if node.is_null or not text:
        raise node.error(f"this {what} is empty")
    return text


def path(node: Node, home: Path) -> str:
    """Return a path that is given from `home` as it opens from the current folder."""
    text = filled(node, "path")
    if not text.isprintable():
        raise node.error(f"the path {text!r} holds a control character; write / between folders")
    # A config is shared between systems, so a backslash separates folders on all of them.
    return display_path(home / text.replace("\\", "/"))


def paths(node: Node, home: Path) -> tuple[str, ...]:
    return tuple(path(item, home) for item in node.items())


def roots(node: Node, home: Path) -> list[tuple[Path, str]]:
    """Return each root's folder and import prefix. A root that is a plain path has no prefix."""
    from protocheck.protoc.headers import is_import_path

    found = []
    for item in node.items():
        is_plain = not isinstance(item.value, dict)
        entries = {"path": item} if is_plain else item.mapping(("path", "prefix"), ["path"])
        prefix = filled(entries["prefix"], "prefix").rstrip("/") if "prefix" in entries else ""
        if "prefix" in entries and not is_import_path(prefix):
            raise entries["prefix"].error("a prefix is the start of an import, as example.io/api")
        found.append((Path(path(entries["path"], home)), prefix))
    return found


def full_names(node: Node) -> tuple[str, ...]:
    names = tuple(filled(item, "name").removeprefix(".") for item in node.items())
    for item, name in zip(node.items(), names, strict=True):
        if not _NAME_PATTERN.fullmatch(name):
            raise item.error(f"{name!r} is not a full name such as shop.v1.Cart or shop.*")
    return names


def levels(node: Node) -> dict[str, Node]:
    if isinstance(node.value, list):
        raise node.error("give each rule its level, as in {field-renamed: warning}")
    by_rule: dict[str, Node] = {}
    for rule_id, level in node.mapping().items():
        level.choice(LEVELS, "level")
        if by_rule.setdefault(rule_id.lower(), level) is not level:
            raise level.key_error(f"the rule {rule_id!r} is given twice")
    return by_rule


def unknown_rule(rule_id: str, known: Collection[str]) -> str:
    if rule_id == COMPILE_ERROR:
        return f"{rule_id} cannot be set or accepted; `exclude` a file that does not compile"
    hint = suggestion(rule_id, known) or "; `protocheck rules list` shows the ids"
    return f"there is no rule {rule_id!r}{hint}"
