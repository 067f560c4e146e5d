"""Starts, lends out and stops the workers. Each does many tasks and ends with this process."""

from __future__ import annotations

import atexit
import marshal
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any, TypeVar, cast

from protocheck.protoc.installed import tools_folder
from protocheck.support.errors import InputError
from protocheck.support.signals import cleanup_on_sigterm
from protocheck.support.waiting import import_until

_MOST_WORKERS = 8

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


def parallelism() -> int:
    """Return how many workers may be busy at once."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_WORKERS)


def _spare_cores() -> int:
    """Return how many workers may be busy while this process has work of its own."""
    return max(parallelism() - 1, 1)


class Worker:
    """One child process, which is sent a task and then asked for its result."""

    def __init__(self) -> None:
        script = Path(__file__).with_name("worker.py")
        self.scratch = Path(tempfile.gettempdir(), f"protocheck-{os.urandom(8).hex()}")
        self.process = subprocess.Popen(
            [sys.executable, "-I", "-S", script, tools_folder().parent, self.scratch],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self._requests = cast(IO[bytes], self.process.stdin)
        self._replies = cast(IO[bytes], self.process.stdout)

    def send(self, task: str, *arguments: Any) -> None:
        request = marshal.dumps((task, arguments))
        with suppress(OSError):
            self._requests.write(len(request).to_bytes(8, "little"))
            self._requests.write(request)
            self._requests.flush()

    def receive(self) -> Any:
        """Return the result of the task, or None if the worker crashed."""
        head = self._replies.read(8)
        # Text in place of a length is Python's own complaint, such as a failed import.
        if len(head) == 8 and not head[-1]:
            return marshal.loads(self._replies.read(int.from_bytes(head, "little")))
        complaint = (head + self._replies.read()).decode(errors="replace").strip()
        self.stop()
        if complaint:
            raise InputError(f"cannot run protoc: {complaint.splitlines()[-1]}")
        return None

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self.disconnect()
        shutil.rmtree(self.scratch, ignore_errors=True)
        for stream in range(3):  # it may have been stopped while it made these
            Path(f"{self.scratch}-{stream}").unlink(missing_ok=True)

    def disconnect(self) -> None:
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()


_idle: list[Worker] = []


def warm_up(schema: str | None, count: int) -> None:
    """If the schema is text, start workers now, so that they are ready when there are jobs."""
    if schema is None or schema.endswith(".proto") or os.path.isdir(schema):  # noqa: PTH112
        while len(_idle) < min(count, _spare_cores()):
            _idle.append(Worker())


def borrow() -> Worker:
    """Return an idle or a new worker, which the caller must give back or stop."""
    try:
        while (worker := _idle.pop()).process.poll() is not None:
            worker.stop()
    except IndexError:
        worker = Worker()
    return worker


def give_back(worker: Worker) -> None:
    _idle.append(worker)


def run(work: Callable[[Worker, _Job], _Result], job: _Job) -> _Result:
    """Do one job with a borrowed worker."""
    with _stopped_if_cut_short() as busy:
        busy.append(borrow())
        result = work(busy[0], job)
        give_back(busy.pop())
    return result


def run_all(
    work: Callable[[Worker, _Job], _Result],
    jobs: Iterable[_Job],
    is_good: Callable[[_Result], bool],
) -> list[_Result]:
    """Return the results in the jobs' order. No job is started after one has failed."""
    results: dict[int, _Result] = {}
    finished: SimpleQueue[tuple[int, Worker, _Result | Exception]] = SimpleQueue()

    def attend(index: int, worker: Worker, job: _Job) -> None:
        try:
            finished.put((index, worker, work(worker, job)))
        except Exception as error:
            finished.put((index, worker, error))

    def has_free_core() -> bool:
        if len(busy) < _spare_cores():
            return True
        # The last core is this process's own, until it has nothing left to import.
        import_until(lambda: not finished.empty())
        return finished.empty() and len(busy) < parallelism()

    def collect() -> bool:
        import_until(lambda: not finished.empty())
        index, worker, result = finished.get()
        if isinstance(result, Exception):
            raise result
        results[index] = result
        busy.remove(worker)
        give_back(worker)
        return is_good(result)

    with _stopped_if_cut_short() as busy:
        for index, job in enumerate(jobs):
            if not has_free_core() and not collect():
                break
            busy.append(borrow())
            threading.Thread(target=attend, args=(index, busy[-1], job), daemon=True).start()
        while busy:
            collect()
    return [results[index] for index in sorted(results)]


@contextmanager
def _stopped_if_cut_short() -> Iterator[list[Worker]]:
    """Give a list for the busy workers, which are stopped on an exception or a signal."""
    busy: list[Worker] = []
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
    for worker in _idle:
        worker.process.kill()
    while _idle:
        _idle.pop().stop()


def _forget_idle() -> None:
    """A forked process must not talk to its parent's workers, nor keep them alive."""
    while _idle:
        _idle.pop().disconnect()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_idle)
