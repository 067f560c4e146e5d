"""`protocheck validate`: is this message valid, and will this graph find its ops and kernels?"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from protocheck.api.kernels import _with_release
from protocheck.api.message_inputs import (
    CONSTRAINT_TYPE,
    KERNEL_TYPES,
    MessageReader,
    schema_at,
)
from protocheck.api.registries import example_documents, example_registry, load_registry
from protocheck.api.run import Run, StrPath, listed, settings_for
from protocheck.config.settings import Settings
from protocheck.constraints.devices import CPU, device_asked_for
from protocheck.constraints.graph_walk import GraphJudge
from protocheck.constraints.graphs import GRAPH_TYPES, graphs_in
from protocheck.constraints.message_walk import MessageJudge
from protocheck.constraints.resolution import Target
from protocheck.constraints.rule_check import check_rules
from protocheck.constraints.subjects import SUBJECTS
from protocheck.engine.catalogue import Family
from protocheck.engine.hits import Hit
from protocheck.engine.judge import RuleSet, gather
from protocheck.findings.model import Finding
from protocheck.findings.report import Report
from protocheck.kernels.subjects import ConstraintSubject
from protocheck.kernels.walk import kernel_subjects
from protocheck.registry.definitions import Kernel, Origin
from protocheck.registry.files import read_kernels
from protocheck.registry.messages import KernelDef
from protocheck.registry.registry import Registry
from protocheck.sources.message_files import MessageFile
from protocheck.support.errors import InputError
from protocheck.support.yaml_nodes import Node

ALL_RELEASES = "all"


def validate(
    messages: object,
    *,
    type: str | None = None,
    schema: StrPath | None = None,
    tensorflow: StrPath | None = None,
    device: str = CPU,
    ops: object = None,
    kernels: object = None,
    rules: StrPath | Iterable[StrPath] | None = None,
    config: StrPath | None = None,
) -> Report:
    """Judge messages against their schema and constraints, and graphs against a release.

    `messages`, `ops` and `kernels` each take paths or protobuf objects from any pool, alone or in
    a list. An object needs no `type`, and no `schema` unless it is to be read with another one.
    """
    settings = _with_release(settings_for(config, rules), tensorflow)
    if asks_for_all_releases(settings):
        raise InputError("name one release; `protocheck validate --tensorflow all` tabulates all")
    is_one = hasattr(messages, "DESCRIPTOR")  # a Struct or ListValue is iterable
    given = [messages] if is_one else listed(messages)
    validation = Validation(settings, given, type, None if schema is None else str(schema))
    return validation.report(device, listed(ops), listed(kernels))


def asks_for_all_releases(settings: Settings) -> bool:
    return settings.tensorflow.strip().lower() == ALL_RELEASES


class Reading:
    """One input, with its verdicts that hold for any target."""

    def __init__(self, found: MessageFile, rules: RuleSet, constraints: MessageJudge) -> None:
        self.found = found
        self.type_name: str = found.message.DESCRIPTOR.full_name
        self.graphs = graphs_in(found) if self.type_name in GRAPH_TYPES else []
        self._judges = [GraphJudge(graph, rules) for graph in self.graphs]
        # In a graph, the rules on attrs report dtypes that have no name.
        unknowns = found.unknown_names if self.graphs else found.unknown
        self._verdicts = list(constraints.verdicts(found, unknowns))

    def hits(self, target: Target | None) -> list[Hit]:
        on_graphs = (v for judge in self._judges if target for v in judge.verdicts(target))
        return gather([*self._verdicts, *on_graphs])


class Validation:
    """The inputs of one call, read once."""

    def __init__(
        self,
        settings: Settings,
        given: Sequence[object],
        type_name: str | None = None,
        schema: str | None = None,
    ) -> None:
        if not given:
            raise InputError("no message to validate; name a file")
        self.settings = settings
        self.run = Run(settings)
        rules = self.run.rules("validate")
        load = None if schema is None else partial(schema_at, schema, settings)
        reader = MessageReader(settings, type_name, load)
        typed = [r for r in self.run.catalogue.user_rules if r.type_name and r in rules.rules]
        check_against = cache(partial(check_rules, typed))
        constraints = MessageJudge(rules)
        self.readings: list[Reading] = []
        for found in map(reader.read, _without_repeats(given)):
            if typed:
                check_against(reader.types_of(found))
            self.readings.append(Reading(found, rules, constraints))

    def report(self, device: str, ops: Sequence[object], kernels: Sequence[object]) -> Report:
        registry = load_registry(self.settings, ops, kernels)
        hits = self.hits(registry, device)
        if given := [each.found for each in self.readings if each.type_name in KERNEL_TYPES]:
            hits += self._kernel_hits(given, registry, kernels)
        return self.run.policy.report(self.run.policy.select(hits))

    def hits(self, registry: Registry, device: str) -> list[Hit]:
        target = Target(registry, device_asked_for(device, registry))
        graphs = [graph for reading in self.readings for graph in reading.graphs]
        # Every node of a graph would fall back to the CPU, and a misspelt device would pass.
        if not all(graph.is_lone_node for graph in graphs) and not target.knows_device:
            raise InputError(
                f"{registry.label} has no kernel for the device type {target.device}; "
                "choose CPU or GPU, or pass a plugin's kernels with --kernels"
            )
        return [hit for reading in self.readings for hit in reading.hits(target)]

    def _kernel_hits(
        self, given: Sequence[MessageFile], registry: Registry, kernels: Sequence[object]
    ) -> list[Hit]:
        """All the kernels of one call are judged together, as by `protocheck kernels`."""
        files = [found.file for found in given if found.file]
        present = read_kernels([*self.settings.kernels, *kernels], besides=files)
        rules = self.run.rules("kernels")
        new: list[Kernel] = []
        hits: list[Hit] = []
        for found in given:
            if found.message.DESCRIPTOR.full_name != CONSTRAINT_TYPE:
                new += _kernels_in(found)
                continue
            holder = KernelDef()
            holder.constraint.add().MergeFromString(found.message.SerializeToString())
            alone = [Kernel(holder, Origin(found))]
            subjects = kernel_subjects(Registry(registry.base, kernels=alone), alone)
            hits += rules.judge(each for each in subjects if isinstance(each, ConstraintSubject))
        together = Registry(registry.base, registry.custom_ops, [*present, *new])
        return hits + rules.judge(kernel_subjects(together, new))


def _without_repeats(given: Sequence[object]) -> list[object]:
    return list({each if isinstance(each, str) else id(each): each for each in given}.values())


def _kernels_in(found: MessageFile) -> list[Kernel]:
    """`read_kernels` would refuse a file with an unknown field, which is a finding here."""
    is_list = found.message.DESCRIPTOR.name == "KernelList"
    document = None if found.unknown_names else found.document
    kernels = read_kernels([document or found.message])
    if not kernels:
        raise InputError(f"{found.file or 'the given message'}: this KernelList is empty")
    return [
        Kernel(kernel.proto, Origin(found, ("kernel", index) if is_list else ()))
        for index, kernel in enumerate(kernels)
    ]


def _run_example(example: Mapping[str, Node], rules: RuleSet) -> Iterator[Finding]:
    from protocheck.sources.inline import example_schema

    def text(key: str, default: str) -> str:
        return example[key].text() if key in example else default

    schema = (
        partial(example_schema, "the schema", example["schema"]) if "schema" in example else None
    )
    settings = replace(Settings(), tensorflow=text("tensorflow", "latest"))
    reader = MessageReader(settings, text("type", ""), schema)
    registry = example_registry(example, "op", read_kernels(example_documents(example, "kernel")))
    target = Target(registry, text("device", CPU))
    for found in map(reader.read, example_documents(example, "input")):
        if found.message.DESCRIPTOR.full_name not in GRAPH_TYPES or "type" in example:
            check_rules(rules.rules, reader.types_of(found))
        yield from (
            hit.finding() for hit in Reading(found, rules, MessageJudge(rules)).hits(target)
        )


FAMILY = Family(
    SUBJECTS,
    ("input", "type", "schema", "tensorflow", "device", "op", "kernel"),
    _run_example,
)
