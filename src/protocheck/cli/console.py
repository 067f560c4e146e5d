"""Standard output and error, and how a run ends when it is cut short."""

from __future__ import annotations

import logging
import os
import signal
import sys
from collections.abc import Callable

from protocheck.report.wording import printable
from protocheck.support.errors import InputError
from protocheck.support.notices import NOTICES, PROGRESS
from protocheck.support.signals import cleanup_on_sigterm

COULD_NOT_JUDGE = 2
_INTERRUPTED = 128 + signal.SIGINT
_PIPE_CLOSED = 141
_CLEAR_LINE = "\r\x1b[K"


def guarded(command: Callable[[], int]) -> int:
    handler = _StderrHandler()
    NOTICES.addHandler(handler)
    NOTICES.setLevel(logging.DEBUG)
    try:
        with cleanup_on_sigterm():
            return command()
    except InputError as error:
        NOTICES.error("%s", error)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes stdout again at exit, and would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except Exception as error:
        if os.environ.get("PROTOCHECK_DEBUG"):
            import traceback

            traceback.print_exc()
        NOTICES.error(
            "internal error: %s: %s\nThis is a bug in protocheck, and nothing was judged. "
            "Set PROTOCHECK_DEBUG=1 for a traceback to report.",
            *(type(error).__name__, error),
        )
    finally:
        PROGRESS.debug("")
        NOTICES.removeHandler(handler)
    return COULD_NOT_JUDGE


def write(text: str) -> None:
    PROGRESS.debug("")
    encoding = sys.stdout.encoding or "utf-8"
    sys.stdout.write(text.encode(encoding, "backslashreplace").decode(encoding))
    sys.stdout.flush()


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (
        sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    )


class _StderrHandler(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._showing_progress = False
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        text = record.getMessage()
        if text in self._said:  # as when --fix judges a second time
            return
        clear = _CLEAR_LINE if self._showing_progress else ""
        self._showing_progress = False
        if record.name != PROGRESS.name:
            self._said.add(text)
            lines = "\n".join(map(printable, text.split("\n")))
            sys.stderr.write(f"{clear}protocheck: {lines}\n")
        elif sys.stderr.isatty():
            sys.stderr.write(clear + printable(text))
            self._showing_progress = bool(text)
        sys.stderr.flush()
