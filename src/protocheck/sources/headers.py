"""The package and imports of a `.proto` file, read without compiling it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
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
_TOKENS = re.compile(rb"%s|%s|%s|\w+" % (_PASSED_OVER, _IMPORT, _PACKAGE))
_PARTS = re.compile(rb"//[^\n]*|%s|(%s|[\w.]+)" % (_BLOCK_COMMENT, _STRING))

# How nearly every file begins: comments, and plain statements that hide nothing.
_SKIPPED = rb"\s*(?:(?://[^\n]*\n|%s|(?:syntax|edition|option [\w.]+) = (?:%s|\w+);)\s*)*" % (
    _BLOCK_COMMENT,
    _STRING,
)
_USUAL_START = re.compile(
    rb'%spackage ([\w.]+);%s((?:import "[\w./-]+";\s*)*)' % (_SKIPPED, _SKIPPED)
)
_MAYBE_IMPORT = re.compile(rb"""import\s*(?:(?:public|weak|option)\s*)?(?:["']|/[/*])""")

_ESCAPE = re.compile(rb"\\(?:([0-7]{1,3})|[xX]([0-9a-fA-F]{1,2})|u(\w{4})|U(\w{8})|(.))")
_CONTROLS = dict(zip(b"abfnrtv", b"\a\b\f\n\r\t\v", strict=True))
_LEAVES_FOLDER = re.compile(r"(?:^|/)\.{0,2}(?:/|$)|\\|^[A-Za-z]:")


def scan(text: bytes) -> Header:
    """What protoc would read. For a text that does not compile, a best guess."""
    start = _USUAL_START.match(text)
    package, offset = (start[1], start.end()) if start else (b"", 0)
    imports = start[2].decode().split('"')[1::2] if start else []
    if start and not _MAYBE_IMPORT.search(text, offset):
        return Header(package.decode(), tuple(imports))
    last_import = max((each.start() for each in _MAYBE_IMPORT.finditer(text, offset)), default=0)
    for token in _TOKENS.finditer(text, offset):
        if package and token.start() > last_import:
            break
        if token.lastindex == 1:
            path = b"".join(_unescape(part[1:-1]) for part in _PARTS.findall(token[1]))
            imports.append(path.decode(errors="replace"))
        elif token.lastindex == 2:
            package = package or b"".join(_PARTS.findall(token[2]))
    return Header(package.decode(), tuple(imports))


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
    """Whether a name stays below the folder that it is looked up in, on any system."""
    return bool(name.isprintable() and not _LEAVES_FOLDER.search(name))
