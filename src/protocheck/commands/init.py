"""Writes a first config, and describes the hook and CI lines for this repository."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from protocheck.compiler.options import SourceOptions
from protocheck.compiler.parts.build import PartsBuilder
from protocheck.config.editing import yaml_text
from protocheck.config.settings import FILE_NAME, FORMAT_VERSION, find_config, load_settings
from protocheck.files.git import NoRepositoryError, Repository, repository_root
from protocheck.findings.setup import Setup, Upstream
from protocheck.sources.open import SourceOpener
from protocheck.sources.spec import PathSpec
from protocheck.sources.text.import_paths import FileSetBuilder
from protocheck.support.errors import InputError
from protocheck.support.files import display_path, write_atomically
from protocheck.support.notices import notice

_OPTIONAL_KEYS = """\
# protect: all                       # hold generated code and files steady too
# ignore_unstable_packages: true     # leave v1alpha and v1beta packages free
# rules: {field-renamed: warning}    # error, warning or off
# kernels: ["gen/kernels/*.pbtxt"]   # what `protocheck kernels` judges
"""


def write_config(config: Path | None) -> Path:
    """Write a config at the top of the repository, where hooks run, unless one exists."""
    top = repository_root() or Path.cwd()
    path = Path(display_path(config or find_config([top]) or top / FILE_NAME))
    if path.exists():
        notice(f"{path} exists already, and is left as it is")
    else:
        layout = "\n".join(_layout_lines(top, path.parent.resolve()))
        write_atomically(path, f"version: {FORMAT_VERSION}\n{layout}\n{_OPTIONAL_KEYS}".encode())
        notice(f"wrote {path}")
    return path


def _layout_lines(top: Path, home: Path) -> list[str]:
    """Return config lines that state what protocheck infers of the repository without them."""
    # Roots are inferred below the current folder, and those of one subfolder would narrow the gate.
    here = Path.cwd()
    os.chdir(top)
    try:
        source = SourceOpener(SourceOptions()).on_disk()
        if source is None or not source.files:
            return ["# roots: [proto]                     # the folders that imports start from"]
        [version] = FileSetBuilder(SourceOptions()).make([source])
        parts = PartsBuilder([version], SourceOptions(is_past=True))
        with suppress(InputError):  # the first check will say what is wrong
            parts.histories(whole=True)
    finally:
        os.chdir(here)

    def written(path: str) -> str:
        return yaml_text(Path(os.path.relpath(path, home)).as_posix())

    if source.workspace.roots:
        lines = ["# The import roots come from buf's own files."]
    else:
        prefixed = dict(version.prefixes)
        roots = [written(root) for root in version.roots if root not in prefixed]
        roots += (
            f"{{path: {written(r)}, prefix: {yaml_text(p[:-1])}}}" for r, p in version.prefixes
        )
        lines = [f"roots: [{', '.join(roots)}]  # files elsewhere are not judged"]
    if left_out := [*source.vendor_folders, *sorted(source.templates), *parts.strays]:
        lines.append(
            f"exclude: [{', '.join(map(written, left_out))}]  # vendored, or not compiling"
        )
    if unread := parts.unread_imports:
        lines.append(
            "# These imports are unread. To compare their types, `include` a copy of them:"
        )
        lines += (f"#   {name}" for name in unread)
    return lines


def describe_setup(config: Path) -> Setup:
    """Return what the hook and CI lines need to know of this installation and repository."""
    if not load_settings(config).kernels:
        return Setup(_upstream(), ["breaking", "lint"])
    top = repository_root() or Path.cwd()
    source = SourceOpener(SourceOptions(), PathSpec(str(top))).on_disk()
    has_schema = source is not None and source.files
    return Setup(_upstream(), ["breaking", "lint", "kernels"] if has_schema else ["kernels"])


def _upstream() -> Upstream:
    """Return where this very protocheck was installed from, as the installer recorded it."""
    try:
        record = json.loads(metadata.distribution("protocheck").read_text("direct_url.json") or "")
        if "vcs_info" in record:
            return Upstream(record["url"], record["vcs_info"]["commit_id"])
        clone = Repository.holding(url2pathname(urlsplit(record["url"]).path))
        commit = clone.commit("HEAD")
        if commit and Path(clone.top, ".pre-commit-hooks.yaml").is_file():
            return Upstream(clone.top.rstrip("/"), commit)
    except (metadata.PackageNotFoundError, ValueError, NoRepositoryError):
        pass
    return Upstream()
