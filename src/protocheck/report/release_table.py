"""`validate --tensorflow all`: the releases and devices on which a model runs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from protocheck.findings.report import Report
from protocheck.report.formats import render
from protocheck.report.wording import counted
from protocheck.support.groups import grouped

TABLE_FORMATS = ("text", "markdown", "json")


class Cell(NamedTuple):
    release: str
    device: str
    errors: int
    warnings: int

    @property
    def runs(self) -> bool:
        return not self.errors

    def __str__(self) -> str:
        if self.errors:
            return f"no ({counted(self.errors, 'error')})"
        return f"yes ({counted(self.warnings, 'warning')})" if self.warnings else "yes"


@dataclass
class ReleaseTable(Report):
    """Its findings are the errors of the newest release that fails on each device."""

    cells: Sequence[Cell] = ()

    @property
    def oldest(self) -> dict[str, str | None]:
        """For each device, the oldest release that runs the model."""
        oldest: dict[str, str | None] = dict.fromkeys(cell.device for cell in self.cells)
        return oldest | {cell.device: cell.release for cell in reversed(self.cells) if cell.runs}

    def to_json(self) -> dict[str, Any]:
        releases = [{**cell._asdict(), "runs": cell.runs} for cell in self.cells]
        return {**super().to_json(), "releases": releases, "oldest": self.oldest}


def render_table(table: ReleaseTable, format_name: str, *, colour: bool = False) -> str:
    if format_name == "json":
        return render(table, format_name)
    is_markdown = format_name == "markdown"
    answers = [
        f"{'- ' * is_markdown}Oldest release that runs it on {device}: {release or 'none'}"
        for device, release in table.oldest.items()
    ]
    parts = ["\n".join(lines) + "\n" for lines in (_grid(table, is_markdown), answers)]
    for release, findings in grouped(table.findings, lambda finding: finding.new).items():
        parts.append(f"What stops it on {release}:\n")
        parts.append(render(Report(list(findings)), format_name, colour=colour))
    return "\n".join(parts)


def _grid(table: ReleaseTable, is_markdown: bool) -> Iterator[str]:
    rows = [["release", *table.oldest]]
    rows += [[r, *map(str, cells)] for r, cells in groupby(table.cells, lambda c: c.release)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if is_markdown:
        rows.insert(1, ["-" * width for width in widths])
    for row in rows:
        padded = [text.ljust(width) for text, width in zip(row, widths, strict=True)]
        yield f"| {' | '.join(padded)} |" if is_markdown else "  ".join(padded).rstrip()
