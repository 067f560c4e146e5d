"""Declares `protocheck lint`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from protocheck.cli.options import (
    add_common_options,
    add_schema_options,
    add_source_argument,
    settings_from,
)
from protocheck.commands.lint import lint_report
from protocheck.config.settings import parse_lint_sets
from protocheck.findings.report import Report

SILENT_WHEN_CLEAN = True


def configure(parser: ArgumentParser) -> None:
    add_source_argument(parser, "source")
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


def run(arguments: Namespace) -> Report:
    settings = settings_from(arguments)
    if arguments.sets:
        settings = replace(settings, lint_sets=parse_lint_sets(arguments.sets))
    against = arguments.against or ()
    return lint_report(settings, arguments.source, against, staged=arguments.staged)
