"""Runs the command that the arguments name, prints its result, and returns the exit status."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from typing import NoReturn

_INTERRUPTED = 130


def run_and_exit() -> NoReturn:
    """Run this process's command line, and end it without freeing its objects one by one."""
    status = main()
    atexit._run_exitfuncs()
    os._exit(status)


def main(argv: list[str] | tuple[str, ...] | None = None) -> int:
    """Run a command line. With no `argv`, this process is protocheck's own, and is tuned for it."""
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        if argv is None:
            _restart_in_utf8()
            _spare_the_collector(words)
        # Imported here, so that Ctrl-C during start-up ends as quietly as a later one.
        from protocheck.cli.console import guarded
        from protocheck.cli.dispatch import dispatch

        return guarded(lambda: dispatch(words))
    except KeyboardInterrupt:
        return _INTERRUPTED


def _restart_in_utf8() -> None:
    """Start again in Python's UTF-8 mode if the locale would read file names in another encoding.

    protoc and git treat a path as UTF-8 whatever the locale is.
    """
    if sys.getfilesystemencoding() != "utf-8" and not sys.flags.utf8_mode and os.name == "posix":
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def _spare_the_collector(words: list[str]) -> None:
    """Collect garbage rarely or never, since a large schema is millions of long-lived objects."""
    gc.set_threshold(0 if words[:1] == ["breaking"] else 100_000, 20, 100)
