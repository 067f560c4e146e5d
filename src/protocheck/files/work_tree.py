"""Lists the work tree as git sees it, which is quicker than reading every file."""

from __future__ import annotations

import os
import re
from functools import cached_property
from pathlib import Path

from protocheck.files.git import (
    LINK_MODE,
    SUBMODULE_MODE,
    GitEntry,
    NoRepositoryError,
    Repository,
    records,
)
from protocheck.files.tracked import TrackedTree
from protocheck.files.tree import LOCK_ENDING, Disk, Listing
from protocheck.support import limits

_Query = tuple[str, tuple[str, ...]]
_DISK = Disk()
_LINK_OR_SUBMODULE = re.compile(rb"\0(.) (1[26]0000) (\w+) \d\t([^\0]*)")


class WorkTree(TrackedTree, Disk):
    """The files on disk that git does not ignore, and those that a sparse checkout omits."""

    def __init__(self, repository: Repository) -> None:
        super().__init__(repository)
        # The ids of the files and links that a sparse checkout omits.
        self._sparse: dict[str, str] = {}
        # The files that listings have met so far which git neither tracks nor ignores.
        self.untracked: set[str] = set()
        self._ids: Listing = {}
        self._own: dict[_Query, Listing] = {}
        self._staged: dict[_Query, Listing] = {}
        self._opened_submodules: dict[str, WorkTree | None] = {}

    def _list(self, folder: str, endings: tuple[str, ...], follows_folders: bool = True) -> Listing:
        found = super()._list(folder, endings, follows_folders)
        has_schema = not all(path.endswith(LOCK_ENDING) for path in found)
        if has_schema or not follows_folders or self._submodule_holding(folder):
            return found
        return _DISK.listing(folder, endings) if self.repository.ignores(folder) else found

    def _list_own(self, folder: str, endings: tuple[str, ...]) -> tuple[Listing, list[str]]:
        if (folder, endings) not in self._own:
            self._own[folder, endings] = self._ask_for_files(folder, endings)
        return self._own[folder, endings], [link for link in self.links if link.startswith(folder)]

    def _ask_for_files(self, folder: str, endings: tuple[str, ...]) -> Listing:
        top = self.repository.top
        prefix = re.sub(r"[][*?\\]", r"\\\g<0>", folder[len(top) :])
        patterns = [f":(top){prefix}*{ending.lstrip('/')}" for ending in endings]
        # Each takes as long as the other: one looks at every file, one into every folder.
        kinds = [("--stage", "--modified"), ("--others", "--exclude-standard")]
        commands = [("ls-files", "-z", "-v", *flags, "--", *patterns) for flags in kinds]
        started = [self.repository.start(*words) for words in commands]
        links = self.links
        tracked, others = (output() for output in started)
        staged: Listing = {}
        unsure = [top + line[2:] for line in records(others)]
        self.untracked.update(unsure)
        omitted = []
        for line in records(tracked):
            state, _, name = line.partition("\t")
            if not (path := top + name).endswith(endings) or path in links:
                continue
            staged[path] = state[9:-2]
            if state.startswith("H 100") and state.endswith(" 0"):
                continue
            if state.startswith(("S", "s")) and not _DISK.has(path):
                self._sparse[path] = state[9:-2]
                omitted.append(state[9:-2])
            else:
                unsure.append(path)
        self.repository.fetch_missing("HEAD", omitted)
        self._staged[folder, endings] = staged
        found = dict(staged)
        for path in unsure:
            found[path] = None
            if not (path.endswith(endings) and _DISK.has(path)):
                del found[path]
        self._ids |= found
        return found

    def staged_files(self, folder: str, endings: tuple[str, ...]) -> Listing | None:
        """Return the index's plain files below a folder, if that folder has been listed."""
        return self._staged.get((folder, endings))

    def _has_target(self, path: str, endings: tuple[str, ...]) -> bool:
        if not self.has(path) and path.startswith(self.repository.top):
            # This finds the target if a sparse checkout omits it.
            self._list_own(path[: path.rindex("/") + 1], endings)
        return self.has(path)

    def _link_target(self, path: str) -> str | None:
        if path in self.links and path in self._sparse:
            return self.repository.link_text(self.links[path], path)
        return Path(path).readlink().as_posix() if os.path.islink(path) else None  # noqa: PTH114

    def has(self, path: str) -> bool:
        path = self.listed_real_path(path)
        return (path in self._sparse and path not in self.links) or _DISK.has(path)

    def read(self, path: str, limit: int = limits.SOURCE_FILE_BYTES) -> bytes:
        path = self.listed_real_path(path)
        if path in self._sparse and (blob := self.repository.blob(self._sparse[path], path, limit)):
            return blob[1]
        return _DISK.read(path, limit)

    def is_on_disk(self, path: str) -> bool:
        return path not in self._sparse and path not in self._real_paths

    def has_unchanged(self, path: str, id_: str) -> bool:
        """Tell whether a listing has shown that the file on disk has this content."""
        return self._ids.get(path) == id_ and self.is_on_disk(path)

    def submodule(self, folder: str) -> WorkTree | None:
        if folder not in self._opened_submodules:
            inner = checked_out(folder)
            self._opened_submodules[folder] = WorkTree(inner) if inner else None
        return self._opened_submodules[folder]

    @cached_property
    def submodules(self) -> dict[str, str]:
        if not _DISK.has(self.repository.top + ".gitmodules"):
            return {}
        entries = self.links_and_submodules.items()
        return {f"{path}/": entry.id for path, entry in entries if entry.mode == SUBMODULE_MODE}

    @cached_property
    def links(self) -> dict[str, str]:
        entries = self.links_and_submodules.items()
        return {path: entry.id for path, entry in entries if entry.mode == LINK_MODE}

    @cached_property
    def has_conflicts(self) -> bool:
        return b"\0M " in self._index

    @cached_property
    def _index(self) -> bytes:
        return b"\0" + self.repository.start("ls-files", "-z", "-t", "--stage")()

    @cached_property
    def links_and_submodules(self) -> dict[str, GitEntry]:
        """These are the index's entries that are no plain files."""
        entries = {}
        for tag, mode, id_, name in _LINK_OR_SUBMODULE.findall(self._index):
            path = self.repository.top + os.fsdecode(name)
            entries[path] = GitEntry(mode.decode(), id_.decode())
            if tag == b"S" and mode.decode() == LINK_MODE and not os.path.lexists(path):
                self._sparse[path] = id_.decode()
        return entries


def checked_out(submodule: str) -> Repository | None:
    """Return the repository in a submodule's folder, if it has been checked out there."""
    try:
        return Repository.holding(submodule) if Path(submodule, ".git").exists() else None
    except NoRepositoryError:
        return None
