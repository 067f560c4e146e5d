"""Spends the time that a run waits for git or protoc on importing what it needs next.

Importing is most of an everyday run, and a child process can work on another core meanwhile.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib import import_module

_needed_next: ContextVar[Iterator[str]] = ContextVar("needed_next")


@contextmanager
def needed_next(modules: Iterable[str]) -> Iterator[None]:
    """Offer these modules, in this order, to the waits inside the block."""
    token = _needed_next.set(iter(modules))
    try:
        yield
    finally:
        _needed_next.reset(token)


def import_until(is_over: Callable[[], bool]) -> None:
    """Import the modules on offer until a wait is over, or until none is left."""
    modules = _needed_next.get(iter(()))
    while not is_over() and (module := next(modules, None)):
        import_module(module)
