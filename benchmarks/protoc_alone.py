"""The floor for comparing two folders: protoc, on every core, on just the files that differ.

    python benchmarks/protoc_alone.py OLD NEW

It judges nothing, and leaves out the unchanged importers that a change can reach.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from multiprocessing import Pool
from pathlib import Path

import grpc_tools
from grpc_tools._protoc_compiler import run_main

# Smaller jobs compile their common imports more often, and larger ones leave a core idle.
_JOB_BYTES = 8_000_000


def bodies(folder: Path) -> dict[Path, bytes]:
    """Each file from its `syntax` on, as a change to the licence above needs no compiling."""
    texts = {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.proto")}
    return {name: text[max(text.find(b"\nsyntax"), 0) :] for name, text in texts.items()}


def jobs(folder: Path, own: dict[Path, bytes], other: dict[Path, bytes]) -> Iterator[list[str]]:
    well_known = Path(grpc_tools.__file__).with_name("_proto")
    flags = ["protoc", f"-I{folder}", f"-I{well_known}", f"-o{os.devnull}", "--retain_options"]
    names, size = [], 0
    for name in sorted(name for name in own if own[name] != other.get(name)):
        names.append(str(folder / name))
        size += len(own[name])
        if size >= _JOB_BYTES:
            yield [*flags, *names]
            names, size = [], 0
    if names:
        yield [*flags, *names]


def compile_files(words: list[str]) -> int:
    return run_main([word.encode() for word in words])


if __name__ == "__main__":
    old, new = map(Path, sys.argv[1:])
    before, after = bodies(old), bodies(new)
    work = [*jobs(new, after, before), *jobs(old, before, after)]
    with Pool() as pool:
        statuses = pool.map(compile_files, work, chunksize=1)
        # Workers that end by themselves have their CPU time counted.
        pool.close()
        pool.join()
    sys.exit(max(statuses))
