"""Does NEW break data or clients made with any OLD?"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from protocheck.api.lock_lookup import find_lock, remembered
from protocheck.api.run import Run, StrPath, listed, settings_for, source_options, with_buf_yaml
from protocheck.compat.judge import judge_versions, locate
from protocheck.compat.memory import Memory
from protocheck.compat.walk import SUBJECTS
from protocheck.config.policy import Policy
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
) -> Judgement:
    options = source_options(settings, staged=staged, common_files=common_files)
    # Loading mostly waits for git and protoc, and the rest is prepared meanwhile.
    with ThreadPoolExecutor(1) as meanwhile:
        lock = meanwhile.submit(find_lock, settings, new)
        check = meanwhile.submit(BreakingCheck, settings, new)
        versions, locks = _load(new, against or settings.against, options, lock.result)
    _check_locks_can_judge(versions, check.result().channels)
    is_whole = not (settings.paths or common_files) and len(versions) > 1
    return check.result().judged(versions, locks, reports_stale=is_whole)


class BreakingCheck:
    def __init__(self, settings: Settings, new: str | None) -> None:
        self._direction = settings.direction
        self._run = Run(with_buf_yaml(settings, new))
        self._rules = self._run.rules("breaking")
        self.channels = self._run.policy.channels

    def judged(
        self, versions: Sequence[Schema], locks: Sequence[Book], *, reports_stale: bool = False
    ) -> Judgement:
        """`versions` is a history that ends with NEW, and `locks` remember what came before it."""
        found = judge_versions(versions, self._rules, self._direction, Memory(locks))
        judged_rules = [rule.id for rule in self._rules.rules] if reports_stale else []
        return Judgement(
            self._run.policy.select(found), versions[-1], self._run.policy, judged_rules
        )


@dataclass(frozen=True)
class Judgement:
    hits: list[Hit]
    new: Schema
    policy: Policy
    judged_rules: list[str]

    def report(self) -> Report:
        locate(self.hits, self.new)
        return self.policy.report(self.hits, self.judged_rules)


def _load(
    new: str | None,
    against: Sequence[str],
    options: SourceOptions,
    unasked_lock: Callable[[], Path | None],
) -> tuple[list[Schema], list[Book]]:
    """The versions to compare, and the lock files that remember numbers from before them."""
    try:
        versions = load_versions(new, against, options)
    except NoBaseError:
        if unasked_lock() is None:
            raise
        versions = []
    lock = None if any(old.lower().endswith(".lock") for old in against) else unasked_lock()
    if lock and len(versions) < 2:
        notice(f"comparing with {lock}")
        versions, lock = load_versions(new, [str(lock)], options), None
    locks = [old.book for old in versions[:-1] if isinstance(old, LockSchema)]
    if lock:
        notice(f"numbers that were used before come from {lock}")
        locks += remembered(lock, versions[-2].label)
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
