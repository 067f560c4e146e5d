from pathlib import Path

import pytest

from tests.helpers import proto3, write_files

LOCK = Path("protocheck.lock")


def order(body):
    return {"proto/order.proto": proto3(f"message Order {{ string id = 1; {body} }}")}


@pytest.fixture
def retired(repo, cli):
    """`fax` is deleted, and only the lock remembers its number."""
    repo.commit(order("string fax = 2;"))
    cli("lock")
    repo.commit(order(""))
    assert cli("lock", "--fail-on", "never").status == 0
    repo.commit()
    return repo


def test_reuse_is_caught_with_a_witness(retired, cli):
    retired.write(order("string email = 2;"))
    [finding] = cli("breaking", "--format", "json").findings
    assert (finding["rule"], finding["old"]) == ("field-number-reused", "protocheck.lock")
    assert (finding["witness"]["wrote"], finding["witness"]["read"]) == (
        'fax: "abcd"',
        'email: "abcd"',
    )


def test_the_lock_is_found_from_a_subfolder_and_for_a_commit(retired, cli, monkeypatch):
    retired.commit(order("string email = 2;"))
    assert cli("breaking", "git:HEAD", "--against", "git:HEAD~1").status == 1
    monkeypatch.chdir("proto")
    assert (cli("breaking").status, cli("lock").status, LOCK.exists()) == (1, 1, False)


def test_a_stale_lock_still_knows_the_number(repo, cli):
    repo.write(order("string fax = 2;"))
    cli("lock")
    repo.commit()
    repo.commit(order(""))
    repo.write(order("string email = 2;"))
    assert cli("breaking").status == 1


def test_reworking_a_field_that_only_the_branch_has_is_free(retired, cli):
    retired.git("checkout", "-q", "-b", "work")
    retired.write(order("bool paid = 3;"))
    cli("lock")
    retired.commit()
    retired.write(order("string paid_at = 3;"))
    assert cli("breaking").status == 0


def test_the_help_never_offers_a_retired_number(retired, cli):
    retired.write({"proto/order.proto": proto3("message Order { int32 id = 1; }")})
    assert "number 3" in cli("breaking", "--format", "json").findings[0]["help"]


def test_lines_of_both_sides_of_a_merge_are_settled_by_the_schema(cli):
    write_files(".", order("bool paid = 2;"))
    cli("lock")
    LOCK.write_text(LOCK.read_text().replace("\nend", "field shop.Order 2 implicit bool sent\nend"))
    write_files(".", order("bool paid = 2; bool sent = 3;"))
    assert (cli("lock").status, cli("lock", "--check").status) == (0, 0)


def test_a_retired_name_may_not_return_with_another_type(retired, cli):
    retired.write(order("int32 fax = 3;"))
    [finding] = cli("breaking", "--format", "json").findings
    assert (finding["rule"], finding["breaks"]) == ("field-type-changed", ["json", "text"])


def test_a_field_may_come_back_unchanged_before_and_after_it_is_locked(repo, cli):
    repo.commit(order("string fax = 2;"))
    cli("lock")
    repo.write(order('reserved 2; reserved "fax";'))
    assert cli("lock").status == 0
    repo.commit()
    repo.write(order("string fax = 2;"))
    assert [cli(command).status for command in ("breaking", "lock", "breaking")] == [0, 0, 0]


def test_a_deleted_message_may_not_return_with_other_fields(repo, cli):
    repo.commit({**order(""), "proto/log.proto": proto3("message Log { int64 at = 1; }")})
    cli("lock")
    Path("proto/log.proto").unlink()
    cli("lock", "--fail-on", "never")
    repo.commit()
    repo.write({"proto/log.proto": proto3("message Log { string text = 1; }")})
    assert cli("breaking", "--format", "json").found == [("field-number-reused", "shop.Log.text")]


def test_a_break_is_recorded_only_once_it_is_accepted(cli):
    write_files(".", order("int64 total = 2;"))
    cli("lock")
    before = LOCK.read_bytes()
    write_files(".", order("int32 total = 2;"))
    assert (cli("lock").status, LOCK.read_bytes()) == (1, before)
    entry = "{rule: field-type-changed, element: shop.Order.total, reason: nothing stored}"
    write_files(".", {"protocheck.yaml": f"accept: [{entry}]"})
    assert cli("lock").status == 0
    assert (
        "2 implicit int64 total retired\nfield shop.Order 2 implicit int32 total\n"
        in LOCK.read_text()
    )


def test_check_fails_on_a_missing_or_stale_lock_and_writes_nothing(cli):
    write_files(".", order(""))
    assert (cli("lock", "--check").status, LOCK.exists()) == (1, False)
    cli("lock")
    write_files(".", order("bool paid = 2;"))
    assert cli("lock", "--check", "--format", "json").found == [("lock-stale", "protocheck.lock")]
    assert "paid" not in LOCK.read_text()


@pytest.mark.parametrize("has_lock", [False, True])
def test_history_seeds_it(repo, cli, has_lock):
    for body in ("string fax = 2;", "", "bool paid = 3;"):
        repo.commit(order(body))
    if has_lock:
        cli("lock")
    assert cli("lock", "--from", "git:HEAD").status == 0
    assert "field shop.Order 2 implicit string fax retired\n" in LOCK.read_text()
    assert cli("lock", "--check").status == 0


def test_outside_git_the_lock_is_the_base(cli):
    write_files(".", order("int64 total = 2;"))
    cli("lock", "proto")
    write_files(".", order("int32 total = 2;"))
    assert cli("breaking", "proto").status == 1
    assert cli("breaking", "proto", "--protect", "file").status == 2


def test_branches_that_touch_neighbouring_messages_merge(repo, cli):
    def commit(files):
        repo.write({name: proto3(text) for name, text in files.items()})
        assert cli("lock").status == 0
        repo.commit()

    commit({"a.proto": "message A { int32 x = 1; }", "c.proto": "message C { int32 x = 1; }"})
    repo.git("checkout", "-q", "-b", "other")
    commit({"a.proto": "message A { int32 x = 1; int32 y = 2; }"})
    repo.git("checkout", "-q", "main")
    commit({"b.proto": "message B {}", "c.proto": "message C { int32 x = 1; reserved 5; }"})
    repo.git("merge", "--no-edit", "other")
    assert cli("lock", "--check").status == 0


def purchase(body, package="shop"):
    return {"proto/order.proto": proto3(f"message Purchase {{ string id = 1; {body} }}", package)}


@pytest.mark.parametrize("package", ["shop", "store"])
def test_retired_numbers_follow_a_renamed_message(retired, cli, package):
    retired.write(purchase("", package))
    assert (cli("lock").status, cli("lock", "--check").status) == (0, 0)
    retired.commit()
    retired.write(purchase("string email = 2;", package))
    found = cli("breaking", "--format", "json").found
    assert found == [("field-number-reused", f"{package}.Purchase.email")]
    retired.write(purchase("string fax = 2;", package))
    assert cli("breaking").status == 0


def test_a_lock_from_history_follows_renames_of_enums(repo, cli):
    def state(name, values):
        text = f"enum {name} {{ NONE = 0; {values} }} message Order {{ {name} state = 1; }}"
        return {"proto/order.proto": proto3(text)}

    first = repo.commit(state("State", "LOST = 1; SENT = 2;"))
    repo.commit(state("State", "SENT = 2;"))
    repo.commit(state("Status", ""))
    assert cli("lock", "--from", f"git:{first}..HEAD").status == 0
    repo.commit()
    repo.write(state("Status", "PAID = 1; DONE = 2;"))
    found = cli("breaking", "--format", "json").found
    assert sorted(element for _, element in found) == ["shop.Status.DONE", "shop.Status.PAID"]


def test_an_unread_type_is_recorded_in_full_once_it_is_supplied(cli):
    user = 'import "far/pay.proto"; message Order { far.Card.Kind kind = 1; far.Card card = 2; }'
    card = "message Card { string pan = 1; enum Kind { DEBIT = 0; } }"
    write_files(".", {"proto/order.proto": proto3(user), "deps/far/pay.proto": proto3(card, "far")})
    assert cli("lock", "proto").status == 0
    assert "message far.Card.Kind" in LOCK.read_text()
    assert cli("lock", "proto", "-I", "deps").status == 0
    supplied = LOCK.read_text()
    LOCK.unlink()
    cli("lock", "proto", "-I", "deps")
    assert LOCK.read_text() == supplied
    assert cli("lock", "proto", "--check").status == 0


@pytest.mark.parametrize("past", ["lock", "folder"])
@pytest.mark.parametrize("use", ["T t = 1;", "map<string, T> t = 1;", "repeated T t = 1;"])
@pytest.mark.parametrize(
    ("kind", "kept", "former", "taker"),
    [
        ("message", "int32 a = 1;", "string fax = 2;", "bool paid = 2;"),
        ("enum", "A = 0;", "FAX = 2;", "PAID = 2;"),
    ],
)
def test_a_renamed_type_that_reuses_a_retired_number_has_a_witness(
    cli, kind, kept, former, taker, use, past
):
    def write(folder, name, members):
        body = f"{kind} T {{ {kept} {members} }} message User {{ {use} }}"
        write_files(folder, {"a.proto": proto3(body.replace("T", name))})

    write("first", "Before", former)
    write("second", "Before", "")
    write("third", "After", taker)
    against = ["--against", "first", "--against", "second"]
    if past == "lock":
        for members in (former, ""):
            write("third", "Before", members)
            cli("lock", "third", "--fail-on", "never")
        write("third", "After", taker)
        against = against[2:]
    result = cli("breaking", "third", *against, "--protect", "wire", "--format", "json")
    [finding] = [each for each in result.findings if each["element"] == "shop.User.t"]
    assert "fax" in finding["witness"]["wrote"].lower()
    assert Path(finding["old"]).name == ("protocheck.lock" if past == "lock" else "first")
