"""Runs git commands in a repository, and reads objects from it."""

from __future__ import annotations

import os
import re
import subprocess
import weakref
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import IO, NamedTuple, cast

from protocheck.files.paths import folder_prefix
from protocheck.support import limits
from protocheck.support.errors import InputError
from protocheck.support.waiting import import_until

# git sets these for a hook. They describe the hook's repository and no other.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
_PATHSPEC_VARIABLES = tuple(f"GIT_{k}_PATHSPECS" for k in ("LITERAL", "GLOB", "NOGLOB", "ICASE"))
LINK_MODE, SUBMODULE_MODE = "120000", "160000"


class GitEntry(NamedTuple):
    """A file, link or submodule, as the index or a commit records it."""

    mode: str
    id: str

    @property
    def is_file(self) -> bool:
        return self.mode.startswith("100")


class GitDifference(NamedTuple):
    """A path at which two trees differ. A side that lacks it has None."""

    path: str
    old: GitEntry | None
    new: GitEntry | None


class Branch(NamedTuple):
    """A local or remote branch. `target` names the branch that it stands for, if it is symbolic."""

    commit: str
    is_head: bool
    target: str


class NoRepositoryError(InputError):
    """There is no git repository here, or git refuses to use it."""


def repository_root() -> Path | None:
    """Return the top of the work tree that holds the current folder, if there is one."""
    try:
        return Path(Repository.current().top)
    except NoRepositoryError:
        return None


def records(output: bytes) -> list[str]:
    """Split the output of a git command that was given `-z`."""
    return os.fsdecode(output).split("\0")[:-1]


class Repository:
    """A git repository with a work tree, whose folder is `top`."""

    def __init__(self, top: str, environment: Mapping[str, str], folder: str = "") -> None:
        self.top = top
        self._folder = folder or top
        self._environment = environment

    @classmethod
    def current(cls) -> Repository:
        # Given GIT_DIR alone, as a hook in a linked work tree is, git takes any folder for the top.
        hidden = () if "GIT_WORK_TREE" in os.environ else ("GIT_DIR",)
        return cls(_top_of(".", _environment(*hidden)), _environment())

    @classmethod
    def holding(cls, folder: str) -> Repository:
        """Open a repository other than the current one, such as a submodule."""
        environment = _environment(*_HOOK_VARIABLES)
        return cls(_top_of(folder, environment), environment)

    def run(self, *words: str) -> bytes:
        done = _git(words, self._folder, self._environment)
        if done.returncode:
            raise InputError(f"git {words[0]} failed: {_complaint(done)}")
        return done.stdout

    def start(self, *words: str) -> Callable[[], bytes]:
        """Start a git command, and return a function that waits for what `run` would return."""
        thread = ThreadPoolExecutor(1)
        output = thread.submit(self.run, *words)
        thread.shutdown(wait=False)

        def wait() -> bytes:
            import_until(output.done)
            return output.result()

        return wait

    def ask(self, *words: str) -> str | None:
        """Return what a git command prints, or None if it fails."""
        done = _git(words, self._folder, self._environment)
        return None if done.returncode else os.fsdecode(done.stdout).strip()

    def commit(self, ref: str) -> str | None:
        if ref.startswith(("-", "^")) or "\0" in ref or "\n" in ref:
            return None
        with suppress(InputError):  # git gives up on some names, as on `@{u}` with no upstream
            found = self._object(f"{ref}^{{commit}}", b"commit", ref, limits.SCHEMA_BYTES)
            return found[0] if found else None
        return None

    def required_commit(self, ref: str) -> str:
        if commit := self.commit(ref):
            return commit
        if self.commit(f"origin/{ref}"):
            advice = f"did you mean git:origin/{ref}?"
        elif self.is_shallow:
            advice = f"this clone is shallow, so run: {self.fetch_command(ref)}"
        else:
            advice = f"check the name, or run: {self.fetch_command(ref)}"
        raise InputError(f"git has no commit {ref!r}; {advice}")

    def branches(self) -> dict[str, Branch]:
        """Return the local and remote branches by their full names."""
        parts = "--format=%(refname):%(objectname):%(HEAD):%(symref)"
        listed = self.run("for-each-ref", parts, "refs/heads", "refs/remotes")
        rows = (os.fsdecode(line).split(":") for line in listed.splitlines())
        return {name: Branch(commit, head == "*", target) for name, commit, head, target in rows}

    def parents(self, commit: str) -> list[str]:
        """Return a commit's parents, even those that a shallow clone lacks."""
        header = self.run("cat-file", "commit", commit).partition(b"\n\n")[0].split(b"\n")
        return [line.split()[1].decode() for line in header if line.startswith(b"parent ")]

    def fetch_command(self, ref: str | None = None) -> str:
        """Return the command that gets a ref which this clone lacks, with its history."""
        command = "git fetch --unshallow" if self.is_shallow else "git fetch"
        if ref and ref.startswith("origin/"):
            return f"{command} origin {ref.removeprefix('origin/')}:refs/remotes/{ref}"
        if ref and len(ref) in (40, 64) and ref.isalnum():
            return f"{command} origin {ref}"
        return f"{command} --tags origin" + (
            " '+refs/heads/*:refs/remotes/origin/*'" if ref else ""
        )

    @cached_property
    def is_shallow(self) -> bool:
        return self.ask("rev-parse", "--is-shallow-repository") == "true"

    def ignores(self, path: str) -> bool:
        return self.ask("check-ignore", "--quiet", "--", path.rstrip("/") or "/") is not None

    def entries(self, revision: str, folder: str) -> dict[str, GitEntry]:
        """Return all that a revision has below a folder, by path."""
        within = [f":(literal){folder[len(self.top) :]}"] if folder != self.top else []
        lines = records(self.run("ls-tree", "-r", "-z", revision, *within))
        parts = (line.partition("\t") for line in lines)
        return {self.top + name: GitEntry(state[:6], state.split()[2]) for state, _, name in parts}

    def start_diff(self, command: str, *operands: str) -> Callable[[], list[GitDifference]]:
        """Start `diff-index` or `diff-tree`, without regard to the user's settings for diffs."""
        flags = ("-r", "--raw", "-z", "--no-renames", "--ignore-submodules=dirty")
        output = self.start(command, *flags, *operands, "--")
        return cache(lambda: self._differences(records(output())))

    def _differences(self, lines: list[str]) -> list[GitDifference]:
        found = []
        for state, name in zip(lines[::2], lines[1::2], strict=True):
            old_mode, new_mode, old_id, new_id, _ = state[1:].split()
            old = GitEntry(old_mode, old_id) if int(old_mode) else None
            new = GitEntry(new_mode, new_id) if int(new_mode) else None
            found.append(GitDifference(self.top + name, old, new))
        return found

    def stored_submodule(self, revision: str, folder: str) -> Repository | None:
        """Open a submodule of a revision where git keeps it after it was moved or removed."""
        settings = self.ask("config", "-z", "--blob", f"{revision}:.gitmodules", "--list") or ""
        path = re.escape(folder[len(self.top) : -1])
        named = re.search(rf"submodule\.([^\n\0]*)\.path\n{path}\0", settings)
        store = self.ask("rev-parse", "--git-path", f"modules/{named[1]}") if named else None
        if store is None or not Path(self.top, store).is_dir():
            return None
        store = str(Path(self.top, store))
        environment = _environment(*_HOOK_VARIABLES) | {"GIT_DIR": store, "GIT_WORK_TREE": store}
        return Repository(folder, environment, store)

    def fetch_missing(self, revision: str, ids: Collection[str | None]) -> None:
        """In a partial clone, fetch a revision's files at once, as git would one at a time."""
        if not ids or not self._promisor:
            return
        listed = self.ask("rev-list", "--objects", "--no-walk", "--missing=print", revision) or ""
        if missing := set(re.findall(r"(?m)^\?(\w+)", listed)).intersection(ids):
            # These are the words of git's own lazy fetch. If it fails, reading will say so.
            words = ["-c", "fetch.negotiationAlgorithm=noop", "fetch", "--no-tags", "--stdin"]
            words += ["--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none"]
            wanted = "\n".join(missing).encode()
            _git((*words, "--", self._promisor), self._folder, self._environment, wanted)

    @cached_property
    def _promisor(self) -> str | None:
        """This is the remote from which a partial clone gets the objects that it lacks."""
        settings = self.ask("config", "--type=bool", "--get-regexp", r"^remote\..*\.promisor$")
        found = re.search(r"(?m)^remote\.(.*)\.promisor true$", settings or "")
        return found[1] if found else None

    def link_text(self, id_: str, path: str) -> str | None:
        blob = self.blob(id_, path, limits.YAML_BYTES)
        return os.fsdecode(blob[1]) if blob else None

    def staged_tree(self) -> str:
        """Return the id of the tree that a commit would have now."""
        if tree := self.ask("write-tree"):
            return tree
        if self.ask("ls-files", "--unmerged"):
            raise InputError("the index has unmerged files; resolve them and `git add` them")
        return self.run("write-tree").decode().strip()

    def blob(self, name: str, where: str, limit: int) -> tuple[str, bytes] | None:
        """Return the id and content of a file such as `COMMIT:PATH`, following symbolic links."""
        return self._object(name, b"blob", where, limit)

    def _object(self, name: str, kind: bytes, where: str, limit: int) -> tuple[str, bytes] | None:
        requests, replies = self._objects
        with suppress(OSError):
            requests.write(os.fsencode(name) + b"\n")
            requests.flush()
        words = replies.readline().split()
        if not words:
            del self._objects
            raise InputError(f"git cannot read {where}; run `git fsck`")
        if not words[-1].isdigit():
            return None
        size = int(words[-1])
        if size > limit:
            del self._objects
            raise limits.too_large(where, limit)
        content = replies.read(size)
        replies.read(1)
        return (words[0].decode(), content) if words[1] == kind else None

    @cached_property
    def _objects(self) -> tuple[IO[bytes], IO[bytes]]:
        process = subprocess.Popen(
            ["git", "cat-file", "--batch", "--follow-symlinks"],
            cwd=self._folder,
            env=self._environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        weakref.finalize(self, _stop, process)
        return cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()


def _environment(*hidden: str) -> dict[str, str]:
    dropped = {*hidden, *_PATHSPEC_VARIABLES}
    kept = {name: value for name, value in os.environ.items() if name not in dropped}
    return kept | {"GIT_OPTIONAL_LOCKS": "0"}


def _top_of(folder: str, environment: Mapping[str, str]) -> str:
    done = _git(("rev-parse", "--show-toplevel"), folder, environment)
    if done.returncode or not done.stdout.strip():
        raise NoRepositoryError(_complaint(done))
    return folder_prefix(Path(os.fsdecode(done.stdout.removesuffix(b"\n"))))


def _git(
    words: tuple[str, ...], folder: str, environment: Mapping[str, str], given: bytes = b""
) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(
            ["git", *words],
            cwd=folder,
            env=environment,
            input=given,
            capture_output=True,
            check=False,
        )
    except OSError as error:
        raise NoRepositoryError(f"cannot run git: {error.strerror}") from None


def _complaint(done: subprocess.CompletedProcess[bytes]) -> str:
    return done.stderr.decode(errors="replace").strip().removeprefix("fatal: ")
