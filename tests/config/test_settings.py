import re
from pathlib import Path

import pytest

from protocheck.config.policy import Policy
from protocheck.config.settings import Settings, load_settings
from protocheck.support.errors import InputError
from tests.fuzzing import damaged
from tests.helpers import write_files

RULES = {"field-renamed", "field-type-changed"}
WHOLE = """\
version: 1
roots: [proto, {path: api, prefix: example.io/api}]
runtimes: [java, go]
strict_imports: true
against: ["git:origin/main", tensorflow@2.8, api.binpb]
protect: [wire, json]
direction: backward
include: [vendor/validate]
exclude: [proto/third_party]
tensorflow: "2.22"
ops: [gen/ops.pbtxt]
kernels: ["gen/kernels/*.pbtxt"]
rule_dirs: [schema-rules]
rules: {field-renamed: warning}
lint: [hazards, style]
ignore_unstable_packages: true
drafts: [shop.Cart]
overrides:
  - {paths: [proto/internal], packages: [shop.internal], protect: [wire], rules: {field-renamed: off}}
accept:
  - {rule: field-type-changed, element: shop.Order.total, fingerprint: 012345e78901, reason: new}
"""  # noqa: E501


def load(text):
    write_files(".", {"protocheck.yaml": text, "schema-rules/a.yaml": ""})
    settings = load_settings()
    Policy(settings, RULES)
    return settings


def test_without_a_config_or_with_an_empty_one_the_defaults_hold():
    assert load_settings() == Settings()
    assert (
        load("# nothing yet\n") == load("roots:\nprotect:\n") == Settings(Path("protocheck.yaml"))
    )


def test_paths_start_at_the_config_wherever_the_command_runs(monkeypatch):
    write_files(".", {"proto/shop/a.proto": ""})
    load(WHOLE)
    monkeypatch.chdir("proto/shop")
    settings = load_settings()
    assert settings.home == Path("../..")
    assert settings.roots == (Path(".."), Path("../../api"))
    assert settings.prefixes == ((Path("../../api"), "example.io/api"),)
    assert settings.against == ("git:origin/main", "tensorflow@2.8", "../../api.binpb")
    assert settings.exclude == ("../third_party",)
    assert settings.include == ("../../vendor/validate",)
    assert settings.ops + settings.kernels == ("../../gen/ops.pbtxt", "../../gen/kernels/*.pbtxt")
    assert settings.rule_dirs == (Path("../../schema-rules"),)
    assert (settings.protect, settings.direction) == (("wire", "json"), "backward")
    assert settings.lint_sets == ("hazards", "style")
    assert settings.accept[0].fingerprint == "012345e78901"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("2.10", "2.10"), ("Latest", "latest"), ("none", "none"), ("gen/tf", "ci/gen/tf")],
)
def test_tensorflow_is_a_release_as_typed_or_a_folder(typed, meant):
    write_files("ci", {"gate.yaml": f"tensorflow: {typed}"})
    assert load_settings(Path("ci/gate.yaml")).tensorflow == meant


def test_values_as_people_type_them():
    settings = load(
        "\ufeffversion: '1'\r\nprotect: Wire, JSON\r\n"
        "roots: api\\proto\\\r\nrules: {Field-Renamed: OFF}\r\n"
    )
    assert (settings.protect, settings.roots) == (("wire", "json"), (Path("api/proto"),))
    assert not Policy(settings, RULES).is_on("field-renamed")


def test_choosing_the_default_is_still_a_choice():
    assert load("protect: [wire, json, text]").has_chosen("protect")
    assert load("lint: hazards").has_chosen("lint_sets")
    assert load("lint: All").lint_sets == ("hazards", "style")
    assert not load("lint: hazards").has_chosen("protect")


def test_the_yml_spelling_is_read_but_not_beside_the_other():
    write_files(".", {"protocheck.yml": "protect: [wire]"})
    assert load_settings().protect == ("wire",)
    with pytest.raises(InputError, match=r"both protocheck\.yaml and protocheck\.yml exist"):
        load("")


def test_a_named_config_must_exist():
    with pytest.raises(InputError, match=r"cannot read gone\.yaml"):
        load_settings(Path("gone.yaml"))


@pytest.mark.parametrize(
    ("text", "line", "problem"),
    [
        ("- roots", 1, "expected a mapping"),
        ("roots: [a]\nprotects:\n  - wire", 2, "did you mean protect"),
        ("roots: [a]\nroots: [b]", 2, "given twice"),
        ("novelty: 1\nversion: 2", 2, "needs a newer protocheck"),
        ("version: v1", 1, "whole number"),
        ("protect:\n  - wire\n  - jsn", 3, "did you mean json?"),
        ("protect: []", 1, "at least one channel"),
        ("direction: back", 1, "did you mean backward?"),
        ("roots:\n  - a\n  -", 3, "this path is empty"),
        ('roots: ["api\\third"]', 1, "control character"),
        ("against:\n  - git: main", 2, "expected text"),
        ("tensorflow: 2.99", 1, "not a bundled release"),
        ("rule_dirs: [gone]", 1, "gone does not exist"),
        ("lint: [hazard]", 1, "did you mean hazards?"),
        ("rules:\n  field-renamed: warn", 2, "did you mean warning?"),
        ("rules:\n  field-rename: off", 2, "did you mean field-renamed"),
        ("rules: [field-renamed]", 1, "give each rule its level"),
        ("drafts: [shop/cart.proto]", 1, "not a full name"),
        ("ignore_unstable_packages: yes", 1, "choose from false, true"),
        ("overrides:\n- {protect: wire}", 2, "needs `paths` or `packages`"),
        ("overrides:\n- {paths: a}", 2, "needs `protect` or `rules`"),
        ("overrides:\n- paths: a\n  rules: {nope: off}", 3, "there is no rule 'nope'"),
        ("accept:\n- {rule: field-renamed, element: a}", 2, "needs a `reason`"),
        ("accept:\n- {rule: field-renamed, element: a, reason: ' '}", 2, "needs a `reason`"),
        ("accept:\n- {rule: field-renamed, reason: a}", 2, "needs an `element`"),
        ("accept:\n- {rule: field-renamed, element: a.*, reason: a}", 2, "names one element"),
        ("accept:\n- element: a\n  rule: nope\n  reason: a", 3, "there is no rule 'nope'"),
        ("accept:\n- {rule: a, element: a, reason: a, fingerprint: 5f}", 2, "8 hex digits"),
    ],
)
def test_a_mistake_is_refused_with_its_line(text, line, problem):
    with pytest.raises(InputError, match=rf"^protocheck\.yaml:{line}: .*{re.escape(problem)}"):
        load(text)


def test_a_damaged_config_loads_or_is_refused_with_its_file():
    loaded = 0
    for text in damaged(WHOLE, seed=2, count=1000):
        try:
            load(text)
        except InputError as error:
            assert str(error).startswith("protocheck.yaml"), text
        else:
            loaded += 1
    assert 50 < loaded < 950
