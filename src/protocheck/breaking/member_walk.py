"""Makes the subjects for the fields or values of one pair of types."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from protocheck.breaking.comparison import Comparison
from protocheck.breaking.flows import Flow
from protocheck.breaking.pairing.members import (
    EnumPair,
    FieldPair,
    MessagePair,
    TypePair,
    ValuePair,
)
from protocheck.breaking.subjects.base import Read
from protocheck.breaking.subjects.enums import DefaultRead, EnumRead, ValueRead
from protocheck.breaking.subjects.fields import FieldRead
from protocheck.breaking.subjects.numbers import FieldNumber, Past, ValueNumber, is_restored
from protocheck.breaking.subjects.oneofs import OneofRead
from protocheck.breaking.subjects.reservations import Reservation
from protocheck.schema.enums import Enum, EnumValue
from protocheck.schema.fields import Field
from protocheck.schema.messages import Message
from protocheck.schema.ranges import Ranges
from protocheck.schema.schema import Member


def reads(comparison: Comparison, pair: TypePair, flows: Sequence[Flow]) -> Iterator[Read]:
    """Yield each change that data meets inside the pair, once for each of the flows."""
    yield from _numbers(comparison, pair, flows)
    if isinstance(pair, MessagePair):
        yield from _field_reads(comparison, pair, flows)
    else:
        yield from _enum_reads(comparison, pair, flows)


def _field_reads(
    comparison: Comparison, pair: MessagePair, flows: Sequence[Flow]
) -> Iterator[Read]:
    # Between two shapes, what a field's types hold is traced along the field, and not read here.
    changed = {f for f in pair.fields if f.changed and (pair.by_name or not f.only_retargeted)}
    if not changed:
        return
    sides = [side for field in changed for side in (field.old, field.new) if side]
    changed_keys = {key for side in sides for key in (side.key, side.json_name)}
    for field in pair.fields:
        side = field.old or field.new
        assert side is not None
        if field in changed and (field.old or side.cardinality == "required"):
            for flow in _flows_to(field, comparison, flows):
                yield FieldRead(comparison, field, flow)
        elif side.key in changed_keys or side.json_name in changed_keys:
            # An optional addition or an untouched field matters only where two share a key.
            yield from (
                FieldRead(comparison, field, flow) for flow in flows if field.misrouted_key(flow)
            )
    if any(field.old and field.new for field in changed):
        for flow in (flow for flow in flows if flow.channel != "source"):
            for oneof in flow.reader(pair.old, pair.new).oneofs:
                yield OneofRead(comparison, pair, oneof, flow)


def _flows_to(field: FieldPair, comparison: Comparison, flows: Sequence[Flow]) -> Sequence[Flow]:
    if field.depends_on_runtime:
        return comparison.per_runtime(flows)
    is_linked = field.type_changed and field.holder.by_name and field.names_types
    return comparison.flows_into(comparison.links.of_field(field), flows) if is_linked else flows


def _enum_reads(comparison: Comparison, pair: EnumPair, flows: Sequence[Flow]) -> Iterator[Read]:
    has_aliases = pair.old.proto.options.allow_alias or pair.new.proto.options.allow_alias
    split = comparison.per_runtime(flows) if pair.depends_on_runtime else flows
    # Only an old binary reader can stumble on an addition.
    old_binary = [flow for flow in split if flow.channel == "wire" and flow.direction == "forward"]
    for value in pair.values:
        if value.changed or has_aliases:
            met = flows if value.old else old_binary
            yield from (ValueRead(comparison, value, flow) for flow in met)
    openness_changed = pair.old.closed != pair.new.closed
    yield from (EnumRead(comparison, pair, flow) for flow in (split if openness_changed else flows))
    # Between two enums of different names, the field that connects them compares its default.
    if pair.by_name and not pair.same_value(pair.old.values[0], pair.new.values[0]):
        yield from (DefaultRead(comparison, pair, flow) for flow in flows)


def _numbers(comparison: Comparison, pair: TypePair, flows: Sequence[Flow]) -> Iterator[Read]:
    olds: Mapping[int, Member] = pair.olds.by_number
    news: Mapping[int, Member] = pair.news.by_number
    arrivals = [new for number, new in news.items() if number not in olds]
    yield from returning_members(comparison, pair.new, arrivals, flows, pair)
    if all(flow.channel != "wire" for flow in flows):
        return
    # Two extensions in two files can have one number, which protoc only warns of.
    had = {(old.number, old.key) for old in pair.olds.all if isinstance(old, Field)}
    for new in pair.news.all if isinstance(pair, MessagePair) else news.values():
        old = olds.get(new.number)
        if old and old.key != new.key and (new.number, new.key) not in had:
            yield from _number_reads(comparison, pair, old, new, "in_use", flows)


def returning_members(
    comparison: Comparison,
    holder: Message | Enum,
    arrivals: Sequence[Member],
    flows: Sequence[Flow],
    pair: TypePair | None = None,
) -> Iterator[Read]:
    """Yield subjects for new members whose number or name was in use before OLD, or is reserved."""
    known_as = (pair.old if pair else holder).full_name
    recalled = comparison.retired.recall(known_as, arrivals) if arrivals else []
    by_number = {member.number: member for member in recalled}
    by_key = {member.key: member for member in recalled}
    for new in arrivals:
        reserved = pair is not None and pair.old.reserves(new.number)
        former = by_number.get(new.number)
        if earlier := _pair_with(comparison, former, holder):
            past: Past = "reserved" if reserved else "retired"
            yield from _number_reads(comparison, earlier, former, new, past, flows)
        elif pair and reserved:
            yield from _number_reads(comparison, pair, None, new, "reserved", flows)
        namesake = by_key.get(new.key) if pair is None or new.key not in pair.olds.by_key else None
        if namesake is not former and isinstance(namesake, Field) and isinstance(new, Field):
            yield from _name_reads(comparison, namesake, new, holder, flows)


def _name_reads(
    comparison: Comparison, former: Field, new: Field, holder: Message | Enum, flows: Sequence[Flow]
) -> Iterator[Read]:
    """Stored JSON and text reach a field by name, whatever number it has now."""
    if isinstance(earlier := _pair_with(comparison, former, holder), MessagePair):
        named = (
            flow
            for flow in flows
            if flow.channel in ("json", "text") and flow.direction == "backward"
        )
        yield from (FieldRead(comparison, FieldPair(earlier, former, new), flow) for flow in named)


def _pair_with(
    comparison: Comparison, former: Member | None, holder: Message | Enum
) -> TypePair | None:
    owner = former.schema.find_type(former.owner_name) if former else None
    return comparison.schemas.pair(owner, holder) if owner and type(owner) is type(holder) else None


def _number_reads(
    comparison: Comparison,
    pair: TypePair,
    old: Member | None,
    new: Member,
    past: Past,
    flows: Sequence[Flow],
) -> Iterator[Read]:
    for flow in (flow for flow in flows if flow.channel == "wire"):
        if isinstance(pair, MessagePair):
            assert isinstance(old, Field | None) and isinstance(new, Field)
            if new not in pair.pair_of:
                return
            continues = past == "in_use" and pair.pair_of[new].old is old
            fields = FieldPair(pair, old, new)
            yield FieldNumber(comparison, fields, flow, past=past, continues=continues)
        else:
            assert isinstance(old, EnumValue | None) and isinstance(new, EnumValue)
            continues = past == "in_use" and old is not None and pair.same_value(old, new)
            values = ValuePair(pair, old, new)
            yield ValueNumber(comparison, values, flow, past=past, continues=continues)


def reservations(comparison: Comparison, pair: TypePair, flows: Sequence[Flow]) -> Iterator[Read]:
    """Yield subjects for the numbers and names that OLD reserves and NEW does not."""
    old, new = pair.old, pair.new
    if not old.proto.reserved_range and not old.proto.reserved_name:
        return
    backward = [flow for flow in flows if flow.direction == "backward" and flow.channel != "source"]
    numbers = old.reserved - new.reserved - Ranges.of(pair.news.by_number)
    names = sorted(old.reserved_names - new.reserved_names)
    takers: Mapping[str, Member] = pair.news.by_key
    unused = [name for name in names if name not in takers]
    if numbers or unused:
        yield from (Reservation(comparison, pair, flow, numbers, unused) for flow in backward)
    taken = [takers[name] for name in names if name in takers]
    formers = (
        {each.key: each for each in comparison.retired.recall(new.full_name, taken)}
        if taken
        else {}
    )
    for taker in (each for each in taken if not is_restored(formers.get(each.key), each)):
        yield from (
            Reservation(comparison, pair, flow, Ranges(), [taker.key], taker) for flow in backward
        )
