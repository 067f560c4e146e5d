from __future__ import annotations

import os
from pathlib import Path


def path_from(folder: Path, file: str | Path) -> str:
    """A path that opens from the current folder, as it opens from another."""
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # on another drive
        return Path(file).as_posix()
