"""Reads the package and imports of a `.proto` file without compiling it."""

from __future__ import annotations

import re
import sys
from typing import TYPE_CHECKING, NamedTuple

from protocheck.files.read import content_id, read_at_once

if TYPE_CHECKING:
    from collections.abc import Sequence

    from google.protobuf.descriptor_pb2 import FileDescriptorProto


class Header(NamedTuple):
    package: str
    imports: tuple[str, ...]


_BLOCK_COMMENT = rb"/\*[^*]*\*+(?:[^/*][^*]*\*+)*/"
_GAP = rb"\s*(?:(?://[^\n]*\n|%s)\s*)*" % _BLOCK_COMMENT
_STRING = rb""""[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'"""
_IMPORT = rb"import%s(?:\b(?:public|weak|option)%s)?((?:(?:%s)%s)+);" % (_GAP, _GAP, _STRING, _GAP)
_PACKAGE = rb"package\b%s(\w+%s(?:\.%s\w+%s)*);" % (_GAP, _GAP, _GAP, _GAP)
# Comments and strings are matched only to be passed over, even if they never end.
_PASSED_OVER = rb"""//[^\n]*|%s|/\*[\s\S]*|%s|["'][^\n]*""" % (_BLOCK_COMMENT, _STRING)
# Few files need these two, so they are compiled on first use.
_TOKENS = rb"%s|%s|%s|\w+" % (_PASSED_OVER, _IMPORT, _PACKAGE)
_PARTS = rb"//[^\n]*|%s|(%s|[\w.]+)" % (_BLOCK_COMMENT, _STRING)

# How nearly every file begins: comments, and plain statements that hide nothing.
_SKIPPED = rb"\s*(?:(?://.*\n|%s|(?:syntax|edition|option [\w.]+) = (?:%s|\w+);)\s*)*" % (
    _BLOCK_COMMENT,
    _STRING,
)
_USUAL_START = re.compile(
    rb'%spackage ([\w.]+);%s((?:import (?:public )?"[\w./-]+";\s*)*)' % (_SKIPPED, _SKIPPED)
)
_PREAMBLE = re.compile(rb"(?://[^\n\0]*\n|[\r\n]+)+")
_MAYBE_IMPORT = re.compile(rb"""(?<![\w:])import\s*(?:(?:public|weak|option)\s*)?(?:["']|/[/*])""")

_ESCAPE = re.compile(rb"\\(?:([0-7]{1,3})|[xX]([0-9a-fA-F]{1,2})|u(\w{4})|U(\w{8})|(.))")
_CONTROLS = dict(zip(b"abfnrtv", b"\a\b\f\n\r\t\v", strict=True))
_LEAVES_FOLDER = re.compile(r"(?:^|/)\.{0,2}(?:/|$)|\\|^[A-Za-z]:")


def scan(text: bytes) -> Header:
    """Return the header that protoc would read, or a guess if the text does not compile."""
    start = _USUAL_START.match(text)
    package, offset = (start[1], start.end()) if start else (b"", 0)
    imports = start[2].decode().split('"')[1::2] if start else []
    last_import = _last_possible_import(text, offset)
    if start and last_import < 0:
        return Header(package.decode(), tuple(imports))
    for token in re.compile(_TOKENS).finditer(text, offset):
        if package and token.start() > last_import:
            break
        if token.lastindex == 1:
            path = b"".join(_unescape(part[1:-1]) for part in re.findall(_PARTS, token[1]))
            imports.append(path.decode(errors="replace"))
        elif token.lastindex == 2:
            package = package or b"".join(re.findall(_PARTS, token[2]))
    return Header(package.decode(), tuple(imports))


def _last_possible_import(text: bytes, start: int) -> int:
    at = len(text)
    while (at := text.rfind(b"import", start, at)) >= 0:
        if _MAYBE_IMPORT.match(text, at) and not is_on_comment_line(text, at):
            break
    return at


def is_on_comment_line(text: bytes, at: int) -> bool:
    """Tell whether an offset is certain to lie on a `//` line. A very long line gives False."""
    _, newline, line = text[max(at - 200, 0) : at].rpartition(b"\n")
    return bool(newline) and line.lstrip().startswith(b"//") and b"*/" not in line


def without_preamble(text: bytes) -> bytes:
    """Return what follows the comment lines at the top of a file."""
    preamble = _PREAMBLE.match(text)
    return text[preamble.end() :] if preamble else text


def header_of(file: FileDescriptorProto) -> Header:
    return Header(file.package, (*file.dependency, *getattr(file, "option_dependency", ())))


def _unescape(literal: bytes) -> bytes:
    return _ESCAPE.sub(_escaped, literal)


def _escaped(escape: re.Match[bytes]) -> bytes:
    octal, hexadecimal, short, long, other = escape.groups()
    if other:
        return bytes([_CONTROLS.get(other[0], other[0])])
    if octal or hexadecimal:
        return bytes([int(octal, 8) % 256 if octal else int(hexadecimal, 16)])
    try:
        return chr(int(short or long, 16)).encode()
    except (ValueError, OverflowError):
        return b""


def is_import_path(name: str) -> bool:
    """Tell whether a name stays below the folder that it is looked up in, on any system."""
    return bool(name.isprintable() and not _LEAVES_FOLDER.search(name))


# A file's id, size, package and imports.
Surveyed = tuple[str, int, str, tuple[str, ...]]


def survey(files: Sequence[tuple[str, str | None]], limit: int) -> list[Surveyed | None]:
    """Read the header of each (path, id or None). A file out of the ordinary gives None."""
    found: list[Surveyed | None] = []
    for path, known_id in files:
        if (text := read_at_once(path, limit)) is None or b"\n" not in text:
            found.append(None)
            continue
        package, imports = scan(text)
        # An interned name crosses the pipe once, however many files import it.
        shared = tuple(map(sys.intern, imports))
        found.append((known_id or content_id(text), len(text), sys.intern(package), shared))
    return found
