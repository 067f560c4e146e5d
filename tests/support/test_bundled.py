import shutil
from pathlib import Path

from protocheck.support.bundled import PARSED_FILE, load_bundled, parsed_copy
from protocheck.support.yaml_nodes import load_yaml
from tests.helpers import REPOSITORY


def test_a_parsed_copy_stands_for_the_rule_less_its_examples():
    path = Path(shutil.copy(REPOSITORY / "rules/breaking/field-renamed.yaml", Path.cwd()))
    expected = load_yaml(path).mapping()
    del expected["examples"]
    path.with_name(PARSED_FILE).write_text(parsed_copy(path.parent))
    path.unlink()
    loaded = load_bundled(path.parent, path.stem).mapping()
    assert {key: (node.data(), node.line, node.key_line) for key, node in loaded.items()} == {
        key: (node.data(), node.line, node.key_line) for key, node in expected.items()
    }
