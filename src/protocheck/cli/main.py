"""Arguments in, exit status out."""

from __future__ import annotations

import argparse
import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from protocheck.cli.console import guarded
from protocheck.support.version import VERSION

# Each is a module here with `configure(parser)` and `run(arguments) -> int`.
COMMANDS = {
    "breaking": "does NEW break data or clients made with any OLD?",
    "history": "what broke, and when, over a range of releases or commits?",
    "lock": "record every number and name ever used, in protocheck.lock",
    "diff": "list everything that changed, safe or not, as a changelog",
    "identify": "which TensorFlow releases do these vendored files come from?",
    "lint": "is this schema sound and safe to evolve?",
    "kernels": "are these KernelDefs safe to register?",
    "ops": "do graphs made with OLD's ops still load?",
    "validate": "is this message valid, and will this graph find its ops and kernels?",
    "export": "write a schema, or an installed TensorFlow's ops and kernels, to files",
    "accept": "record one finding as known, with a reason",
    "init": "write a config, and show the hook and CI lines",
    "rules": "list, explain and test the rules, and show the facts that they read",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if argv is None:
        _spare_the_collector(words)
    return guarded(lambda: _dispatch(words))


def _spare_the_collector(words: list[str]) -> None:
    """A large schema is millions of objects that live to the end. Each collection would walk
    them again, as would the one at exit."""
    gc.set_threshold(0 if words[:1] == ["breaking"] else 100_000, 20, 100)
    atexit.register(gc.freeze)


def _dispatch(words: list[str]) -> int:
    if not words or words[0] not in COMMANDS:
        overview = _overview()
        overview.parse_args(words)
        overview.error("name a command first")
    # Only the chosen command is imported, which keeps start-up short.
    command = import_module(f"protocheck.cli.{words[0]}")
    parser = argparse.ArgumentParser(
        f"protocheck {words[0]}", description=COMMANDS[words[0]], allow_abbrev=False
    )
    command.configure(parser)
    # Intermixed parsing lets files follow options, but forgets `--`.
    parse = parser.parse_args if "--" in words else parser.parse_intermixed_args
    return int(command.run(parse(words[1:])))


def _overview() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "protocheck",
        description="Tells you that a protobuf change or a TensorFlow kernel will break.",
        epilog="Exit status: 0 passed, 1 findings, 2 could not judge.",
    )
    parser.add_argument("--version", action="version", version=f"protocheck {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
