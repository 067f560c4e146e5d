"""What rules judge in how a graph hangs together: names, inputs, functions and versions."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import dropwhile
from typing import Literal, NamedTuple

from protocheck.constraints.graphs import Body, Graph
from protocheck.constraints.located import Located
from protocheck.constraints.signatures import Args
from protocheck.constraints.wiring import Source, Wiring
from protocheck.findings.model import Place
from protocheck.registry.messages import canonical_bytes
from protocheck.registry.registry import Registry
from protocheck.sources.message_fields import FieldPath
from protocheck.support.facts import fact

Role = Literal["input", "result", "signature tensor"]

_CYCLE_SHOWN = 8


class Reader(NamedTuple):
    """A node, a function's results or a model's signature: whatever names tensors."""

    wiring: Wiring
    role: Role
    name: str
    path: FieldPath
    imported: bool


class _OfReader(Located):
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._body = reader.wiring.body
        self._source = self._body.graph.source
        self._path = reader.path

    @fact
    def imported(self) -> bool:
        """False in a function that nothing calls and that no loader would read."""
        return self._reader.imported

    def element(self) -> str:
        return self._reader.name

    def stake(self) -> str:
        return self._body.identity


class WiringSubject(_OfReader):
    """One node's name and list of inputs."""

    kind = "node_wiring"

    def __init__(
        self,
        reader: Reader,
        index: int,
        inputs: list[str],
        count: int | None,
        expected: Args | None,
    ) -> None:
        super().__init__(reader)
        self._index = index
        self._inputs = inputs
        self._count = count
        self._expected = expected

    @fact
    def name(self) -> str:
        """The node's name."""
        return self._body.names[self._index]

    @fact
    def op_name(self) -> str:
        """Its op."""
        return self._body.forms[self._index].op_name

    @fact
    def level(self) -> Literal["alone", "top_level", "function"]:
        """Where it stands."""
        if self._body.function is not None:
            return "function"
        return "alone" if self._body.graph.is_lone_node else "top_level"

    @fact
    def name_is_repeated(self) -> bool:
        """Whether an earlier node of the same graph or function has its name."""
        return self._body.index_of[self.name] != self._index

    @fact
    def inputs(self) -> list[str]:
        """Its inputs as written."""
        return self._inputs

    @fact
    def input_count(self) -> int | None:
        """How many tensors they name; unset if a list among them is of unknown length."""
        return self._count

    @fact
    def expected_count(self) -> int | None:
        """How many its op takes; unset if an attr that decides this has no usable value."""
        return self._expected.total if self._expected else None

    @fact
    def expected_inputs(self) -> list[str]:
        """The op's inputs, as in `handle, 2 for components`."""
        return [str(arg) for arg in self._expected.parts] if self._expected else []

    @fact
    def data_after_control(self) -> list[str]:
        """The data inputs that follow a control input."""
        from_first_control = dropwhile(lambda text: text[:1] != "^", self._inputs)
        return [text for text in from_first_control if text[:1] != "^"]

    @fact
    def controls_with_port(self) -> list[str]:
        """The control inputs with a colon in them."""
        return [text for text in self._inputs if text[:1] == "^" and ":" in text]


class EdgeSubject(_OfReader):
    """One tensor or control dependency that a node, a function's result or a signature names."""

    kind = "graph_edge"

    def __init__(
        self,
        reader: Reader,
        below: FieldPath,
        text: str,
        source: Source,
        given: str | None = None,
        taken: tuple[str, str | None] = ("", None),
    ) -> None:
        super().__init__(reader)
        self._below = below
        self._text = text
        self._from = source
        self._given = given
        self._taken = taken

    @fact
    def role(self) -> Role:
        """What names it."""
        return self._reader.role

    @fact
    def text(self) -> str:
        """The name as written, such as `split:1`."""
        return self._text

    @fact
    def source(self) -> str:
        """The node or function argument in that name."""
        return self._from.name

    @fact
    def source_exists(self) -> bool:
        """Whether the same graph or function has it."""
        return self._from.exists

    @fact
    def output_exists(self) -> bool | None:
        """Whether the source has that output; unset for a control input or if it is unknown."""
        return self._from.has_output

    @fact
    def source_outputs(self) -> list[str]:
        """The outputs that the source has, as they would be written here."""
        return self._reader.wiring.spellings(self.source) if self.source_exists else []

    @fact
    def arg_name(self) -> str:
        """The argument of the op, or the function's output, that receives it."""
        return self._taken[0]

    @fact
    def expected_dtype(self) -> str | None:
        """The dtype of that argument, if it is known."""
        return self._taken[1]

    @fact
    def dtype(self) -> str | None:
        """The dtype of the source's output, if it is known."""
        return self._given

    @fact
    def base_dtype(self) -> str | None:
        """That dtype without `_REF`."""
        return self._given and self._given.removesuffix("_REF")

    def stake(self) -> str:
        return f"{super().stake()} {self.role} {self.text}"

    def place(self) -> Place:
        return self._source.place((*self._path, *self._below))


class CycleSubject(_OfReader):
    """A graph or function that lists some node before one of its inputs."""

    kind = "graph_order"

    def __init__(self, reader: Reader, cycle: Sequence[int]) -> None:
        super().__init__(reader)
        self._cycle = cycle

    @fact
    def cycle(self) -> list[str]:
        """The first few nodes of a cycle that passes no NextIteration; empty if there is none."""
        names = [self._body.names[index] for index in self._cycle[:_CYCLE_SHOWN]]
        return names + ["..."] * (len(self._cycle) > _CYCLE_SHOWN)


class FunctionSubject(Located):
    """One function of a graph's library."""

    kind = "function"

    def __init__(self, body: Body, registry: Registry, *, imported: bool) -> None:
        self._body = body
        self._registry = registry
        self._imported = imported
        self._source = body.graph.source
        self._path = body.path

    @fact
    def name(self) -> str:
        """The name in its signature."""
        return self._body.name

    @fact
    def imported(self) -> bool:
        """False if nothing calls it and no loader would read it."""
        return self._imported

    @fact
    def has_name_of_op(self) -> bool:
        """Whether a registered op has its name."""
        return self._registry.op(self.name) is not None

    @fact
    def differs_from_namesake(self) -> bool:
        """Whether an earlier function has its name and another definition."""
        first = self._body.graph.function_named[self.name]
        return first is not self._body and (
            canonical_bytes(first.function) != canonical_bytes(self._body.function)
        )

    @fact
    def outputs_without_result(self) -> list[str]:
        """The outputs in its signature that `ret` lacks."""
        function = self._body.function
        return [arg.name for arg in function.signature.output_arg if arg.name not in function.ret]

    def element(self) -> str:
        return self.name

    def stake(self) -> str:
        return self._body.identity


class GraphSubject(Located):
    """A whole GraphDef, beside the release that is to load it."""

    kind = "graph"

    def __init__(self, graph: Graph, registry: Registry) -> None:
        self._graph = graph
        self._registry = registry
        self._source = graph.source
        self._path = graph.path

    @fact
    def registry(self) -> str:
        """The release that it is judged against, such as `tensorflow@2.22`."""
        return self._registry.label

    @fact
    def node_count(self) -> int:
        """How many nodes it has, in functions too."""
        return sum(len(body.names) for body in self._graph.bodies)

    @fact
    def producer(self) -> int:
        """The GraphDef version of what wrote it."""
        return int(self._graph.proto.versions.producer)

    @fact
    def min_consumer(self) -> int:
        """The oldest version that may load it."""
        return int(self._graph.proto.versions.min_consumer)

    @fact
    def bad_consumers(self) -> list[int]:
        """The versions that may not load it."""
        return list(self._graph.proto.versions.bad_consumers)

    @fact
    def consumer(self) -> int | None:
        """The release's GraphDef version; unset without a release."""
        versions = self._registry.base.graph_versions
        return versions.version if versions else None

    @fact
    def min_producer(self) -> int | None:
        """The oldest producer that the release accepts; unset without a release."""
        versions = self._registry.base.graph_versions
        return versions.min_producer if versions else None

    @fact
    def undefined_gradients(self) -> list[str]:
        """The functions that the library's `gradient` entries name and that it lacks."""
        entries = self._graph.proto.library.gradient
        named = {name for entry in entries for name in (entry.function_name, entry.gradient_func)}
        return sorted(named - set(self._graph.function_named))

    def element(self) -> str:
        return f"meta_graphs[{self._graph.number}]" if len(self._path) > 1 else "graph"

    def place(self) -> Place:
        return self._source.place((*self._path, "versions"))


SUBJECTS = (WiringSubject, EdgeSubject, CycleSubject, FunctionSubject, GraphSubject)
