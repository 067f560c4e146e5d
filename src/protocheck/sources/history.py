"""Loads a range of releases or commits as consecutive pairs of schemas."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from itertools import pairwise

from protocheck.compiler.compile import Compiler
from protocheck.compiler.errors import CompileError
from protocheck.compiler.options import SourceOptions
from protocheck.compiler.parts.build import PartsBuilder
from protocheck.files.commit import Snapshot
from protocheck.files.git import Repository
from protocheck.schema.schema import Schema
from protocheck.sources.descriptors.readers import ENDINGS
from protocheck.sources.descriptors.source import DescriptorSource
from protocheck.sources.load import load_schema, say_strays, say_unread
from protocheck.sources.moves import MoveFollower
from protocheck.sources.open import LockSource, Source, SourceOpener, is_empty
from protocheck.sources.releases import releases_in
from protocheck.sources.spec import CommitRange, GitSpec, ReleaseRange, ReleaseSpec, parse_range
from protocheck.sources.text.import_paths import FileSetBuilder
from protocheck.sources.text.listing import TextSource
from protocheck.support.errors import InputError
from protocheck.support.notices import notice, progress

_Step = TextSource | DescriptorSource


def steps(
    range_text: str, options: SourceOptions, *, merged: bool = False
) -> Iterator[tuple[Schema, Schema]]:
    """Yield each (old, new) pair in turn. A large pair has only what its change can reach.

    A commit gives a pair for each independent schema that it changes, or one pair if `merged`.
    """
    span = parse_range(range_text)
    if isinstance(span, ReleaseRange):
        return pairwise(_release_schemas(span, options))
    return _Commits(span, options).pairs(merged)


def first_version(range_text: str, options: SourceOptions) -> Schema:
    """Return the whole of the first version that `steps` starts from."""
    span = parse_range(range_text)
    if isinstance(span, ReleaseRange):
        return next(_release_schemas(span, options))
    return _Commits(span, options).first()[1]


def last_source(range_text: str, options: SourceOptions) -> Source | None:
    """Return the files of the commit that ends a range, or None for a range of releases."""
    span = parse_range(range_text)
    if isinstance(span, ReleaseRange):
        return None
    return _source_at_end(SourceOpener(options, span.end), span)


def _source_at_end(opener: SourceOpener, span: CommitRange) -> Source:
    repository = opener.repository(span.text)
    return opener.at(span.end.text, Snapshot(repository, repository.required_commit(span.end.ref)))


def _release_schemas(span: ReleaseRange, options: SourceOptions) -> Iterator[Schema]:
    minors = releases_in(span)
    for number, minor in enumerate(minors, 1):
        progress(f"TensorFlow {minor} ({number} of {len(minors)})")
        yield load_schema(ReleaseSpec.of(minor).text, options)


class _Commits:
    def __init__(self, span: CommitRange, options: SourceOptions) -> None:
        range_text, start, end = span
        self._range_text = range_text
        self._options = options._replace(is_past=True)
        self._opener = SourceOpener(options, end)
        self._moves = MoveFollower(self._opener)
        self._repository = self._opener.repository(range_text)
        self._file_sets = FileSetBuilder(options)
        self._compiler = Compiler()
        file = self._opener.location.paths[0]
        self._last = _source_at_end(self._opener, span)
        # Few commits to Java or Go touch a schema, so those count only where the schema is in them.
        endings = ENDINGS if isinstance(self._last, DescriptorSource) else ()
        commits = first_parents(self._repository, start, end.ref, file, endings)
        self._strays: set[str] = set()
        self._total = len(commits)
        self._pending = enumerate(commits, 1)

    def _sources(self) -> Iterator[_Step]:
        for number, commit in self._pending:
            progress(f"commit {commit[:12]} ({number} of {self._total})")
            source = self._opener.at(GitSpec.of(commit).text, Snapshot(self._repository, commit))
            source = self._moves.follow(source, self._last)
            if isinstance(source, LockSource):
                raise InputError(f"{self._range_text}: name the schema, not its lock file")
            yield source

    def _parts(self, sources: list[_Step]) -> PartsBuilder:
        return PartsBuilder(self._file_sets.make(sources), self._options, self._compiler)

    def first(self) -> tuple[_Step, Schema]:
        for source in self._sources():
            try:
                if not is_empty(source):
                    parts = self._parts([source])
                    [schema] = parts.merged(whole=True)
                    self._strays.update(parts.strays)
                    return source, schema
            except CompileError as error:
                _say_skipped(source, error)
        raise InputError(f"no commit in {self._range_text} has .proto files here that compile")

    def pairs(self, merged: bool) -> Iterator[tuple[Schema, Schema]]:
        old, first = self.first()
        judged_any = bool(first.judged)
        unread = set(first.unread_imports)
        skipped = compared = 0
        for new in self._sources():
            try:
                parts = self._parts([old, new])
                judged_any |= parts.judges_anything
                if not parts.has_changes:
                    continue
                pairs = [parts.merged(whole=False)] if merged else parts.histories(whole=False)
            except CompileError as error:
                _say_skipped(new, error)
                skipped += 1
                continue
            yield from ((before, after) for before, after in pairs)
            self._strays.update(parts.strays)
            unread.update(parts.unread_imports)
            compared += 1
            old = new
        say_unread(sorted(unread))
        say_strays(sorted(self._strays))
        if not judged_any:
            raise InputError(f"--path and --exclude leave no file to judge in {self._range_text}")
        if skipped and not compared:
            raise InputError(f"no commit after the first in {self._range_text} compiles")
        if not compared:
            notice(f"no commit in {self._range_text} changes the schema")


def _say_skipped(source: _Step, error: CompileError) -> None:
    notice(f"skipping {source.label}, which does not compile: {error.summary}")


def first_parents(
    repository: Repository, start: str, end: str, file: str, endings: Sequence[str] = ()
) -> list[str]:
    """Return the start, then each later commit on the main line that touches a schema file."""
    last = repository.required_commit(end)
    first = [repository.required_commit(start)] if start else []
    if first and repository.ask("merge-base", "--is-ancestor", first[0], last) is None:
        if repository.is_shallow:
            raise InputError(
                f"this shallow clone lacks the range; run: {repository.fetch_command()}"
            )
        fork = repository.ask("merge-base", first[0], last)
        if fork is None or fork == last:
            raise InputError(f"{start} does not come before {end}; name the older commit first")
        notice(f"{end} does not descend from {start}; starting where they part, {fork[:12]}")
        first = [fork]
    if not first and repository.is_shallow:
        raise InputError(
            f"this clone is shallow; for its history, run: {repository.fetch_command()}"
        )
    patterns = ["*.proto", "*_pb2.py", *(f"*{ending}" for ending in endings)]
    if not file.endswith("/"):
        patterns.append(f":(literal){file.removeprefix(repository.top)}")
    patterns += (
        f":(literal){each.removeprefix(repository.top)[:-1]}"
        for each in Snapshot(repository, last).submodules
    )
    bounds = [last, *(f"^{commit}" for commit in first)]
    listed = repository.run("rev-list", "--first-parent", "--reverse", *bounds, "--", *patterns)
    return [*first, *os.fsdecode(listed).split()]
