"""Tells which of buf's rules would see the same edit as one of our findings."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import NamedTuple

from protocheck.engine.conditions import Step, compile_condition, follow
from protocheck.engine.paths import Vocabulary
from protocheck.engine.rule import Rule
from protocheck.engine.subject import Subject
from protocheck.support.bundled import bundled_table, data_dir
from protocheck.support.yaml_nodes import Node


class BufView(NamedTuple):
    """Holds the ids of buf's rules that concern one finding."""

    about: frozenset[str]
    # Those of `about` under which buf itself fails.
    failing: frozenset[str]


def related_ids(rule: Rule) -> list[str]:
    """Return the ids of buf's rules that can switch the rule on."""
    return list(_conditions(rule))


def buf_view(rule: Rule, subject: Subject) -> BufView:
    about = {
        name: unless
        for name, (only, unless) in _conditions(rule).items()
        if only is None or follow(only, subject)
    }
    failing = (name for name, unless in about.items() if not follow(unless, subject))
    return BufView(frozenset(about), frozenset(failing))


@cache
def _conditions(rule: Rule) -> dict[str, tuple[Step, Step]]:
    """Return the `only` and `unless` conditions of each id that is related to the rule."""
    vocabulary = Vocabulary(rule.subject)

    def compiled(row: Node, key: str) -> Step:
        node = row.mapping(("only", "unless")).get(key)
        return compile_condition(node, vocabulary)(True, False) if node else None

    table = bundled_table("buf-findings").mapping()
    # A user's rule that takes the place of one of ours may have other facts.
    is_ours = Path(rule.source["subject"].file).is_relative_to(data_dir() / "rules")
    rows = table[rule.id].mapping() if rule.id in table and is_ours else {}
    return dict.fromkeys(rule.listed("buf"), (None, None)) | {
        name: (compiled(row, "only"), compiled(row, "unless")) for name, row in rows.items()
    }
