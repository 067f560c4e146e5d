"""protoc, as the workers run it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from protocheck.sources import workers


class Job(NamedTuple):
    """Compile `targets`, with only `texts` and the descriptor set `described` to import from."""

    targets: Sequence[str]
    texts: Mapping[str, bytes]
    described: bytes = b""
    positions: bool = False


class Outcome(NamedTuple):
    ok: bool
    descriptor_set: bytes
    log: str


def run(job: Job) -> Outcome:
    return workers.run(_compile, job)


def run_all(jobs: Iterable[Job]) -> list[Outcome]:
    """Outcomes in the jobs' order. No job is started after one has failed."""
    return workers.run_all(_compile, jobs, lambda outcome: outcome.ok)


def _compile(worker: workers.Worker, job: Job) -> Outcome:
    files = {b"in/" + name.encode(): text for name, text in job.texts.items()}
    # The folder in front keeps a name that starts with - or @ from being an option.
    names = [name if name not in job.texts else f"in/{name}" for name in job.targets]
    flags = ["-oout", *(["-Iin"] if job.texts else [])]
    if job.described:
        files[b"described"] = job.described
        flags.append("--descriptor_set_in=described")
    if job.positions:
        flags.append("--include_source_info")
    # A protoc that knows source-only options drops them unless it is asked not to.
    if knows("RETENTION_SOURCE"):
        flags.append("--retain_options")
    worker.send("protoc", str(worker.scratch), files, [word.encode() for word in (*flags, *names)])
    if reply := worker.receive():
        status, output, log = reply
        return Outcome(status == 0, output, log.decode(errors="replace"))
    largest = max(job.targets, key=lambda name: len(job.texts.get(name, b"")))
    problem = "protoc crashed; this file or one beside it is too large or too deeply nested"
    return Outcome(False, b"", f"{largest}: {problem}")


@cache
def knows(name: str) -> bool:
    """Whether the descriptor.proto of the installed protoc has this name."""
    descriptor = workers.tools_folder() / "_proto/google/protobuf/descriptor.proto"
    return name.encode() in descriptor.read_bytes()
