"""Declares `protocheck accept`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import NoReturn, cast

from protocheck.cli.options import add_common_options
from protocheck.cli.parsers import module_of
from protocheck.commands.accept import accept
from protocheck.config.accepts import parse_fingerprint
from protocheck.findings.report import Report
from protocheck.support.errors import InputError

_CHECKS = ("breaking", "lint", "kernels", "validate", "ops", "drift")
_WITH_VALUE = (
    *("--against", "--protect", "--direction", "--runtime"),
    *("--include", "--path", "--exclude", "--set", "--data", "--framing"),
    *("--tensorflow", "--ops", "--kernels", "--type", "--schema", "--device"),
)
_SWITCHES = ("--staged", "--common-files", "--replace", "--strict-imports")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("fingerprint", metavar="FINGERPRINT", help="as the report shows it")
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help="what that run was given")
    parser.add_argument("--reason", metavar="TEXT", required=True, help="why this break is fine")
    add_common_options(parser)
    group = parser.add_argument_group(
        "options of the run that reported the finding",
        "Repeat those that it was given. Each is explained in the --help of that run's command.",
    )
    for flag in _WITH_VALUE:
        spellings = ("-I", flag) if flag == "--include" else (flag,)
        count: int | str = "+" if flag == "--data" else 1
        group.add_argument(
            *spellings, dest=flag, metavar="VALUE", nargs=count, action="extend", default=[]
        )
    for flag in _SWITCHES:
        group.add_argument(flag, dest=flag, action="store_true")


def run(arguments: Namespace) -> None:
    fingerprint = parse_fingerprint(arguments.fingerprint)
    if not arguments.reason.strip():
        raise InputError("--reason is empty; say why this break is fine")
    config = Path(arguments.config) if arguments.config else None
    given = vars(arguments)
    words = [f"{flag}={value}" for flag in _WITH_VALUE for value in given[flag]]
    words += [flag for flag in _SWITCHES if given[flag]]
    words += [f"--rules={folder}" for folder in arguments.rules or ()]
    words += [f"--config={config}"] if config and config.exists() else []
    words += ["--", *arguments.sources] if arguments.sources else []
    outcomes: dict[str, list[str]] = {}
    for check in _CHECKS:
        try:
            report = _report_of(check, words, arguments.sources, fingerprint)
        except _NotApplicableError:
            continue
        except InputError as error:
            outcomes.setdefault(f"could not judge: {error}", []).append(check)
            continue
        if accept(report, fingerprint, arguments.reason, config):
            return
        outcomes.setdefault("no such finding", []).append(check)
    raise InputError(
        f"no finding has the fingerprint {fingerprint}; give the sources and options of the run "
        "that reported it"
        + "".join(f"\n  {', '.join(checks)}: {outcome}" for outcome, checks in outcomes.items())
    )


class _NotApplicableError(Exception):
    """The check takes other arguments than these."""


class _QuietParser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise _NotApplicableError(message)


def _report_of(check: str, words: list[str], sources: list[str], fingerprint: str) -> Report:
    """Rerun a check through its own command line, so that it sees what the user's run saw."""
    command = module_of(check)
    parser = _QuietParser(allow_abbrev=False)
    command.configure(parser)
    parser.set_defaults(accepting=fingerprint)
    arguments, unused = parser.parse_known_args(words)
    if not set(unused).isdisjoint(sources):
        raise _NotApplicableError
    return cast(Report, command.run(arguments))
