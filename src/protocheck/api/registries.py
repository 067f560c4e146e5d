"""The registry to judge against, from `--tensorflow`, `--ops`, `--kernels` and the config."""

from __future__ import annotations

from collections.abc import Iterable

from protocheck.config.settings import Settings
from protocheck.registry.definitions import Op
from protocheck.registry.files import read_kernels, read_ops
from protocheck.registry.registry import Registry, load_base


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
