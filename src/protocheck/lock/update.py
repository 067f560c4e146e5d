"""Brings a lock up to date. Nothing leaves it: what is gone is marked retired."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from protocheck.lock.describe import file_entries, type_entries
from protocheck.lock.entry import Entry
from protocheck.lock.file import LockFile
from protocheck.schema.enums import Enum
from protocheck.schema.messages import Message
from protocheck.schema.schema import Schema
from protocheck.schema.unread import PLACEHOLDER_FOLDER, is_unread


def record(lock: LockFile, schema: Schema, earlier_files: Collection[str]) -> None:
    """Write the schema into the lock.

    `earlier_files` are those that the schema succeeds. The entries of other files stay as they are.
    """
    current: dict[str, list[Entry]] = {}
    for entry in (each for file in schema.judged.values() for each in file_entries(file)):
        current.setdefault(entry.owner, []).append(entry)
    succeeded = {*earlier_files, *schema.judged}
    homes = {owner: _home(lock, owner) for owner in lock.owners}
    for owner in {*homes, *current}:
        present = current.get(owner, [])
        is_declared = any(entry.is_type for entry in present)
        identities = {entry.identity for entry in present}
        earlier: dict[object, Entry] = {}
        for entry in lock[owner]:
            # A restored member keeps its retired line: that is the proof that it is no reuse.
            if entry.identity in identities and not (entry.retired and entry.is_numbered):
                continue
            home = entry.notes["file"] if entry.is_extension else homes[owner]
            is_gone = home in succeeded or (is_declared and not entry.is_extension)
            kept = entry._replace(retired=True) if is_gone else entry
            earlier.pop((kept.identity, kept.retired), None)
            earlier[kept.identity, kept.retired] = kept
        lock[owner] = [*earlier.values(), *present]
    _add_imports(lock, schema, [entry for entries in current.values() for entry in entries])


def follow_rename(lock: LockFile, old_name: str, successor: Message | Enum) -> None:
    """Hand a renamed type's past to its successor, which reads the data that it wrote."""
    present = {(entry.number, entry.key) for entry in type_entries(successor)}
    past = (
        entry._replace(owner=successor.full_name, retired=True)
        for entry in lock[old_name]
        if entry.kind == ("field" if isinstance(successor, Message) else "value")
        and (entry.retired or (entry.number, entry.key) not in present)
    )
    lock[successor.full_name] = [*lock[successor.full_name], *past]


def _home(lock: LockFile, owner: str, *, of_imports: bool = False) -> str | None:
    """Return the file that declares a type, which for an import is None unless asked for."""
    while (header := lock.header(owner)) and (of_imports or "imported" not in header.notes):
        if "file" in header.notes:
            return header.notes["file"]
        owner = owner.rpartition(".")[0]
    return None


def _add_imports(lock: LockFile, schema: Schema, entries: Iterable[Entry]) -> None:
    """Record each imported type once, so that upgrading a dependency makes no lock stale."""
    pending = [(name, True) for entry in entries for name in entry.type_names]
    pending += ((entry.owner, False) for entry in entries)
    pending += ((name, True) for name in _forget_placeholders(lock, schema))
    pending = list(dict.fromkeys(pending))
    while pending:
        name, with_members = pending.pop()
        declared = schema.find_type(name.lstrip("."))
        if declared is None or declared.import_path in schema.judged:
            continue
        known = [entry for entry in lock[declared.full_name] if not entry.retired]
        header, *members = type_entries(declared)
        added = [] if any(entry.is_type for entry in known) else [_imported(header)]
        if with_members and not any(not e.is_type and "file" not in e.notes for e in known):
            added += members
        fresh = {entry.identity for entry in added}
        kept = (entry for entry in lock[declared.full_name] if entry.identity not in fresh)
        lock[declared.full_name] = [*kept, *added]
        pending += ((each, True) for entry in added for each in entry.type_names)
        if added and declared.parent is not declared.file:
            pending.append((declared.parent.full_name, False))


def _forget_placeholders(lock: LockFile, schema: Schema) -> list[str]:
    """Drop the entries of types that were unread and are supplied now, and return their names."""
    supplied = []
    for owner in lock.owners:
        if (_home(lock, owner, of_imports=True) or "").startswith(PLACEHOLDER_FOLDER):
            declared = schema.find_type(owner)
            if declared and not is_unread(declared) and declared.import_path not in schema.judged:
                supplied.append(owner)
    for owner in supplied:
        lock[owner] = [entry for entry in lock[owner] if entry.is_extension]
    return supplied


def _imported(header: Entry) -> Entry:
    return header._replace(notes={**header.notes, "imported": ""})


def inherit(lock: LockFile, past: LockFile) -> None:
    """Add what only `past` knows, as retired before anything that `lock` has."""
    for owner in past.owners:
        known = {entry.identity for entry in lock[owner]}
        unknown = (entry for entry in past[owner] if entry.identity not in known)
        lock[owner] = [*(entry._replace(retired=True) for entry in unknown), *lock[owner]]
