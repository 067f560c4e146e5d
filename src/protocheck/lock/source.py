"""Presents a lock file as a version of the schema, and recalls what it has retired."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

from protocheck.lock.descriptors import View, build_files
from protocheck.lock.entry import HOLDER_KINDS, Entry
from protocheck.lock.file import LockFile
from protocheck.schema.fields import SCALAR_TYPES
from protocheck.schema.schema import Member, Schema
from protocheck.schema.unread import PLACEHOLDER_FOLDER
from protocheck.support.notices import notice


class LockSchema(Schema):
    """Presents the live entries of a lock as a schema."""

    has_options = False

    def __init__(self, lock: LockFile, is_judged: Callable[[str], bool]) -> None:
        live = {owner: _in_use(lock, owner) for owner in lock.owners}
        view = {owner: entries for owner, entries in live.items() if entries}
        files = build_files(lock, view)
        places = [entry.notes for entries in view.values() for entry in entries]
        own = {notes["file"] for notes in places if "file" in notes and "imported" not in notes}
        judged = [file.name for file in files if file.name in own and is_judged(file.name)]
        super().__init__(lock.where, files, judged)
        # A lock does not know the import that a placeholder stood for, so its file stands in.
        self.unread_imports = [name for name in self.files if name.startswith(PLACEHOLDER_FOLDER)]
        self.lock = lock
        lock.vouches_for_live = False  # this schema speaks for those lines


def _in_use(lock: LockFile, owner: str) -> list[Entry]:
    """Return a type's live entries, without those that a merge of two branches left twice."""
    live = [entry for entry in lock[owner] if not entry.retired]
    members = [entry for entry in live if not entry.is_type]
    numbers = Counter(e.number for e in members if e.is_numbered and "alias" not in e.notes)
    keys = Counter(entry.key for entry in members)
    plain = [entry for entry in members if keys[entry.key] == 1 and numbers[entry.number] <= 1]
    if len(plain) < len(members):
        notice(f"{lock.where} has a number or name of {owner} in use twice; run `protocheck lock`")
    return [*[entry for entry in live if entry.is_type][-1:], *plain]


def lock_schema(path: Path, label: str, is_judged: Callable[[str], bool]) -> LockSchema:
    return LockSchema(LockFile.read(path, label), is_judged)


def recall(lock: LockFile, holder: str, arrivals: Sequence[Member]) -> Iterator[Member]:
    """Yield the members that had the number or the name of one of `arrivals`, oldest first.

    Each comes in a small schema of its own, in which it is in use.
    """
    numbers, keys = {each.number for each in arrivals}, {each.key for each in arrivals}
    in_use = {(each.number, each.key) for each in arrivals}
    for entry in lock[holder]:
        is_other = lock.vouches_for_live and (entry.number, entry.key) not in in_use
        if (
            entry.is_numbered
            and (entry.retired or is_other)
            and (entry.number in numbers or entry.key in keys)
        ):
            files = build_files(lock, _view_with(lock, entry))
            schema = Schema(lock.where, files, [file.name for file in files])
            declared = schema.find_type(holder)
            members = schema.members(declared) if declared else ()
            yield from (member for member in members if member.key == entry.key)


def _view_with(lock: LockFile, member: Entry) -> View:
    """Choose the entries of a schema that has this member, and all that it needs."""
    chosen = {member.owner: [member]}
    if member.kind == "value":
        chosen[member.owner] = _latest([*_members(lock, member.owner, "enum"), member])
        # An enum is never sent alone, so a payload needs a field that has it.
        for user in lock.mentioning(member.owner):
            if user.kind == "field" and not user.retired:
                chosen[user.owner] = [user]
                break
    view: dict[str, list[Entry]] = {}
    pending = list(chosen)
    while pending:
        owner = pending.pop()
        if owner in view:
            continue
        kind = HOLDER_KINDS[chosen[owner][0].kind] if owner in chosen else None
        headers = [e for e in lock[owner] if e.is_type and kind in (None, e.kind)]
        if headers:
            members = chosen.get(owner) or _members(lock, owner, headers[-1].kind)
            view[owner] = [headers[-1], *members]
            pending += _needs(view[owner])
    return view


def _members(lock: LockFile, owner: str, kind: str) -> list[Entry]:
    """Return the live members, or for a retired type the last one to have each number."""
    members = [
        entry
        for entry in lock[owner]
        if HOLDER_KINDS.get(entry.kind) == kind and "file" not in entry.notes
    ]
    return [entry for entry in members if not entry.retired] or _latest(members)


def _latest(entries: Collection[Entry]) -> list[Entry]:
    by_number = {entry.number: entry for entry in entries}
    return list(
        {entry.key: entry for entry in entries if by_number[entry.number] is entry}.values()
    )


def _needs(entries: Sequence[Entry]) -> Iterator[str]:
    header = entries[0]
    if "file" not in header.notes:
        yield header.owner.rpartition(".")[0]
    for entry in entries:
        yield from (name.lstrip(".") for name in entry.type_names if name not in SCALAR_TYPES)
