"""Finds rule files, ours and the user's, and compiles those that a command needs."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from protocheck.engine.judge import RuleSet
from protocheck.engine.rule import Rule, RuleFormat
from protocheck.engine.subject import Subject
from protocheck.findings.model import Finding
from protocheck.support.bundled import bundled_table, data_dir, load_bundled
from protocheck.support.errors import InputError, suggestion
from protocheck.support.files import display_path
from protocheck.support.yaml_nodes import Node, load_yaml

_TABLES = "tables"


class Family(NamedTuple):
    """A family holds the subjects of one command, and knows how to run a rule's example."""

    subjects: Sequence[type[Subject]]
    example_keys: Sequence[str]
    run_example: Callable[[Mapping[str, Node], RuleSet], Iterable[Finding]]


class Catalogue:
    """The catalogue holds every rule in force. A user's file replaces ours of the same name."""

    def __init__(
        self,
        families: Mapping[str, Callable[[], Family]],
        user_dirs: Sequence[Path],
        rule_format: RuleFormat,
    ) -> None:
        self._format = rule_format
        self._families = families
        shipped = data_dir() / "rules"
        self._shipped = {
            rule_id: family for family in families for rule_id in _bundled_names(shipped / family)
        }
        self._user: dict[str, Path] = {}
        tables: dict[str, Callable[[], Node]] = {
            name: partial(bundled_table, name) for name in _bundled_names(shipped / _TABLES)
        }
        for folder in dict.fromkeys(display_path(folder) for folder in user_dirs):
            self._add_user_files(Path(folder), tables)
        self._tables = {name: cache(partial(_table_data, load)) for name, load in tables.items()}

    def _add_user_files(self, folder: Path, tables: dict[str, Callable[[], Node]]) -> None:
        paths = [folder] if folder.is_file() else _yaml_files(folder)
        if not paths:
            problem = "holds no .yaml file" if folder.is_dir() else "does not exist"
            raise InputError(f"the rule folder {folder} {problem}")
        for path in paths:
            rule_id = path.stem.lower()
            if path.parent.name == _TABLES:
                tables[path.stem] = partial(load_yaml, path)
            elif (first := self._user.setdefault(rule_id, path)) != path:
                raise InputError(f"{first} and {path} both define the rule {rule_id}; rename one")

    @property
    def ids(self) -> set[str]:
        return {*self._shipped, *self._user}

    @property
    def family_names(self) -> list[str]:
        return list(self._families)

    def table(self, name: str) -> Any:
        """Return the plain data of a table, which is the user's if they have one of this name."""
        return self._tables[name]()

    def family(self, name: str) -> Family:
        return self._families[name]()

    def subjects(self) -> dict[str, type[Subject]]:
        return {each.kind: each for name in self._families for each in self.family(name).subjects}

    def family_of(self, rule: Rule) -> str:
        return next(name for name in self._families if rule.subject in self.family(name).subjects)

    @cached_property
    def user_rules(self) -> list[Rule]:
        if not self._user:
            return []
        subjects = self.subjects()
        rules = [
            Rule(rule_id, load_yaml(path), subjects, self._tables, self._format).check()
            for rule_id, path in self._user.items()
        ]
        for rule in rules:
            self._check_references(rule)
        return rules

    def _check_references(self, rule: Rule) -> None:
        for name in rule.replaces:
            if name not in self.ids:
                problem = f"there is no rule {name!r}{suggestion(name, self.ids)}"
                raise rule.source["replaces"].error(problem)
        self.examples(rule)

    def examples(self, rule: Rule) -> list[dict[str, Node]]:
        keys = [*self.family(self.family_of(rule)).example_keys, "note", "finds"]
        listed = rule.source["examples"].items() if "examples" in rule.source else []
        return [example.mapping(keys, required=["finds"]) for example in listed]

    def rules(
        self,
        family: str,
        *,
        only: Sequence[type[Subject]] | None = None,
        with_examples: bool = False,
    ) -> list[Rule]:
        """Return a family's rules, or those on `only` these subjects, which spares importing it."""
        subjects = {each.kind: each for each in only or self.family(family).subjects}
        folder = data_dir() / "rules" / family
        load = _load_with_examples if with_examples else load_bundled
        documents = {
            rule_id: load(folder, rule_id)
            for rule_id, home in self._shipped.items()
            if home == family and rule_id not in self._user
        }
        ours = [
            Rule(rule_id, document, subjects, self._tables, self._format)
            for rule_id, document in documents.items()
            if not only or document.mapping()["subject"].text() in subjects
        ]
        theirs = [rule for rule in self.user_rules if rule.subject.kind in subjects]
        return sorted([*ours, *theirs], key=lambda rule: rule.id)

    def rules_below(self, folder: Path) -> list[Rule]:
        """Return the user's rules that come from this folder or file."""
        paths = {rule_id: path.resolve() for rule_id, path in self._user.items()}
        return [rule for rule in self.user_rules if paths[rule.id].is_relative_to(folder.resolve())]

    def find(self, rule_id: str) -> Rule:
        rule_id = rule_id.lower()
        if rule_id not in self.ids:
            raise InputError(f"there is no rule {rule_id!r}{suggestion(rule_id, self.ids)}")
        if rule_id in self._user:
            candidates = self.user_rules
        else:
            candidates = self.rules(self._shipped[rule_id], with_examples=True)
        return next(rule for rule in candidates if rule.id == rule_id)


def _load_with_examples(folder: Path, rule_id: str) -> Node:
    return load_yaml(folder / f"{rule_id}.yaml")


def _bundled_names(folder: Path) -> list[str]:
    # Path objects for some hundred files would take longer than the listing.
    names = os.listdir(folder) if folder.is_dir() else []  # noqa: PTH208
    return sorted(name.removesuffix(".yaml") for name in names if name.endswith(".yaml"))


def _table_data(load: Callable[[], Node]) -> dict[str, Any]:
    return {key: cell.data() for key, cell in load().mapping().items()}


def _yaml_files(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith(".")
    )
