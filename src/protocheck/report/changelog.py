"""A changelog as text, as Markdown release notes, or as JSON."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from protocheck.findings.changelog import Change, Changelog
from protocheck.findings.report import JSON_VERSION
from protocheck.report.markdown import code, escape
from protocheck.report.wording import counted, one_line, printable
from protocheck.support.groups import grouped

FORMATS = ("text", "json", "markdown")


def render(log: Changelog, format_name: str) -> str:
    if format_name == "json":
        counts = Counter(change.kind for change in log.changes)
        return _json({**log.to_json(), "bump": log.bump, "summary": counts})
    is_markdown = format_name == "markdown"
    lines = [f"# Changes from {code(log.old or '')} to {code(log.new)}", ""] if is_markdown else []
    verdict = f"{_counts(log.changes)}. Version bump: {log.bump}."
    lines += [verdict, ""] * is_markdown
    for package, changes in grouped(log.changes, lambda change: change.package).items():
        title = package or "(no package)"
        lines += [f"## {escape(title)}", ""] if is_markdown else [printable(title)]
        lines += [*_groups(changes, is_markdown), ""]
    if not is_markdown:
        lines.append(printable(f"{log.old} -> {log.new}: {verdict}"))
    return "\n".join(lines).rstrip() + "\n"


def render_life(life: Sequence[Changelog], format_name: str) -> str:
    if format_name == "json":
        return _json({"steps": [step.to_json() for step in life]})
    is_markdown = format_name == "markdown"
    lines = []
    for step in life:
        lines += [f"## {code(step.new)}", ""] if is_markdown else [printable(step.new)]
        lines += [*(_line(change, change.element, is_markdown, 0) for change in step.changes), ""]
    return "\n".join(lines).rstrip() + "\n"


def _json(document: dict[str, object]) -> str:
    return json.dumps({"version": JSON_VERSION, **document}, indent=2) + "\n"


def _counts(changes: Sequence[Change]) -> str:
    if not changes:
        return "No changes"
    kinds = Counter(change.kind for change in changes).most_common()
    breaking = sum(bool(change.breaks) for change in changes)
    listed = ", ".join(f"{count:,} {kind}" for kind, count in kinds)
    return f"{counted(len(changes), 'change')} ({listed}), {breaking:,} breaking"


def _groups(changes: Sequence[Change], is_markdown: bool) -> Iterator[str]:
    for group, members in grouped(changes, lambda change: change.group).items():
        name = group if members[0].noun == "file" else group.removeprefix(f"{members[0].package}.")
        if members[0].element != group:
            yield f"- {code(name)}" if is_markdown else f"  {printable(name)}"
        for change in members:
            is_heading = change is members[0] and change.element == group
            short = name if change.element == group else change.element.rpartition(".")[2]
            yield _line(change, short, is_markdown, 0 if is_heading else 1)


def _line(change: Change, name: str, is_markdown: bool, depth: int) -> str:
    marks = [
        f"{label} {', '.join(channels)}"
        for label, channels in (("breaks", change.breaks), ("may hurt", change.warns))
        if channels
    ]
    detail = one_line(change.detail)
    if is_markdown:
        text = f"{change.kind.capitalize()} {change.noun} {code(name)}"
        text += f": {code(detail)}" if detail else ""
        return f"{'  ' * depth}- {text}" + (f" (**{'; '.join(marks)}**)" if marks else "")
    text = f"{change.kind} {change.noun} {printable(name)}" + (f": {detail}" if detail else "")
    return f"{'  ' * (depth + 1)}{text}" + (f"  [{'; '.join(marks)}]" if marks else "")
