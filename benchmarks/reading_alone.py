"""The floor for one edit in a git repository, which is the current folder.

    python benchmarks/reading_alone.py

It asks git what changed, searches every file for the word `import` on every core, and compiles the
edited files once. It lays out nothing, loads no rule and judges nothing.
"""

from __future__ import annotations

import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path


def start_listing(*flags: str) -> subprocess.Popen[str]:
    words = ["git", "ls-files", *flags, "*.proto"]
    return subprocess.Popen(words, stdout=subprocess.PIPE, text=True)


def search(names: list[str]) -> None:
    for name in names:
        descriptor = os.open(name, os.O_RDONLY)
        os.read(descriptor, os.fstat(descriptor).st_size).rfind(b"import")
        os.close(descriptor)


if __name__ == "__main__":
    listings = [start_listing(*flags) for flags in ([], ["--modified"], ["--others"])]
    import_module("google.protobuf.descriptor_pb2")
    tracked, edited, _ = (listing.communicate()[0].splitlines() for listing in listings)
    cores = len(os.sched_getaffinity(0))
    for core in range(1, cores):
        if os.fork() == 0:
            search(tracked[core::cores])
            os._exit(0)
    search(tracked[::cores])
    for _ in range(1, cores):
        os.wait()
    compiler = import_module("grpc_tools._protoc_compiler")
    well_known = Path(compiler.__file__).with_name("_proto")
    words = ["protoc", "-I.", f"-I{well_known}", f"-o{os.devnull}", *edited]
    sys.exit(compiler.run_main([word.encode() for word in words]))
