"""Finds the lock file that nobody named, and reads what it and the base's lock remember."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from protocheck.commands.arguments import source_options
from protocheck.config.in_git import say_if_unstaged, tree_path
from protocheck.config.settings import Settings
from protocheck.files.changes import versions_in_git
from protocheck.files.commit import Index, Snapshot
from protocheck.files.git import repository_root
from protocheck.files.paths import folder_prefix, folders_upward, overlap, shown
from protocheck.files.tree import LOCK_ENDING, LOCK_FILE, Disk, Tree
from protocheck.sources.load import Loader
from protocheck.sources.open import SourceOpener
from protocheck.sources.spec import GitSpec, PathSpec, ReleaseSpec
from protocheck.sources.text.import_paths import FileSetBuilder
from protocheck.sources.text.listing import TextSource
from protocheck.support import limits
from protocheck.support.errors import InputError
from protocheck.support.files import decode, display_path
from protocheck.support.notices import notice

if TYPE_CHECKING:
    from protocheck.lock.file import LockFile


def find_lock(settings: Settings, loader: Loader) -> Path | None:
    """Return the path of NEW's lock file. Under `--staged`, only the index's counts."""
    for folder in _folders(settings, loader):
        lock = Path(display_path(folder / LOCK_FILE))
        if _tree_holding(lock, loader).has(tree_path(lock)):
            return lock
        if lock.is_file():
            notice(f"{lock} is not staged, so it does not count; `git add` it")
    return None


def _tree_holding(lock: Path, loader: Loader) -> Tree:
    index = loader.new.tree if isinstance(loader.new, TextSource) else None
    if isinstance(index, Index) and (path := tree_path(lock)).startswith(index.repository.top):
        is_ignored = not index.has(path) and lock.is_file() and index.repository.ignores(path)
        return Disk() if is_ignored else index
    return Disk()


def _folders(settings: Settings, loader: Loader) -> Iterator[Path]:
    """Yield the config's folder and the source's roots; with no config, those up to the top too."""
    if settings.home:
        yield settings.home
    spec = loader.spec
    if isinstance(spec, ReleaseSpec):
        return
    if isinstance(spec, GitSpec):
        with suppress(InputError):  # the work tree need not have what the commit has
            top = repository_root() or Path()
            path = PathSpec(str(top / spec.path)) if spec.path else None
            on_disk = SourceOpener(source_options(settings), path).on_disk()
            yield from _roots(on_disk, loader.file_sets)
    elif isinstance(loader.new, TextSource):
        yield from _roots(loader.new, loader.file_sets)
    else:
        yield from _roots(loader.on_disk, loader.file_sets)
    if not settings.home:
        here = Path.cwd()
        yield here
        known = loader.new.tree.repository if isinstance(loader.new, TextSource) else None
        is_here = known and here.is_relative_to(known.top)
        if repository_top := (Path(known.top) if known and is_here else repository_root()):
            yield from (folder for folder in here.parents if folder.is_relative_to(repository_top))


def _roots(source: TextSource | None, file_sets: FileSetBuilder) -> list[Path]:
    """Return the folders of a source, and the import roots where its lock file could lie."""
    if source is None:
        return []
    folders = [*source.scopes, *source.roots]
    top = source.tree.repository.top if source.tree.repository else ""
    above = (each + LOCK_FILE for scope in source.scopes for each in folders_upward(scope, top))
    locks = {*filter(source.tree.has, above), *source.locks}
    # Inferring roots takes time, which only a lock file elsewhere is worth.
    if locks - {each + LOCK_FILE for each in folders}:
        folders += file_sets.make([source])[0].roots
    return [Path(folder) for folder in dict.fromkeys(folders)]


def remembered(lock: Path | None, loader: Loader) -> list[LockFile]:
    """Return the locks that tell which numbers were used before the loaded versions.

    What a lock has in use counts as of the base, so that reworking a field that only the branch
    has is free. What it has retired always counts, even if the change deletes the lock.
    """
    base = _base_tree(loader)
    paths = [*([tree_path(lock)] if lock else []), *deleted_locks(loader)]
    locks = []
    for path in paths:
        # A base whose own lock is damaged must not stop the commit that mends it.
        with suppress(InputError):
            locks += [_read(base, path)] if base and base.has(path) else []
    if lock:
        notice(f"numbers that were used before come from {lock}")
        tree = _tree_holding(lock, loader)
        if isinstance(tree, Index):
            say_if_unstaged(tree, tree_path(lock))
        locks.append(_read(tree, tree_path(lock)))
        locks[-1].vouches_for_live = len(locks) == 1
    return locks


def deleted_locks(loader: Loader) -> list[str]:
    """Return the lock files that the base has in or above the schema's folders, and NEW lacks."""
    *olds, new = loader.compared
    if not (olds and isinstance(old := olds[-1], TextSource) and isinstance(new, TextSource)):
        return []
    trees = versions_in_git(old.tree, new.tree)
    home = loader.opener.options.home
    folders = [*old.scopes, *([folder_prefix(home)] if home else [])]
    return [
        path
        for path, _, after in (trees[0].differences(trees[1]) if trees else ())
        if after is None and path.endswith(LOCK_ENDING)
        if any(overlap(path.removesuffix(LOCK_FILE), folder) for folder in folders)
    ]


def _base_tree(loader: Loader) -> Snapshot | None:
    spec = loader.old_specs[-1] if loader.old_specs else None
    if not isinstance(spec, GitSpec):
        return None
    repository = loader.opener.repository(spec.text, of_new=spec.path is None)
    return Snapshot(repository, spec.ref)


def _read(tree: Tree, path: str) -> LockFile:
    from protocheck.lock.file import LockFile

    return LockFile.parse(decode(tree.read(path, limits.SCHEMA_BYTES), shown(path)), shown(path))
