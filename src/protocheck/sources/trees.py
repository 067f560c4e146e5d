"""Files on disk or in git, under one naming: the absolute path that each has in the work tree."""

from __future__ import annotations

import hashlib
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from protocheck.sources.git import NoRepositoryError, Repository
from protocheck.support import limits
from protocheck.support.errors import InputError
from protocheck.support.files import display_path, read_bytes

SCHEMA_ENDINGS = (".proto", "/buf.yaml", "/buf.work.yaml")
_INSTALLED = ("node_modules", "site-packages")
_LINK, _SUBMODULE = "120000", "160000"

# Paths, each with git's id for its content where that is known without reading it.
Listing = dict[str, str | None]


def content_id(content: bytes) -> str:
    return hashlib.sha1(b"blob %d\0%s" % (len(content), content), usedforsecurity=False).hexdigest()


def shown(path: str) -> str:
    return display_path(Path(path))


class Tree(ABC):
    repository: Repository | None = None

    def listing(self, folder: str, endings: tuple[str, ...] = SCHEMA_ENDINGS) -> Listing:
        """The files below a folder, without those of installed packages."""
        installed = re.compile(f"/(?:{'|'.join(_INSTALLED)})/").search
        found = self._list(folder, endings)
        if not installed("\n".join(found)):
            return found
        return {path: id_ for path, id_ in found.items() if not installed(path, len(folder) - 1)}

    @abstractmethod
    def _list(self, folder: str, endings: tuple[str, ...]) -> Listing: ...

    @abstractmethod
    def has(self, path: str) -> bool: ...

    @abstractmethod
    def read(self, path: str, limit: int = limits.SOURCE_FILE_BYTES) -> bytes: ...

    @property
    def submodules(self) -> dict[str, str]:
        """Each submodule's folder, and the commit recorded for it."""
        return {}


class Disk(Tree):
    """Whatever is there."""

    def _list(self, folder: str, endings: tuple[str, ...]) -> Listing:
        return dict.fromkeys(sorted(_walk(folder, endings)))

    def has(self, path: str) -> bool:
        return os.path.isfile(path)  # noqa: PTH113 - Path.is_file raises on a name that is too long

    def read(self, path: str, limit: int = limits.SOURCE_FILE_BYTES) -> bytes:
        # Thousands of files are read here, and nearly all fit one plain read.
        try:
            descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
            try:
                size = os.fstat(descriptor).st_size
                if 0 < size <= limit and len(content := os.read(descriptor, size)) == size:
                    return content
            finally:
                os.close(descriptor)
        except OSError:
            pass
        return read_bytes(Path(shown(path)), limit)


def _walk(top: str, endings: tuple[str, ...]) -> Iterator[str]:
    pending = [top]
    while pending:
        folder = pending.pop()
        try:
            entries = list(os.scandir(folder))
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            raise InputError(f"cannot read {shown(folder)}: {error.strerror}") from None
        for entry in entries:
            path = folder + entry.name
            if entry.name.startswith("."):
                continue
            if entry.is_dir(follow_symlinks=False):
                if entry.name not in _INSTALLED:
                    pending.append(path + "/")
            elif path.endswith(endings) and entry.is_file():
                yield path


class WorkTree(Disk):
    """What is on disk and not ignored. git knows the content of a clean file without reading it."""

    repository: Repository

    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        self._sparse: dict[str, str] = {}

    def _list(self, folder: str, endings: tuple[str, ...]) -> Listing:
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
        if not found and self.repository.ignores(folder):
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
