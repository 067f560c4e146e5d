from __future__ import annotations

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from protocheck.api.lint import check_lint
from protocheck.cli.options import add_common_options, add_schema_options, finish, settings_from
from protocheck.config.settings import LINT_SETS
from protocheck.support.errors import InputError, suggestion


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "source", nargs="?", metavar="SOURCE", help="default: the config's roots, else this folder"
    )
    parser.add_argument(
        "--set",
        dest="sets",
        metavar="LIST",
        action="append",
        help="any of hazards,style, or all (default: hazards)",
    )
    parser.add_argument(
        "--against", metavar="OLD", action="append", help="report only what OLD does not have"
    )
    parser.add_argument(
        "--staged", action="store_true", help="judge the index in place of the work tree"
    )
    add_schema_options(parser)
    add_common_options(parser)


def run(arguments: Namespace) -> int:
    settings = settings_from(arguments)
    if arguments.sets:
        settings = replace(settings, lint_sets=_parse_sets(arguments.sets))
    against = arguments.against or ()
    report = check_lint(arguments.source, against, settings, staged=arguments.staged)
    return finish(report, arguments, silent_when_clean=True)


def _parse_sets(lists: list[str]) -> tuple[str, ...]:
    known = (*LINT_SETS, "all")
    words = [word.strip().lower() for word in ",".join(lists).strip(", ").split(",")]
    for word in words:
        if word not in known:
            raise InputError(f"unknown rule set {word!r}{suggestion(word, known)}")
    return tuple(name for name in LINT_SETS if name in words or "all" in words)
