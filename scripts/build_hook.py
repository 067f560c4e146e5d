"""Adds a parsed copy of each rule and table to the wheel, so that a run need not parse YAML."""

import sys
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ParsedRulesHook(BuildHookInterface):
    def initialize(self, version, build_data):
        self.scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            return
        sys.path.insert(0, str(Path(self.root, "src")))
        from protocheck.support.bundled import PARSED_FILE, parsed_copy

        for folder in {path.parent for path in Path(self.root).glob("rules/*/*.yaml")}:
            name = folder.relative_to(self.root) / PARSED_FILE
            copy = Path(self.scratch.name, name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(parsed_copy(folder), encoding="utf-8")
            build_data["force_include"][str(copy)] = f"protocheck/_data/{name.as_posix()}"

    def finalize(self, version, build_data, artifact_path):
        self.scratch.cleanup()
