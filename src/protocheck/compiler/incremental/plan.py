"""Finds the files that a change can reach, by compiling them round by round."""

from __future__ import annotations

from google.protobuf.descriptor_pb2 import DescriptorProto, FileDescriptorProto

from protocheck.compiler.compile import Compiler, Descriptors
from protocheck.compiler.file_set import FileSet
from protocheck.compiler.incremental.api_context import api_context
from protocheck.compiler.incremental.import_graph import ImportGraph
from protocheck.compiler.incremental.interface_diff import (
    changed_option_words,
    changed_words,
    held_by_extensions,
    may_feed_options,
)
from protocheck.compiler.incremental.validators import constraining_importers
from protocheck.compiler.selection import Selection
from protocheck.compiler.symbols import (
    declared_names,
    may_declare,
    mentions,
    package_names,
)
from protocheck.schema.schema import Schema


class _InterfaceChanges:
    """Records which files may affect any importer, and which only one that mentions a word."""

    def __init__(self) -> None:
        self.affecting_all: set[str] = set()
        self.words: dict[str, set[bytes]] = {}

    def add(self, name: str, words: set[bytes] | None) -> None:
        if words is None:
            self.affecting_all.add(name)
        else:
            self.words.setdefault(name, set()).update(words)


class CompilePlan:
    """Runs the rounds that the package's docstring describes."""

    def __init__(self, selection: Selection, differing: set[str], compiler: Compiler) -> None:
        self.selection = selection
        self.versions = list(selection.reached)
        self._graph = ImportGraph(selection.reached, differing)
        self._compiler = compiler
        self._compiled: dict[FileSet, Descriptors] = {version: {} for version in self.versions}

    def compile(self) -> dict[FileSet, Descriptors]:
        """Return the reached files in every version that has them, each with its imports."""
        self._compile(self._graph.edited | self._graph.lacking_imports())
        changed = {name for name in self._graph.edited if not self._has_one_descriptor(name)}
        self._compile(self._affected_by(changed))
        self._compile(constraining_importers(self._graph, self._changed_messages(changed)))
        context = api_context(self._graph, self.selection, self._compiled, changed)
        self._compile(context | self._namesakes(changed))
        self._compile_extenders()
        return self._compiled

    def _compile(self, names: set[str]) -> None:
        reached = self.selection.reached
        wanted = {v: (names & reached[v].keys()) - self._compiled[v].keys() for v in self.versions}
        for version, files in self._compiler.compile(wanted).items():
            self._compiled[version] |= files

    def _has_one_descriptor(self, name: str) -> bool:
        first, *others = (files.get(name) for files in self._compiled.values())
        return first is not None and all(other is first or other == first for other in others)

    def _affected_by(self, changed: set[str]) -> set[str]:
        """Return the changed files, and the importers that may compile differently now."""
        graph = self._graph
        imported = graph.edited_imports
        interfaces = _InterfaceChanges()
        for name in changed & imported:
            descriptors = [files.get(name) for files in self._compiled.values()]
            interfaces.add(name, changed_words(descriptors))
        importers = graph.with_importers(set(interfaces.words))
        importers -= graph.with_importers(interfaces.affecting_all)
        feeding = set(filter(self._may_feed_options, importers - (graph.edited - imported)))
        self._compile(feeding)
        schemas = [Schema("", files.values(), ()) for files in self._compiled.values() if feeding]
        for name in feeding:
            feeders = [schema.files.get(name) for schema in schemas]
            held = {t.import_path for file in feeders if file for t in held_by_extensions(file)}
            if not all(map(self._has_one_descriptor, {name, *held})):
                interfaces.add(name, changed_option_words(feeders))
        all_importers = graph.with_importers(interfaces.affecting_all)
        return changed | feeding | all_importers | self._mentioning(interfaces.words)

    def _changed_messages(self, changed: set[str]) -> dict[str, set[bytes]]:
        """Return the short names of the messages that differ, by the imported file they are in."""
        by_file = {}
        for name in changed & self._graph.edited_imports:
            versions = [
                {(each.name, each.SerializePartialToString()) for each in _messages(files[name])}
                for files in self._compiled.values()
                if name in files
            ]
            if differing := set.union(*versions) - set.intersection(*versions):
                by_file[name] = {message.encode() for message, _ in differing}
        return by_file

    def _may_feed_options(self, name: str) -> bool:
        if all(name in files for files in self._compiled.values()):
            return self._extends(name)
        return any(map(may_feed_options, self._graph.texts(name)))

    def _mentioning(self, words: dict[str, set[bytes]]) -> set[str]:
        """Return the importers whose text mentions one of the changed names of a file they see."""
        wanted: dict[str, list[set[bytes]]] = {}
        for name in filter(words.get, words):
            for importer in self._graph.seeing({name}) - self._graph.edited:
                wanted.setdefault(importer, []).append(words[name])
        return {
            name
            for name, offered in wanted.items()
            if any(mentions(text, set().union(*offered)) for text in self._graph.texts(name))
        }

    def _namesakes(self, changed: set[str]) -> set[str]:
        """Return the unchanged files that may declare a name which a changed file won or lost.

        Of a package that the changed files have left, one file is enough to show that it lives on.
        """
        declared, packages, own_packages, methods = [], [], [], []
        for files in self._compiled.values():
            own = [files[name] for name in changed & files.keys()]
            declared.append({name for file in own for name in declared_names(file)})
            packages.append({name for file in own for name in package_names(file.package)})
            own_packages.append({file.package for file in own})
            methods.append(
                {(f.package, s.name, m.name) for f in own for s in f.service for m in s.method}
            )
        # The HTTP route of a method that is gone may be served by any `rpc` in its package.
        successors = {
            f"{package}.rpc".lstrip(".") for package, *_ in set.union(*methods) - methods[-1]
        }
        differing_types = set.union(*declared) - set.intersection(*declared)
        differing_packages = set.union(*packages) - set.intersection(*packages)
        left_packages = set.union(*own_packages) - own_packages[-1]
        if not (differing_types or differing_packages or successors or left_packages):
            return set()
        new = self.versions[-1]
        reached = self.selection.reached[new]
        unchanged = reached.keys() - self._compiled[new].keys()
        file_by_package = {
            new.headers.header(reached[name]).package: name for name in sorted(unchanged)
        }
        return {
            *may_declare(new, unchanged, differing_types | differing_packages | successors),
            *(
                name
                for each, name in file_by_package.items()
                if each in left_packages or differing_types.intersection(package_names(each))
            ),
        }

    def _compile_extenders(self) -> None:
        """Compile the files that extend a compiled message, as an extension is part of it."""
        searched: set[str] = set()
        while True:
            # What only one version imports is needed in the others too, to be compared there.
            self._compile(set().union(*self._compiled.values()))
            extensible: set[str] = set()
            for files in self._compiled.values():
                older_syntax = [file for file in files.values() if file.syntax != "proto3"]
                extensible.update(file.name for file in older_syntax if _is_extensible(file))
            # Options matter only to a change that declares some.
            names = set().union(*self._compiled.values())
            if not any(self._extends(name) for name in names if not self._has_one_descriptor(name)):
                extensible.discard("google/protobuf/descriptor.proto")
            if not (extensible := extensible - searched):
                return
            searched |= extensible
            self._compile({name for name in self._graph.seeing(extensible) if self._extends(name)})

    def _extends(self, name: str) -> bool:
        compiled = [files[name] for files in self._compiled.values() if name in files]
        if not compiled:
            return any(b"extend" in text for text in self._graph.texts(name))
        return any(f.extension or any(m.extension for m in _messages(f)) for f in compiled)


def _is_extensible(file: FileDescriptorProto) -> bool:
    return any(message.extension_range for message in _messages(file))


def _messages(file: FileDescriptorProto) -> list[DescriptorProto]:
    messages = list(file.message_type)
    for message in messages:
        messages.extend(message.nested_type)
    return messages
