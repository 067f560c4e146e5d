"""Shows that input past a limit is refused quickly, and that cost below it grows linearly.

    python benchmarks/limits.py

Exits 1 if a refusal takes over 20 s or ten times the input costs over twelve times as much.
"""

from __future__ import annotations

import argparse
import gzip
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

from corpora import DEFAULT_FOLDER, Corpora
from measure import Command, compare, measure

_MEGABYTE = 1024 * 1024
_MEMORY_CAP, _SECONDS_CAP, _MOST_GROWTH = 2048 * _MEGABYTE, 20, 12
_HEAD = 'syntax = "proto3";\npackage shop;\n'

Files = dict[str, str]


def refusals(folder: Path) -> Iterator[tuple[str, list[str], str]]:
    """What is wrong, the command that meets it, and what it must say."""

    def sparse(name: str, megabytes: int) -> None:
        with (folder / name).open("wb") as stream:
            stream.truncate(megabytes * _MEGABYTE)

    sparse("huge.proto", 3000)
    yield "a .proto of 3 GB", ["lint", "huge.proto"], "huge.proto: its size is over the limit"
    sparse("huge.binpb", 3000)
    yield "a descriptor set of 3 GB", ["lint", "huge.binpb"], "huge.binpb: its size is over"
    (folder / "bomb.binpb.gz").write_bytes(gzip.compress(bytes(64 * _MEGABYTE)) * 160)
    yield "a gzip that unpacks to 10 GB", ["lint", "bomb.binpb.gz"], "unpacked size is over"
    with zipfile.ZipFile(folder / "bomb.whl", "w", zipfile.ZIP_DEFLATED) as wheel:
        wheel.writestr("a_pb2.py", bytes(600 * _MEGABYTE))
    yield "a wheel that unpacks to 600 MB", ["lint", "bomb.whl"], "unpacked size is over"
    (folder / "deep.proto").write_text(_HEAD + "message A {" * 100_000 + "}" * 100_000)
    yield "messages nested 100,000 deep", ["lint", "deep.proto"], "deep.proto"
    sparse("huge.pb", 3000)
    graph = ["--type", "tensorflow.GraphDef"]
    yield "a graph of 3 GB", ["validate", "huge.pb", *graph], "huge.pb: its size is over"
    (folder / "deep.pbtxt").write_text("node { " + 'attr { key: "f" value { func { ' * 50_000)
    yield "text nested 150,000 deep", ["validate", "deep.pbtxt", *graph], "nest"
    aliases = (f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]" for n in range(12))
    (folder / "aliases.yaml").write_text("a0: &a0 x\n" + "\n".join(aliases))
    yield "YAML aliases for 10^12 values", ["lint", "--config", "aliases.yaml"], "over the limit"


def findings(count: int, is_new: bool) -> Files:
    kind = "string" if is_new else "int64"
    return {"a.proto": "".join(f"message M{n} {{ {kind} a = 1; }}\n" for n in range(count))}


def renamed_chain(count: int, is_new: bool) -> Files:
    name = "After" if is_new else "Before"
    links = (f"message {name}{n} {{ {name}{n + 1} next = 1; }}\n" for n in range(count))
    ends = f"message Root {{ {name}0 first = 1; }}\nmessage {name}{count} {{ int32 a = 1; }}\n"
    return {"a.proto": ends + "".join(links)}


def wide_message(count: int, is_new: bool) -> Files:
    name = "after" if is_new else "before"
    fields = "".join(f"int32 {name}{n} = {n + 1};\n" for n in range(count))
    return {"a.proto": f"message Wide {{\n{fields}}}\n"}


def import_chain(count: int, is_new: bool) -> Files:
    link = 'import "f{1}.proto";\nmessage M{0} {{ M{1} next = 1; }}\n'
    last = f"message M{count} {{ {'string' if is_new else 'int64'} a = 1; }}\n"
    return {f"f{n}.proto": link.format(n, n + 1) for n in range(count)} | {f"f{count}.proto": last}


GROWTH: list[tuple[str, Callable[[int, bool], Files], int, int]] = [
    ("findings, each with its witness", findings, 10_000, 1),
    ("renamed message types in a chain", renamed_chain, 3_000, 0),
    ("renamed fields in one message", wide_message, 4_000, 1),
    ("files in a chain of imports", import_chain, 3_000, 1),
]


def breaking(
    protocheck: Path, folder: Path, make: Callable[[int, bool], Files], count: int, status: int
) -> Command:
    for side in ("old", "new"):
        (folder / side).mkdir(parents=True)
        for name, text in make(count, side == "new").items():
            (folder / side / name).write_text(_HEAD + text)
    return Command([protocheck, "breaking", "new", "--against", "old"], folder, status)


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure refusals and growth.")
    parser.add_argument("--corpora", type=Path, default=DEFAULT_FOLDER, help="default: %(default)s")
    protocheck = Corpora(parser.parse_args().corpora).protocheck
    met = []
    with tempfile.TemporaryDirectory() as scratch:
        for what, words, says in refusals(Path(scratch)):
            command = Command([protocheck, *words], Path(scratch), 2, says, _MEMORY_CAP)
            cost = measure(command, sample_memory=True)
            print(f"refused {what}: {cost}", flush=True)
            met.append(cost.seconds <= _SECONDS_CAP)
        for what, make, count, status in GROWTH:
            commands = [
                breaking(protocheck, Path(scratch, f"{make.__name__}{size}"), make, size, status)
                for size in (count, count // 10)
            ]
            large, small = compare(commands, runs=3)
            growth = large.seconds / small.seconds, large.megabytes / small.megabytes
            print(f"{count:,} {what}: {large}")
            print(
                "   {:.1f}x the time and {:.1f}x the memory of a tenth".format(*growth), flush=True
            )
            met.append(max(growth) <= _MOST_GROWTH)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
