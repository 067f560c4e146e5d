"""Decides which field or value of OLD is which of NEW.

A name that survives identifies a member. Failing that, its number does.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from protocheck.breaking.encodings import Unset, unset_value
from protocheck.breaking.flows import Flow
from protocheck.breaking.pairing.retargets import Retarget, is_retarget, only_retargets
from protocheck.breaking.parsers import language_options
from protocheck.findings.channels import Channel
from protocheck.schema.enums import Enum, EnumValue
from protocheck.schema.fields import Field
from protocheck.schema.messages import Message
from protocheck.schema.schema import Schema
from protocheck.support.facts import cached

_Member = TypeVar("_Member", Field, EnumValue)


class Members(Generic[_Member]):
    """Indexes the fields or values of one type. A number with aliases gives the first of them."""

    def __init__(self, members: list[_Member]) -> None:
        self.all: list[_Member] = members
        self.by_key: dict[str, _Member] = {member.key: member for member in members}
        self.by_number: dict[int, _Member] = {member.number: member for member in members[::-1]}


class Fields(Members[Field]):
    """Indexes a message's fields and extensions, also by the keys that parsers accept."""

    @classmethod
    def of(cls, message: Message) -> Fields:
        return cls([*message.fields, *message.schema.extensions_of(message)])

    @cached
    def by_json_key(self) -> dict[str, Field]:
        return self.by_key | {field.json_name: field for field in self.all}

    @cached
    def by_text_key(self) -> dict[str, Field]:
        return self.by_key | {field.text_name: field for field in self.all}

    def accepted_keys(self, channel: Channel) -> dict[str, Field]:
        """Map each key that a JSON or text parser accepts to the field that it fills."""
        return self.by_json_key if channel == "json" else self.by_text_key

    def written_keys(self, field: Field, channel: Channel) -> list[str]:
        """Return the keys that a writer may use for the field. One that its own parser would
        take for another field is of no use to it."""
        keys = (field.json_name, field.key) if channel == "json" else (field.text_name,)
        return [key for key in keys if self.accepted_keys(channel).get(key) is field]


@dataclass(eq=False)
class FieldPair:
    """Holds one field as OLD and NEW have it. Either side may lack it."""

    holder: MessagePair
    old: Field | None
    new: Field | None

    @cached
    def changed(self) -> bool:
        old, new = self.old, self.new
        if old is None or new is None or old.proto != new.proto:
            return True
        if self.holder.inherits_alike and not (old.proto.type_name or old.is_extension):
            return False  # most fields, so worth the shortcut
        if old.features != new.features or self._has_lost_its_type:
            return True
        if not self.holder.inherits_alike and self.language_options_changed:
            return True
        # Equal descriptors still differ through a map's entry, a oneof's name or a scope.
        if old.is_list and old.proto.type_name and self.type_changed:
            return True
        if old.is_list and old.validates_utf8 != new.validates_utf8:
            return True
        return old.key != new.key or (old.oneof and old.oneof.name) != (
            new.oneof and new.oneof.name
        )

    @cached
    def type_changed(self) -> bool:
        """Tell whether the type has another name or kind. An unread type's kind is a guess."""
        old, new = self.old, self.new
        if old is None or new is None:
            return False
        if old.type == new.type and (
            old.parts[-1].has_unread_type or new.parts[-1].has_unread_type
        ):
            return self._has_lost_its_type
        return old.type_and_kind != new.type_and_kind

    @property
    def names_types(self) -> bool:
        """Tell whether the field is a message or an enum in both versions."""
        return bool(self.old and self.new and self.old.proto.type_name and self.new.proto.type_name)

    @cached
    def unread_type(self) -> str | None:
        """Return the name of its type in either version, if that comes from an unread import."""
        parts = (side.parts[-1] for side in (self.new, self.old) if side)
        return next((part.type for part in parts if part.has_unread_type), None)

    @cached
    def signatures(self) -> str:
        """Return both declarations as fingerprints hold them, so this text must never change."""
        return f"{_signature(self.old)} -> {_signature(self.new)}"

    @cached
    def unset_values(self) -> tuple[Unset, Unset]:
        """Return what the field reads as in OLD and in NEW when it is unset."""
        old, new = (unset_value(side) if side else None for side in (self.old, self.new))
        return old, new

    @property
    def _has_lost_its_type(self) -> bool:
        """Tell whether a type that was judged in OLD now comes from an unread import."""
        if not (self.old and self.new and self.new.schema.unread_imports):
            return False
        old, new = self.old.parts[-1], self.new.parts[-1]
        before = old.message_type or old.enum_type
        return new.has_unread_type and bool(before and before.import_path in old.schema.judged)

    @cached
    def language_options_changed(self) -> bool:
        old, new = self.old, self.new
        is_known = old and new and old.schema.has_options and new.schema.has_options
        return bool(old and new and is_known and language_options(old) != language_options(new))

    @cached
    def depends_on_runtime(self) -> bool:
        """Tell whether runtimes may differ on the field itself, whatever its type holds."""
        old, new = self.old, self.new
        if old is None or new is None:
            is_retired = old is not None and old.name in self.holder.new.reserved_names
            return is_retired or any(side.cardinality == "required" for side in (old, new) if side)
        if self.only_retargeted:
            return False
        if old.multiplicity != new.multiplicity or "required" in (old.cardinality, new.cardinality):
            return True
        if not (self.type_changed or old.features != new.features or self.language_options_changed):
            return False
        # All parsers treat numbers alike, and a string or a message in the place of one.
        has_enum = any(side.parts[-1].kind == "enum" for side in (old, new))
        return has_enum or not (_is_number(old) or _is_number(new))

    @cached
    def only_retargeted(self) -> bool:
        """Tell whether the field differs only in naming another type of the same sort."""
        old, new = self.old, self.new
        if not old or not new or old.features != new.features or old.key != new.key:
            return False
        if (
            old.file.is_edition or not self.holder.inherits_alike
        ) and self.language_options_changed:
            return False
        before, after = (side.message_type or side.enum_type for side in (old, new))
        return is_retarget(old.proto, new.proto, before, after) and not (
            old.delimited or new.delimited
        )

    def misrouted_key(self, flow: Flow) -> tuple[str, Field | None] | None:
        """Return a JSON or text key that the writer may use and that misses the reader's field,
        together with the field that it reaches instead."""
        writer, reader = flow.writer(self.old, self.new), flow.reader(self.old, self.new)
        if writer is None or flow.channel not in ("json", "text"):
            return None
        if not self.holder.keys_differ:
            return None
        sides = self.holder.olds, self.holder.news
        accepted = flow.reader(*sides).accepted_keys(flow.channel)
        keys = flow.writer(*sides).written_keys(writer, flow.channel)
        astray = ((key, accepted.get(key)) for key in keys)
        return next((each for each in astray if each[1] is not reader), None)


class MessagePair:
    """Pairs the fields of a message of OLD with those of a message of NEW."""

    def __init__(self, old: Message, new: Message) -> None:
        self.old = old
        self.new = new
        self.witnesses_tried = 0

    @classmethod
    def no_longer_imported(cls, extended: Message) -> MessagePair:
        """Return the pair for an imported message that NEW drops, with all its extensions."""
        pair = cls(extended, extended)
        pair.news = Fields(extended.fields)
        return pair

    @property
    def by_name(self) -> bool:
        """Tell whether this is one message in two versions, and not two that a field connects."""
        is_entry = self.old.is_map_entry or self.new.is_map_entry
        return self.old.full_name == self.new.full_name and not is_entry

    @cached
    def inherits_alike(self) -> bool:
        """Tell whether both messages pass the same features and oneofs down to their fields."""
        old, new = self.old, self.new
        if old.file.inheritance != new.file.inheritance:
            return False
        return old.features == new.features and old.proto.oneof_decl == new.proto.oneof_decl

    @cached
    def olds(self) -> Fields:
        return Fields.of(self.old)

    @cached
    def news(self) -> Fields:
        return Fields.of(self.new)

    @cached
    def fields(self) -> list[FieldPair]:
        pairs = [FieldPair(self, old, self._successor(old)) for old in self.olds.all]
        kept = {pair.new for pair in pairs}
        pairs += [FieldPair(self, None, new) for new in self.news.all if new not in kept]
        return [pair for pair in pairs if _is_judged(pair)]

    @cached
    def keys_differ(self) -> bool:
        """Tell whether a JSON or text key could lead to another field than it did."""
        old, new = (
            [(f.key, f.json_name, f.text_name) for f in s.all] for s in (self.olds, self.news)
        )
        return old != new

    @cached
    def differs_itself(self) -> bool:
        """Tell whether the messages differ in more than the names of their fields' types."""
        return self.retargets is None and any(
            field.changed and not field.only_retargeted for field in self.fields
        )

    @cached
    def depends_on_runtime(self) -> bool:
        return self.differs_itself and any(f.changed and f.depends_on_runtime for f in self.fields)

    @cached
    def retargets(self) -> list[Retarget] | None:
        """Return the fields that name other types, if the messages differ in nothing else. This is
        found without making `fields`, which is slow for thousands of messages."""
        is_candidate = not self.by_name and self.inherits_alike
        return only_retargets(self.old, self.new) if is_candidate else None

    @cached
    def pair_of(self) -> dict[Field | None, FieldPair]:
        return {side: pair for pair in self.fields for side in (pair.old, pair.new) if side}

    def _successor(self, old: Field) -> Field | None:
        if old.key in self.news.by_key:
            return self.news.by_key[old.key]
        successor = self.news.by_number.get(old.number)
        return successor if successor and successor.key not in self.olds.by_key else None


def _signature(field: Field | None) -> str:
    if field is None:
        return ""
    parts = field.cardinality, field.type, field.key, field.number, field.json_name, field.default
    return " ".join(map(str, parts))


def _is_number(field: Field) -> bool:
    return field.kind == "scalar" and field.type not in ("string", "bytes")


def _is_judged(pair: FieldPair) -> bool:
    """Tell whether a judged file declares the field. An import's fields are not ours to judge."""
    holder = pair.holder
    sides = [side for side in (pair.old, pair.new) if side]
    declared: list[Field | Message] = [side for side in sides if side.is_extension]
    if len(declared) < len(sides):
        if not holder.by_name:
            return True
        declared += holder.old, holder.new
    return any(each.import_path in each.schema.judged for each in declared)


@dataclass(eq=False)
class ValuePair:
    """Holds one enum value as OLD and NEW have it. Either side may lack it."""

    holder: EnumPair
    old: EnumValue | None
    new: EnumValue | None

    @property
    def changed(self) -> bool:
        return self.old is None or self.new is None or self.old.proto != self.new.proto


class EnumPair:
    """Pairs the values of an enum of OLD with those of an enum of NEW."""

    def __init__(self, old: Enum, new: Enum) -> None:
        self.old = old
        self.new = new

    @cached
    def olds(self) -> Members[EnumValue]:
        return Members(self.old.values)

    @cached
    def news(self) -> Members[EnumValue]:
        return Members(self.new.values)

    @cached
    def differs_itself(self) -> bool:
        return self.old.closed != self.new.closed or self.old.proto.value != self.new.proto.value

    @cached
    def depends_on_runtime(self) -> bool:
        gains_values = any(number not in self.olds.by_number for number in self.news.by_number)
        return self.old.closed != self.new.closed or (
            gains_values and _may_require(self.old.schema)
        )

    @property
    def by_name(self) -> bool:
        return self.old.full_name == self.new.full_name

    @cached
    def values(self) -> list[ValuePair]:
        successors = _successors(self.olds, self.news)
        pairs = [ValuePair(self, old, successors[old]) for old in self.olds.all]
        kept = set(successors.values())
        origins = _successors(self.news, self.olds)
        for new in self.news.all:
            if new not in kept:
                # A new alias matters only if it comes first, since that name is the one written.
                is_written = self.news.by_number[new.number] is new
                pairs.append(ValuePair(self, origins[new] if is_written else None, new))
        return pairs

    @cached
    def successor_of(self) -> dict[EnumValue | None, EnumValue | None]:
        return {pair.old: pair.new for pair in reversed(self.values) if pair.old}

    def same_value(self, old: EnumValue, new: EnumValue) -> bool:
        """Tell whether the two are one value, under any of its aliases."""
        successor, namesake = self.successor_of[old], self.olds.by_key.get(new.key)
        if namesake and namesake.number == old.number:
            return True
        return successor is not None and successor.number == new.number


@lru_cache(2)
def _may_require(schema: Schema) -> bool:
    """Tell whether the schema may have a required field, which no proto3 file has."""
    return any(file.proto.syntax != "proto3" for file in schema.judged.values())


def _successors(
    ours: Members[EnumValue], theirs: Members[EnumValue]
) -> dict[EnumValue, EnumValue | None]:
    """Map each of our values to theirs of the same name, else to a new name for its number, else to
    an alias of it that stayed."""
    stayed = [
        v for v in theirs.all if v.key in ours.by_key and ours.by_key[v.key].number == v.number
    ]
    fresh = [value for value in theirs.all if value.key not in ours.by_key]
    at_number = Members([*fresh, *stayed]).by_number
    return {
        value: theirs.by_key.get(value.key) or at_number.get(value.number) for value in ours.all
    }


TypePair = MessagePair | EnumPair
