"""Compares random pairs of constraints, and checks each answer with protovalidate itself."""

import random
from collections import Counter

import pytest

from protocheck.validator.audit import ConstraintAuditor
from protocheck.validator.compare import ConstraintComparer
from protocheck.validator.library import SchemaValidator
from tests.validator.random_constraints import (
    declaration,
    edited,
    random_message_type,
    random_values,
)
from tests.validator.schemas import needs_library, schema

pytestmark = needs_library

PAIRS = 100
MESSAGES = 120
SEEDS = range(3)


def judge_of(version):
    """Ask the library directly, on the schema's own descriptors."""
    import protovalidate

    validator = protovalidate.Validator()

    def accepts(name, data):
        try:
            return not validator.collect_violations(
                version.pool.message_class(name).FromString(data)
            )
        except protovalidate.EvaluationError:
            return False

    return accepts


def filled(message, values):
    """Before protobuf 6, a constructor takes no dict for a message that is the value of a map."""
    for name, value in values.items():
        held = message.DESCRIPTOR.fields_by_name[name].message_type
        if held and held.GetOptions().map_entry and held.fields_by_name["value"].message_type:
            for key, fields in value.items():
                entry = getattr(message, name)[key]
                entry.CopyFrom(type(entry)(**fields))
        else:
            message.MergeFrom(type(message)(**{name: value}))
    return message


@pytest.mark.parametrize("seed", SEEDS)
def test_every_refusal_has_a_witness_and_no_sample_refutes_a_pass(seed):
    dice = random.Random(seed)
    olds = [random_message_type(dice) for _ in range(PAIRS)]
    news = [edited(dice, edited(dice, old)) for old in olds]
    old, new = (
        schema("\n".join(declaration(f"M{n}", each) for n, each in enumerate(types)))
        for types in (olds, news)
    )
    comparer = ConstraintComparer(SchemaValidator(old), SchemaValidator(new))
    auditor = ConstraintAuditor(comparer.old)
    old_accepts, new_accepts = judge_of(old), judge_of(new)
    outcomes = Counter()
    for n, (before, after) in enumerate(zip(olds, news, strict=True)):
        name, shown = f"t.M{n}", f"{declaration('Old', before)}\n{declaration('New', after)}"
        answers = list(comparer.answers(old.message(name), new.message(name)))
        outcomes.update([answer.outcome for answer in answers] or ["safe"])
        for answer in answers:
            if answer.outcome == "refused":
                assert old_accepts(name, answer.witness), shown
                assert not new_accepts(name, answer.witness), shown
        make = old.pool.message_class(name)
        samples = (filled(make(), random_values(dice, before)) for _ in range(MESSAGES))
        valid = [each for each in samples if old_accepts(name, each.SerializeToString())]
        for message in valid if not answers else ():
            assert new_accepts(name, message.SerializeToString()), f"{shown}\n{message}"
        for defect in auditor.defects(old.message(name)):
            assert defect.problem == "unsatisfiable", shown
            for message in valid:
                assert defect.element.noun == "field", f"{shown}\n{message}"
                written = [field.name for field, _ in message.ListFields()]
                assert defect.element.name not in written, f"{shown}\n{message}"
    assert min(outcomes["safe"], outcomes["refused"]) > PAIRS / 5
    assert outcomes["undecided"] < PAIRS / 20
