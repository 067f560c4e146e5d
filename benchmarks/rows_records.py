"""The rows for streams of records, each beside a bare `parse_length_prefixed` loop."""

from __future__ import annotations

import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

from corpora import Corpora
from measure import Command, Row

_MILLION = 1_000_000
_LOOP = "record_loop.py"
_DELIMITED = ("orders.bin", "--framing", "delimited")


def _orders(corpora: Corpora, count: int) -> tuple[Path, Command]:
    """Return the folder with the records, and the loop that reads them."""

    def make(target: Path) -> None:
        subprocess.run(corpora.script(_LOOP, "write", str(count), target), check=True)

    folder = corpora._kept(f"orders-{count}", make)
    loop = corpora.script(_LOOP, "read", ".")
    return folder, Command(loop, folder, 0, f"read {count:,} records")


def validate_records(corpora: Corpora, count: int, file: tuple[str, ...]) -> Row:
    folder, loop = _orders(corpora, count)
    words = [corpora.protocheck, "validate", *file, "--type", "shop.Order", "--schema", "old"]
    ours = Command(words, folder, 0, f"read {count:,} records")
    work = f"validate {count:,} small records in {file[0]}"
    return Row(work, ours, "bare loop", loop, time_ratio=2.0, megabytes=150)


def count_damage(corpora: Corpora) -> Row:
    folder, loop = _orders(corpora, _MILLION)
    words = [corpora.protocheck, "breaking", "new", "--against", "old", "--type", "shop.Order"]
    ours = Command([*words, "--data", *_DELIMITED], folder, 1, "10,000 of 1,000,000")
    work = "breaking --data on 1,000,000 small records, one in a hundred damaged"
    return Row(work, ours, "bare loop", loop, time_ratio=5.0, megabytes=150)


ROWS: dict[str, Callable[[Corpora], Row]] = {
    "records": partial(validate_records, count=_MILLION, file=_DELIMITED),
    "records-tfrecord": partial(validate_records, count=_MILLION, file=("orders.tfrecord",)),
    "records-10m": partial(validate_records, count=10 * _MILLION, file=_DELIMITED),
    "records-data": count_damage,
}
