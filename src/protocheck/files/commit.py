"""Reads the files of a commit or of the index, and those of its submodules."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cached_property

from protocheck.files.git import LINK_MODE, SUBMODULE_MODE, GitDifference, GitEntry, Repository
from protocheck.files.paths import shown
from protocheck.files.tracked import TrackedTree
from protocheck.files.tree import Listing
from protocheck.files.work_tree import WorkTree, checked_out
from protocheck.support import limits
from protocheck.support.errors import InputError


class Snapshot(TrackedTree):
    """The files of one revision.

    Given the work tree, it lists them from the index if it can, and reads on disk those that are
    unchanged there. Both are quicker than asking git.
    """

    def __init__(
        self, repository: Repository, revision: str, work_tree: WorkTree | None = None
    ) -> None:
        super().__init__(repository)
        self.revision = revision
        self._work_tree = work_tree
        self._ids: dict[str, str] = {}
        self._differences: dict[TrackedTree, Callable[[], list[GitDifference]]] = {}
        self._opened_submodules: dict[str, Snapshot | None] = {}

    def _list_own(self, folder: str, endings: tuple[str, ...]) -> tuple[Listing, list[str]]:
        staged = self._work_tree.staged_files(folder, endings) if self._work_tree else None
        found: Listing
        if staged is None or self._index_differences is None:
            entries = self.repository.entries(self.revision, folder).items()
            found = {path: e.id for path, e in entries if path.endswith(endings) and e.is_file}
            links = [path for path, entry in entries if entry.mode == LINK_MODE]
            unstaged = list(found.values())
        else:  # this spares reading the revision's trees
            found, unstaged = dict(staged), []
            for path, ours, _ in self._index_differences:
                found.pop(path, None)
                if ours and ours.is_file and path.startswith(folder) and path.endswith(endings):
                    found[path] = ours.id
                    unstaged.append(ours.id)
            links = [link for link in self.links if link.startswith(folder)]
        self._ids |= {path: id_ for path, id_ in found.items() if id_}
        # What the index has was fetched when it was checked out, or when the work tree was listed.
        self.repository.fetch_missing(self.revision, unstaged)
        return found, links

    @cached_property
    def _index_differences(self) -> list[GitDifference] | None:
        """This is how the index differs from the revision, unless the index has conflicts."""
        if self._work_tree is None or self._work_tree.has_conflicts:
            return None
        flags = ("--cached", "--ita-visible-in-index")
        return self.repository.start_diff("diff-index", *flags, self.revision)()

    def differences(self, later: TrackedTree) -> list[GitDifference]:
        """Return every path at which a later version of the same repository differs."""
        return self.ask_for_differences(later)()

    def ask_for_differences(self, later: TrackedTree) -> Callable[[], list[GitDifference]]:
        """Have git start on `differences`, which looks at every file, and return at once."""
        if later not in self._differences:
            words = ["diff-index", self.revision]
            if isinstance(later, Snapshot):
                words = ["diff-tree", self.revision, later.revision]
            self._differences[later] = self.repository.start_diff(*words)
        return self._differences[later]

    def has(self, path: str) -> bool:
        return path in self._ids or self._content(path, limits.SCHEMA_BYTES) is not None

    def read(self, path: str, limit: int = limits.SOURCE_FILE_BYTES) -> bytes:
        if self._work_tree and self.is_on_disk(path):
            return self._work_tree.read(path, limit)
        content = self._content(path, limit)
        if content is None:
            raise InputError(f"git cannot read {shown(path)} in {self.revision}; run `git fetch`")
        return content

    def is_on_disk(self, path: str) -> bool:
        work_tree, id_ = self._work_tree, self._ids.get(path)
        return bool(work_tree and id_ and work_tree.has_unchanged(path, id_))

    def _content(self, path: str, limit: int) -> bytes | None:
        path = self.listed_real_path(path)
        content = self._own_content(path, limit)
        if content is None and self.submodules:
            # git follows links by itself, but not into a submodule.
            real = self.real_path(path)
            holder = self._submodule_holding(real)
            inner = self.submodule(holder) if holder else None
            return inner._content(real, limit) if inner else None
        return content

    def _own_content(self, path: str, limit: int) -> bytes | None:
        top = self.repository.top
        if not path.startswith(top) or "\n" in path:
            return None
        name = self._ids.get(path) or f"{self.revision}:{path[len(top) :]}"
        blob = self.repository.blob(name, path[len(top) :], limit)
        return blob[1] if blob else None

    def _link_target(self, path: str) -> str | None:
        return self.repository.link_text(self.links[path], path) if path in self.links else None

    def submodule(self, folder: str) -> Snapshot | None:
        if folder not in self._opened_submodules:
            self._opened_submodules[folder] = self._open_submodule(folder)
        return self._opened_submodules[folder]

    def _open_submodule(self, folder: str) -> Snapshot | None:
        commit = self.submodules[folder]
        repository = checked_out(folder)
        work_tree = self._work_tree
        is_gone = folder not in work_tree.submodules if work_tree else not os.path.lexists(folder)
        if repository is None and is_gone:
            repository = self.repository.stored_submodule(self.revision, folder)
            return (
                Snapshot(repository, commit) if repository and repository.commit(commit) else None
            )
        if repository and repository.commit(commit):
            return Snapshot(repository, commit)
        if repository and WorkTree(repository).listing(folder):
            fetch = repository.fetch_command(commit).replace("git", f"git -C '{shown(folder)}'", 1)
            raise InputError(f"the submodule {shown(folder)} lacks commit {commit}; run: {fetch}")
        return None

    @cached_property
    def submodules(self) -> dict[str, str]:
        if self._own_content(self.repository.top + ".gitmodules", limits.YAML_BYTES) is None:
            return {}
        entries = self._links_and_submodules.items()
        return {f"{path}/": entry.id for path, entry in entries if entry.mode == SUBMODULE_MODE}

    @cached_property
    def links(self) -> dict[str, str]:
        entries = self._links_and_submodules.items()
        return {path: entry.id for path, entry in entries if entry.mode == LINK_MODE}

    @cached_property
    def _links_and_submodules(self) -> dict[str, GitEntry]:
        entries: dict[str, GitEntry | None] = {}
        if self._work_tree and self._index_differences is not None:
            entries |= self._work_tree.links_and_submodules
            entries |= {path: ours for path, ours, _ in self._index_differences}
        else:
            entries |= self.repository.entries(self.revision, self.repository.top)
        return {path: entry for path, entry in entries.items() if entry and not entry.is_file}


class Index(Snapshot):
    """The staged files."""

    _work_tree: WorkTree

    def __init__(self, work_tree: WorkTree) -> None:
        super().__init__(work_tree.repository, work_tree.repository.staged_tree(), work_tree)

    def _list_own(self, folder: str, endings: tuple[str, ...]) -> tuple[Listing, list[str]]:
        self._work_tree._list_own(folder, endings)  # so that it knows which files are unchanged
        return super()._list_own(folder, endings)
