"""Remembers headers by content, so that a file which several versions share is read once."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING

from protocheck.compiler.source_file import SourceFile
from protocheck.files.read import content_id
from protocheck.protoc.headers import Header, header_of, scan
from protocheck.protoc.survey import Survey

if TYPE_CHECKING:
    from protocheck.compiler.declarations import Declarations
    from protocheck.compiler.unread.rewrite import Rewrite


class HeaderIndex:
    def __init__(self) -> None:
        self._headers: dict[str | None, Header] = {}
        self._declarations: dict[str | None, Declarations] = {}
        # For `unread.rewrite`, by the contents of a file and of all that it can see into.
        self.rewrites: dict[Hashable, Rewrite | None] = {}
        self.sizes: dict[str | None, int] = {}
        self.without_line_feed: set[str | None] = set()
        self._underway: tuple[list[SourceFile], Survey] | None = None

    def read_ahead(self, files: Iterable[SourceFile]) -> None:
        """Have workers start on files whose headers will be asked for, and return at once."""
        on_disk = (file for file in files if file.tree.is_on_disk(file.path))
        unread = list({file.id or file: file for file in on_disk}.values())
        self._underway = unread, Survey([(file.path, file.id) for file in unread])

    def header(self, file: SourceFile) -> Header:
        """Return the file's header, and give the file its id if it had none."""
        return self._headers.get(file.id) or self._scan(file)

    def imports(self, files: Iterable[SourceFile]) -> list[tuple[str, ...]]:
        known = self._headers.get
        return [(known(file.id) or self.header(file)).imports for file in files]

    def without_package(self, files: Iterable[SourceFile]) -> list[SourceFile]:
        known = self._headers.get
        return [file for file in files if not (known(file.id) or self.header(file)).package]

    def declarations(self, file: SourceFile) -> Declarations:
        """Return the names that a file declares and uses. This reads all of its text."""
        from protocheck.compiler.declarations import declarations_of, read_declarations

        self.header(file)
        if file.id not in self._declarations:
            described = file.descriptor
            found = declarations_of(described) if described else read_declarations(file.read())
            self._declarations[file.id] = found
        return self._declarations[file.id]

    def uses(self, importer: SourceFile, file: SourceFile) -> bool:
        """Tell whether the importer mentions a type or an option that the file declares."""
        scope, package = self.header(importer).package, self.header(file).package
        wanted = self.declarations(importer).used_from(package, scope)
        if not wanted:
            return False
        declared = self.declarations(file)
        return not wanted.isdisjoint([*declared.types, *declared.extensions])

    def _scan(self, file: SourceFile) -> Header:
        if self._underway:
            self._collect(*self._underway)
            return self.header(file)
        if file.descriptor is not None:
            header, size = header_of(file.descriptor), 0
        else:
            text = file.read()
            file.id = file.id or content_id(text)
            header, size = self._headers.get(file.id) or scan(text), len(text)
            if b"\n" not in text:
                self.without_line_feed.add(file.id)
        self._headers[file.id] = header
        self.sizes[file.id] = size
        return header

    def _collect(self, files: list[SourceFile], survey: Survey) -> None:
        """Note what a survey found. A file that it left out is read later, to give any error."""
        self._underway = None
        for file, found in zip(files, survey.results(), strict=True):
            if found:
                file.id, self.sizes[file.id], package, imports = found
                self._headers[file.id] = Header(package, imports)
