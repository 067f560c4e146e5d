"""Numbers that earlier versions used and gave up."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from protocheck.compat.changes import Changes
from protocheck.schema.schema import Member, Schema


class Memory:
    """What a type's numbers meant before OLD: from the steps seen so far, and from lock files."""

    def __init__(self, locks: Sequence[Schema] = ()) -> None:
        self._locks = locks
        self._retired: dict[str, list[Member]] = {}

    def note(self, step: Changes) -> None:
        for member in given_up(step):
            self._retired.setdefault(member.owner_name, []).append(member)

    def recall(self, holder_name: str) -> list[Member]:
        """Oldest first, so that the last with a number is the one that stored data may hold."""
        recalled: list[Member] = []
        for lock in self._locks:
            holder = lock.find_type(holder_name)
            recalled += [
                *lock.retired_members(holder_name),
                *(lock.members(holder) if holder else ()),
            ]
        return [*recalled, *self._retired.get(holder_name, ())]


def given_up(step: Changes) -> Iterator[Member]:
    """The members of OLD whose number nothing has in NEW."""
    for pair in step.kept:
        yield from (old for old in pair.olds.all if old.number not in pair.news.by_number)
    for holder in step.gone:
        yield from step.old.members(holder)
