"""What `rules list` and `rules explain` print."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import fill, indent
from typing import Any

from protocheck.engine.catalogue import Catalogue
from protocheck.engine.rule import Rule
from protocheck.support.yaml_nodes import Node

Entry = dict[str, Any]


def describe(rule: Rule, catalogue: Catalogue) -> Entry:
    channels = rule.source["breaks"].texts() if "breaks" in rule.source else []
    return {
        "id": rule.id,
        "family": catalogue.family_of(rule),
        "summary": rule.summary,
        "details": rule.details,
        "subject": rule.subject.kind,
        "severity": "error or warning" if rule.warn_when else rule.severity,
        "breaks": ["the channels that it affects" if c == "$channel" else c for c in channels],
        "tags": list(rule.tags),
        "buf": list(rule.buf),
        "replaces": list(rule.replaces),
        "examples": [
            {key: node.texts() if key == "finds" else _raw(node) for key, node in example.items()}
            for example in catalogue.examples(rule)
        ],
    }


def _raw(node: Node) -> Any:
    if isinstance(node.value, dict):
        return {key: _raw(child) for key, child in node.value.items()}
    return [_raw(child) for child in node.value] if isinstance(node.value, list) else node.value


def listing(entries: Sequence[Entry], *, markdown: bool) -> str:
    width = max(len(entry["id"]) for entry in entries)
    sections = []
    for family, members in groupby(entries, key=lambda entry: entry["family"]):
        if markdown:
            rows = [f"## {family}\n", "| rule | severity | what holds |", "| --- | --- | --- |"]
            rows += [f"| `{e['id']}` | {_level(e)} | {_cell(e['summary'])} |" for e in members]
        else:
            rows = [family, *(f"  {e['id']:{width}}  {e['summary']}" for e in members)]
        sections.append("\n".join(rows))
    return "\n\n".join(sections) + "\n"


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")


def _level(entry: Entry) -> str:
    return " ".join([entry["severity"], *(f"({tag})" for tag in entry["tags"])])


def explanation(entry: Entry, *, markdown: bool) -> str:
    details = [fill(paragraph, 96) for paragraph in entry["details"].split("\n") if paragraph]
    properties = {
        "subject": entry["subject"],
        "severity": _level(entry),
        **{key: ", ".join(entry[key]) for key in ("breaks", "replaces", "buf")},
    }
    bullet = "- " if markdown else ""
    blocks = [
        f"{'# ' if markdown else ''}{entry['id']}",
        entry["summary"],
        *details,
        "\n".join(f"{bullet}{key}: {value}" for key, value in properties.items() if value),
    ]
    for example in entry["examples"]:
        title = "Reported" if example["finds"] else "Not reported"
        inputs = {key: value for key, value in example.items() if key not in ("note", "finds")}
        lines = [*_lines(inputs), *(f"=> {finding}" for finding in example["finds"])]
        blocks += [f"{title}: {example.get('note', '')}".strip(), indent("\n".join(lines), "    ")]
    return "\n\n".join(blocks) + "\n"


def _lines(inputs: dict[str, Any]) -> Iterator[str]:
    for key, value in inputs.items():
        for item in value if isinstance(value, list) else [value]:
            text = "\n".join(_lines(item)) if isinstance(item, dict) else str(item).strip()
            nested = "\n" in text or isinstance(item, dict)
            yield f"{key}:\n{indent(text, '  ')}" if nested else f"{key}: {text}"
