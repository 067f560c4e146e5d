"""Runs protocheck, installed from a wheel, beside its peers, and prints the ratios.

    python benchmarks/run.py          # every row
    python benchmarks/run.py 1 2      # only these

Each `rows_*.py` adds rows of its own. Needs Linux, git, npm, pip and unzip.
Exits 1 if a row misses its target.
"""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from corpora import DEFAULT_FOLDER, Corpora
from measure import Command, Row, compare

_BUF_FOUND_BREAKS = 100


def small_commit(corpora: Corpora) -> Row:
    folder, field = corpora.tensorflow_in_git(), "operation_timeout_in_ms"
    buf = [corpora.buf, "breaking", "--against", ".git#ref=HEAD"]
    return Row(
        "TensorFlow 2.12 in git, one file edited",
        Command([corpora.protocheck, "breaking"], folder, 1, field),
        "buf",
        Command(buf, folder, _BUF_FOUND_BREAKS, field),
        time_ratio=0.55,
        floor=Command(corpora.script("reading_alone.py"), folder, 0),
    )


def large_commit(corpora: Corpora, packed: bool) -> Row:
    """buf clones the repository, which is much quicker once git has packed its objects."""
    edited, field = "google/pubsub/v1/pubsub.proto", "ack_deadline_seconds"
    folder = corpora.googleapis_in_git(edited, packed)
    buf = [corpora.buf, "breaking", "--against", ".git#ref=HEAD", "--path", edited]
    return Row(
        f"Google's APIs in git, {'packed' if packed else 'as committed'}, one file edited",
        Command([corpora.protocheck, "breaking"], folder, 1, field),
        "buf --path",
        Command(buf, folder, _BUF_FOUND_BREAKS, field),
        time_ratio=0.2 if packed else 0.1,
        megabytes=200,
        floor=Command(corpora.script("reading_alone.py"), folder, 0),
    )


def two_large_folders(corpora: Corpora) -> Row:
    old, new = corpora.googleapis("5.0.0").name, corpora.googleapis("6.0.1").name
    words = ["breaking", new, "--against", old]
    return Row(
        "Google's APIs, 5.0.0 against 6.0.1",
        Command([corpora.protocheck, *words], corpora.folder, 1, "service-deleted"),
        "buf",
        Command([corpora.buf, *words], corpora.folder, _BUF_FOUND_BREAKS, "Previously present"),
        time_ratio=0.2,
        memory_ratio=0.15,
        floor=Command(corpora.script("protoc_alone.py", old, new), corpora.folder, 0),
    )


def one_kernel(corpora: Corpora) -> Row:
    constraint = 'constraint { name: "T" allowed_values { list { type: DT_FLOAT } } }'
    (corpora.folder / "kernel.pbtxt").write_text(f'op: "MatMul" device_type: "CPU" {constraint}')
    ours = [corpora.protocheck, "kernels", "kernel.pbtxt", "--tensorflow", "2.22"]
    script = (
        "from tensorflow.python.framework import kernels;"
        "print(kernels.get_registered_kernels_for_op('MatMul'))"
    )
    importing_protobuf = [corpora.python, "-c", "import google.protobuf.descriptor_pb2"]
    return Row(
        "One KernelDef against 2.22",
        Command(ours, corpora.folder, 1, "kernel-overlap"),
        "importing TensorFlow",
        Command([corpora.tensorflow_python, "-c", script], corpora.folder, 0, "DT_FLOAT"),
        time_ratio=0.03,
        floor=Command(importing_protobuf, corpora.folder, 0),
    )


def large_graph(corpora: Corpora) -> Row:
    def validate(nodes: int) -> Command:
        path = corpora.graph(nodes)
        words = [corpora.protocheck, "validate", path, "--type", "tensorflow.GraphDef"]
        return Command(words, corpora.folder, 1, "node-no-kernel")

    return Row(
        "A GraphDef of 100,000 nodes",
        validate(100_000),
        "10,000 nodes",
        validate(10_000),
        time_ratio=12,
        memory_ratio=12,
    )


ROWS: dict[str, Callable[[Corpora], Row]] = {
    "1": small_commit,
    "2": partial(large_commit, packed=False),
    "2p": partial(large_commit, packed=True),
    "3": two_large_folders,
    "4": one_kernel,
    "5": large_graph,
}
for _module in sorted(Path(__file__).parent.glob("rows_*.py")):
    ROWS |= import_module(_module.stem).ROWS


def report(number: str, row: Row, runs: int) -> bool:
    load = os.getloadavg()[0]
    ours, peer, *floors = compare([row.ours, row.peer, *filter(None, [row.floor])], runs)
    print(
        f"{number}. {row.work} (load {load:.1f})\n   protocheck: {ours}\n   {row.peer_name}: {peer}"
    )
    for floor in floors:
        print(f"   floor: {floor}, {floor.seconds / peer.seconds:.3g}x")
    figures = [
        ("time", ours.seconds / peer.seconds, row.time_ratio, "x"),
        ("memory", ours.megabytes / peer.megabytes, row.memory_ratio, "x"),
        *([("memory", ours.megabytes, row.megabytes, " MB")] if row.megabytes else []),
    ]
    for name, value, target, unit in figures:
        verdict = (
            f", target {target}{unit}: {'met' if value <= target else 'MISSED'}" if target else ""
        )
        print(f"   {name} {value:.3g}{unit}{verdict}", flush=True)
    return all(value <= target for _, value, target, _ in figures if target)


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure protocheck beside its peers.")
    parser.add_argument(
        "rows", nargs="*", metavar="ROW", help=f"of {', '.join(ROWS)} (default: all)"
    )
    parser.add_argument("--runs", type=int, default=5, help="timed runs of each (default: 5)")
    parser.add_argument("--corpora", type=Path, default=DEFAULT_FOLDER, help="default: %(default)s")
    parser.add_argument("--tensorflow-python", type=Path, help="has 2.22; saves installing it")
    arguments = parser.parse_args()
    if set(arguments.rows) - set(ROWS):
        parser.error(f"the rows are {', '.join(ROWS)}")
    corpora = Corpora(arguments.corpora)
    if arguments.tensorflow_python:
        corpora.tensorflow_python = arguments.tensorflow_python.absolute()
    met = [report(each, ROWS[each](corpora), arguments.runs) for each in arguments.rows or ROWS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
