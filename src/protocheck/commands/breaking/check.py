"""Runs the rules on breaking changes on the versions that a loader gives."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from protocheck.breaking.judge import judge_versions, locate
from protocheck.breaking.retired import RetiredNumbers
from protocheck.breaking.walk import SUBJECTS
from protocheck.commands.breaking.account import account_for_files
from protocheck.commands.breaking.narrowing import BaseProtection
from protocheck.commands.breaking.rules import BreakingRules
from protocheck.commands.breaking.scope import exempt_files, report_scope
from protocheck.commands.breaking.versions import LoadedChange
from protocheck.commands.run import Run
from protocheck.config.policy import Policy, with_buf_yaml
from protocheck.config.settings import DIRECTIONS, Settings, parse_channels
from protocheck.config.values import parse_runtimes
from protocheck.engine.catalogue import Family
from protocheck.engine.hits import Hit
from protocheck.engine.judge import RuleSet
from protocheck.findings.channels import CHANNELS
from protocheck.findings.model import Finding
from protocheck.findings.report import Report
from protocheck.findings.scope import ReportScope
from protocheck.schema.schema import Schema
from protocheck.sources.load import Loader
from protocheck.support.errors import InputError
from protocheck.support.notices import notice
from protocheck.support.yaml_nodes import Node

if TYPE_CHECKING:
    from protocheck.lock.file import LockFile


class JudgedSchema(NamedTuple):
    """One schema's versions, oldest first and NEW last, and the hits on it that count."""

    versions: Sequence[Schema]
    hits: list[Hit]


class Judgement(NamedTuple):
    """What a check found, before places and witnesses are worked out for a report.

    An accept entry for one of `judged_rules` is stale if it matched nothing.
    """

    schemas: list[JudgedSchema]
    run: Run
    judged_rules: Sequence[str] = ()
    scope: ReportScope | None = None

    @property
    def hits(self) -> list[Hit]:
        return [hit for schema in self.schemas for hit in schema.hits]

    def report(self) -> Report:
        for schema in self.schemas:
            locate(schema.hits, schema.versions[-1])
        return replace(self.run.policy.report(self.hits, self.judged_rules), scope=self.scope)


class BreakingCheck:
    """The rules on breaking changes, under the user's settings and NEW's buf.yaml files."""

    def __init__(self, settings: Settings, loader: Loader) -> None:
        self._settings = settings
        self._loader = loader
        self._rules = BreakingRules(with_buf_yaml(settings, loader.new))

    def judged(self, versions: Sequence[Schema], locks: Sequence[LockFile]) -> Judgement:
        """Judge a history that ends with NEW. `locks` remember what came before it."""
        hits = self._rules.policy.select(self._rules.find(versions, locks))
        return Judgement([JudgedSchema(versions, hits)], self._rules.run)

    def judged_change(self, change: LoadedChange, *, reports_stale: bool) -> Judgement:
        """Judge each schema that the loader gave, and account for the changed files."""
        settings, loader, rules = self._settings, self._loader, self._rules
        histories, locks = change
        _check_locks_can_judge(histories[0], rules.policy.channels)
        if rules.policy.channels == ("constraints",) and settings.direction == "forward":
            notice("constraints are judged only backward, so with forward nothing is protected")
        account = account_for_files(loader, histories)
        base = BaseProtection(settings, loader, rules)
        schemas, all_found = [], []
        for versions in histories:
            found = rules.find(versions, locks)
            by_base = found if base.rules is rules else base.rules.find(versions, locks)
            hits, laxer = base.compare(rules.policy.select(found), by_base)
            schemas.append(JudgedSchema(versions, hits))
            account.left_out += [*laxer, *exempt_files(found, hits, rules.policy)]
            all_found += found
        scope = report_scope(account, settings, loader, all_found, base.notes)
        is_complete = reports_stale and len(histories[0]) > 1
        return Judgement(schemas, rules.run, rules.ids if is_complete else (), scope)


def _check_locks_can_judge(versions: Sequence[Schema], channels: Sequence[str]) -> None:
    *olds, new = versions
    if olds and not (new.has_options and any(old.has_options for old in olds)):
        if not set(channels) - {"file", "constraints"}:
            raise InputError(
                f"a lock file cannot judge the {channels[0]} channel; name another --against"
            )
        notice("a lock file records no options, so rules on options and files are left out")


def _run_example(example: Mapping[str, Node], rules: RuleSet) -> list[Finding]:
    from protocheck.compiler.inline import example_schema

    if not {"old", "new"} <= set(example):
        raise InputError("it needs `old` and `new`")
    olds = [example_schema(f"version {n}", old) for n, old in enumerate(example["old"].items(), 1)]
    versions = [*olds, example_schema("new", example["new"])]
    protect = parse_channels(example["protect"].texts()) if "protect" in example else CHANNELS
    direction = example["direction"].choice(DIRECTIONS) if "direction" in example else "both"
    runtimes = parse_runtimes(example["runtimes"].texts()) if "runtimes" in example else ()
    found = judge_versions(versions, rules, direction, RetiredNumbers(), runtimes=runtimes)
    return [hit.finding() for hit in Policy(Settings(protect=protect), set()).select(found)]


FAMILY = Family(SUBJECTS, ("old", "new", "protect", "direction", "runtimes"), _run_example)
