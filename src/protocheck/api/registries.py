"""The registry to judge against, from `--tensorflow`, `--ops`, `--kernels` and the config."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from protocheck.config.settings import Settings
from protocheck.registry.definitions import Kernel, Op
from protocheck.registry.files import read_kernels, read_ops
from protocheck.registry.registry import NO_TENSORFLOW, Registry, load_base
from protocheck.sources.message_files import Document
from protocheck.support.yaml_nodes import Node


def custom_ops(settings: Settings, given: Iterable[object] = ()) -> list[Op]:
    """The config's ops and the given ones, which take the place of those of the same name."""
    ops = read_ops(given)
    names = {op.name for op in ops}
    return [*(op for op in read_ops(settings.ops) if op.name not in names), *ops]


def load_registry(
    settings: Settings, ops: Iterable[object] = (), kernels: Iterable[object] = ()
) -> Registry:
    """Everything that is registered: the release, the config's files and the given ones."""
    return Registry(
        load_base(settings.tensorflow),
        custom_ops(settings, ops),
        read_kernels([*settings.kernels, *kernels]),
    )


def example_documents(example: Mapping[str, Node], key: str) -> list[Document]:
    """The messages in text format under one key of a rule's example."""
    texts = example[key].texts() if key in example else []
    return [Document(key, text.encode(), "text") for text in texts]


def example_registry(
    example: Mapping[str, Node], ops_key: str, kernels: Iterable[Kernel] = ()
) -> Registry:
    """An example stands on no release unless it names one as `tensorflow`."""
    release = example["tensorflow"].text() if "tensorflow" in example else NO_TENSORFLOW
    return Registry(load_base(release), read_ops(example_documents(example, ops_key)), kernels)
