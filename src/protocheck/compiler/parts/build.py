"""Builds the schemas of each part, and splits the files when they turn out to clash."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from protocheck.compiler.build import SchemaBuilder
from protocheck.compiler.compile import Compiler
from protocheck.compiler.errors import ClashError, CompileError
from protocheck.compiler.file_set import FileSet
from protocheck.compiler.options import SourceOptions
from protocheck.compiler.selection import Selection
from protocheck.files.paths import shown
from protocheck.files.patterns import Patterns
from protocheck.schema.schema import Schema
from protocheck.support.errors import InputError

# Each costs a run of protoc, and a tree with more than this needs a config.
_MOST_STRAYS = 100


class PartsBuilder:
    """Takes versions, oldest first. `builders` has one for each part, by the part's name."""

    def __init__(
        self, versions: Sequence[FileSet], options: SourceOptions, compiler: Compiler | None = None
    ) -> None:
        self.versions = versions
        self._options = options
        self._compiler = compiler or Compiler()
        self._is_split_by_names = False
        # The paths of the files that were left out because they do not compile.
        self.strays: list[str] = []
        # The lock files that the versions are compared with.
        self.locks: Sequence[Schema] = ()
        self.builders = self._builders()

    @property
    def selections(self) -> list[Selection]:
        return [builder.selection for builder in self.builders.values()]

    @property
    def has_changes(self) -> bool:
        return any(builder.differing for builder in self.builders.values())

    @property
    def unread_imports(self) -> list[str]:
        reached = (each for selection in self.selections for each in selection.reached.items())
        return sorted(
            {name for version, files in reached for name in version.unread & files.keys()}
        )

    @property
    def newly_unread(self) -> set[str]:
        """Return the unread imports that only the last of several versions has."""
        histories = [builder.versions for builder in self.builders.values()]
        older = {name for versions in histories for old in versions[:-1] for name in old.unread}
        return set(self.unread_imports) - older if self.versions[1:] else set()

    def check_something_is_judged(self, more_names: Collection[str]) -> None:
        """Raise if the options leave nothing to judge, since such a gate must not pass."""
        selections = self.selections
        names = set(more_names).union(*(selection.considered for selection in selections))
        for text in self._options.paths:
            if not any(selection.matches_path(text, more_names) for selection in selections):
                raise InputError(
                    f"--path {text} matches no file of the schema; give a path from the current "
                    f"folder, or an import path such as {min(names, default='shop/order.proto')}"
                )
        if selections[0].considered and not self.judges_anything:
            raise InputError(selections[0].why_idle())

    @property
    def judges_anything(self) -> bool:
        return any(any(selection.judged.values()) for selection in self.selections)

    def lock_filter(self) -> Callable[[str], bool]:
        """Return a test for the import paths in a lock file that count as judged."""
        selections = self.selections
        judged = {name for each in selections for names in each.judged.values() for name in names}
        imported = {
            name for each in selections for names in each.reached.values() for name in names
        }
        if self._options.common_files and self.versions:
            return judged.__contains__
        return lambda name: name in judged or (name not in imported and selections[0].allows(name))

    def merged(self, whole: bool) -> list[Schema]:
        """Return each version as one schema."""
        histories = self.histories(whole)
        if len(self.builders) == 1:
            return histories[0]
        from protocheck.compiler.parts.merge import merge

        return [merge(parts) for parts in zip(*self.histories(whole=True), strict=True)]

    def histories(self, whole: bool) -> list[list[Schema]]:
        """Return the versions of each part. Unless `whole`, parts with no change may be missing."""
        while True:
            try:
                return self._build(whole)
            except CompileError as error:
                if isinstance(error, ClashError) and not self._is_split_by_names:
                    self._is_split_by_names = True
                else:
                    self._leave_out_strays(error)
                self.builders = self._builders()
                if not self.judges_anything:
                    raise

    def _leave_out_strays(self, error: CompileError) -> None:
        """Exclude the file at fault and its importers if that hides no break, and else raise.

        Where nobody has said which files make up the schema, some are often fragments or sketches.
        """
        if error.culprit is None or not error.culprit[0].has_inferred_roots:
            raise error
        version, name = error.culprit
        [builder] = (each for each in self.builders.values() if version in each.versions)
        judged, oldest = builder.selection.judged[version], builder.versions[0]
        broken = {each for each in judged if name in version.closure([each])}
        paths = sorted({file.path for each in broken if (file := version.get(each))})
        was_sound = version is not oldest and self._any_compiles(oldest, broken)
        if was_sound or not paths or len(self.strays) > _MOST_STRAYS:
            raise error
        if not self._options.is_past:
            closures = (each.closure(broken) for each in builder.versions)
            if version is oldest or not all(map(builder.differing.isdisjoint, closures)):
                if version.is_base or isinstance(error, ClashError):
                    raise error  # its advice names --exclude already
                advice = (
                    "If no build uses this file, leave it out with "
                    f"`exclude: [{', '.join(map(shown, paths))}]` in protocheck.yaml."
                )
                raise CompileError(f"{error}\n{advice}", error.summary, error.complaints) from None
        self.strays += paths
        self._options = self._options._replace(exclude=(*self._options.exclude, *paths))

    def _any_compiles(self, version: FileSet, names: set[str]) -> bool:
        for name in sorted(names & version.own.keys()):
            with suppress(CompileError):
                self._compiler.compile({version: version.closure([name])})
                return True
        return False

    def _build(self, whole: bool) -> list[list[Schema]]:
        needed = [part for part, builder in self.builders.items() if whole or builder.differing]
        histories = {
            part: self.builders[part].schemas(whole, self.locks) for part in needed or [""]
        }
        for part, history in histories.items():
            for schema in history:
                schema.part = part
        return list(histories.values())

    def _builders(self) -> dict[str, SchemaBuilder]:
        if not self._is_split_by_names and not any(version.twins for version in self.versions):
            return {"": SchemaBuilder(self.versions, self._options, self._compiler)}
        from protocheck.compiler.parts.split import split

        exclude = Patterns(self._options.exclude, self._options.home)
        buf_excludes = [each.is_excluded for each in self.versions if each.is_excluded]

        def is_wanted(name: str, path: str) -> bool:
            is_excluded = exclude.match_name(name) or exclude.match_path(path)
            return not (is_excluded or any(excludes(path) for excludes in buf_excludes))

        parts = split(self.versions, is_wanted, self._is_split_by_names)
        return {
            part: SchemaBuilder(versions, self._options, self._compiler)
            for part, versions in parts.items()
        }
