"""protoc, in child processes that serve many jobs and end with this process."""

from __future__ import annotations

import atexit
import marshal
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from queue import SimpleQueue
from typing import IO, NamedTuple, cast

from protocheck.support.errors import InputError
from protocheck.support.signals import cleanup_on_sigterm

_MOST_WORKERS = 8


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


@cache
def tools_folder() -> Path:
    """Where grpcio-tools is. It is not imported here, since that changes the import system."""
    spec = find_spec("grpc_tools")
    if spec is None or spec.origin is None:
        raise InputError("compiling .proto files needs grpcio-tools; install it with pip")
    return Path(spec.origin).parent


def parallelism() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_WORKERS)


def warm_up(count: int) -> None:
    """Start workers now, so that they are ready by the time there are jobs."""
    while len(_idle) < min(count, parallelism()):
        _idle.append(_Worker())


def run(job: Job) -> Outcome:
    with _borrowed_workers() as busy:
        worker = _borrow(busy)
        outcome = worker.run(job)
        _give_back(worker, busy)
    return outcome


def run_all(jobs: Iterable[Job]) -> list[Outcome]:
    """Outcomes in the jobs' order. No job is started after one has failed."""
    outcomes: dict[int, Outcome] = {}
    finished: SimpleQueue[tuple[int, _Worker, Outcome | Exception]] = SimpleQueue()

    def work(index: int, worker: _Worker, job: Job) -> None:
        try:
            finished.put((index, worker, worker.run(job)))
        except Exception as error:
            finished.put((index, worker, error))

    def collect() -> bool:
        index, worker, outcome = finished.get()
        if isinstance(outcome, Exception):
            raise outcome
        outcomes[index] = outcome
        _give_back(worker, busy)
        return outcome.ok

    with _borrowed_workers() as busy:
        for index, job in enumerate(jobs):
            if len(busy) == parallelism() and not collect():
                break
            threading.Thread(target=work, args=(index, _borrow(busy), job), daemon=True).start()
        while busy:
            collect()
    return [outcomes[index] for index in sorted(outcomes)]


class _Worker:
    def __init__(self) -> None:
        script = Path(__file__).with_name("protoc_child.py")
        self._scratch = Path(tempfile.gettempdir(), f"protocheck-{os.urandom(8).hex()}")
        self.process = subprocess.Popen(
            [sys.executable, "-I", "-S", script, tools_folder().parent],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self._requests = cast(IO[bytes], self.process.stdin)
        self._replies = cast(IO[bytes], self.process.stdout)

    def run(self, job: Job) -> Outcome:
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
        arguments = [word.encode() for word in (*flags, *names)]
        request = marshal.dumps((str(self._scratch), files, arguments))
        with suppress(OSError):
            self._requests.write(len(request).to_bytes(8, "little"))
            self._requests.write(request)
            self._requests.flush()
        head = self._replies.read(8)
        # Text in place of a length is Python's own complaint, from before the first request.
        if len(head) == 8 and not head[-1]:
            status, output, log = marshal.loads(self._replies.read(int.from_bytes(head, "little")))
            return Outcome(status == 0, output, log.decode(errors="replace"))
        complaint = (head + self._replies.read()).decode(errors="replace").strip()
        self.stop()
        if complaint:
            raise InputError(f"cannot run protoc: {complaint.splitlines()[-1]}")
        largest = max(job.targets, key=lambda name: len(job.texts.get(name, b"")))
        problem = "protoc crashed; this file or one beside it is too large or too deeply nested"
        return Outcome(False, b"", f"{largest}: {problem}")

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self.disconnect()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def disconnect(self) -> None:
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()


@cache
def knows(name: str) -> bool:
    """Whether the descriptor.proto of the installed protoc has this name."""
    descriptor = tools_folder() / "_proto/google/protobuf/descriptor.proto"
    return name.encode() in descriptor.read_bytes()


_idle: list[_Worker] = []


def _borrow(busy: list[_Worker]) -> _Worker:
    try:
        while (worker := _idle.pop()).process.poll() is not None:
            worker.stop()
    except IndexError:
        worker = _Worker()
    busy.append(worker)
    return worker


def _give_back(worker: _Worker, busy: list[_Worker]) -> None:
    busy.remove(worker)
    _idle.append(worker)


@contextmanager
def _borrowed_workers() -> Iterator[list[_Worker]]:
    """The workers that are busy. If the run is cut short, none is left running."""
    busy: list[_Worker] = []
    with cleanup_on_sigterm():
        try:
            yield busy
        except BaseException:
            for worker in busy:
                worker.stop()
            _stop_idle()
            raise


@atexit.register
def _stop_idle() -> None:
    while _idle:
        _idle.pop().stop()


def _forget_idle() -> None:
    """A forked process must not talk to its parent's workers, nor keep them alive."""
    while _idle:
        _idle.pop().disconnect()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_idle)
