"""The work tree, commits and the index, each with its submodules."""

from __future__ import annotations

import os
import re
from functools import cached_property
from pathlib import Path

from protocheck.sources.git import NoRepositoryError, Repository
from protocheck.sources.trees import LOCK_ENDING, Disk, Listing, Tree, shown
from protocheck.support import limits
from protocheck.support.errors import InputError

_LINK, _SUBMODULE = "120000", "160000"


class WorkTree(Disk):
    """What is on disk and not ignored. git knows the content of a clean file without reading it."""

    repository: Repository

    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        self._sparse: dict[str, str] = {}
        self._listings: dict[tuple[str, tuple[str, ...]], Listing] = {}

    def _list(self, folder: str, endings: tuple[str, ...]) -> Listing:
        if (folder, endings) not in self._listings:
            self._listings[folder, endings] = self._ask_git(folder, endings)
        return self._listings[folder, endings]

    def _ask_git(self, folder: str, endings: tuple[str, ...]) -> Listing:
        top = self.repository.top
        for submodule in self.submodules:
            if folder.startswith(submodule):
                return self._list_submodule(submodule, folder, endings)
        prefix = re.sub(r"[][*?\\]", r"\\\g<0>", folder[len(top) :])
        patterns = [f":(top){prefix}*{ending.lstrip('/')}" for ending in endings]
        flags = ("-z", "-v", "--stage", "--modified", "--others", "--exclude-standard")
        found: Listing = {}
        unsure = []
        for line in _lines(self.repository.run("ls-files", *flags, "--", *patterns)):
            if line.startswith("?"):
                unsure.append(top + line[2:])
                continue
            state, _, name = line.partition("\t")
            if state.startswith("H 100") and state.endswith(" 0"):
                found[top + name] = state[9:-2]
            elif state.startswith(("S", "s")) and not super().has(top + name):
                found[top + name] = self._sparse[top + name] = state[9:-2]
            else:
                unsure.append(top + name)
        for path in unsure:
            found[path] = None
            if not super().has(path):
                del found[path]
        for submodule in self.submodules:
            if submodule.startswith(folder):
                found |= self._list_submodule(submodule, submodule, endings)
        if all(path.endswith(LOCK_ENDING) for path in found) and self.repository.ignores(folder):
            return super()._list(folder, endings)
        return {path: id_ for path, id_ in found.items() if path.endswith(endings)}

    def _list_submodule(self, submodule: str, folder: str, endings: tuple[str, ...]) -> Listing:
        inner = _checked_out(submodule)
        return WorkTree(inner).listing(folder, endings) if inner else {}

    def has(self, path: str) -> bool:
        return path in self._sparse or super().has(path)

    def read(self, path: str, limit: int = limits.SOURCE_FILE_BYTES) -> bytes:
        if path in self._sparse and (blob := self.repository.blob(self._sparse[path], path, limit)):
            return blob[1]
        return super().read(path, limit)

    def is_on_disk(self, path: str) -> bool:
        return path not in self._sparse

    @cached_property
    def submodules(self) -> dict[str, str]:
        if not super().has(self.repository.top + ".gitmodules"):
            return {}
        return _submodules(self.repository, ("ls-files", "-z", "--stage"), id_column=1)


class Snapshot(Tree):
    """A commit, or the tree that is staged."""

    repository: Repository

    def __init__(self, repository: Repository, revision: str) -> None:
        self.repository = repository
        self.revision = revision
        self._ids: dict[str, str] = {}
        self._inner: dict[str, Snapshot | None] = {}

    def _list(self, folder: str, endings: tuple[str, ...]) -> Listing:
        if inner := self._holder(folder):
            return inner.listing(folder, endings)
        top = self.repository.top
        if not folder.startswith(top):
            return {}
        within = [f":(literal){folder[len(top) :]}"] if folder != top else []
        found: Listing = {}
        for line in _lines(self.repository.run("ls-tree", "-r", "-z", self.revision, *within)):
            state, _, name = line.partition("\t")
            if (path := top + name).endswith(endings):
                if state.startswith("100"):
                    found[path] = self._ids[path] = state[12:]
                elif state.startswith(_LINK) and self.has(path):
                    found[path] = None
        for submodule in self.submodules:
            if submodule.startswith(folder) and (inner := self._holder(submodule)):
                found |= inner.listing(submodule, endings)
        return found

    def has(self, path: str) -> bool:
        return path in self._ids or self._content(path, limits.SCHEMA_BYTES) is not None

    def read(self, path: str, limit: int = limits.SOURCE_FILE_BYTES) -> bytes:
        content = self._content(path, limit)
        if content is None:
            raise InputError(f"git cannot read {shown(path)} in {self.revision}; run `git fetch`")
        return content

    def _content(self, path: str, limit: int) -> bytes | None:
        if inner := self._holder(path):
            return inner._content(path, limit)
        return self._own_content(path, limit)

    def _own_content(self, path: str, limit: int) -> bytes | None:
        top = self.repository.top
        if not path.startswith(top) or "\n" in path:
            return None
        name = self._ids.get(path) or f"{self.revision}:{path[len(top) :]}"
        blob = self.repository.blob(name, path[len(top) :], limit)
        return blob[1] if blob else None

    def _holder(self, path: str) -> Snapshot | None:
        """The submodule that a path lies in, as it was at this revision."""
        folder = next((each for each in self.submodules if path.startswith(each)), None)
        if folder and folder not in self._inner:
            self._inner[folder] = _submodule_at(folder, self.submodules[folder])
        return self._inner[folder] if folder else None

    @cached_property
    def submodules(self) -> dict[str, str]:
        if self._own_content(self.repository.top + ".gitmodules", limits.YAML_BYTES) is None:
            return {}
        return _submodules(self.repository, ("ls-tree", "-r", "-z", self.revision), id_column=2)


class Index(Snapshot):
    """What is staged. A file that the work tree has unchanged is read there, which is quicker."""

    def __init__(self, work_tree: WorkTree) -> None:
        super().__init__(work_tree.repository, work_tree.repository.staged_tree())
        self._work_tree = work_tree
        self._on_disk: Listing = {}

    def _list(self, folder: str, endings: tuple[str, ...]) -> Listing:
        if folder.startswith(self.repository.top) and not self.submodules:
            self._on_disk |= self._work_tree.listing(folder, endings)
        return super()._list(folder, endings)

    def read(self, path: str, limit: int = limits.SOURCE_FILE_BYTES) -> bytes:
        if self.is_on_disk(path):
            return self._work_tree.read(path, limit)
        return super().read(path, limit)

    def is_on_disk(self, path: str) -> bool:
        is_same = path in self._ids and self._on_disk.get(path) == self._ids[path]
        return is_same and self._work_tree.is_on_disk(path)


def _lines(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def _submodules(repository: Repository, command: tuple[str, ...], id_column: int) -> dict[str, str]:
    lines = _lines(repository.run(*command))
    links = (line.partition("\t") for line in lines if line.startswith(_SUBMODULE))
    return {f"{repository.top}{name}/": state.split()[id_column] for state, _, name in links}


def _checked_out(submodule: str) -> Repository | None:
    try:
        return Repository.holding(submodule) if Path(submodule, ".git").exists() else None
    except NoRepositoryError:
        return None


def _submodule_at(folder: str, commit: str) -> Snapshot | None:
    repository = _checked_out(folder)
    if repository and repository.commit(commit):
        return Snapshot(repository, commit)
    if repository and WorkTree(repository).listing(folder):
        fetch = repository.fetch_command(commit).replace("git", f"git -C '{shown(folder)}'", 1)
        raise InputError(f"the submodule {shown(folder)} lacks commit {commit}; run: {fetch}")
    return None
