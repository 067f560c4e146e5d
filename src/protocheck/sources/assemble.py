"""Versions to schemas, compiling no more than the answer needs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property

from google.protobuf.descriptor_pb2 import DescriptorProto, FileDescriptorProto

from protocheck.schema.schema import Schema
from protocheck.sources.compiler import Compiler, Descriptors
from protocheck.sources.linking import check_links
from protocheck.sources.origins import VersionOrigin
from protocheck.sources.request import SourceOptions
from protocheck.sources.selection import Selection
from protocheck.sources.symbols import check_clashes, declared_names, may_declare, package_names
from protocheck.sources.version import Version
from protocheck.support import limits
from protocheck.support.errors import InputError

# Up to this much text, all of it is compiled: that costs little, and finds every error.
SMALL_SCHEMA_BYTES = limits.MEGABYTE // 4


class Assembly:
    def __init__(
        self, versions: Sequence[Version], options: SourceOptions, compiler: Compiler | None = None
    ) -> None:
        self.versions = versions
        self.selection = Selection(versions, options)
        self._compiler = compiler or Compiler()
        self._compiled: dict[Version, Descriptors] = {version: {} for version in versions}

    @cached_property
    def differing(self) -> set[str]:
        """The files, imports included, whose bytes are not the same in every version."""
        *older, new = (
            {(name, file.id) for name, file in files.items()}
            for files in self.selection.reached.values()
        )
        return {name for old in older for name, _ in old ^ new}

    def schemas(self, whole: bool) -> list[Schema]:
        is_partial = not whole and len(self.versions) > 1 and self._is_large_text()
        if is_partial:
            needed = self._compile_changes()
            judged = {version: names & needed for version, names in self.selection.judged.items()}
        else:
            judged = self.selection.judged
            self._compile_whole()
        for version in reversed(self.versions):
            if version.tree:
                check_clashes(version, self._compiled[version])
        self._find_moved_types(judged)
        return [
            Schema(
                version.label,
                [files[name] for name in sorted(files)],
                judged[version],
                VersionOrigin(version, sorted(judged[version])),
            )
            for version, files in self._compiled.items()
        ]

    def _is_large_text(self) -> bool:
        if not all(version.tree for version in self.versions):
            return False
        new = self.versions[-1]
        sizes = (
            new.scanner.sizes[file.id] for file in new.own.values() if file.id in new.scanner.sizes
        )
        return sum(sizes) > SMALL_SCHEMA_BYTES

    def _compile_whole(self) -> None:
        wanted = {
            version: [*self.selection.reached[version], *(() if version.tree else version.own)]
            for version in self.versions
        }
        self._compiled = self._compiler.compile(wanted)
        for version, files in self._compiled.items():
            if not version.tree:
                check_links(version, files, self.selection.judged[version])

    def _compile(self, names: set[str]) -> None:
        reached = self.selection.reached
        wanted = {v: (names & reached[v].keys()) - self._compiled[v].keys() for v in self.versions}
        for version, files in self._compiler.compile(wanted).items():
            self._compiled[version] |= files

    def _compile_changes(self) -> set[str]:
        """Compiles what a change can reach, the same files in every version, and names them."""
        self._compile(self.differing | self._lacking_imports())
        changed = {name for name in self.differing if not self._has_one_descriptor(name)}
        affected = self._with_importers(changed)
        self._compile(affected)
        self._compile(self._namesakes(changed))
        self._compile_extenders(affected)
        return self._compiled_names()

    def _compiled_names(self) -> set[str]:
        return set().union(*self._compiled.values())

    def _has_one_descriptor(self, name: str) -> bool:
        first, *others = (files.get(name) for files in self._compiled.values())
        return first is not None and all(other is not None and other == first for other in others)

    @cached_property
    def _importers(self) -> dict[str, list[str]]:
        importers: dict[str, list[str]] = {}
        new = self.versions[-1]
        for version, reached in self.selection.reached.items():
            header = version.scanner.header
            for name in reached if version is new else self.differing & reached.keys():
                for imported in header(reached[name]).imports:
                    importers.setdefault(imported, []).append(name)
        return importers

    def _with_importers(self, names: set[str]) -> set[str]:
        found, pending = set(names), list(names)
        while pending:
            for importer in self._importers.get(pending.pop(), ()):
                if importer not in found:
                    found.add(importer)
                    pending.append(importer)
        return found

    def _lacking_imports(self) -> set[str]:
        """Files that import what some version does not have, and so may not compile."""
        lacking = (
            self._importers.keys() - files.keys() for files in self.selection.reached.values()
        )
        return {importer for name in set().union(*lacking) for importer in self._importers[name]}

    def _namesakes(self, changed: set[str]) -> set[str]:
        """Unchanged files that may declare a name which a changed file declares too."""
        declared, packages = [], []
        for files in self._compiled.values():
            own = [files[name] for name in changed & files.keys()]
            declared.append({name for file in own for name in declared_names(file)})
            packages.append({name for file in own for name in package_names(file.package)})
        new_types = set.union(*declared) - set.intersection(*declared)
        new_packages = set.union(*packages) - set.intersection(*packages)
        if not new_types and not new_packages:
            return set()
        new = self.versions[-1]
        reached = self.selection.reached[new]
        unchanged = reached.keys() - self._compiled[new].keys()
        one_of_each = {
            new.scanner.header(reached[name]).package: name for name in sorted(unchanged)
        }
        return {
            *may_declare(new, unchanged, new_types | new_packages),
            *(
                name
                for each, name in one_of_each.items()
                if new_types.intersection(package_names(each))
            ),
        }

    def _compile_extenders(self, affected: set[str]) -> None:
        """An extension is part of its message, wherever it is declared."""
        searched: set[str] = set()
        while True:
            # What only one version imports is needed in the others too, to be compared there.
            self._compile(self._compiled_names())
            extensible: set[str] = set()
            for files in self._compiled.values():
                older_syntax = [file for file in files.values() if file.syntax != "proto3"]
                extensible.update(file.name for file in older_syntax if _is_extensible(file))
            if not any(self._extends(name) for name in affected):
                extensible.discard("google/protobuf/descriptor.proto")
            if not (extensible := extensible - searched):
                return
            searched |= extensible
            self._compile({name for name in self._seeing(extensible) if self._extends(name)})

    def _seeing(self, names: set[str]) -> set[str]:
        """The files that import these, directly or through public imports."""
        found: set[str] = set()
        pending = list(names)
        while pending:
            for importer in set(self._importers.get(pending.pop(), ())) - found:
                found.add(importer)
                if importer in self._importers and self._contains(importer, b"public"):
                    pending.append(importer)
        return found

    def _extends(self, name: str) -> bool:
        compiled = [files[name] for files in self._compiled.values() if name in files]
        if not compiled:
            return self._contains(name, b"extend")
        return any(f.extension or any(m.extension for m in _messages(f)) for f in compiled)

    def _contains(self, name: str, word: bytes) -> bool:
        files = {
            each[name].id: each[name] for each in self.selection.reached.values() if name in each
        }
        return any(word in file.read() for file in files.values())

    def _find_moved_types(self, judged: dict[Version, set[str]]) -> None:
        """A type that left the judged files may live on in one that is not judged."""
        for index, version in enumerate(self.versions[1:], 1):
            unjudged = version.own.keys() - self.selection.reached[version].keys()
            if not unjudged or not version.tree:
                continue
            files = self._compiled[version]
            older = (
                self._compiled[old][name] for old in self.versions[:index] for name in judged[old]
            )
            gone = _names_in(older) - _names_in(files.values())
            for name in sorted(unjudged) if gone else ():
                # Files are often left out because they do not compile.
                with suppress(InputError):
                    if any(may_declare(version, [name], gone)):
                        files |= self._compiler.compile({version: [name]})[version]


def _names_in(files: Iterable[FileDescriptorProto]) -> set[str]:
    return {name for file in files for name in declared_names(file)}


def _is_extensible(file: FileDescriptorProto) -> bool:
    return any(message.extension_range for message in _messages(file))


def _messages(file: FileDescriptorProto) -> list[DescriptorProto]:
    messages = list(file.message_type)
    for message in messages:
        messages.extend(message.nested_type)
    return messages
