"""What the benchmarks run on, fetched once into a folder that later runs reuse."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
DEFAULT_FOLDER = (
    Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "protocheck-benchmarks"
)
_FIRST_RELEASE = "bac47ed"
_PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


def _run(*words: str | Path, folder: Path | None = None) -> None:
    subprocess.run(words, cwd=folder, check=True, stdout=subprocess.DEVNULL)


class Corpora:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.folder.mkdir(parents=True, exist_ok=True)

    def _kept(self, name: str, make: Callable[[Path], None]) -> Path:
        target, done = self.folder / name, self.folder / f"{name}.done"
        if not done.exists():
            print(f"preparing {target}", file=sys.stderr)
            shutil.rmtree(target, ignore_errors=True)
            target.mkdir()
            make(target)
            done.touch()
        return target

    def _environment(self, name: str, *packages: str) -> Path:
        def make(target: Path) -> None:
            _run(sys.executable, "-m", "venv", "--without-pip", target)
            if packages:
                _run(*_PIP, "--python", target / "bin/python", "install", *packages)

        return self._kept(name, make) / "bin"

    @cached_property
    def protocheck(self) -> Path:
        """The command, from a wheel that is built from this checkout on every run."""
        programs = self._environment("protocheck")
        install = (*_PIP, "--python", programs / "python", "install")
        with tempfile.TemporaryDirectory() as wheels:
            _run(*_PIP, "wheel", "--no-deps", "--wheel-dir", wheels, CHECKOUT)
            [wheel] = Path(wheels).iterdir()
            _run(*install, "--force-reinstall", "--no-deps", wheel)
            _run(*install, wheel)
        return programs / "protocheck"

    @property
    def python(self) -> Path:
        """The interpreter of the environment that holds the wheel."""
        return self.protocheck.with_name("python")

    @cached_property
    def first_release(self) -> Path:
        """The command as it was in the first release, taken from this checkout's history."""
        source = f"git+{CHECKOUT.as_uri()}@{_FIRST_RELEASE}"
        return self._environment("first-release", source) / "protocheck"

    @cached_property
    def buf(self) -> Path:
        """The program itself, with no Python wrapper to slow it down."""
        environment = self._environment("buf", "buf-bin==1.75.*").parent
        return max(environment.rglob("buf"), key=lambda path: path.stat().st_size)

    @cached_property
    def tensorflow_python(self) -> Path:
        return self._environment("tensorflow", "tensorflow==2.22.*") / "python"

    def script(self, name: str, *words: str | Path) -> list[str | Path]:
        """The command that runs a script of this folder, in the environment of the wheel."""
        return [self.python, CHECKOUT / "benchmarks" / name, *words]

    def tensorflow_in_git(self) -> Path:
        def make(target: Path) -> None:
            with tempfile.TemporaryDirectory() as scratch:
                wanted = ("--only-binary=:all:", "--python-version=3.11", "tensorflow-cpu==2.12.1")
                _run(*_PIP, "download", "--no-deps", "--dest", scratch, *wanted)
                with zipfile.ZipFile(next(Path(scratch).iterdir())) as wheel:
                    wheel.extractall(scratch, [n for n in wheel.namelist() if n.endswith(".proto")])
                shutil.copytree(Path(scratch, "tensorflow/include"), target, dirs_exist_ok=True)
            edited = "tensorflow/core/protobuf/config.proto"
            _commit_then_edit(target, edited, "int64 operation_timeout_in_ms", "int32")

        return self._kept("tensorflow-2.12-git", make)

    def graph(self, nodes: int) -> Path:
        path = self.folder / f"graph-{nodes}.pb"
        _run(*self.script("graph.py", str(nodes), path))
        return path

    def googleapis(self, version: str) -> Path:
        def make(target: Path) -> None:
            with tempfile.TemporaryDirectory() as scratch:
                _run(
                    "npm", "pack", "--silent", f"google-proto-files@{version}", folder=Path(scratch)
                )
                with tarfile.open(next(Path(scratch).iterdir())) as package:
                    package.extractall(scratch, filter="data")
                for unwanted in ("build", "google/protobuf"):
                    shutil.rmtree(Path(scratch, "package", unwanted))
                shutil.copytree(Path(scratch, "package"), target, dirs_exist_ok=True)

        return self._kept(f"google-proto-files-{version}", make)

    def googleapis_in_git(self, edited: str, packed: bool) -> Path:
        def make(target: Path) -> None:
            shutil.copytree(self.googleapis("6.0.1"), target, dirs_exist_ok=True)
            _commit_then_edit(target, edited, "int32 ack_deadline_seconds", "string")
            if packed:
                _run("git", "gc", "--quiet", folder=target)

        return self._kept(f"google-proto-files-{'packed' if packed else 'loose'}", make)


def _commit_then_edit(folder: Path, name: str, field: str, new_type: str) -> None:
    """The edit is a break, so that a run includes placing, proving and printing a finding."""
    git = ("git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com")
    _run(*git, "init", "--quiet", "--initial-branch=main", folder=folder)
    _run(*git, "add", "--all", folder=folder)
    _run(*git, "-c", "gc.auto=0", "commit", "--quiet", "--message=Add the schema", folder=folder)
    _run(*git, "status", "--short", folder=folder)
    text = (folder / name).read_text()
    (folder / name).write_text(text.replace(field, f"{new_type} {field.split()[1]}", 1))
