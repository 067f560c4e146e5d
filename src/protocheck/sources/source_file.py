from __future__ import annotations

from typing import TYPE_CHECKING

from protocheck.sources.headers import Header, header_of, scan
from protocheck.sources.trees import Disk, Tree, content_id
from protocheck.support import limits

if TYPE_CHECKING:
    from google.protobuf.descriptor_pb2 import FileDescriptorProto


class SourceFile:
    """One file of one version: text in a tree, or a descriptor that needs no compiling."""

    __slots__ = ("descriptor", "id", "path", "tree")

    def __init__(
        self,
        tree: Tree,
        path: str,
        known_id: str | None = None,
        descriptor: FileDescriptorProto | None = None,
    ) -> None:
        self.tree = tree
        self.path = path
        self.id = known_id
        self.descriptor = descriptor

    @classmethod
    def described(cls, descriptor: FileDescriptorProto) -> SourceFile:
        return cls(_NOWHERE, "", content_id(descriptor.SerializePartialToString()), descriptor)

    @classmethod
    def written(cls, path: str, text: bytes) -> SourceFile:
        return cls(_Written(text), path)

    def read(self) -> bytes:
        return self.tree.read(self.path)


class _Written(Disk):
    def __init__(self, text: bytes) -> None:
        self._text = text

    def read(self, path: str, limit: int = limits.SOURCE_FILE_BYTES) -> bytes:
        return self._text


_NOWHERE = _Written(b"")


class Scanner:
    """Headers by content, so that a file which several versions share is read once."""

    def __init__(self) -> None:
        self._headers: dict[str | None, Header] = {}
        self.sizes: dict[str | None, int] = {}

    def header(self, file: SourceFile) -> Header:
        """Also gives the file its id, if it had none."""
        return self._headers.get(file.id) or self._scan(file)

    def _scan(self, file: SourceFile) -> Header:
        if file.descriptor is not None:
            header, size = header_of(file.descriptor), 0
        else:
            text = file.read()
            file.id = file.id or content_id(text)
            header, size = self._headers.get(file.id) or scan(text), len(text)
        self._headers[file.id] = header
        self.sizes[file.id] = size
        return header
