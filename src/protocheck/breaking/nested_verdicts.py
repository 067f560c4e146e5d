"""Carries verdicts from inside types that are compared by shape up to the fields that use them."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from protocheck.breaking.encodings import shares_contents
from protocheck.breaking.flows import Flow
from protocheck.breaking.pairing.members import FieldPair, TypePair
from protocheck.breaking.pairing.renames import Edge
from protocheck.engine.hits import Verdict

State = Literal["intact", "at_risk", "damaged"]

_STEPS_SHOWN = 6


class Cause(NamedTuple):
    """Links a verdict somewhere inside a pair of types to the first field that leads to it."""

    pair: TypePair
    verdict: Verdict
    step: Edge | None = None
    rest: Cause | None = None
    depth: int = 0

    @property
    def state(self) -> State:
        return "damaged" if self.verdict.severity == "error" else "at_risk"

    def route(self, limit: int) -> list[FieldPair]:
        """Return at most `limit` fields that lead to the verdict, outermost first."""
        steps: list[FieldPair] = []
        cause: Cause | None = self
        while cause and cause.step and len(steps) < limit:
            steps.append(cause.step.field)
            cause = cause.rest
        return steps

    def __str__(self) -> str:
        names = [step.new.key for step in self.route(_STEPS_SHOWN) if step.new]
        innermost = self.verdict.subject.element().rpartition(".")[2]
        elided = ["."] if self.depth > _STEPS_SHOWN else []
        path = ".".join([*names, *elided, innermost])
        return f"at {path}, {self.verdict.rule.message(self.verdict.subject)}"


def trace_causes(
    pairs: Iterable[TypePair],
    users: Mapping[TypePair, Sequence[Edge]],
    flow: Flow,
    verdicts_of: Callable[[TypePair, Flow], Iterable[Verdict]],
) -> dict[TypePair, Cause]:
    """Return for each linked pair the worst verdict that it holds or leads to. Of equally bad ones,
    the nearest is taken."""
    differing = (pair for pair in pairs if pair.differs_itself)
    own = [(pair, verdict) for pair in differing for verdict in verdicts_of(pair, flow)]
    causes: dict[TypePair, Cause] = {}
    for severity in ("error", "warning"):
        pending = deque(Cause(pair, found) for pair, found in own if found.severity == severity)
        while pending:
            cause = pending.popleft()
            if causes.setdefault(cause.pair, cause) is cause:
                pending.extend(
                    Cause(edge.holder, cause.verdict, edge, cause, cause.depth + 1)
                    for edge in users.get(cause.pair, ())
                    if edge.holder not in causes and carries_contents(edge, flow)
                )
    return causes


def carries_contents(edge: Edge, flow: Flow) -> bool:
    """Tell whether the field exchanges the members of its two types in this flow."""
    if edge.holder.retargets is not None or edge.field.only_retargeted:
        return True
    assert edge.field.old and edge.field.new
    return shares_contents(edge.field.old, edge.field.new, flow.channel)
