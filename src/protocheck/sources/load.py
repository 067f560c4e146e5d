"""Loads any source as a `Schema`, alone or together with its old versions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, cast

from protocheck.compiler.options import SourceOptions
from protocheck.files.paths import shown
from protocheck.files.tree import Disk, as_disk_file
from protocheck.protoc import pool
from protocheck.sources.baseline import Baselines, OldVersion
from protocheck.sources.descriptors.source import DescriptorSource
from protocheck.sources.left_out import why_not_listed
from protocheck.sources.open import (
    LockSource,
    Source,
    SourceOpener,
    is_empty,
)
from protocheck.sources.spec import GitSpec, Spec, parse
from protocheck.sources.text.import_paths import FileSetBuilder
from protocheck.sources.text.listing import TextSource
from protocheck.support.errors import InputError
from protocheck.support.notices import notice

if TYPE_CHECKING:
    from protocheck.compiler.file_set import FileSet
    from protocheck.compiler.parts.build import PartsBuilder
    from protocheck.compiler.selection import Selection
    from protocheck.findings.scope import Reason
    from protocheck.lock.file import LockFile
    from protocheck.lock.source import LockSchema
    from protocheck.schema.schema import Schema


def load_schema(spelling: str | None, options: SourceOptions) -> Schema:
    """Load one whole version. None stands for the config's roots, else the current folder."""
    return Loader(spelling, options).schema()


def load_versions(
    new: str | None, against: Sequence[str], options: SourceOptions, *, whole: bool = False
) -> list[Schema]:
    return Loader(new, options, against).versions(whole=whole)


def _parts_builder(versions: Sequence[FileSet], options: SourceOptions) -> PartsBuilder:
    # Imported only now: it needs protobuf, and the workers should be reading by then.
    from protocheck.compiler.parts.build import PartsBuilder

    return PartsBuilder(versions, options)


class Loader:
    """Lists the sources when it is made. Workers read a large one while the caller does more."""

    def __init__(
        self, spelling: str | None, options: SourceOptions, against: Sequence[str] | None = None
    ) -> None:
        pool.warm_up(spelling, 1 if against is None else 2)
        self.spec = None if spelling is None else parse(spelling)
        self._options = options
        self.opener = SourceOpener(options, self.spec)
        self.file_sets = FileSetBuilder(options)
        self.new = self.opener.new()
        self._named = [self._old_version(old) for old in against or ()]
        self.named = [old.source for old in self._named]
        # The old versions that the last call of `versions` returned, oldest first.
        self.old_specs: list[Spec] = []
        # The sources of the last load, NEW last. Old versions that have no schema are among them.
        self.compared: list[Source] = [self.new]
        self.unread_imports: list[str] = []
        # The lock files among the old versions of the last load.
        self.old_locks: list[LockFile] = []
        self.file_sets.read_ahead([self.new, *self.named])
        self._built: tuple[list[Source], PartsBuilder] | None = None

    def schemas(self) -> list[Schema]:
        """Return the whole of each independent schema in NEW."""
        return [schema for [schema] in self._load([self.new], whole=True, merged=False)]

    def schema(self) -> Schema:
        """Return the whole of NEW as one schema, even if it holds several."""
        [[schema]] = self._load([self.new], whole=True, merged=True)
        return schema

    def comparisons(self, instead: str | None = None, *, whole: bool = False) -> list[list[Schema]]:
        """Return the versions of each independent schema, oldest first and NEW last.

        With no old version named, here or before, git gives one. Unless `whole`, a large schema has
        only the files that a change can reach, with their imports.
        """
        return self._load(self._with_old_versions(instead), whole, merged=False)

    def versions(self, instead: str | None = None, *, whole: bool = False) -> list[Schema]:
        """Return what `comparisons` does, with each version as one schema."""
        [versions] = self._load(self._with_old_versions(instead), whole, merged=True)
        return versions

    def _with_old_versions(self, instead: str | None) -> list[Source]:
        baselines = Baselines(self.opener, self.new, self._differs_from_new)
        named = [self._old_version(instead)] if instead else self._named
        candidates = named or baselines.default()
        olds = baselines.usable(candidates)
        self.compared = [*(old.source for old in candidates), self.new]
        self.old_specs = [old.spec for old in olds]
        self._check_not_stale([old.source for old in olds])
        return [*(old.source for old in olds), self.new]

    def judged_paths(self, source: Source) -> set[str]:
        """Return the paths of the files of a compared source that the last load judged."""
        return {
            file.path
            for selection, version in self._file_sets_of(source)
            for name in selection.judged[version]
            if (file := version.own.get(name) or version.get(name)) and file.path
        }

    def why_left_out(self, source: Source, path: str) -> Reason | None:
        """Return the rule by which a file, or a folder with a last slash, is not judged."""
        if not isinstance(source, TextSource):
            return "outside"
        texts = [each for each in self.compared if isinstance(each, TextSource)]
        by_name = (each.why_left_out(version, path) for each, version in self._file_sets_of(source))
        return why_not_listed(source, path, texts, self.file_sets) or next(
            filter(None, by_name), None
        )

    def _file_sets_of(self, source: Source) -> list[tuple[Selection, FileSet]]:
        if self._built is None:
            return []
        sources, parts = self._built
        compiled = [each for each in sources if not isinstance(each, LockSource)]
        return [
            (builder.selection, version)
            for builder in parts.builders.values()
            for each, version in zip(compiled, builder.versions, strict=True)
            if each is source
        ]

    def _old_version(self, spelling: str) -> OldVersion:
        spec = parse(spelling)
        return OldVersion(spec, self.opener.other(spec))

    @cached_property
    def on_disk(self) -> TextSource | None:
        """Return NEW as the work tree has it, if it is `.proto` files there."""
        is_listed = isinstance(self.new, TextSource) and isinstance(self.new.tree, Disk)
        return cast(TextSource, self.new) if is_listed else self.opener.on_disk()

    def _differs_from_new(self, old: Source) -> bool:
        return self._parts([old, self.new]).has_changes

    def _parts(self, sources: list[Source]) -> PartsBuilder:
        if self._built is None or self._built[0] != sources:
            versions = self.file_sets.make([s for s in sources if not isinstance(s, LockSource)])
            self._built = sources, _parts_builder(versions, self._options)
        return self._built[1]

    def _load(self, sources: list[Source], whole: bool, merged: bool) -> list[list[Schema]]:
        self._check_not_empty(sources)
        parts = self._parts(sources)
        has_lock = len(parts.versions) < len(sources)
        if len(sources) > 1 and self.spec is None and isinstance(self.new, TextSource):
            _say_roots(self.new, parts.versions[-1], bool(self._options.roots))
        locks = {
            index: _lock_schema(source, parts)
            for index, source in enumerate(sources)
            if isinstance(source, LockSource)
        }
        parts.check_something_is_judged([name for lock in locks.values() for name in lock.files])
        if len(sources) > 1 and not has_lock and not parts.has_changes:
            notice(f"{self.new.label} has the same schema files as {sources[0].label}")
        whole |= has_lock
        parts.locks = list(locks.values())
        self.old_locks = [each.lock for index, each in locks.items() if index < len(sources) - 1]
        histories = [parts.merged(whole)] if merged or has_lock else parts.histories(whole)
        if len(parts.builders) > 1:
            notice(_several_schemas(list(parts.builders), merged or has_lock))
        self.unread_imports = parts.unread_imports
        new = parts.newly_unread
        say_unread([f"{n} (new in this change)" if n in new else n for n in self.unread_imports])
        say_strays(parts.strays)
        for index, lock in locks.items():
            histories[0].insert(index, lock)
        _check_described(sources, histories)
        return histories

    def _check_not_stale(self, olds: Sequence[Source]) -> None:
        """Refuse generated code that is read only because its `.proto` files were deleted."""
        if not isinstance(self.new, DescriptorSource) or self.new.is_one_unit:
            return
        has_place = self.opener.is_new_on_disk or isinstance(self.spec, GitSpec)
        for old in olds if has_place else ():
            if isinstance(old, TextSource) and list(old.paths) == list(self.opener.location.paths):
                raise InputError(
                    f"{self.new.label} has no .proto file left, and {old.label} has some; its "
                    "generated code may be stale, so name the folder where those files are now"
                )

    def _check_not_empty(self, sources: list[Source]) -> None:
        texts = [source for source in sources if isinstance(source, TextSource)]
        for root, folder in zip(self._options.roots, self.opener.location.paths, strict=False):
            has_files = any(path.startswith(folder) for each in texts for path in each.files)
            if self.spec is None and not has_files and not root.is_dir():
                raise InputError(f"the config's root {root} is no folder; correct `roots`")
        if not all(map(is_empty, sources)):
            return
        unstaged = self.on_disk if self._options.staged else None
        if unstaged and unstaged.files:
            notice("no .proto file is staged or committed yet")
            return
        where = "the current folder" if self.new.label == "." else self.new.label
        raise InputError(f"there is no .proto file in {where}; name the schema's folder")


def _check_described(sources: Sequence[Source], histories: Sequence[Sequence[Schema]]) -> None:
    """Raise if one version judges a file that another has only as code with no descriptor."""
    for source in sources:
        if isinstance(source, DescriptorSource):
            for name in sorted(source.undescribed.keys() - source.files.keys()):
                if any(name in schema.judged for history in histories for schema in history):
                    raise InputError(
                        f"{source.undescribed[name]} embeds no descriptor, so {name} cannot be "
                        "compared; name a source that has it, or leave it out with --exclude"
                    )


def say_unread(imports: Sequence[str]) -> None:
    if imports:
        notice(
            "nothing supplies these imports, so their types are compared by name and their "
            f"options are left out (supply them with -I): {', '.join(imports)}"
        )


def say_strays(paths: Sequence[str]) -> None:
    if paths:
        notice(f"left out, as they never compiled: {_first_few(list(map(shown, paths)))}")


def _first_few(items: Sequence[str], count: int = 6) -> str:
    more = f" and {len(items) - count} more" if items[count:] else ""
    return ", ".join(items[:count]) + more


def _several_schemas(parts: Sequence[str], is_merged: bool) -> str:
    starts = _first_few(parts[1:], 2)
    how = "the first to declare a name counts" if is_merged else "each is judged on its own"
    return f"there are {len(parts)} schemas here, as names repeat in or beside {starts}; {how}"


def _say_roots(source: TextSource, version: FileSet, is_configured: bool) -> None:
    named_by = [shown(path) for path in source.workspace.files] or ["buf.work.yaml"]
    if is_configured:
        how = "from the config"
    elif source.roots:
        also = "" if version.roots == source.roots else ", and inferred"
        how = f"from {', '.join(named_by)}{also}"
    else:
        how = "inferred from imports and packages"
    roots = [shown(root) for root in version.roots if root not in dict(version.prefixes)]
    roots += (f"{shown(root)} as {prefix[:-1]}" for root, prefix in version.prefixes)
    notice(f"import {'roots' if roots[1:] else 'root'}: {_first_few(roots)} ({how})")


def _lock_schema(source: LockSource, parts: PartsBuilder) -> LockSchema:
    from protocheck.lock.source import lock_schema

    with as_disk_file(source.tree, source.path) as path:
        return lock_schema(path, source.label, parts.lock_filter())
