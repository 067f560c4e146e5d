"""Numbers that earlier versions used and gave up."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from protocheck.compat.changes import Changes, Type
from protocheck.compat.links import Links
from protocheck.compat.pairs import TypePair
from protocheck.compat.uses import Uses
from protocheck.lock.book import Book
from protocheck.lock.source import recall
from protocheck.schema.schema import Member


class Memory:
    """What a type's numbers meant before OLD: from lock files, and from the steps seen so far."""

    def __init__(self, locks: Sequence[Book] = ()) -> None:
        self._locks = locks
        self._retired: dict[str, list[Member]] = {}

    def __bool__(self) -> bool:
        return bool(self._locks or self._retired)

    def note(self, step: Changes) -> None:
        renames = _renames(step)
        for member in _given_up(step, renames):
            self._retired.setdefault(member.owner_name, []).append(member)
        for pair in renames.values():
            if retired := self._retired.get(pair.old.full_name):
                self._retired.setdefault(pair.new.full_name, []).extend(retired)

    def numbers(self, holder_name: str) -> Iterator[int]:
        yield from (member.number for member in self._retired.get(holder_name, ()))
        for lock in self._locks:
            yield from (entry.number for entry in lock[holder_name] if entry.is_numbered)

    def recall(self, holder_name: str, arrivals: Sequence[Member]) -> list[Member]:
        """At least those that had an arrival's number or name. Oldest first, so that the last
        with a number is the one that stored data is likeliest to hold."""
        locked = (each for lock in self._locks for each in recall(lock, holder_name, arrivals))
        return [*locked, *self._retired.get(holder_name, ())]


def given_up(step: Changes) -> Iterator[Member]:
    """The members of OLD whose number nothing has in NEW."""
    return _given_up(step, _renames(step))


def _given_up(step: Changes, renames: dict[Type, TypePair]) -> Iterator[Member]:
    for pair in (*step.kept, *renames.values()):
        yield from (old for old in pair.olds.all if old.number not in pair.news.by_number)
    for holder in (holder for holder in step.gone if holder not in renames):
        yield from step.old.members(holder)


def _renames(step: Changes) -> dict[Type, TypePair]:
    if not step.gone:
        return {}
    links = Links(step, Uses(step.old))
    heirs = filter(None, map(links.successor, step.gone))
    return {pair.old: pair for pair in heirs if links.is_rename(pair.old, pair.new)}
