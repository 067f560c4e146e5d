"""Checks that descriptors which protoc did not just make fit together."""

from __future__ import annotations

from collections.abc import Collection

from google.protobuf import descriptor_pool

from protocheck.sources.compiler import Descriptors, compile_together, in_import_order
from protocheck.sources.version import Version
from protocheck.support.errors import InputError


def check_links(version: Version, files: Descriptors, judged: Collection[str]) -> None:
    needed = in_import_order(version, judged)
    for name in needed:
        for imported in files[name].dependency if name in files else ():
            if imported not in files:
                raise InputError(
                    f"{version.label} lacks {imported}, which {name} imports; supply it with -I"
                    + (", or make the set with `protoc --include_imports`" * version.must_link)
                )
    if not version.must_link:
        return
    pool = descriptor_pool.DescriptorPool()
    try:
        for name in filter(files.__contains__, needed):
            pool.AddSerializedFile(files[name].SerializeToString())
            pool.FindFileByName(name)
    except Exception:
        # The runtime is quick, but refuses some of what protoc accepts, and each in its own way.
        compile_together(version, judged)
