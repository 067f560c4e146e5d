"""Starts the check for breaking changes, for the command line and for Python callers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from protocheck.commands.arguments import StrPath, listed, settings_for, source_name, source_options
from protocheck.config.settings import DIRECTIONS, Settings, parse_channels
from protocheck.config.values import parse_runtimes
from protocheck.findings.report import Report
from protocheck.protoc import pool
from protocheck.support.errors import InputError, suggestion
from protocheck.support.waiting import needed_next

if TYPE_CHECKING:
    from protocheck.commands.breaking.check import Judgement

# Each of these builds on those before it, so that none takes long to import.
_NEEDED_NEXT = (
    "google.protobuf.descriptor_pb2",
    "protocheck.schema.schema",
    "protocheck.compiler.parts.build",
    "protocheck.breaking.pairing.renames",
    "protocheck.engine.judge",
    "protocheck.breaking.member_walk",
    "protocheck.breaking.judge",
    "protocheck.commands.breaking.check",
    "protocheck.breaking.witness.trials",
)


def check_breaking(
    new: StrPath | None = None,
    against: StrPath | Iterable[StrPath] | None = None,
    *,
    protect: str | Iterable[str] | None = None,
    direction: str | None = None,
    runtimes: str | Iterable[str] | None = None,
    include: StrPath | Iterable[StrPath] | None = None,
    config: StrPath | None = None,
    rules: StrPath | Iterable[StrPath] | None = None,
    data: StrPath | Iterable[StrPath] | None = None,
    type: str | None = None,
    framing: str | None = None,
) -> Report:
    """Judge the schema `new` against each of `against`, oldest first.

    Sources are spelled as on the command line. What is left out comes from protocheck.yaml,
    else from the command's defaults. With `data`, files of records of the message `type`, each
    finding says how many of them it damages.
    """
    settings = settings_for(config, rules)
    if direction is not None and direction not in DIRECTIONS:
        raise InputError(f"unknown direction {direction!r}{suggestion(direction, DIRECTIONS)}")
    settings = replace(
        settings,
        protect=settings.protect if protect is None else parse_channels(listed(protect)),
        direction=direction or settings.direction,
        runtimes=settings.runtimes if runtimes is None else parse_runtimes(listed(runtimes)),
        include=(*settings.include, *map(source_name, listed(include))),
    )
    olds = [source_name(old) for old in listed(against)]
    name = None if new is None else source_name(new)
    judgement = breaking_check(settings, name, olds, whole=data is not None)
    if data is None and type is None and framing is None:
        return judgement.report()
    from protocheck.commands.breaking.data import report_with_records

    return report_with_records(judgement, listed(data), type, framing)


def breaking_check(
    settings: Settings,
    new: str | None,
    against: Sequence[str],
    *,
    staged: bool = False,
    common_files: bool = False,
    fix: bool = False,
    whole: bool = False,
) -> Judgement:
    """Judge NEW. With `fix`, first add the `reserved` statements that its files lack."""
    # Each import comes as late as it can, so that the workers and git get an early start.
    pool.warm_up(new, 2)
    from protocheck.commands.breaking.versions import load_change
    from protocheck.sources.load import Loader

    def judge(loader: Loader) -> Judgement:
        change = load_change(settings, loader, whole=whole)
        from protocheck.commands.breaking.check import BreakingCheck

        reports_stale = not (settings.paths or common_files)
        return BreakingCheck(settings, loader).judged_change(change, reports_stale=reports_stale)

    options = source_options(settings, staged=staged, common_files=common_files)
    with needed_next(_NEEDED_NEXT):
        loader = Loader(new, options, against or settings.against)
        if fix and loader.on_disk is None:
            where = new or "this folder"
            raise InputError(f"--fix edits .proto files on disk, and {where} has none")
        judgement = judge(loader)
    if not fix:
        return judgement
    from protocheck.commands.breaking.fix import plan_fixes, save_fixes

    if fixes := plan_fixes(judgement.hits):
        # The edits are judged before they are saved, so that one which does not compile is not.
        edited = options._replace(edits={each.path: each.after for each in fixes})
        judgement = judge(Loader(new, edited, [spec.text for spec in loader.old_specs]))
        save_fixes(fixes)
    return judgement
