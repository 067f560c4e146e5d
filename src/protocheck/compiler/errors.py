"""Rewords protoc's complaints with the user's paths, the version at fault and the way out."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from protocheck.compiler.file_set import FileSet
from protocheck.compiler.source_file import SourceFile
from protocheck.files.paths import shown
from protocheck.protoc import run as protoc
from protocheck.support.errors import Complaint, InputError, PlacedError, UnsupportedError

_MOST_LINES = 10
_COMPLAINT = re.compile(r"(?:in/)?(?P<name>.+?)(?::(?P<line>\d+):(?P<column>\d+))?: (?P<text>.*)")
_FAILED_IMPORT = re.compile(r'Import "(.*)" (?:was not found or had errors|has not been loaded)\.')
_NOISE = re.compile(r"warning: |^WARNING: |^\[libprotobuf WARNING|^[WI]\d{4} |: File not found\.$")
_CLASH = re.compile(r"is already defined (?:\(.*\) )?in file")
_EDITION = re.compile(rb"""^(?:\xef\xbb\xbf)?\s*edition\s*=\s*["'](\d{4})["']""", re.MULTILINE)
# Some releases of grpcio-tools know editions, but do not ship these files.
_FEATURES_FILE = re.compile(r"google/protobuf/(?:cpp|go|java)_features\.proto")


class CompileError(PlacedError):
    """One version does not compile. `summary` is the first complaint alone."""

    def __init__(
        self, message: str, summary: str = "", complaints: Sequence[Complaint] = ()
    ) -> None:
        super().__init__(message, complaints)
        self.summary = summary or message
        # The version and the import path of the first file that protoc complained of.
        self.culprit: tuple[FileSet, str] | None = None


class ClashError(CompileError):
    """Two files declare one name, so they may belong to different schemas."""


def compile_error(version: FileSet, targets: Sequence[str], log: str) -> InputError:
    """Return the error for a run of protoc that failed with this log."""
    complaints: list[Complaint] = []
    missing: list[str] = []
    lacking: set[str] = set()
    culprit = None
    for line in log.splitlines():
        if _NOISE.search(line) or not line.strip():
            continue
        match = _COMPLAINT.fullmatch(line)
        file = version.get(match["name"]) if match else None
        if not match or not file:
            complaints.append(Complaint(line))
            continue
        name, text = match["name"], match["text"]
        culprit = culprit or (version, name)
        place = (int(match["line"]), int(match["column"])) if match["line"] else (None, None)
        complaint = Complaint(text, shown(file.path) if file.path else name, *place)
        if failed := _FAILED_IMPORT.fullmatch(text):
            lacking.add(name)
            if not version.get(failed[1]):
                if _FEATURES_FILE.fullmatch(failed[1]):
                    advice = f"the installed grpcio-tools lacks {failed[1]}; "
                    advice += "upgrade it, or supply the file with -I"
                    return UnsupportedError(_line(complaint._replace(text=advice)))
                missing.append(failed[1])
                complaints.append(
                    complaint._replace(text=f'the import "{failed[1]}" was not found')
                )
        elif name in lacking:
            continue  # only echoes of the failed import follow
        elif not complaints and _needs_newer_protoc(file):
            advice = "the installed protoc does not know this edition; "
            advice += "upgrade grpcio-tools and protobuf"
            return UnsupportedError(_line(complaint._replace(text=advice)))
        elif not complaints and file.read().startswith((b"\xff\xfe", b"\xfe\xff")):
            complaints.append(complaint._replace(text="this is not UTF-8 text; save it as UTF-8"))
            break
        else:
            complaints.append(complaint)
    fallback = Complaint(log.strip() or f"protoc refuses {targets[0]}")
    error = failure(version, complaints or [fallback], missing)
    error.culprit = culprit
    return error


def failure(
    version: FileSet, complaints: Sequence[Complaint], missing: Sequence[str] = ()
) -> CompileError:
    """Return the error that lists the complaints. `missing` has the imports among them."""
    side = "the schema in the current folder" if version.label == "." else version.label
    lines = [_line(each) for each in complaints[:_MOST_LINES]]
    if len(complaints) > _MOST_LINES:
        lines.append(f"and {len(complaints) - _MOST_LINES} more")
    is_clash = bool(_CLASH.search(complaints[0].text))
    advice = list(_import_advice(version, missing)) if missing else []
    if is_clash and version.tree:
        advice.append(
            "If these are two schemas, name the folder of one, or leave one out with "
            f"`exclude: [{complaints[0].file}]` in protocheck.yaml."
        )
    if version.is_base:
        side = f"the base, {version.label},"
        advice.append(
            "Name a base that compiles with --against, or leave files out with --exclude."
        )
        complaints = [Complaint(f"in the base: {each.text}", each.file) for each in complaints]
    message = "\n".join([f"{side} does not compile:", *(f"  {line}" for line in lines), *advice])
    kind = ClashError if is_clash and version.tree else CompileError
    return kind(message, lines[0], complaints)


def _line(complaint: Complaint) -> str:
    place = ":".join(str(part) for part in complaint[1:] if part)
    return f"{place}: {complaint.text}" if place else complaint.text


def _needs_newer_protoc(file: SourceFile) -> bool:
    """Try the file's edition alone, since protoc may first complain of syntax that it brought."""
    if not (edition := _EDITION.search(file.read())):
        return False
    texts = {"edition.proto": b'edition = "%s";' % edition[1]}
    return not protoc.run(protoc.Job(list(texts), texts)).ok


def _import_advice(version: FileSet, missing: Sequence[str]) -> Iterator[str]:
    if others := sorted(version.not_found - set(missing)):
        yield f"These imports were not found either: {', '.join(others)}"
    if version.roots:
        folders = (shown(root) for root in version.roots)
        named = ("the current folder" if folder == "." else f"{folder}/" for folder in folders)
        yield f"Imports are looked for under {', '.join(named)}"
    yield "Supply a dependency with -I, or with `include` or `roots` in protocheck.yaml."
    yield "An import is never left unread if the base has it, or if it looks like one of your own."
    if version.buf_deps:
        yield f"Once `buf build` has cached {', '.join(version.buf_deps)}, they are found there."
    if version.tree and version.tree.submodules:
        yield "If the import is in a submodule, run: git submodule update --init --recursive"
