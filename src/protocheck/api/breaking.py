"""Does NEW break data or clients made with any OLD?"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from protocheck.api.lock_lookup import find_lock, remembered
from protocheck.api.run import Run, StrPath, listed, settings_for, source_options, with_buf_yaml
from protocheck.compat.judge import judge_versions, locate
from protocheck.compat.memory import Memory
from protocheck.compat.walk import SUBJECTS
from protocheck.config.settings import DIRECTIONS, Settings, parse_channels
from protocheck.engine.catalogue import Family
from protocheck.engine.hits import Hit
from protocheck.engine.judge import RuleSet
from protocheck.findings.model import CHANNELS, Finding
from protocheck.findings.report import Report
from protocheck.lock.book import Book
from protocheck.lock.source import LockSchema
from protocheck.schema.schema import Schema
from protocheck.sources.load import NoBaseError, load_versions
from protocheck.sources.request import SourceOptions
from protocheck.support.errors import InputError, suggestion
from protocheck.support.notices import notice
from protocheck.support.yaml_nodes import Node


def check_breaking(
    new: StrPath | None = None,
    against: StrPath | Iterable[StrPath] | None = None,
    *,
    protect: str | Iterable[str] | None = None,
    direction: str | None = None,
    include: StrPath | Iterable[StrPath] | None = None,
    config: StrPath | None = None,
    rules: StrPath | Iterable[StrPath] | None = None,
) -> Report:
    """Judge the schema `new` against each of `against`, oldest first.

    Sources are spelled as on the command line. What is left out comes from protocheck.yaml,
    else from the command's defaults.
    """
    settings = settings_for(config, rules)
    if direction is not None and direction not in DIRECTIONS:
        raise InputError(f"unknown direction {direction!r}{suggestion(direction, DIRECTIONS)}")
    settings = replace(
        settings,
        protect=settings.protect if protect is None else parse_channels(listed(protect)),
        direction=direction or settings.direction,
        include=(*settings.include, *map(_spelling, listed(include))),
    )
    olds = [_spelling(old) for old in listed(against)]
    return breaking_check(settings, None if new is None else _spelling(new), olds).report()


def _spelling(source: object) -> str:
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a schema is a path or a spelling, not a {type(source).__name__}")
    return str(os.fspath(source))


def breaking_check(
    settings: Settings,
    new: str | None,
    against: Sequence[str],
    *,
    staged: bool = False,
    common_files: bool = False,
) -> BreakingCheck:
    options = source_options(settings, staged=staged, common_files=common_files)
    versions, locks = _load(settings, new, against or settings.against, options)
    is_whole = not (settings.paths or common_files) and len(versions) > 1
    check = BreakingCheck(with_buf_yaml(settings, new), versions, locks, reports_stale=is_whole)
    _check_locks_can_judge(versions, check.channels)
    return check


class BreakingCheck:
    """`versions` is a history that ends with NEW, and `locks` remember what came before it."""

    def __init__(
        self,
        settings: Settings,
        versions: Sequence[Schema],
        locks: Sequence[Book],
        *,
        reports_stale: bool = False,
    ) -> None:
        self._new = versions[-1]
        self._run = Run(settings)
        rules = self._run.rules("breaking")
        self._judged_rules = [rule.id for rule in rules.rules] if reports_stale else []
        self.channels = self._run.policy.channels
        found = judge_versions(versions, rules, settings.direction, Memory(locks))
        self.hits: list[Hit] = self._run.policy.select(found)

    def report(self) -> Report:
        locate(self.hits, self._new)
        return self._run.policy.report(self.hits, self._judged_rules)


def _load(
    settings: Settings, new: str | None, against: Sequence[str], options: SourceOptions
) -> tuple[list[Schema], list[Book]]:
    """The versions to compare, and the lock files that remember numbers from before them."""
    is_named = any(old.lower().endswith(".lock") for old in against)
    found = None if is_named else find_lock(settings, new)
    lock = str(found) if found else None
    try:
        versions = load_versions(new, against, options)
    except NoBaseError:
        if lock is None:
            raise
        versions = []
    if lock and len(versions) < 2:
        notice(f"comparing with {lock}")
        versions, lock = load_versions(new, [lock], options), None
    locks = [old.book for old in versions[:-1] if isinstance(old, LockSchema)]
    if lock:
        notice(f"numbers that were used before come from {lock}")
        locks += remembered(Path(lock), versions[-2].label)
    return versions, locks


def _check_locks_can_judge(versions: Sequence[Schema], channels: Sequence[str]) -> None:
    *olds, new = versions
    if olds and not (new.has_options and any(old.has_options for old in olds)):
        if not set(channels) - {"file"}:
            raise InputError("a lock file cannot judge the file channel; name another --against")
        notice("a lock file records no options, so rules on options and files are left out")


def _run_example(example: Mapping[str, Node], rules: RuleSet) -> list[Finding]:
    from protocheck.sources.inline import example_schema

    if not {"old", "new"} <= set(example):
        raise InputError("it needs `old` and `new`")
    olds = [example_schema(f"version {n}", old) for n, old in enumerate(example["old"].items(), 1)]
    versions = [*olds, example_schema("new", example["new"])]
    protect = parse_channels(example["protect"].texts()) if "protect" in example else CHANNELS
    direction = example["direction"].choice(DIRECTIONS) if "direction" in example else "both"
    hits = (hit.within(protect) for hit in judge_versions(versions, rules, direction, Memory()))
    return [hit.finding() for hit in hits if hit]


FAMILY = Family(SUBJECTS, ("old", "new", "protect", "direction"), _run_example)
