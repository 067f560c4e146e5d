"""Declares `protocheck rules`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from protocheck.cli.options import add_common_options, settings_from
from protocheck.commands import rule_manual
from protocheck.support.errors import InputError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "action",
        choices=("list", "explain", "facts", "test"),
        help="list every rule; explain one, with its examples; show the facts that rules may "
        "read; or test rules against their examples",
    )
    parser.add_argument(
        "target",
        nargs="?",
        metavar="ID|SUBJECT|DIR",
        help="the rule to explain, the subject whose facts to list, or the folder to test",
    )
    add_common_options(parser)


def run(arguments: Namespace) -> object:
    settings, target = settings_from(arguments), arguments.target
    if arguments.action == "test":
        return rule_manual.run_rule_examples(Path(target) if target else None, settings)
    if arguments.action == "facts":
        return rule_manual.describe_subjects(target, settings)
    if (arguments.action == "explain") != bool(target):
        raise InputError("say `rules list`, or `rules explain ID` with an id from that list")
    return (
        rule_manual.explain_rule(target, settings) if target else rule_manual.list_rules(settings)
    )
