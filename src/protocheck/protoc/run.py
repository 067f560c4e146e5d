"""Compiles `.proto` files to descriptors, with protoc in the workers."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from google.protobuf.descriptor_pb2 import FileDescriptorProto

from protocheck.files.tree import Disk
from protocheck.protoc import pool
from protocheck.protoc.installed import knows
from protocheck.schema.positions import split_positions


class Job(NamedTuple):
    """One run of protoc, which compiles `targets`.

    Those and their imports come from `texts`, from the descriptor set `described`, or from the
    files `in_place`, which protoc reads where they lie below `folder`.
    """

    targets: Sequence[str]
    texts: Mapping[str, bytes]
    described: bytes = b""
    positions: bool = False
    folder: str = ""
    in_place: Mapping[str, int] = {}  # with their sizes

    def size(self, name: str) -> int:
        return self.in_place.get(name) or len(self.texts.get(name, b""))


class JobResult(NamedTuple):
    """The descriptors that a job made, and what protoc printed."""

    ok: bool
    # Each with its source positions, if those were asked for.
    files: list[tuple[FileDescriptorProto, bytes]]
    log: str


def run(job: Job) -> JobResult:
    return pool.run(_compile, job)


def run_all(jobs: Iterable[Job]) -> list[JobResult]:
    """Return the results in the jobs' order. No job is started after one has failed."""
    return pool.run_all(_compile, jobs, lambda result: result.ok)


def _compile(worker: pool.Worker, job: Job) -> JobResult:
    result = _attempt(worker, job)
    if result.ok or not job.in_place or worker.process.poll() is not None:
        return result
    # On copies, protoc's complaints name the files by import path, whatever the folder is called.
    texts = {name: Disk().read(job.folder + name) for name in job.in_place}
    return _attempt(worker, job._replace(texts={**job.texts, **texts}, folder="", in_place={}))


def _attempt(worker: pool.Worker, job: Job) -> JobResult:
    files = {b"in/" + name.encode(): text for name, text in job.texts.items()}
    # The folder in front keeps a name that starts with - or @ from being an option.
    names = [
        b"in/" + name.encode() if name in job.texts else os.fsencode(job.folder) + name.encode()
        for name in job.targets
    ]
    flags = [
        "-oout",
        *(["-Iin"] if job.texts else []),
        *([f"-I{job.folder}"] if job.folder else []),
    ]
    if job.described:
        files[b"described"] = job.described
        flags.append("--descriptor_set_in=described")
    if job.positions:
        flags.append("--include_source_info")
    # A protoc that knows source-only options drops them unless it is asked not to.
    if knows("RETENTION_SOURCE"):
        flags.append("--retain_options")
    worker.send("protoc", files, [*map(os.fsencode, flags), *names])
    if reply := worker.receive():
        status, output, log = reply
        compiled = [] if status else list(split_positions(output))
        return JobResult(not status, compiled, log.decode(errors="replace"))
    largest = max(job.targets, key=job.size)
    problem = "protoc crashed; this file or one beside it is too large or too deeply nested"
    return JobResult(False, [], f"{largest}: {problem}")
