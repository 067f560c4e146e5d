"""The floor for many findings: protoc and the runtime, on a witness for each message of `a.proto`.

    python benchmarks/witnesses_alone.py OLD NEW

It writes the field `a` under OLD, reads it under NEW and prints both. It pairs and judges nothing.
"""

from __future__ import annotations

import gc
import sys
import tempfile
from pathlib import Path

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory, text_format
from grpc_tools._protoc_compiler import run_main


def message_classes(folder: str) -> list[type]:
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "out")
        run_main([word.encode() for word in ("protoc", f"-I{folder}", f"-o{output}", "a.proto")])
        [file] = descriptor_pb2.FileDescriptorSet.FromString(output.read_bytes()).file
    loaded = descriptor_pool.DescriptorPool().AddSerializedFile(file.SerializeToString())
    return list(map(message_factory.GetMessageClass, loaded.message_types_by_name.values()))


if __name__ == "__main__":
    gc.disable()
    for old, new in zip(*map(message_classes, sys.argv[1:]), strict=True):
        wrote = old(a=1)
        read = new.FromString(wrote.SerializeToString())
        print(*(text_format.MessageToString(each, as_one_line=True) for each in (wrote, read)))
