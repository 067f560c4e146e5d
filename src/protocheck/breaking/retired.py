"""Remembers the numbers that earlier versions used and gave up."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from protocheck.breaking.pairing.members import TypePair
from protocheck.breaking.pairing.renames import TypeLinks
from protocheck.breaking.pairing.types import SchemaPair, Type
from protocheck.breaking.pairing.usage import TypeUsage
from protocheck.schema.schema import Member

if TYPE_CHECKING:
    from protocheck.lock.file import LockFile


class Step:
    """Records which types one version renames, and which members it gives up."""

    def __init__(self, schemas: SchemaPair, links: TypeLinks | None = None) -> None:
        """A caller that has worked out the `links` of the two schemas passes them to save time."""
        self.renames: dict[Type, TypePair] = {}
        if schemas.gone:
            found = links or TypeLinks(schemas, TypeUsage(schemas.old))
            successors = filter(None, map(found.successor, schemas.gone))
            self.renames = {
                pair.old: pair for pair in successors if found.is_rename(pair.old, pair.new)
            }
        # The members of OLD whose number nothing has in NEW.
        self.given_up: list[Member] = []
        for pair in (*schemas.kept, *self.renames.values()):
            self.given_up += (old for old in pair.olds.all if old.number not in pair.news.by_number)
        for holder in (holder for holder in schemas.gone if holder not in self.renames):
            self.given_up += schemas.old.members(holder)


class RetiredNumbers:
    """Knows what a type's numbers meant before OLD, from lock files and from earlier steps."""

    def __init__(self, locks: Sequence[LockFile] = ()) -> None:
        self._locks = locks
        self._retired: dict[str, list[Member]] = {}

    def __bool__(self) -> bool:
        return bool(self._locks or self._retired)

    def note(self, step: Step) -> None:
        for member in step.given_up:
            self._retired.setdefault(member.owner_name, []).append(member)
        for pair in step.renames.values():
            if retired := self._retired.get(pair.old.full_name):
                self._retired.setdefault(pair.new.full_name, []).extend(retired)

    def numbers(self, holder_name: str) -> Iterator[int]:
        yield from (member.number for member in self._retired.get(holder_name, ()))
        for lock in self._locks:
            yield from (entry.number for entry in lock[holder_name] if entry.is_numbered)

    def recall(self, holder_name: str, arrivals: Sequence[Member]) -> list[Member]:
        """Return retired members, among them all that had the number or name of an arrival. The
        oldest come first, so the last with a number is the one that stored data most likely
        holds."""
        locked: list[Member] = []
        for lock in self._locks:
            from protocheck.lock.source import recall

            locked += recall(lock, holder_name, arrivals)
        return [*locked, *self._retired.get(holder_name, ())]
