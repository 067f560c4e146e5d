"""The package and imports of a `.proto` file, read without compiling it."""

from __future__ import annotations

import re
from typing import NamedTuple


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
_TOKENS = re.compile(rb"%s|%s|%s|\w+" % (_PASSED_OVER, _IMPORT, _PACKAGE))
_PARTS = re.compile(rb"//[^\n]*|%s|(%s|[\w.]+)" % (_BLOCK_COMMENT, _STRING))

# How nearly every file begins: comments, then plain statements of one line each.
_USUAL_START = re.compile(
    rb'(?:\s*//[^\n]*\n)*\s*(?:(?:syntax|edition) = "\w+";(?:\s*//[^\n]*\n)*\s*)?'
    rb'package ([\w.]+);((?:\s*import "[\w./-]+";)*)'
)
_MAYBE_IMPORT = re.compile(rb"""import\s*(?:["'/]|public|weak|option)""")

_ESCAPE = re.compile(rb"\\(?:([0-7]{1,3})|[xX]([0-9a-fA-F]{1,2})|u(\w{4})|U(\w{8})|(.))")
_CONTROLS = dict(zip(b"abfnrtv", b"\a\b\f\n\r\t\v", strict=True))


def scan(text: bytes) -> Header:
    """What protoc would read. For a text that does not compile, a best guess."""
    start = _USUAL_START.match(text)
    if start and not _MAYBE_IMPORT.search(text, start.end()):
        return Header(start[1].decode(), tuple(start[2].decode().split('"')[1::2]))
    package, imports = b"", []
    for token in _TOKENS.finditer(text):
        if token.lastindex == 1:
            path = b"".join(_unescape(part[1:-1]) for part in _PARTS.findall(token[1]))
            imports.append(path.decode(errors="replace"))
        elif token.lastindex == 2:
            package = package or b"".join(_PARTS.findall(token[2]))
    return Header(package.decode(), tuple(imports))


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
    """Whether a name stays below the folder that it is looked up in, on any system."""
    return bool(name.isprintable() and not _LEAVES_FOLDER.search(name))


_LEAVES_FOLDER = re.compile(r"(?:^|/)\.{0,2}(?:/|$)|\\|^[A-Za-z]:")
