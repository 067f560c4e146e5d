import json
import subprocess
import sys

import pytest

import protocheck
from tests.helpers import proto3, write_files


@pytest.fixture
def narrowed():
    text = "message Order {{\n  string id = 1;\n\t{} total = 2;\n}}"
    write_files(
        ".",
        {
            f"{side}/shop/order.proto": proto3(text.format(kind))
            for side, kind in (("old", "int64"), ("new", "int32"))
        },
    )


def test_the_json_report(narrowed, cli):
    result = cli("breaking", "new", "--against", "old", "--format", "json")
    assert result.status == 1
    assert json.loads(result.out) == {
        "version": 1,
        "findings": [
            {
                "rule": "field-type-changed",
                "severity": "error",
                "element": "shop.Order.total",
                "message": "field 2 changed from int64 to int32",
                "help": "keep the type, or add a new field with number 3 and reserve 2",
                "file": "new/shop/order.proto",
                "line": 5,
                "column": 2,
                "breaks": ["wire", "json", "text"],
                "old": "old",
                "new": "new",
                "fingerprint": "1dc8eddce0a9",
                "witness": {
                    "writer": "old",
                    "type": "shop.Order",
                    "encoding": "wire",
                    "payload": "EICAgIAQ",
                    "wrote": "total: 4294967296",
                    "read": "total: 0",
                    "runtime": "python",
                },
            }
        ],
        "summary": {"errors": 1, "warnings": 0, "accepted": 0},
        "scope": {"files": 1, "left_out": [], "unread_imports": [], "notes": []},
    }


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ([], 0),
        (["--fail-on", "warning"], 1),
        (["--fail-on", "warning", "--direction", "backward"], 0),
        (["--protect", "source"], 1),
        (["--protect", "wires"], 2),
    ],
)
def test_a_widening_is_a_warning_for_old_readers(narrowed, cli, options, status):
    assert cli("breaking", "old", "--against", "new", *options).status == status


def test_what_is_gone_is_placed_on_its_nearest_surviving_parent():
    old = proto3(
        "message Order {\n  message Item { int32 n = 1; }\n  int32 id = 1;\n}"
        "message Log { bool ok = 1; }"
    )
    write_files(
        ".",
        {
            "old/a.proto": old,
            "old/b.proto": proto3("enum E { A = 0; }"),
            "new/a.proto": proto3("\nmessage Order {}"),
        },
    )
    report = protocheck.check_breaking("new", "old", protect="all")
    assert {f.element: (f.file, f.line) for f in report.findings} == {
        "b.proto": (None, None),
        "shop.E": (None, None),
        "shop.Log": ("new/a.proto", 2),
        "shop.Order.Item": ("new/a.proto", 4),
        "shop.Order.id": ("new/a.proto", 4),
    }


def test_the_api_raises_where_the_command_exits_2(narrowed):
    for wrong in (
        {"against": "tensorflow@9.9"},
        {"against": "old", "direction": "up"},
        {"against": "none"},
    ):
        with pytest.raises(protocheck.InputError):
            protocheck.check_breaking("new", **wrong)
    with pytest.raises(protocheck.CheckError, match=r"shop\.Order\.total"):
        protocheck.check_breaking("new", ["old"]).raise_for_errors()


@pytest.mark.parametrize(
    ("old", "new", "rule", "element"),
    [
        ("2.6", "2.7", "field-number-reused", "tensorflow.data.model.ModelProto.id_counter"),
        (
            "2.7",
            "2.8",
            "enum-value-renumbered",
            "tensorflow.data.model.AutotuneAlgorithm.HILL_CLIMB",
        ),
        ("2.13", "2.14", "field-number-reused", "xla.LayoutProto.element_size_in_bits"),
        (
            "2.16",
            "2.17",
            "field-type-changed",
            "tensorflow.calibrator.CalibrationStatistics.HistogramStatistics.hist_freq",
        ),
    ],
)
def test_wire_breaks_between_tensorflow_releases(old, new, rule, element):
    report = protocheck.check_breaking(f"tensorflow@{new}", f"tensorflow@{old}", protect="wire")
    assert (rule, element) in [(finding.rule, finding.element) for finding in report.errors]


def test_a_field_renamed_with_its_enum_is_no_wire_break():
    findings = protocheck.check_breaking("tensorflow@2.5", "tensorflow@2.4").findings
    assert [(f.severity, f.breaks) for f in findings if "FunctionSpec" in f.element] == [
        ("error", ["json", "text"])
    ]


def test_help_imports_nothing_heavy():
    script = (
        "import sys; from protocheck.cli.main import main\n"
        "try: main(['--help'])\n"
        "except SystemExit: pass\n"
        "print([m for m in sys.modules if m.startswith(('yaml', 'google.protobuf', 'grpc'))])"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout.endswith("\n[]\n")


def test_the_public_names_all_resolve():
    assert [getattr(protocheck, name).__name__ for name in protocheck.__all__] == protocheck.__all__


def test_a_source_may_be_named_like_an_option(cli):
    write_files(
        ".", {"--fix/a.proto": proto3("message A {}"), "old/a.proto": proto3("message A {}")}
    )
    assert cli("breaking", "--against", "old", "--", "--fix").status == 0


def test_a_run_that_protects_nothing_says_so(cli):
    write_files("s", {"a.proto": proto3("")})
    words = ["--protect", "constraints", "--direction", "forward"]
    assert "nothing is protected" in cli("breaking", "s", "--against", "s", *words).err


def test_a_compile_error_is_no_rule_to_switch_off(cli):
    write_files(".", {"s/a.proto": proto3(""), "protocheck.yaml": "rules: {compile-error: off}"})
    result = cli("breaking", "s", "--against", "s")
    assert (result.status, "`exclude` a file that does not compile" in result.err) == (2, True)
