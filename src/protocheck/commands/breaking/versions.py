"""Loads the versions that a change is judged on, and the lock files from before them."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from protocheck.commands.breaking.find_lock import find_lock, remembered
from protocheck.config.settings import Settings
from protocheck.sources.baseline import NoBaseError
from protocheck.sources.load import Loader
from protocheck.sources.open import LockSource
from protocheck.support.notices import notice

if TYPE_CHECKING:
    from protocheck.lock.file import LockFile
    from protocheck.schema.schema import Schema


class LoadedChange(NamedTuple):
    """Each schema's versions, oldest first, and the locks that remember numbers before them."""

    histories: list[list[Schema]]
    locks: list[LockFile]


def load_change(settings: Settings, loader: Loader, *, whole: bool) -> LoadedChange:
    """Unless `whole`, a large schema is loaded only as far as the change can reach."""
    is_lock_named = any(isinstance(old, LockSource) for old in loader.named)
    lock = None if is_lock_named else find_lock(settings, loader)
    try:
        histories = loader.comparisons(whole=whole)
    except NoBaseError:
        if lock is None:
            raise
        histories = [[]]
    if lock and len(histories[0]) < 2:
        notice(f"comparing with {lock}")
        histories, lock = loader.comparisons(str(lock)), None
    return LoadedChange(histories, [*loader.old_locks, *remembered(lock, loader)])
