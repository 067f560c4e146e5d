"""Checks one rule file and compiles it."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from protocheck.engine.conditions import Condition, Step, compile_condition, follow, opposite
from protocheck.engine.lookups import Tables, compile_lookup
from protocheck.engine.operands import is_reference
from protocheck.engine.paths import OpenPath, Vocabulary
from protocheck.engine.subject import Subject
from protocheck.engine.templates import Template, compile_template
from protocheck.findings.model import Severity
from protocheck.support.errors import InputError
from protocheck.support.facts import cached
from protocheck.support.yaml_nodes import Node

FORMAT_VERSION = 1
REQUIRED_KEYS = ("summary", "subject", "message")
KEYS = (
    *REQUIRED_KEYS,
    *("version", "details", "type", "tags", "severity", "lookup", "when", "require"),
    *("warn_when", "breaks", "replaces", "help", "witness", "examples"),
)
_KEBAB_CASE = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")


class RuleFormat(NamedTuple):
    """A rule format adds to rule files an application's channels, and keys that hold lists.

    A finding lists its channels in the order that they have here.
    """

    channels: Sequence[str] = ()
    extra_lists: Sequence[str] = ()


class Rule:
    """A rule is one file. Each of its parts is compiled when it is first needed, or by `check`."""

    def __init__(
        self,
        rule_id: str,
        document: Node,
        subjects: Mapping[str, type[Subject]],
        tables: Tables,
        rule_format: RuleFormat,
    ) -> None:
        if not _KEBAB_CASE.fullmatch(rule_id):
            raise InputError(
                f"{document.file}: a rule's file name is its id; use one like my-rule.yaml"
            )
        if version := document.mapping().get("version"):
            version.check_version(FORMAT_VERSION)
        entries = document.mapping((*KEYS, *rule_format.extra_lists), REQUIRED_KEYS)
        if "when" not in entries and "require" not in entries:
            raise document.error("a rule needs `when`, `require` or both")
        subject = subjects[entries["subject"].choice(subjects, "subject")]
        if subject.typed != ("type" in entries):
            need = "needs a" if subject.typed else "takes no"
            raise entries["subject"].error(f"a rule on {subject.kind} {need} `type`")
        self.id = rule_id
        self.source: Mapping[str, Node] = entries
        self.subject = subject
        self.summary = entries["summary"].text().strip()
        self.details = entries["details"].text().strip() if "details" in entries else ""
        self.type_name = entries["type"].text().lstrip(".") if subject.typed else None
        self.tags = tuple(self.listed("tags"))
        self.replaces = tuple(self.listed("replaces"))
        self.severity = _severity(entries.get("severity"))
        self.witness = _witness(entries.get("witness"), subject)
        self.format = rule_format
        self._tables = tables

    def listed(self, key: str) -> list[str]:
        """Return the texts under one of the file's keys, or none if it lacks the key."""
        return self.source[key].texts() if key in self.source else []

    def check(self) -> Rule:
        """Compile every part now, so that a mistake is refused even where no subject meets it."""
        for part in ("when", "require", "warn_when", "breaks", "message", "help"):
            getattr(self, part)
        for key in self.format.extra_lists:
            self.listed(key)
        return self

    @property
    def screen(self) -> Condition:
        """Return the first condition that a subject must meet to get a verdict."""
        if self.when:
            return self.when
        assert self.require
        return opposite(self.require)

    def verdict(self, screened: Subject) -> Severity | None:
        """Judge a subject that meets `screen`."""
        severity: Severity | None = follow(self._after_screen, screened)
        return severity

    @cached
    def _after_screen(self) -> Step:
        failing = self.warn_when("warning", self.severity) if self.warn_when else self.severity
        return self.require(None, failing) if self.when and self.require else failing

    @cached
    def when(self) -> Condition | None:
        return self._condition("when")

    @cached
    def require(self) -> Condition | None:
        return self._condition("require")

    @cached
    def warn_when(self) -> Condition | None:
        return self._condition("warn_when")

    @cached
    def breaks(self) -> list[Callable[[Any], str]]:
        nodes = self.source["breaks"].items() if "breaks" in self.source else []
        return [_channel(node, self._vocabulary, self.format.channels) for node in nodes]

    @cached
    def message(self) -> Template:
        return compile_template(self.source["message"], self._vocabulary)

    @cached
    def help(self) -> Template | None:
        node = self.source.get("help")
        return compile_template(node, self._vocabulary) if node else None

    @cached
    def open_paths(self) -> list[OpenPath]:
        return self.check()._vocabulary.open_paths

    @cached
    def _vocabulary(self) -> Vocabulary:
        vocabulary = Vocabulary(self.subject)
        lookups = self.source["lookup"].mapping() if "lookup" in self.source else {}
        for name, lookup in lookups.items():
            vocabulary.lookups[name] = compile_lookup(lookup, self._tables, vocabulary)
        return vocabulary

    def _condition(self, key: str) -> Condition | None:
        return compile_condition(self.source[key], self._vocabulary) if key in self.source else None


def _severity(node: Node | None) -> Severity:
    chosen = node.choice(("error", "warning"), "severity") if node else "error"
    return "warning" if chosen == "warning" else "error"


def _witness(node: Node | None, subject: type[Subject]) -> str | None:
    if node and not subject.witnesses:
        raise node.error(f"a rule on {subject.kind} cannot have a witness")
    return node.choice(subject.witnesses, "witness") if node else None


def _channel(node: Node, vocabulary: Vocabulary, channels: Sequence[str]) -> Callable[[Any], str]:
    if is_reference(node):
        if node.text() != "$channel":
            raise node.error(f"a channel is $channel or one of {', '.join(channels)}")
        return vocabulary.resolve("channel", node.error).get
    channel = node.choice(channels, "channel")
    return lambda _: channel
