"""Compiling only what a change can reach gives the answer of compiling everything."""

import os
import random

import pytest

from protocheck.compiler import build
from protocheck.compiler import compile as compiler
from protocheck.compiler.options import SourceOptions
from protocheck.protoc import survey
from protocheck.sources.load import load_versions
from protocheck.support.errors import InputError
from tests.compiler.incremental.random_schemas import random_history, write
from tests.helpers import proto3, write_files

PAIRS = int(os.environ.get("PROTOCHECK_INCREMENTAL_PAIRS", "40"))


@pytest.fixture
def always_partial(monkeypatch):
    monkeypatch.setattr(build, "SMALL_SCHEMA_BYTES", -1)


@pytest.mark.parametrize("seed", range(PAIRS))
def test_the_partial_answer_is_the_whole_one(cli, monkeypatch, seed):
    """Two seeds in three draw until there are findings. The rest take what comes, errors too."""
    rng = random.Random(seed)
    for attempt in range(30):
        history = enumerate(random_history(rng))
        *olds, new = (write(f"{attempt}/v{index}", files) for index, files in history)
        words = ["breaking", new, *(f"--against={old}" for old in olds), "--protect=all"]
        words += [
            "--format=json",
            *rng.choice([[], [], ["--exclude=f1.proto"], ["--common-files"]]),
        ]
        whole = cli(*words)
        if whole.status == 1 or seed % 3 == 0:
            break
    else:
        pytest.fail("the generator gave no history with findings")
    monkeypatch.setattr(build, "SMALL_SCHEMA_BYTES", -1)
    monkeypatch.setattr(compiler, "_SMALLEST_JOB", rng.choice([1, 10**6]))
    monkeypatch.setattr(survey, "MANY_FILES", rng.choice([1, 2, 10**6]))
    partial = cli(*words)
    assert partial.status == whole.status, partial.err + whole.err
    # Of several compile errors, either run may meet any first.
    assert whole.status == 2 or partial.out == whole.out


def partial_versions(old, changes):
    write_files("old", old)
    write_files("new", old | changes)
    return load_versions("new", ["old"], SourceOptions())


CHAIN = {
    "a.proto": proto3("message A {}"),
    "b.proto": proto3('import "a.proto"; message B { A a = 1; }'),
    "c.proto": proto3('import "b.proto";'),
    "far.proto": proto3("message Far {} enum Kind { SOME = 0; }"),
}


@pytest.mark.parametrize(
    ("body", "compiled"),
    [
        ("message A { int32 added = 1; }", ["a.proto"]),
        ("message A {} message Added {}", ["a.proto"]),
        ("enum A { NONE = 0; }", ["a.proto", "b.proto"]),
        ('option go_package = "x"; message A {}', ["a.proto"]),
        ("option optimize_for = CODE_SIZE; message A {}", ["a.proto", "b.proto", "c.proto"]),
        ('import public "far.proto"; message A {}', sorted(CHAIN)),
    ],
)
def test_only_the_importers_that_an_edit_can_reach_are_compiled(always_partial, body, compiled):
    for schema in partial_versions(CHAIN, {"a.proto": proto3(body)}):
        assert list(schema.judged) == list(schema.files) == compiled


@pytest.mark.parametrize(
    ("kind", "value"),
    [("A", "{ size: 1 }"), ("google.protobuf.Any", "{ [type.googleapis.com/shop.A] { size: 1 } }")],
)
def test_a_field_that_an_option_sets_cannot_go(always_partial, kind, value):
    imports = 'import "google/protobuf/any.proto"; import "google/protobuf/descriptor.proto";'
    imports += 'import "a.proto";' * (kind == "A")
    files = {
        "a.proto": proto3("message A { int32 size = 1; }"),
        "o.proto": proto3(f"{imports} extend google.protobuf.FileOptions {{ {kind} o = 5000; }}"),
        "user.proto": proto3(
            'import "o.proto";' + 'import "a.proto";' * (kind != "A") + f"option (o) = {value};"
        ),
    }
    with pytest.raises(InputError, match=r"(?s)new does not compile.*user.proto"):
        partial_versions(files, {"a.proto": proto3("message A {}")})


def test_a_file_cannot_turn_lite_under_an_importer_that_is_not(always_partial):
    lite = proto3("option optimize_for = LITE_RUNTIME; message A {}")
    with pytest.raises(InputError, match=r"(?s)new does not compile.*b.proto"):
        partial_versions(CHAIN, {"a.proto": lite})


@pytest.mark.parametrize(
    ("option", "compiled"),
    [
        ('cel = {id: "x", expression: "this.size > 0"}', {"user.proto"}),
        ("ignore = IGNORE_ALWAYS", {"user.proto", "b.proto"}),
        ("required = true", set()),
    ],
)
def test_constraints_bring_in_the_importers_that_they_depend_on(always_partial, option, compiled):
    imports = 'import "buf/validate/validate.proto";'
    user = f'import "a.proto"; message U {{ A a = 1 [(buf.validate.field).{option}]; }}'
    a = imports + "message A {{ int32 size = 1 [(buf.validate.field).int32.lt = {}]; }}"
    files = CHAIN | {"a.proto": proto3(a.format(9)), "user.proto": proto3(imports + user)}
    _, new = partial_versions(files, {"a.proto": proto3(a.format(5))})
    assert set(new.judged) == {"a.proto", *compiled}


def test_a_deleted_method_brings_in_the_other_services_of_its_package(always_partial):
    service = 'import "a.proto"; service %s { rpc Get(A) returns (A); }'
    files = CHAIN | {"s.proto": proto3(service % "S"), "t.proto": proto3(service % "T")}
    _, new = partial_versions(files, {"s.proto": proto3("service S {}")})
    assert "t.proto" in new.files


def test_a_new_year_in_the_licence_needs_no_compiling(always_partial):
    old, new = (
        {name: f"// Copyright {year}\n\n{text}" for name, text in CHAIN.items()}
        for year in (2025, 2026)
    )
    assert [schema.files for schema in partial_versions(old, new)] == [{}, {}]


def test_a_licence_that_protoc_refuses_is_noticed(always_partial):
    with pytest.raises(InputError, match=r"new does not compile"):
        partial_versions(CHAIN, {"a.proto": "// \0\n" + CHAIN["a.proto"]})


def test_a_comment_reaches_no_importer(always_partial):
    _, new = partial_versions(CHAIN, {"a.proto": proto3("// Why.\nmessage A {}")})
    assert list(new.files) == ["a.proto"]


@pytest.mark.parametrize(
    "text",
    [
        proto3("message Far {}"),
        proto3("message SOME {}"),
        proto3("", "shop.Far"),
        "message shop {}",
    ],
)
def test_a_new_file_may_clash_with_an_unchanged_one(always_partial, text):
    with pytest.raises(InputError, match=r"(?s)new does not compile.*already defined"):
        partial_versions(CHAIN, {"new.proto": text})


def test_an_import_that_neither_side_has_is_noticed(always_partial):
    with pytest.raises(InputError, match=r"gone.proto"):
        partial_versions(CHAIN | {"x.proto": proto3('import "gone.proto";')}, {})


def test_a_small_schema_is_compiled_whole():
    with pytest.raises(InputError, match=r"x.proto:1:9"):
        partial_versions(CHAIN | {"x.proto": "message {"}, {})
