"""Presents the numbers of a message or an enum: used, reserved, skipped or commented out."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import gcd
from typing import Literal

from protocheck.findings.model import Place
from protocheck.lint.commented_out import CommentedDeclaration, by_owner, find_declarations
from protocheck.lint.subject import LintSubject
from protocheck.schema.enums import Enum, EnumValue
from protocheck.schema.fields import TYPE_NAMES, Field
from protocheck.schema.messages import Message
from protocheck.schema.ranges import PROTOBUF_OWN_NUMBERS, Ranges
from protocheck.schema.schema import Schema
from protocheck.support.facts import fact, phrase


class Numbering(LintSubject):
    """Presents the numbers of one message or enum."""

    kind = "numbering"
    about: Message | Enum

    def parts(self) -> Iterable[str]:
        return map(str, self._reserved_spans)

    @cached_property
    def members(self) -> dict[int, Field | EnumValue]:
        owner = self.about
        listed: Sequence[Field | EnumValue]
        listed = owner.fields if isinstance(owner, Message) else owner.values
        return {member.number: member for member in listed[::-1]}

    @cached_property
    def taken(self) -> Ranges:
        taken = self.about.numbers_in_use | self.about.reserved
        return taken if isinstance(self.about, Enum) else taken | Ranges([PROTOBUF_OWN_NUMBERS])

    @cached_property
    def gaps(self) -> list[tuple[int, int]]:
        numbers = self.numbers
        if not numbers:
            return []
        first = 1 if isinstance(self.about, Message) else max(numbers[0], 0)
        if numbers[0] == first and numbers[-1] - first + 1 == len(numbers):
            return []
        return (Ranges([(first, numbers[-1])]) - self.taken).spans

    @cached_property
    def _reserved_spans(self) -> list[tuple[int, int]]:
        """Return the reservations as written, so that `2, 3` stays apart from `2 to 3`."""
        past_end = isinstance(self.about, Message)
        return [(span.start, span.end - past_end) for span in self.about.proto.reserved_range]

    @fact
    def name(self) -> str:
        """Give the name of the message or enum."""
        return self.about.name

    @fact
    def owner_kind(self) -> Literal["message", "enum"]:
        """Say whether it is a message or an enum."""
        return "message" if isinstance(self.about, Message) else "enum"

    @fact
    def numbers(self) -> list[int]:
        """List the numbers in use, in rising order."""
        return sorted(self.members)

    @fact
    def highest(self) -> int:
        """Give the highest number in use, or 0 if there is none."""
        return max(self.members, default=0)

    @fact
    def step(self) -> int:
        """Give the greatest common divisor of the numbers in use, such as 10 for 10, 20, 50."""
        return gcd(*self.members)

    @fact
    def are_bits(self) -> bool:
        """Tell whether every number in use is 0 or a power of two."""
        return all(number.bit_count() <= 1 for number in self.members)

    @phrase
    def reserved(self) -> str:
        """Spell the reserved numbers, as in `2, 9 to 11`."""
        return str(self.about.reserved)

    @fact
    def reserved_sizes(self) -> list[int]:
        """List how many numbers each reserved number or range holds."""
        return [last - first + 1 for first, last in self._reserved_spans]

    @fact
    def reserved_single_count(self) -> int:
        """Count the numbers that are reserved one by one, and not in a range."""
        return self.reserved_sizes.count(1)

    @fact
    def reserved_names(self) -> frozenset[str]:
        """List the reserved names."""
        return self.about.reserved_names


class NumberingGap(LintSubject):
    """Presents a run of skipped numbers, which are neither reserved nor open to extensions."""

    kind = "numbering_gap"

    def __init__(self, numbering: Numbering, first: int, last: int) -> None:
        super().__init__(numbering.about)
        self._numbering = numbering
        self._span = first, last

    def changed_values(self) -> str:
        return self.numbers

    def topic(self) -> str:
        return _gap_topic(self._numbering, self._span)

    def place(self) -> Place:
        place = self._following.place()
        return place._replace(comments=f"{place.comments}\n{self.about.place().comments}")

    @cached_property
    def _following(self) -> Field | EnumValue:
        numbers = self._numbering.numbers
        return self._numbering.members[numbers[bisect_right(numbers, self._span[1])]]

    @fact
    def numbering(self) -> Numbering:
        """Give the numbers of the whole message or enum."""
        return self._numbering

    @fact
    def numbers(self) -> str:
        """Spell the skipped numbers as `reserved` takes them."""
        return str(Ranges([self._span]))

    @fact
    def size(self) -> int:
        """Count the skipped numbers."""
        return self._span[1] - self._span[0] + 1

    @fact
    def resumes_at(self) -> int:
        """Give the first number after the gap."""
        return self._span[1] + 1

    @fact
    def next_name(self) -> str:
        """Name the field or value that has the next number in use."""
        return self._following.name

    @fact
    def next_name_has_number(self) -> bool:
        """Tell whether `next_name` spells its own number, as `BITS_16 = 16` does."""
        return str(self._following.number) in re.findall(r"\d+", self.next_name)


class CommentedOut(LintSubject):
    """Presents a comment line that reads as a field of its message, or a value of its enum."""

    kind = "commented_out_declaration"

    def __init__(
        self, numbering: Numbering, declaration: CommentedDeclaration, commented: Ranges
    ) -> None:
        super().__init__(numbering.about)
        self._numbering = numbering
        self._declaration = declaration
        self._commented = commented

    def changed_values(self) -> str:
        return str(self.number)

    def covers(self) -> Iterable[str]:
        """Name the gap that it lies in, if every number of that gap is commented out."""
        gaps = self._numbering.gaps
        index = bisect_right(gaps, self.number, key=lambda gap: gap[0]) - 1
        if index < 0 or self.number > gaps[index][1] or Ranges([gaps[index]]) - self._commented:
            return ()
        return (_gap_topic(self._numbering, gaps[index]),)

    def place(self) -> Place:
        line, column, text = self._declaration[:3]
        around = self.about.place()
        return Place(around.file, line + 1, column + 1, text, f"{text}\n{around.comments}")

    @fact
    def numbering(self) -> Numbering:
        """Give the numbers of the message or enum around the comment."""
        return self._numbering

    @fact
    def name(self) -> str:
        """Give the name in the comment."""
        return self._declaration.name

    @fact
    def number(self) -> int:
        """Give the number in the comment."""
        return self._declaration.number

    @fact
    def number_is_free(self) -> bool:
        """Tell whether a new field or value could take the number."""
        return self.number not in self._numbering.taken

    @fact
    def next_free_number(self) -> int:
        """Give the number that a new field or value would get."""
        return self._numbering.about.next_free_number

    @fact
    def has_field_syntax(self) -> bool:
        """Tell whether it has a label, or a scalar, map or dotted type, and so is not prose."""
        type_name = self._declaration.type or ""
        is_plain_word = type_name.isidentifier() and type_name not in TYPE_NAMES.values()
        return self._declaration.has_label or bool(type_name and not is_plain_word)


def _gap_topic(numbering: Numbering, span: tuple[int, int]) -> str:
    return f"{numbering.element()} {span}"


def numbering_subjects(schema: Schema) -> Iterator[LintSubject]:
    declarations = {file: find_declarations(file) for file in schema.judged.values()}
    schema.origin.prepare([file.name for file, found in declarations.items() if found])
    for file in schema.judged.values():
        commented_out = by_owner(file, declarations[file])
        for owner in file.types.values():
            if isinstance(owner, Message) and owner.is_map_entry:
                continue
            numbering = Numbering(owner)
            yield numbering
            yield from (NumberingGap(numbering, *span) for span in numbering.gaps)
            if found := commented_out.get(owner):
                numbers = Ranges.of(declaration.number for declaration in found)
                yield from (CommentedOut(numbering, declaration, numbers) for declaration in found)
