"""Reading and writing users' files, with errors that name the file."""

from __future__ import annotations

import os
from pathlib import Path

from protocheck.support.errors import InputError
from protocheck.support.limits import too_large


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            if size > limit:
                raise too_large(path, limit)
            # A pipe or a device has no size, so the read itself is bounded.
            data = stream.read() if size else _read_bounded(stream.fileno(), limit)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > limit:
        raise too_large(path, limit)
    return data


def _read_bounded(descriptor: int, limit: int) -> bytes:
    data = bytearray()
    while len(data) <= limit and (chunk := os.read(descriptor, 1 << 20)):
        data += chunk
    return bytes(data)


def decode(data: bytes, where: object) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{where}:{line}: this is not UTF-8 text; save it as UTF-8") from None


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), path)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file whole or not at all, keeping its permissions and any link to it."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def display_path(path: Path) -> str:
    """A path as it opens from the current folder."""
    try:
        return Path(os.path.relpath(path)).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()
