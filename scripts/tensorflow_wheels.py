"""Fetches the standard Linux x86-64 wheel of a TensorFlow release, and installs it apart."""

from __future__ import annotations

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from protocheck.sources.releases import release_order

PLATFORMS = ["manylinux2010_x86_64", "manylinux2014_x86_64", "manylinux_2_27_x86_64"]
# From each of these releases on, the Python whose wheel is used.
PYTHONS = {"1.15": "3.7", "2.8": "3.10", "2.12": "3.11"}


def python_for(minor: str) -> str:
    reached = [start for start in PYTHONS if release_order(start) <= release_order(minor)]
    return PYTHONS[reached[-1]]


def download(minor: str, folder: Path) -> Path:
    """The wheel of the newest patch release. One that is already in the folder is reused."""
    # Until 2.1 the GPU kernels were in a package of their own.
    package = "tensorflow" if release_order(minor) >= (2, 1) else "tensorflow_gpu"
    python = python_for(minor)
    subprocess.run(
        [
            *(sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--no-cache-dir"),
            *("--only-binary=:all:", f"--python-version={python}", f"--dest={folder}"),
            *(f"--platform={platform}" for platform in PLATFORMS),
            f"{package}=={minor}.*",
        ],
        check=True,
    )
    wheels = folder.glob(f"{package}-{minor}.*-cp{python.replace('.', '')}-*.whl")
    return max(wheels, key=lambda wheel: release_order(wheel_version(wheel)))


def wheel_version(wheel: Path) -> str:
    return wheel.name.split("-")[1].partition(".post")[0]


@contextmanager
def installed(minor: str, wheel: Path) -> Iterator[Path]:
    """A Python that has the wheel, in an environment that is deleted afterwards."""
    # These releases set no upper bounds, and do not import with what came later.
    bounds = ["protobuf<3.21", "numpy<2"] if release_order(minor) < (2, 12) else []
    with tempfile.TemporaryDirectory(prefix="tensorflow-") as environment:
        python = Path(environment, "bin", "python")
        uv = ["uv", "--quiet", "--no-cache", "--no-config"]
        subprocess.run([*uv, "venv", f"--python={python_for(minor)}", environment], check=True)
        subprocess.run([*uv, "pip", "install", f"--python={python}", wheel, *bounds], check=True)
        yield python
