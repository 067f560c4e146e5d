import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
from google import protobuf

from protocheck.schema.runtime import SUPPORTS_EDITIONS

REPOSITORY = Path(__file__).resolve().parent.parent

_BEFORE_6 = int(protobuf.__version__.partition(".")[0]) < 6

needs_feature_files = pytest.mark.skipif(_BEFORE_6, reason="older grpcio-tools lack them")
needs_editions = pytest.mark.skipif(not SUPPORTS_EDITIONS, reason="needs protobuf 5.27 or later")
needs_exact_runtime = pytest.mark.skipif(
    _BEFORE_6, reason="older JSON parsers depart from the specification"
)


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def findings(self):
        return json.loads(self.out)["findings"]

    @property
    def found(self):
        """(rule, element) of each finding in a JSON report."""
        return [(finding["rule"], finding["element"]) for finding in self.findings]


def write_files(folder, files):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(folder)


def proto3(body, package="shop"):
    return f'syntax = "proto3";\npackage {package};\n{body}\n'


class Repo:
    def __init__(self, folder):
        self.folder = Path(folder)

    def git(self, *words):
        done = subprocess.run(["git", *words], cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def write(self, files):
        write_files(self.folder, files)

    def commit(self, files=None, message="Change"):
        self.write(files or {})
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")
