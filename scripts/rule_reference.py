"""Remakes docs/rule-reference.md from rules/."""

from pathlib import Path

from protocheck.commands.rule_manual import list_rules
from protocheck.config.settings import Settings
from protocheck.report.formats import render

PAGE = Path(__file__).resolve().parent.parent / "docs" / "rule-reference.md"
INTRODUCTION = """\
# Rule reference

<!-- scripts/rule_reference.py writes this page. -->

Each section lists the rules of one command, and `protocheck rules explain ID` shows a rule with its
reasons and examples. A lint rule's [set](lint.md) is in brackets, and `comments` marks those that
need the source text. The config can change the severity of any rule but those under "other".

"""


def current_page() -> str:
    return INTRODUCTION + render(list_rules(Settings()), "markdown")


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8")
