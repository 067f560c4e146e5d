"""The kernels and ops among what `validate` is given, judged as `protocheck kernels` would."""

from __future__ import annotations

from collections.abc import Sequence

from protocheck.api.run import Run
from protocheck.engine.hits import Hit
from protocheck.kernels.subjects import ConstraintSubject
from protocheck.kernels.walk import kernel_subjects
from protocheck.ops.definition_subjects import definition_subjects
from protocheck.registry.definitions import Kernel, Origin
from protocheck.registry.files import kernels_in, ops_in
from protocheck.registry.messages import AttrConstraint, KernelDef, KernelList, OpDef, OpList
from protocheck.registry.registry import Registry
from protocheck.sources.message_files import MessageFile
from protocheck.support.errors import InputError


def definition_hits(run: Run, given: Sequence[MessageFile], registry: Registry) -> list[Hit]:
    """The kernels of one call are judged together, and beside its ops."""
    kernels: list[Kernel] = []
    ops = []
    hits: list[Hit] = []
    for found in given:
        name = found.message.DESCRIPTOR.name
        if isinstance(found.message, AttrConstraint):
            hits += _constraint_hits(run, found, registry)
        elif not found.message.ListFields() and not found.unknown_names:
            raise InputError(f"{found.label}: this {name} is empty, so there is nothing to judge")
        elif isinstance(found.message, KernelDef | KernelList):
            kernels += kernels_in(found)
        elif isinstance(found.message, OpDef | OpList):
            ops += ops_in(found)
    if kernels:
        together = Registry(
            registry.base, [*ops, *registry.custom_ops], [*registry.custom_kernels, *kernels]
        )
        hits += run.rules("kernels").judge(kernel_subjects(together, kernels))
    if ops:
        hits += run.rules("ops").judge(definition_subjects(ops))
    return hits


def _constraint_hits(run: Run, found: MessageFile, registry: Registry) -> list[Hit]:
    alone = [Kernel(KernelDef(constraint=[found.message]), Origin(found))]
    subjects = kernel_subjects(Registry(registry.base, kernels=alone), alone)
    return run.rules("kernels").judge(s for s in subjects if isinstance(s, ConstraintSubject))
