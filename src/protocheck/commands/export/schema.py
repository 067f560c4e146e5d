"""Writes any schema source as a descriptor set, or as `.proto` files."""

from __future__ import annotations

import gzip
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorSet

from protocheck.commands.arguments import source_options
from protocheck.compiler.bundled import bundled_file
from protocheck.config.settings import Settings
from protocheck.protoc.headers import header_of, is_import_path
from protocheck.schema.file import File
from protocheck.schema.printing.options import OptionPrinter
from protocheck.schema.printing.proto import proto_text
from protocheck.schema.schema import Schema
from protocheck.sources.descriptors.sets import SET_SUFFIXES
from protocheck.sources.load import Loader
from protocheck.support.errors import InputError
from protocheck.support.files import write_all_atomically
from protocheck.support.graphs import imports_first
from protocheck.support.notices import notice
from protocheck.support.signals import cleanup_on_sigterm

_OTHER_FORMATS = (".proto", ".json", ".yaml", ".txtpb", ".pbtxt", ".bin", ".lock", ".whl", ".gz")


def export_schema(source: str, out: Path, settings: Settings) -> None:
    name = out.name.lower()
    is_set = name.removesuffix(".gz").endswith(SET_SUFFIXES)
    if not is_set and not out.is_dir() and (out.exists() or name.endswith(_OTHER_FORMATS)):
        raise InputError(
            f"cannot tell what to write to {out}; name a folder for .proto files, or a descriptor "
            f"set that ends in {', '.join(SET_SUFFIXES)}, with or without .gz"
        )
    # An unread import would leave placeholders in what is written, and options out of it.
    schema, *others = Loader(
        source, source_options(settings)._replace(strict_imports=True)
    ).schemas()
    if others:
        raise InputError(
            f"{source} holds several schemas, in which names repeat; name the folder of one, "
            "or leave the others out with --exclude"
        )
    files = _with_imports(schema)
    if is_set:
        data = FileDescriptorSet(file=[file.proto for file in files]).SerializePartialToString()
        contents = {out: gzip.compress(data, mtime=0) if name.endswith(".gz") else data}
    else:
        files = [
            file for file in files if file.name in schema.judged or not bundled_file(file.name)
        ]
        printer = OptionPrinter()
        contents = {_target(out, file): proto_text(file, printer).encode() for file in files}
    with cleanup_on_sigterm():
        write_all_atomically(contents)
    notice(f"wrote {len(files):,} {'file' if len(files) == 1 else 'files'} to {out}")


def _with_imports(schema: Schema) -> list[File]:
    def imports(name: str) -> list[str]:
        return [
            each for each in header_of(schema.files[name].proto).imports if each in schema.files
        ]

    return [schema.files[name] for name in imports_first(list(schema.judged), imports)]


def _target(out: Path, file: File) -> Path:
    path = out / file.name
    is_plain = is_import_path(file.name) and file.name.endswith(".proto")
    if not is_plain or not path.resolve().is_relative_to(out.resolve()):
        raise InputError(
            f"{file.owner.label} has a file named {file.name!r}, which would not be a .proto file "
            f"inside {out}; export a descriptor set instead"
        )
    origin = file.owner.origin
    is_source = path.exists() and path.resolve() == Path(origin.path(file.name)).resolve()
    if is_source and origin.text(file.name) is not None:
        raise InputError(f"{path} is the source itself, and would lose its comments; change -o")
    return path
