"""What `rules facts` prints: the subjects, and what a rule may read of each."""

from __future__ import annotations

from textwrap import fill
from typing import Any, Literal, get_args, get_origin

from protocheck.engine.catalogue import Catalogue
from protocheck.engine.paths import fact_type, is_list, is_open, item_type
from protocheck.engine.subject import Subject
from protocheck.support.facts import declared_facts

_WIDTH = 100
_INDENT = 26
_PLAIN_TYPES = {str: "text", int: "number", float: "number", bool: "true or false"}


def overview(catalogue: Catalogue) -> str:
    lines = []
    for name in catalogue.family_names:
        subjects = catalogue.family(name).subjects
        lines += [name, *(_row(subject.kind, subject.__doc__) for subject in subjects), ""]
    return "\n".join([*lines, "`protocheck rules facts SUBJECT` lists what a rule may read.\n"])


def facts_of(subject: type[Subject]) -> str:
    """The subject's facts, then those of each object that they lead to."""
    lines = [fill(f"{subject.kind}: {_one_line(subject.__doc__)}", _WIDTH)]
    if subject.witnesses:
        lines.append(f"witness: {', '.join(subject.witnesses)}")
    owners: list[type] = [subject]
    for owner in owners:
        lines += ["", owner.__name__] if owner is not subject else [""]
        for name, declared in sorted(declared_facts(owner).items()):
            hint = fact_type(declared)
            lines.append(_row(name, f"({_type_name(hint)}) {declared.__doc__}"))
            inner = item_type(hint) if is_list(hint) else hint
            if isinstance(inner, type) and declared_facts(inner) and inner not in owners:
                owners.append(inner)
    return "\n".join(lines) + "\n"


def _type_name(hint: Any) -> str:
    if is_list(hint):
        return f"list of {_type_name(item_type(hint))}"
    if get_origin(hint) is Literal:
        return " | ".join(get_args(hint))
    return "from the input" if is_open(hint) else _PLAIN_TYPES.get(hint) or str(hint.__name__)


def _row(name: str, text: str | None) -> str:
    start = f"  {name} ".ljust(_INDENT)
    return fill(_one_line(text), _WIDTH, initial_indent=start, subsequent_indent=" " * _INDENT)


def _one_line(text: str | None) -> str:
    return " ".join((text or "").split())
