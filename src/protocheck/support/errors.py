from __future__ import annotations

from collections.abc import Iterable


class InputError(Exception):
    """protocheck could not judge. The message names the cause and the way out."""


class UnsupportedError(InputError):
    """The input is sound, but the installed protobuf is too old for it."""


def nearest(name: str, known: Iterable[str], limit: int = 3) -> list[str]:
    """The known names closest to a misspelt one, whatever its letter case."""
    from difflib import get_close_matches

    by_lowercase = {candidate.lower(): candidate for candidate in sorted(known)}
    return [by_lowercase[match] for match in get_close_matches(name.lower(), by_lowercase, limit)]


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of an error message about a name that is not among the known ones."""
    names = sorted(known)
    if close := nearest(name, names):
        return f"; did you mean {' or '.join(close)}?"
    return f"; choose from {', '.join(names)}" if 0 < len(names) <= 40 else ""
