"""Schemas given as text, as a rule's examples give them."""

from __future__ import annotations

import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorSet

from protocheck.schema.origin import Origin
from protocheck.schema.runtime import SUPPORTS_EDITIONS
from protocheck.schema.schema import Schema
from protocheck.support.errors import InputError, UnsupportedError
from protocheck.support.yaml_nodes import Node

_DECLARES_SYNTAX = re.compile(r"^\s*(syntax|edition)\s*=", re.MULTILINE)


class _Texts(Origin):
    def __init__(self, files: Mapping[str, str]) -> None:
        self._files = files

    def text(self, import_path: str) -> bytes | None:
        return self._files[import_path].encode() if import_path in self._files else None


def example_schema(label: str, node: Node) -> Schema:
    """One file's text, or a mapping of paths to texts. With no syntax line it is proto3."""
    nodes = node.mapping() if isinstance(node.value, dict) else {"example.proto": node}
    files = {path: text.text() for path, text in nodes.items()}
    return compile_texts(
        label,
        {
            path: text if _DECLARES_SYNTAX.search(text) else f'syntax = "proto3"; {text}'
            for path, text in files.items()
        },
    )


def compile_texts(label: str, files: Mapping[str, str]) -> Schema:
    if not SUPPORTS_EDITIONS and any("edition" in text for text in files.values()):
        raise UnsupportedError("editions need protobuf 5.27 or later")
    import google.api
    import grpc_tools

    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text, encoding="utf-8")
        roots = [folder, f"{grpc_tools.__path__[0]}/_proto", f"{google.api.__path__[0]}/../.."]
        script = (
            "import sys; from grpc_tools._protoc_compiler import run_main;"
            "sys.exit(run_main([a.encode() for a in sys.argv]))"
        )
        flags = ["--include_imports", "--include_source_info", f"-o{folder}/out"]
        command = [sys.executable, "-c", script, *(f"-I{root}" for root in roots), *flags, *files]
        done = subprocess.run(command, capture_output=True, text=True, cwd=folder, check=False)
        if done.returncode:
            raise InputError(done.stderr)
        compiled = FileDescriptorSet.FromString(Path(folder, "out").read_bytes())
    return Schema(label, compiled.file, files, _Texts(files))
