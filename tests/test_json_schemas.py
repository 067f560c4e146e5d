"""The schemas for editors say what the code reads."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from protocheck.commands.rules import RULE_FORMAT
from protocheck.config import accepts, overrides, settings, values
from protocheck.engine import rule
from protocheck.engine.conditions import OPERATORS
from protocheck.findings.channels import CHANNELS
from protocheck.support.yaml_nodes import load_yaml, parse_yaml
from tests.config.test_settings import WHOLE
from tests.helpers import REPOSITORY

CONFIG, RULE = (
    json.loads((REPOSITORY / "schemas" / f"{name}.schema.json").read_bytes())
    for name in ("config", "rule")
)
SOUND_RULE = "summary: a\nsubject: b\nmessage: c\n"


def problems(schema, document):
    Draft7Validator.check_schema(schema)
    return [error.message for error in Draft7Validator(schema).iter_errors(document.data())]


def test_the_config_schema_has_the_keys_and_words_of_the_code():
    keys, parts = CONFIG["properties"], CONFIG["definitions"]
    assert set(keys) == {"version", *settings.key_readers(Path())}
    assert keys["version"]["const"] == settings.FORMAT_VERSION
    assert keys["direction"]["enum"] == list(settings.DIRECTIONS)
    assert keys["lint"]["anyOf"][0]["enum"] == [*settings.LINT_SETS, "all"]
    assert parts["channels"]["anyOf"][1]["items"]["enum"] == [*CHANNELS, "all"]
    assert parts["levels"]["additionalProperties"]["enum"] == list(values.LEVELS)
    assert set(parts["override"]["properties"]) == set(overrides.KEYS)
    assert set(parts["accept"]["properties"]) == set(accepts.KEYS)
    assert set(parts["accept"]["required"]) == set(accepts.REQUIRED_KEYS)


def test_the_rule_schema_has_the_keys_and_operators_of_the_code():
    assert set(RULE["properties"]) == {*rule.KEYS, *RULE_FORMAT.extra_lists}
    assert set(RULE["required"]) == set(rule.REQUIRED_KEYS)
    assert RULE["properties"]["version"]["const"] == rule.FORMAT_VERSION
    assert set(RULE["definitions"]["operators"]["properties"]) == set(OPERATORS)


def test_a_config_with_every_key_is_valid():
    document = parse_yaml(WHOLE, "config")
    assert set(document.mapping()) == set(CONFIG["properties"])
    assert problems(CONFIG, document) == []


def test_every_shipped_rule_is_valid():
    paths = [path for path in REPOSITORY.glob("rules/*/*.yaml") if path.parent.name != "tables"]
    validator = Draft7Validator(RULE)
    assert paths
    assert [path.name for path in paths if not validator.is_valid(load_yaml(path).data())] == []


@pytest.mark.parametrize(
    ("schema", "text"),
    [
        (CONFIG, "root: [a]"),
        (CONFIG, "protect: [jsn]"),
        (CONFIG, "accept: [{rule: a, element: b}]"),
        (CONFIG, "overrides: [{paths: [a]}]"),
        (RULE, SOUND_RULE),
        (RULE, SOUND_RULE + "when: {any: [{a: {among: [b]}}]}"),
    ],
)
def test_mistakes_are_invalid(schema, text):
    assert problems(schema, parse_yaml(text, "text"))
