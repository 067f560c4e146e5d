import os
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from protocheck.compiler.errors import CompileError
from protocheck.compiler.inline import compile_texts
from protocheck.compiler.options import SourceOptions
from protocheck.protoc import pool, survey
from protocheck.sources.load import load_schema
from protocheck.support import limits
from protocheck.support.errors import InputError, UnsupportedError
from tests.helpers import needs_editions, proto3, write_files

# Compiles without end, so that a signal finds both workers busy.
BUSY = """
import itertools
from protocheck.protoc import run as protoc
text = "".join(f"message M{i} {{ optional int32 a = 1; }}" for i in range(20000)).encode()
protoc.run_all(itertools.repeat(protoc.Job(["a.proto"], {"a.proto": text})))
"""


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def group_is_gone(group):
    try:
        os.killpg(group, 0)
    except ProcessLookupError:
        return True
    return False


@pytest.mark.skipif(os.name != "posix", reason="uses process groups")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
@pytest.mark.parametrize("send", ["kill", "killpg"])
def test_a_signal_leaves_no_child_and_no_scratch_folder(tmp_path, name, send):
    number = getattr(signal, name)
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    script = f"import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n{BUSY}"
    with subprocess.Popen(
        [sys.executable, "-c", script],
        env=environment,
        start_new_session=True,
        stderr=subprocess.DEVNULL,
    ) as process:
        try:
            wait_for(lambda: any(tmp_path.glob("protocheck-*")))
            getattr(os, send)(process.pid, number)
            assert process.wait(60) == -number
        finally:
            process.kill()
    assert group_is_gone(process.pid)
    assert list(tmp_path.iterdir()) == []


def test_workers_clean_up_after_a_parent_that_is_killed(tmp_path):
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", BUSY], env=environment) as process:
        wait_for(lambda: any(tmp_path.glob("protocheck-*")))
        process.kill()
    wait_for(lambda: not any(tmp_path.iterdir()))


@pytest.mark.parametrize("cores", [1, 2, 3])
def test_jobs_fill_every_core_and_no_more(monkeypatch, cores):
    monkeypatch.setattr(pool, "parallelism", lambda: cores)
    pool._stop_idle()
    all_busy, workers = threading.Barrier(cores, timeout=60), set()

    def work(worker, job):
        workers.add(worker)
        all_busy.wait()
        return job

    jobs = list(range(4 * cores))
    assert pool.run_all(work, jobs, lambda result: True) == jobs
    assert len(workers) == cores


def test_a_worker_that_died_is_replaced():
    compile_texts("x", {"a.proto": proto3("")})
    for worker in pool._idle:
        worker.process.kill()
        worker.process.wait()
    assert compile_texts("x", {"a.proto": proto3("message A {}")}).message("shop.A")


def test_modules_in_the_current_folder_are_not_run():
    write_files(".", {"grpc_tools/__init__.py": "open('ran', 'w')", "zlib.py": "open('ran', 'w')"})
    pool._stop_idle()
    assert compile_texts("x", {"a.proto": proto3("message A {}")}).message("shop.A")
    assert not Path("ran").exists()


def test_file_names_are_never_options():
    names = ["-o.proto", "@list.proto", "--version.proto", "a=b/c:d.proto", "in/in.proto"]
    schema = compile_texts(
        "x", {name: proto3(f"message M{i} {{}}") for i, name in enumerate(names)}
    )
    assert list(schema.judged) == sorted(names)


@pytest.mark.parametrize("name", ["../out.proto", "/tmp/out.proto", "a/../../out.proto"])
def test_an_example_cannot_name_a_file_outside_the_scratch_folder(name):
    with pytest.raises(InputError, match="not an import path"):
        compile_texts("x", {name: proto3("")})


def test_an_edition_from_the_future_asks_for_an_upgrade():
    with pytest.raises(UnsupportedError, match="upgrade grpcio-tools"):
        compile_texts("x", {"a.proto": 'edition = "2099"; message A {}'})


@needs_editions
def test_a_slip_in_a_known_edition_does_not_ask_for_an_upgrade():
    with pytest.raises(CompileError, match="Expected top-level statement"):
        compile_texts("x", {"a.proto": 'edition = "2023"; mesage A {}'})


def test_endless_nesting_is_refused():
    with pytest.raises(InputError, match=r"recursion limit|too deeply nested"):
        compile_texts("x", {"a.proto": proto3("message A {" * 100_000)})


def test_positions_are_kept_out_of_descriptors_and_served_on_demand():
    schema = compile_texts("x", {"a.proto": proto3("// Why.\nmessage A {}")})
    assert not schema.files["a.proto"].proto.HasField("source_code_info")
    assert schema.message("shop.A").place().line == 4
    assert schema.message("shop.A").comment == "Why."


@pytest.mark.parametrize("folder", ["plain", "a=b", "a:b", "-dash", "@at", "ünï code"])
def test_files_compile_where_they_lie_whatever_the_folder_is_called(folder):
    files = {"a.proto": proto3('import "b/c.proto";'), "b/c.proto": proto3("message C {}")}
    write_files(folder, files)
    assert load_schema(f"./{folder}", SourceOptions()).message("shop.C").place().line == 3
    write_files(folder, {"b/c.proto": proto3("message C {")})
    with pytest.raises(InputError, match=re.escape(f"\n  {folder}/b/c.proto:4:1: ")):
        load_schema(f"./{folder}", SourceOptions())


def test_an_import_that_is_on_disk_but_not_staged_is_missing(repo):
    repo.commit({"a.proto": proto3('import "b.proto";')})
    repo.write({"b.proto": proto3("")})
    with pytest.raises(InputError, match=r'the import "b.proto" was not found'):
        load_schema(".", SourceOptions(staged=True))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("// Why.\rmessage A {}\r", "CR alone"), ("\n" * (limits.SOURCE_FILE_BYTES + 1), "limit")],
    ids=["line ends", "size"],
)
def test_a_file_that_the_workers_pass_over_still_gets_its_error(monkeypatch, text, complaint):
    monkeypatch.setattr(survey, "MANY_FILES", 1)
    write_files("s", {f"{index}.proto": proto3("") for index in range(12)} | {"odd.proto": text})
    with pytest.raises(InputError, match=f"odd.proto.*{complaint}"):
        load_schema("s", SourceOptions())


@pytest.mark.skipif(pool.parallelism() == 1, reason="on one core, no worker reads ahead")
def test_a_survey_gives_every_header_in_order_whoever_reads_it(monkeypatch):
    monkeypatch.setattr(survey, "MANY_FILES", 1)
    names = [f"{index}.proto" for index in range(400)]
    write_files(".", {name: f"package p{index};\n" for index, name in enumerate(names)})
    found = survey.Survey([(str(Path(name).resolve()), None) for name in names]).results()
    assert [package for _, _, package, _ in found] == [f"p{index}" for index in range(400)]


@pytest.mark.skipif(pool.parallelism() == 1, reason="on one core, no worker reads ahead")
def test_the_files_of_a_worker_that_dies_are_read_all_the_same(monkeypatch):
    monkeypatch.setattr(survey, "MANY_FILES", 1)
    send = pool.Worker.send

    def die_of_a_survey(worker, task, *arguments):
        worker.process.kill() if task == "survey" else send(worker, task, *arguments)

    monkeypatch.setattr(pool.Worker, "send", die_of_a_survey)
    write_files("s", {f"{index}.proto": proto3("") for index in range(12)})
    assert len(load_schema("s", SourceOptions()).judged) == 12
