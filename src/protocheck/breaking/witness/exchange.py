"""Sends candidate messages from one version to the other until one shows the damage."""

from __future__ import annotations

import base64
import copy
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from google.protobuf import text_format
from google.protobuf.message import Message as Data

from protocheck.breaking.encodings import show_unset_value
from protocheck.breaking.flows import Flow
from protocheck.breaking.pairing.members import FieldPair, MessagePair
from protocheck.breaking.parsers import Parser, parser_of
from protocheck.breaking.witness import codecs
from protocheck.breaking.witness.other_runtimes import RefusedError, may_be_lenient, read_strictly
from protocheck.breaking.witness.reading import arrived_intact, stored
from protocheck.breaking.witness.samples import NoSampleError, blank, clear, put, smallest, try_put
from protocheck.findings.model import Witness
from protocheck.schema.fields import Field
from protocheck.support.errors import InputError

# The runtime's work on one message grows with its fields, so witnesses for all fields of a huge
# message would cost their square.
WITNESSES_TIMES_FIELDS = 500_000


class Trial(NamedTuple):
    """Says what to write in the innermost message, and what would count as damage. With `misplaced`
    the reader's field is another field, so anything that it receives is damage. `spelled` is the
    enum name that the printer chooses and the one to write in its place."""

    values: Sequence[tuple[Field, object]]
    watched: Sequence[FieldPair]
    damage: Literal["value", "presence", "misplaced", "incomplete"] = "value"
    spelled: tuple[str, str] | None = None


def demonstrate(
    flow: Flow,
    parser: Parser,
    route: Sequence[FieldPair],
    holder: MessagePair,
    trials: Iterable[Trial],
) -> Witness | None:
    """Return a witness from the first trial that shows damage. `route` leads from the outermost
    message to `holder`, where the trials are written."""
    holder.witnesses_tried += 1
    is_too_costly = holder.witnesses_tried * len(holder.fields) > WITNESSES_TIMES_FIELDS
    if is_too_costly or holder.old is holder.new:
        return None
    exchange = _Exchange(flow, parser, route, holder)
    try:
        return next((found for trial in trials for found in exchange.run(trial)), None)
    except (InputError, RecursionError, NoSampleError):
        return None  # the runtime cannot make classes for this schema, or no data fits it


class _Exchange:
    def __init__(
        self, flow: Flow, parser: Parser, route: Sequence[FieldPair], holder: MessagePair
    ) -> None:
        self._parser = parser
        self._flow = flow
        self._route = route
        self._holder = holder
        root = route[0].holder if route else holder
        self._writer = flow.writer(root.old, root.new)
        self._reader = flow.reader(root.old, root.new)

    def run(self, trial: Trial) -> Iterator[Witness]:
        # Runtimes cannot list or print all that they parse, such as a map key that is not UTF-8.
        with suppress(*codecs.REFUSALS):
            for payload, wrote in self._written(trial):
                read = blank(self._reader)
                refusal = codecs.parse_into(read, payload, self._flow.channel)
                runtime = "python"
                if self._parser.runtime != runtime:
                    if self._may_be_lenient(trial, wrote):
                        continue
                    try:
                        if not refusal and self._read_strictly(trial, read):
                            runtime = self._parser.runtime
                    except RefusedError as error:
                        runtime, refusal = self._parser.runtime, str(error)
                if refusal or self._is_damaged(trial, wrote, read):
                    witness = self._witness(trial, payload, wrote, read, refusal, runtime)
                    if witness.read != witness.wrote:
                        yield witness

    def _watched(self, trial: Trial) -> list[tuple[Field, Field]]:
        """Return the writer's and the reader's side of each watched field that both have."""
        sides = [(pair.old, pair.new) for pair in trial.watched if pair.old and pair.new]
        return [(self._flow.writer(*each), self._flow.reader(*each)) for each in sides]

    def _may_be_lenient(self, trial: Trial, wrote: Data) -> bool:
        sent = self._innermost(wrote, writing=True)
        return sent is not None and any(
            may_be_lenient(sent, *fields, self._parser, self._flow.channel)
            for fields in self._watched(trial)
        )

    def _read_strictly(self, trial: Trial, read: Data) -> bool:
        got = self._innermost(read, writing=False)
        changed = got is not None and any(
            read_strictly(got, *fields, self._parser, self._flow.channel)
            for fields in self._watched(trial)
        )
        # The entries of a map are handed out as copies, so each step is put back.
        for depth in reversed(range(len(self._route))) if changed else ():
            outer = self._innermost(read, writing=False, depth=depth)
            field = self._flow.reader(self._route[depth].old, self._route[depth].new)
            assert outer is not None and got is not None and field is not None
            got = copy.deepcopy(got)
            clear(outer, field)
            put(outer, field, got)
            got = outer
        return changed

    def _written(self, trial: Trial) -> Iterator[tuple[bytes | str, Data]]:
        """Yield payloads that the writer's own schema accepts, each with what it means there."""
        data = smallest(self._flow.writer(self._holder.old, self._holder.new))
        if not all(try_put(data, field, value) for field, value in trial.values):
            return
        for step in reversed(self._route):
            outer = smallest(self._flow.writer(step.holder.old, step.holder.new))
            if field := self._flow.writer(step.old, step.new):
                put(outer, field, data)
            data = outer
        try:
            payloads = dict.fromkeys(codecs.payloads(data, self._flow.channel))
        except codecs.REFUSALS:
            return
        for payload in payloads:
            if trial.spelled and isinstance(payload, str):
                payload = _respelled(payload, *trial.spelled, quoted=self._flow.channel == "json")
            echo = blank(self._writer)
            if not codecs.parse_into(echo, payload, self._flow.channel) and echo.IsInitialized():
                yield payload, echo

    def _innermost(self, data: Data, *, writing: bool, depth: int | None = None) -> Data | None:
        side = self._flow.writer if writing else self._flow.reader
        for step in self._route[:depth]:
            field = side(step.old, step.new)
            elements = stored(data, field) if field else []
            if not elements or not isinstance(elements[0], Data):
                return None
            data = elements[0]
        return data

    def _is_damaged(self, trial: Trial, wrote: Data, read: Data) -> bool:
        sent, got = self._innermost(wrote, writing=True), self._innermost(read, writing=False)
        if sent is None or got is None:
            return sent is not None
        if trial.damage == "incomplete":
            return not got.IsInitialized()
        for pair in trial.watched:
            writer, reader = (
                self._flow.writer(pair.old, pair.new),
                self._flow.reader(pair.old, pair.new),
            )
            if writer is None:
                continue
            if reader is None:
                damaged = bool(stored(sent, writer))
            elif trial.damage == "misplaced":
                # An old reader may ignore a new field, so only its receiving one counts.
                damaged = self._flow.direction == "backward" or bool(stored(got, reader))
            elif trial.damage == "presence":
                damaged = bool(stored(sent, writer)) and not stored(got, reader)
            else:
                damaged = not arrived_intact(sent, writer, got, reader, self._flow.channel)
            if damaged:
                return True
        return False

    def _witness(
        self,
        trial: Trial,
        payload: bytes | str,
        wrote: Data,
        read: Data,
        refusal: str | None,
        runtime: str,
    ) -> Witness:
        checks_required = parser_of(runtime, self._flow.channel).checks_required
        error = refusal or (codecs.missing_required(read) if checks_required else None)
        writer_type, reader_type = self._writer.full_name, self._reader.full_name
        return Witness(
            writer=self._flow.writer("old", "new"),
            type=writer_type,
            reader_type=None if reader_type == writer_type else reader_type,
            encoding=self._flow.channel,
            payload=base64.b64encode(payload).decode() if isinstance(payload, bytes) else payload,
            wrote=self._show(trial, wrote, writing=True),
            read=None if error else self._show(trial, read, writing=False),
            error=error,
            runtime=runtime,
        )

    def _show(self, trial: Trial, data: Data, *, writing: bool) -> str:
        """Return the data as text, with the watched field's default spelled out if that matters."""
        side = self._flow.writer if writing else self._flow.reader
        field = side(trial.watched[0].old, trial.watched[0].new) if trial.watched else None
        inner = self._innermost(data, writing=writing)
        if inner is None:
            return codecs.one_line(data)
        has_default = field is not None and _default_tells(trial, field, inner)
        if not has_default:
            with suppress(ValueError):
                return codecs.one_line(data)
        spelled = _printed(inner, trial if writing else None)
        if field and has_default:
            spelled = f"{spelled} {field.text_name}: {show_unset_value(field)}".strip()
        if not self._route:
            return spelled

        def formatter(message: Data, _indent: int, _one_line: bool) -> str | None:
            return spelled if message.DESCRIPTOR is inner.DESCRIPTOR and message == inner else None

        return text_format.MessageToString(data, as_one_line=True, message_formatter=formatter)


def _printed(data: Data, made_by: Trial | None) -> str:
    """Return the text format. A map's string that is not UTF-8 prints only in an entry alone."""
    try:
        return codecs.one_line(data)
    except ValueError:
        if made_by is None:
            raise
    rest = copy.deepcopy(data)
    entries = [(field, value) for field, value in made_by.values if isinstance(value, Data)]
    for field, _ in entries:
        rest.ClearField(field.name)
    shown = (f"{field.text_name} {{ {codecs.one_line(entry)} }}" for field, entry in entries)
    return " ".join([codecs.one_line(rest), *shown]).strip()


def _default_tells(trial: Trial, field: Field, data: Data) -> bool:
    if field.is_list or field.message_type or trial.damage in ("presence", "incomplete"):
        return False
    if stored(data, field) or (field.oneof and data.WhichOneof(field.oneof.name)):
        return False
    return not trial.values or (field.cardinality == "implicit" and not data.ListFields())


def _respelled(payload: str, printed: str, name: str, *, quoted: bool) -> str:
    value = re.compile(rf'(?:(?<=: )|(?<=\[))"?{re.escape(printed)}\b"?(?!:)')
    return value.sub(f'"{name}"' if quoted else name, payload)
