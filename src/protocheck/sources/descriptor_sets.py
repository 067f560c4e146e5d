"""Sources that are descriptors already: sets, buf images, generated Python and releases."""

from __future__ import annotations

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from google.protobuf import descriptor_pool
from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet, SourceCodeInfo
from google.protobuf.message import DecodeError, Message

from protocheck.schema.runtime import message_class
from protocheck.support import limits
from protocheck.support.errors import InputError
from protocheck.support.notices import notice

SET_SUFFIXES = (".binpb", ".pb", ".desc", ".protoset")
_GZIP = b"\x1f\x8b"
# The field that buf adds to each file of an image, and the flag within it.
_BUF_EXTENSION, _IS_IMPORT = 8042, 1


@dataclass
class DescribedSource:
    label: str
    files: dict[str, FileDescriptorProto] = field(default_factory=dict)
    marked_as_imports: set[str] = field(default_factory=set)
    positions: dict[str, SourceCodeInfo] = field(default_factory=dict)
    # A set is. The modules of a wheel need not fit together: two may declare one type.
    is_one_unit: bool = False

    def add(self, file: FileDescriptorProto) -> None:
        # The runtime gives bytes for a text that is not UTF-8.
        texts = (file.name, file.package, *file.dependency)
        if not file.name or not all(isinstance(text, str) for text in texts):
            raise _not_a_set(self.label) if self.is_one_unit else _damaged_module(self.label)
        if file.HasField("source_code_info"):
            self.positions[file.name] = SourceCodeInfo()
            self.positions[file.name].CopyFrom(file.source_code_info)
            file.ClearField("source_code_info")
        if self.files.setdefault(file.name, file) != file:
            if self.is_one_unit:
                raise InputError(f"{self.label} holds two different files named {file.name}")
            notice(f"{self.label} holds two different files named {file.name}; using the last")
            self.files[file.name] = file


def read_set(label: str, data: bytes, is_one_unit: bool = True) -> DescribedSource:
    if data.startswith(_GZIP):
        data = _unzip(label, data)
    source = DescribedSource(label, is_one_unit=is_one_unit)
    try:
        files = FileDescriptorSet.FromString(data).file
        marks = _image_class().FromString(data).file  # type: ignore[attr-defined]
    except (DecodeError, RecursionError, UnicodeDecodeError):
        raise _not_a_set(label) from None
    for file, mark in zip(files, marks, strict=True):
        if mark.HasField("buf"):
            file = _without_unknown_fields(file)
            if mark.buf.is_import:
                source.marked_as_imports.add(file.name)
        source.add(file)
    if not source.files:
        raise _not_a_set(label)
    return source


def read_generated(label: str, serialized: Iterable[bytes]) -> DescribedSource:
    source = DescribedSource(label)
    for data in serialized:
        try:
            source.add(FileDescriptorProto.FromString(data))
        except (DecodeError, RecursionError, UnicodeDecodeError):
            raise _damaged_module(label) from None
    return source


def _damaged_module(label: str) -> InputError:
    return InputError(f"{label}: a _pb2.py file is damaged; generate it again")


def _not_a_set(label: str) -> InputError:
    return InputError(
        f"{label} is not a binary descriptor set, or is empty, damaged or cut off; "
        "make it again with `protoc --include_imports -o` or `buf build -o`"
    )


def _unzip(label: str, data: bytes) -> bytes:
    import gzip
    import io

    unpacked = io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            while chunk := stream.read(limits.MEGABYTE):
                if unpacked.tell() + len(chunk) > limits.SCHEMA_BYTES:
                    raise limits.too_large(label, limits.SCHEMA_BYTES, "unpacked size")
                unpacked.write(chunk)
    except (OSError, EOFError, zlib.error):
        raise InputError(f"{label}: the gzip data is damaged or cut off; make it again") from None
    return unpacked.getvalue()


def _without_unknown_fields(file: FileDescriptorProto) -> FileDescriptorProto:
    """At the top level only: further down, unknown fields are custom options."""
    return FileDescriptorProto(**{each.name: value for each, value in file.ListFields()})


@cache
def _image_class() -> type[Message]:
    """A descriptor set of which only buf's marks are read."""
    file = FileDescriptorProto(name="image.proto")
    image, entry, mark = (file.message_type.add(name=name) for name in ("Image", "File", "Mark"))
    image.field.add(name="file", number=1, label="LABEL_REPEATED", type="TYPE_MESSAGE")
    entry.field.add(name="buf", number=_BUF_EXTENSION, label="LABEL_OPTIONAL", type="TYPE_MESSAGE")
    mark.field.add(name="is_import", number=_IS_IMPORT, label="LABEL_OPTIONAL", type="TYPE_BOOL")
    image.field[0].type_name, entry.field[0].type_name = ".File", ".Mark"
    pool = descriptor_pool.DescriptorPool()
    pool.AddSerializedFile(file.SerializeToString())
    return message_class(pool.FindMessageTypeByName("Image"))
