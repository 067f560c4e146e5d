import pytest

from protocheck.commands.rules import load_catalogue
from protocheck.config.buf_findings import related_ids
from protocheck.config.buf_rules import buf_rules
from protocheck.config.settings import Settings
from protocheck.support.yaml_nodes import load_yaml
from tests.helpers import REPOSITORY, proto3

ORDER = 'option go_package = "a";\nmessage Order { int64 total = 1; string note = 2; }\n'
CART = "message Basket { int64 size = 1; }\n"
RETYPED, RENAMED, MOVED, GO = (
    "field-type-changed",
    "field-renamed",
    "type-moved",
    "language-package-changed",
)
NAME, JSON = "FIELD_SAME_NAME", "FIELD_SAME_JSON_NAME"


@pytest.fixture
def rules_found(repo, cli):
    repo.commit(
        {
            "proto/shop/order.proto": proto3(ORDER + CART),
            "proto/shop/cart.proto": proto3('option go_package = "a";'),
        }
    )
    order = ORDER.replace("int64", "int32").replace("note", "memo").replace('"a"', '"b"')
    repo.write(
        {
            "proto/shop/order.proto": proto3(order),
            "proto/shop/cart.proto": proto3('option go_package = "a";\n' + CART),
        }
    )

    def run(files, *words):
        repo.write(files)
        return {rule for rule, _ in cli(*(words or ["breaking"]), "--format", "json").found}

    return run


def v1(sections):
    return {"proto/buf.yaml": f"version: v1\n{sections}"}


def v2(sections, own=""):
    return {"buf.yaml": f"version: v2\nmodules: [{{path: proto, {own}}}]\n{sections}"}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (v1(""), {RETYPED, RENAMED}),
        (v1("breaking: {use: [WIRE]}"), {RETYPED}),
        (v2("breaking: {use: [WIRE_JSON]}"), {RETYPED, RENAMED}),
        (v2("breaking: {use: [PACKAGE]}"), {RETYPED, RENAMED, GO}),
        (v1("breaking: {use: [FILE]}"), {RETYPED, RENAMED, GO, MOVED}),
        (v2("breaking: {use: [FIELD_SAME_NAME]}"), {RENAMED}),
        (v2("breaking: {use: [WIRE, FILE_SAME_GO_PACKAGE]}"), {RETYPED, GO}),
        (v2("breaking: {except: [FIELD_SAME_TYPE]}"), {RENAMED, GO, MOVED}),
        (v1("breaking: {ignore: [shop/order.proto]}"), {MOVED}),
        (v2("breaking: {ignore: [proto/shop]}"), set()),
        (v2("breaking: {use: [WIRE], ignore: [proto/sho]}"), {RETYPED}),
        (
            v1(f"breaking: {{use: [WIRE_JSON], ignore_only: {{{NAME}: [shop]}}}}"),
            {RETYPED, RENAMED},
        ),
        (
            v1(f"breaking: {{use: [WIRE_JSON], ignore_only: {{{NAME}: [shop], {JSON}: [.]}}}}"),
            {RETYPED},
        ),
        (v2("breaking: {use: [WIRE, FILE_SAME_JAVA_PACKAGE]}"), {RETYPED}),
        (v2("breaking: {except: [FILE_SAME_GO_PACKAGE]}"), {RETYPED, RENAMED, MOVED}),
        (v2("breaking: {except: [FILE_SAME_JAVA_PACKAGE]}"), {RETYPED, RENAMED, GO, MOVED}),
        (v2("breaking: {}"), {RETYPED, RENAMED, GO, MOVED}),
        (v2("breaking: {use: [WIRE]}", own="breaking: {}"), {RETYPED}),
        (v2("breaking: {use: [WIRE]}", own="breaking: {use: []}"), {RETYPED}),
        (v2("breaking: {use: [WIRE], ignore: [., '**/shop']}"), {RETYPED}),
        (v2("breaking: {use: [WIRE]}\nlint: {use: [MISSPELT]}"), {RETYPED}),
        ({"buf.yaml": "build: {roots: [proto]}\nbreaking: {ignore: [shop]}"}, set()),
        (v2("breaking: {use: [WIRE_JSON], ignore_only: {WIRE_JSON: [a]}}"), {RETYPED, RENAMED}),
        (v2("breaking: {use: [FILE]}", own="breaking: {use: [WIRE]}"), {RETYPED}),
    ],
)
def test_the_breaking_section(rules_found, files, expected):
    assert rules_found(files) == expected


def test_the_config_and_flags_come_before_buf_yaml(rules_found):
    files = v1("breaking: {use: [WIRE], except: [FIELD_WIRE_COMPATIBLE_TYPE]}")
    assert rules_found(files) == set()
    assert rules_found(files, "breaking", "--protect", "wire,json,text") == {RENAMED}
    assert rules_found({"protocheck.yaml": f"rules: {{{RETYPED}: error}}"}) == {RETYPED}


def test_each_module_has_its_own_terms(repo, cli):
    def modules(name):
        message = f"message M {{ int64 {name} = 1; }}"
        return {f"{each}/{each}.proto": proto3(message, each) for each in ("a", "b")}

    repo.commit(
        modules("old")
        | {
            "buf.work.yaml": "version: v1\ndirectories: [a, b]",
            "a/buf.yaml": "version: v1\nbreaking: {use: [WIRE]}",
            "b/buf.yaml": "version: v1",
        }
    )
    repo.write(modules("new"))
    assert [element[0] for _, element in cli("breaking", "--format", "json").found] == ["b"]


OLD_FIELDS = "message M { int32 a = 1; int32 b = 2; }"


@pytest.mark.parametrize(
    ("section", "fields", "errors"),
    [
        ("use: [FIELD_NO_DELETE]", "int32 a = 1; int32 b = 22;", ["field-renumbered"]),
        ("except: [FIELD_NO_DELETE]", "int32 a = 1; int32 b = 22;", ["field-renumbered"]),
        ("except: [FIELD_NO_DELETE]", "int32 a = 1;", []),
        (f"use: [{NAME}]", "int32 a = 2; int32 b = 1;", ["field-number-reused"] * 2),
        (f"except: [{NAME}, {JSON}]", "int32 a = 2; int32 b = 1;", ["field-number-reused"] * 2),
        ("use: [WIRE]", "int64 a = 1; int32 b = 2;", []),
        ("use: [WIRE_JSON]", "int64 a = 1; int32 b = 2;", ["field-type-changed"]),
        ("use: [WIRE]", "oneof o { int32 a = 1; } int32 b = 2;", []),
        (
            "use: [FIELD_SAME_ONEOF]",
            "oneof o { int32 a = 1; } int32 b = 2;",
            ["field-oneof-changed"],
        ),
        (
            "use: [FILE, FIELD_NO_DELETE_UNLESS_NUMBER_RESERVED], except: [FIELD_NO_DELETE]",
            "int32 a = 1; reserved 2;",
            [],
        ),
        (
            "use: [FILE, FIELD_NO_DELETE_UNLESS_NUMBER_RESERVED], except: [FIELD_NO_DELETE]",
            "int32 a = 1;",
            ["field-deleted"],
        ),
    ],
)
def test_rule_ids_count_where_buf_sees_the_same_edit(repo, cli, section, fields, errors):
    repo.commit({"proto/a.proto": proto3(OLD_FIELDS), **v2(f"breaking: {{{section}}}")})
    repo.write({"proto/a.proto": proto3(f"message M {{ {fields} }}")})
    findings = cli("breaking", "--format", "json").findings
    assert [each["rule"] for each in findings if each["severity"] == "error"] == errors


def test_every_condition_on_a_buf_rule_compiles():
    rules = {rule.id: rule for rule in load_catalogue(Settings()).rules("breaking")}
    table = load_yaml(REPOSITORY / "rules/tables/buf-findings.yaml").mapping()
    assert {name for rule in table for name in related_ids(rules[rule])} <= buf_rules(
        "breaking"
    ).ids


@pytest.mark.parametrize(
    "modules",
    [
        "{path: ., excludes: [b], breaking: {use: [WIRE]}}, {path: b, breaking: {}}",
        "{path: ., includes: [a], breaking: {use: [WIRE]}}, {path: ., includes: [b], breaking: {}}",
    ],
)
def test_modules_that_nest_or_share_a_path_keep_their_sections(repo, cli, modules):
    def files(name):
        message = f"message M {{ int64 {name} = 1; }}"
        return {f"{each}/{each}.proto": proto3(message, each) for each in ("a", "b")}

    repo.commit(files("old") | {"buf.yaml": f"version: v2\nmodules: [{modules}]"})
    repo.write(files("new"))
    assert cli("breaking", "--format", "json").found == [(RENAMED, "b.M.new")]


@pytest.mark.parametrize(
    ("package", "status"), [("a.v1alpha", 0), ("a.v1p1beta2", 0), ("a.v0alpha", 1), ("v1alpha", 1)]
)
def test_unstable_packages_are_those_that_buf_takes_for_such(repo, cli, package, status):
    section = v2("breaking: {ignore_unstable_packages: true}")
    repo.commit({"proto/a.proto": proto3(OLD_FIELDS, package), **section})
    repo.write({"proto/a.proto": proto3("message M {}", package)})
    assert cli("breaking").status == status


def test_a_commit_and_a_history_are_judged_by_the_commits_buf_yaml(repo, cli):
    first = repo.commit({"proto/a.proto": proto3(OLD_FIELDS), **v2("breaking: {use: [FILE]}")})
    repo.commit({"proto/a.proto": proto3(OLD_FIELDS.replace("M", "N"))})
    repo.write(v2("breaking: {use: [WIRE]}"))
    renamed = [("type-renamed", "shop.M")]
    assert cli("breaking", "git:HEAD", "--against", "git:HEAD~", "--format=json").found == renamed
    assert cli("history", f"git:{first}..HEAD", "--format=json").found == renamed


def test_constraints_only_warn_under_a_breaking_section(repo, cli):
    pytest.importorskip("protovalidate")

    def files(least):
        field = f"string id = 1 [(buf.validate.field).string.min_len = {least}];"
        text = f'import "buf/validate/validate.proto"; message M {{ {field} }}'
        return {"proto/a.proto": proto3(text)}

    repo.commit(files(1) | v2("breaking: {use: [WIRE]}"))
    repo.write(files(2))
    for words, severity in (([], "warning"), (["--protect=constraints"], "error")):
        [finding] = cli("breaking", *words, "--format=json").findings
        assert finding["severity"] == severity


def test_a_misspelt_category_exits_2(repo, cli):
    repo.commit({"proto/a.proto": proto3(""), **v2("breaking: {use: [WIRE_JSN]}")})
    result = cli("breaking")
    assert (result.status, "'WIRE_JSN' is no breaking rule" in result.err) == (2, True)


def test_what_is_not_honoured_is_named(rules_found, cli):
    rules_found(
        v2(
            "breaking: {use: [FILE, ACME_RULE], novelty: 1}\n"
            "plugins: [{plugin: acme}]\nlint: {disable_builtin: true}"
        )
    )
    remarks = cli("breaking").err
    assert "buf.yaml:3: 'breaking.novelty' is not honoured" in remarks
    assert "buf.yaml:4: 'plugins' is not honoured" in remarks
    assert "'ACME_RULE' is not honoured" in remarks
    assert "disable_builtin" not in remarks
    assert "'lint.disable_builtin' is not honoured" in cli("lint").err


UNTIDY = 'import "google/protobuf/any.proto";\nmessage Order {\n  string Note = 1;\n}'
UNUSED, CASE, UNVERSIONED = "import-unused", "field-name-case", "package-version-suffix"


@pytest.fixture
def lint(repo, cli):
    def run(files, body=UNTIDY):
        repo.write({"proto/shop/order.proto": proto3(body), **files})
        return {rule for rule, _ in cli("lint", "--format", "json").found}

    return run


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (v2(""), {UNUSED}),
        (v2("lint: {use: [BASIC]}"), {UNUSED, CASE}),
        (v1("lint: {use: [DEFAULT]}"), {UNUSED, CASE, UNVERSIONED}),
        (v2("lint: {except: [IMPORT_USED, PACKAGE_VERSION_SUFFIX]}"), {CASE}),
        (v2("lint: {use: [COMMENT_MESSAGE]}"), {"message-comment-missing"}),
        (v1("lint: {ignore: [shop]}"), set()),
        (v2("lint: {ignore_only: {BASIC: [proto/shop/order.proto]}}"), {UNVERSIONED}),
        (v2("breaking: {ignore: [proto]}"), {UNUSED}),
        (v2("lint: {use: [STANDARD]}") | {"protocheck.yaml": "lint: [hazards]"}, {UNUSED}),
    ],
)
def test_the_lint_section(lint, files, expected):
    assert lint(files) == expected


@pytest.mark.parametrize(
    ("files", "is_heeded"),
    [
        (v2("lint: {use: [BASIC]}"), True),
        (v2("lint: {use: [BASIC], disallow_comment_ignores: true}"), False),
        (v1("lint: {use: [BASIC]}"), False),
        (v1("lint: {use: [BASIC], allow_comment_ignores: true}"), True),
    ],
)
def test_an_ignore_comment_counts_where_buf_would_heed_it(lint, files, is_heeded):
    body = UNTIDY.replace("  string", "  // buf:lint:ignore FIELD_LOWER_SNAKE_CASE\n  string")
    assert (CASE not in lint(files, body)) == is_heeded


@pytest.mark.parametrize(
    ("body", "is_ignored"),
    [
        ("COMMENT\nmessage M {\n message N { int32 Bad = 1; } }", True),
        ("message M {\n // Old.\n COMMENT, as it is stored\n int32 Bad = 1; }", True),
        ("message M {\n int32 Bad = 1; COMMENT\n }", False),
        ("message M {\n // Do not write COMMENT\n int32 Bad = 1; }", False),
        ("message M {\n // buf:lint:ignore BASIC\n int32 Bad = 1; }", False),
    ],
)
def test_an_ignore_comment_leads_the_element_or_a_parent(lint, body, is_ignored):
    body = body.replace("COMMENT", "// buf:lint:ignore FIELD_LOWER_SNAKE_CASE")
    assert lint(v2("lint: {use: [BASIC]}"), body) == (set() if is_ignored else {CASE})


CALLS = """import "google/protobuf/empty.proto";
enum State { STATE_NONE = 0; }
message GetResponse {}
service OrderAPI {
  rpc Get(google.protobuf.Empty) returns (GetResponse);
  rpc Ping(google.protobuf.Empty) returns (google.protobuf.Empty);
}"""


@pytest.mark.parametrize(
    ("keys", "gone"),
    [
        ("service_suffix: API", {"service-suffix"}),
        ("enum_zero_value_suffix: _NONE", {"enum-zero-suffix"}),
        ("REQUESTS: true", {"method-request-name"}),
        (
            "REQUESTS: true, rpc_allow_same_request_response: true",
            {"method-request-name", "method-type-unique"},
        ),
        ("rpc_allow_google_protobuf_empty_responses: true", {"method-response-name"}),
    ],
)
def test_the_conventions_of_a_lint_section(lint, keys, gone):
    keys = keys.replace("REQUESTS", "rpc_allow_google_protobuf_empty_requests")
    assert lint(v2("lint: {}"), CALLS) - lint(v2(f"lint: {{{keys}}}"), CALLS) == gone


def test_a_commit_is_linted_by_its_own_buf_yaml(lint, repo, cli):
    lint(v2("lint: {use: [FIELD_LOWER_SNAKE_CASE]}"))
    repo.commit()
    lint(v2(""))
    assert [rule for rule, _ in cli("lint", "git:HEAD", "--format", "json").found] == [CASE]


def test_what_buf_would_fail_on_fails(lint, cli):
    lint(v2(""))
    assert cli("lint").status == 0
    lint(v2("lint: {use: [IMPORT_USED]}"))
    assert cli("lint").status == 1


def test_a_rule_in_use_that_nothing_covers_is_named(lint, cli):
    lint({"proto/buf.yaml": "version: v1beta1\nlint: {use: [SENSIBLE]}"})
    assert "no rule here checks FIELD_NO_DESCRIPTOR" in cli("lint").err


@pytest.mark.parametrize(("other", "expected"), [("shop", 0), ("store", 1)])
def test_a_package_lives_on_in_a_file_that_the_change_does_not_reach(
    repo, cli, monkeypatch, other, expected
):
    monkeypatch.setattr("protocheck.compiler.build.SMALL_SCHEMA_BYTES", -1)
    files = {"proto/empty.proto": proto3(""), "proto/cart.proto": proto3(CART, other)}
    repo.commit(files | v1("breaking: {use: [PACKAGE_NO_DELETE]}"))
    repo.git("rm", "-q", "proto/empty.proto")
    assert cli("breaking").status == expected
