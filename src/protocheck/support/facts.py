"""How Python objects offer facts to YAML rules."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, TypeVar, overload

_T_co = TypeVar("_T_co", covariant=True)


class fact(Generic[_T_co]):  # noqa: N801 - a decorator, spelled like property
    """A cached property that rules may read.

    Its return annotation lets the engine refuse a misspelt path or value when a rule loads,
    and its docstring is its entry in the manual. Users' rules depend on it once released.
    """

    def __init__(self, compute: Callable[[Any], _T_co]) -> None:
        self.compute = compute
        self.__doc__ = compute.__doc__

    @overload
    def __get__(self, instance: None, owner: type | None = None) -> fact[_T_co]: ...
    @overload
    def __get__(self, instance: object, owner: type | None = None) -> _T_co: ...
    def __get__(self, instance: object, owner: type | None = None) -> fact[_T_co] | _T_co:
        if instance is None:
            return self
        value = instance.__dict__[self.compute.__name__] = self.compute(instance)
        return value


class OpenFacts(ABC):
    """Facts whose names come from the input, such as the fields of a message."""

    @abstractmethod
    def read(self, name: str) -> object:
        """The value under a name, or None if there is none."""


def declared_facts(owner: type) -> dict[str, fact[object]]:
    return {
        name: member
        for base in reversed(owner.__mro__)
        for name, member in vars(base).items()
        if isinstance(member, fact)
    }
