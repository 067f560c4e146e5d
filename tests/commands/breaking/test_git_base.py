"""Which commit plain `protocheck breaking` compares with."""

import json
import re
import shlex

import pytest

from protocheck.files.git import Repository
from tests.commands.breaking.git_situations import BREAK, PATH, broken, clone, judge, order
from tests.helpers import Repo, proto3


@pytest.fixture
def elsewhere(tmp_path_factory):
    return tmp_path_factory.mktemp("clones") / "work"


@pytest.fixture
def feature(repo):
    """A branch whose first of two commits has a break."""
    repo.commit(order())
    repo.git("switch", "-qc", "feature")
    repo.commit(broken())
    repo.commit({"README": ""})
    return repo


def push_event(monkeypatch, elsewhere, service, before):
    if service == "gitlab":
        monkeypatch.setenv("CI_COMMIT_BEFORE_SHA", before)
        monkeypatch.setenv("CI_COMMIT_BRANCH", "main")
        monkeypatch.setenv("CI_DEFAULT_BRANCH", "main")
        return
    event = elsewhere.with_name("event.json")
    event.write_text(json.dumps({"before": before, "repository": {"default_branch": "main"}}))
    monkeypatch.setenv("GITHUB_EVENT_PATH", str(event))
    monkeypatch.setenv("GITHUB_REF", "refs/heads/main")


def follow_advice(repo, result):
    assert result.status == 2
    repo.git(*shlex.split(re.search(r"run: git (fetch.*)", result.err)[1]))


def test_a_branch_is_judged_from_its_merge_base_and_says_so(cli, feature):
    result = judge(cli)
    assert (result.status, result.found) == (1, BREAK)
    assert result.findings[0]["old"] == f"git:{feature.git('rev-parse', 'main')}"
    assert result.findings[0]["file"] == PATH
    assert "the merge base with main" in result.err
    assert "import root: proto" in result.err


def test_a_branch_that_is_behind_is_not_blamed_for_what_main_added(cli, repo):
    repo.commit(order())
    repo.git("branch", "feature")
    repo.commit(order(more="string note = 2;"))
    repo.git("switch", "-q", "feature")
    repo.commit({"README": ""})
    assert judge(cli).status == 0
    assert judge(cli, "--against", "git:main").status == 1


def test_a_new_branch_is_not_blamed_for_mains_last_commit(cli, repo):
    repo.commit(order())
    repo.commit(broken())
    repo.git("switch", "-qc", "feature")
    result = judge(cli)
    assert (result.status, "the same schema files" in result.err) == (0, True)


def test_origin_main_stands_in_for_a_missing_or_stale_main(cli, repo, elsewhere, monkeypatch):
    first = repo.commit(order())
    repo.commit(broken())
    work = clone(repo, elsewhere)
    monkeypatch.chdir(elsewhere)
    work.git("switch", "-qc", "feature")
    work.git("branch", "-f", "main", first)
    assert judge(cli).status == 0
    work.git("branch", "-qD", "main")
    work.commit(order())
    result = judge(cli)
    assert (result.found, "origin/main" in result.err) == (BREAK, True)


def test_a_clone_of_a_work_tree_does_not_take_its_branch_for_the_default(
    cli, feature, elsewhere, monkeypatch
):
    feature.git("clone", "-q", ".", str(elsewhere))
    monkeypatch.chdir(elsewhere)
    assert judge(cli).found == BREAK


@pytest.mark.parametrize("name", ["master", "develop"])
def test_the_default_branch_may_have_another_name(cli, repo, name):
    repo.commit(order())
    repo.git("branch", "-m", name)
    repo.commit(broken())
    assert judge(cli).found == BREAK


@pytest.mark.parametrize("variable", ["GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME"])
def test_a_pull_request_is_judged_against_its_target(cli, feature, monkeypatch, variable):
    feature.git("update-ref", "refs/remotes/origin/release/1", "HEAD~")
    feature.git("switch", "-q", "--detach")
    assert judge(cli).status == 1
    monkeypatch.setenv(variable, "release/1")
    result = judge(cli)
    assert (result.status, "origin/release/1" in result.err) == (0, True)


def test_on_the_default_branch_an_edit_is_judged_against_head(cli, repo):
    repo.commit(broken())
    repo.commit(order())
    repo.write(order(more="string note = 2;"))
    assert judge(cli).status == 0


@pytest.mark.parametrize("dirty", [{}, {"README": "edited"}, {"proto/notes.txt": ""}])
def test_on_the_default_branch_a_clean_schema_is_judged_against_the_previous_commit(
    cli, repo, dirty
):
    repo.commit(order() | {"README": ""})
    repo.commit(broken())
    repo.write(dirty)
    result = judge(cli)
    assert (result.found, "the previous commit" in result.err) == (BREAK, True)


@pytest.mark.parametrize("flags", [[], ["--staged"]])
@pytest.mark.parametrize("service", ["github", "gitlab"])
def test_a_push_is_judged_from_its_before_commit(cli, repo, elsewhere, monkeypatch, service, flags):
    before = repo.commit(order())
    repo.commit(broken())
    repo.commit({"README": ""})
    repo.git("switch", "-q", "--detach")
    assert judge(cli, *flags).status == 0
    push_event(monkeypatch, elsewhere, service, before)
    assert judge(cli, *flags).found == BREAK
    push_event(monkeypatch, elsewhere, service, "0" * 40)
    assert judge(cli, *flags).status == 0


@pytest.mark.parametrize(
    "flags", [["--depth=1"], ["--depth=1", "--no-single-branch"], ["--single-branch"]]
)
def test_a_clone_that_lacks_the_base_prints_a_fetch_that_works(
    cli, feature, elsewhere, monkeypatch, flags
):
    work = clone(feature, elsewhere, "--branch=feature", *flags)
    monkeypatch.chdir(elsewhere)
    follow_advice(work, judge(cli))
    assert judge(cli).found == BREAK


@pytest.mark.parametrize("is_push", [False, True])
def test_a_shallow_default_branch_prints_a_fetch_that_works(
    cli, repo, elsewhere, monkeypatch, is_push
):
    before = repo.commit(order())
    repo.commit(broken())
    work = clone(repo, elsewhere, "--depth=1")
    monkeypatch.chdir(elsewhere)
    if is_push:
        push_event(monkeypatch, elsewhere, "github", before)
    follow_advice(work, judge(cli))
    assert judge(cli).found == BREAK


@pytest.mark.parametrize("ref", ["origin/main", "v1", "HEAD~2"])
def test_a_named_ref_that_a_shallow_clone_lacks_prints_a_fetch_that_works(
    cli, feature, elsewhere, monkeypatch, ref
):
    feature.git("tag", "v1", "main")
    work = clone(feature, elsewhere, "--branch=feature", "--depth=1")
    monkeypatch.chdir(elsewhere)
    follow_advice(work, judge(cli, "--against", f"git:{ref}"))
    assert judge(cli, "--against", f"git:{ref}").found == BREAK


def test_a_first_commit_and_a_first_proto_pass_with_a_notice(cli, repo):
    def passes(notice, *flags):
        result = judge(cli, *flags)
        return result.status == 0 and notice in result.err

    repo.write(order())
    assert passes("first commit")
    assert passes("no .proto file is staged", "--staged")
    repo.git("add", "-A")
    assert passes("first commit", "--staged")
    repo.commit()
    assert passes("first commit")
    repo.write({"api/x.proto": proto3("", "x")})
    assert passes("no schema here yet", "api")
    assert passes("no schema here yet", "api", "--against", "git:HEAD")


def test_a_first_proto_must_still_compile(cli, repo):
    repo.commit({"README": ""})
    repo.write({PATH: "message {"})
    assert judge(cli).status == 2


def test_a_base_that_does_not_compile_says_that_it_is_the_base(cli, repo):
    repo.commit({PATH: "message {"})
    repo.write(order())
    result = judge(cli)
    assert result.status == 2
    assert re.search(rf"(?s)the base, git:\w+, does not compile.*{PATH}:1:9.*--against", result.err)


@pytest.mark.parametrize(
    ("old", "cause"),
    [
        ("git:nope", "no commit 'nope'"),
        ("git:--output=x", "no commit '--output=x'"),
        ("git:", "names no commit"),
        ("git:main:nowhere", "no .proto file is at this path"),
        ("git:main:../..", "no .proto file is at this path"),
        ("main", "write git:main"),
    ],
)
def test_a_bad_ref_is_refused(cli, feature, old, cause):
    result = judge(cli, "--against", old)
    assert (result.status, cause in result.err) == (2, True)


def test_two_commits_compare_without_the_work_tree(cli, feature):
    feature.write({PATH: "message {"})
    assert judge(cli, "git:feature").found == BREAK
    assert judge(cli, "git:feature:proto", "--against", "git:main").found == BREAK
    assert judge(cli, f"git:feature:{PATH}", "--against", "git:main:proto").found == BREAK


def test_a_generated_file_does_not_hide_what_was_pushed(repo, cli, monkeypatch):
    before = repo.commit(order())
    repo.commit(broken())
    repo.write({"proto/generated/extra.proto": ""})
    push_event(monkeypatch, None, "gitlab", before)
    assert judge(cli).found == BREAK


def test_the_base_has_the_roots_of_its_own_config(repo, cli):
    repo.commit({**order(), "protocheck.yaml": "roots: [proto]"})
    repo.git("rm", "-rq", "proto")
    repo.write({**broken("api/orders.proto"), "protocheck.yaml": "roots: [api]"})
    assert judge(cli).found == BREAK


def github(monkeypatch, elsewhere, event, **variables):
    path = elsewhere.with_name("event.json")
    path.write_text(json.dumps({"repository": {"default_branch": "main"}} | event))
    for name, value in (variables | {"GITHUB_EVENT_PATH": str(path)}).items():
        monkeypatch.setenv(name, value)


def pull_request(base, head):
    sides = {"base": (base, "shop/api"), "head": (head, "someone/api")}
    described = {side: {"sha": sha, "repo": {"full_name": at}} for side, (sha, at) in sides.items()}
    return {"pull_request": described}


@pytest.mark.parametrize("service", ["github", "gitlab"])
def test_a_request_from_a_forks_main_is_judged_from_the_base_that_ci_names(
    cli, repo, elsewhere, monkeypatch, service
):
    base = repo.commit(order())
    repo.commit(broken())
    head = repo.commit({"README": ""})
    monkeypatch.setenv("GITHUB_BASE_REF", "main")
    result = judge(cli)
    assert (result.status, "already holds this commit" in result.err) == (2, True)
    if service == "github":
        github(monkeypatch, elsewhere, pull_request(base, head))
    else:
        monkeypatch.setenv("CI_MERGE_REQUEST_DIFF_BASE_SHA", base)
    assert judge(cli).found == BREAK


@pytest.mark.parametrize("has_moved_on", [False, True])
def test_a_checkout_of_the_target_is_not_taken_for_the_request(
    cli, feature, elsewhere, monkeypatch, has_moved_on
):
    event = pull_request(*feature.git("rev-parse", "main", "feature").split())
    feature.git("switch", "-q", "main")
    if has_moved_on:
        feature.commit({"NEWS": ""})
    github(monkeypatch, elsewhere, event, GITHUB_BASE_REF="main")
    result = judge(cli)
    assert (result.status, "check out the pull request itself" in result.err) == (2, True)


def test_a_merged_request_is_not_blamed_for_what_its_target_did_since(
    cli, repo, elsewhere, monkeypatch
):
    base = repo.commit(order())
    repo.git("switch", "-qc", "feature")
    head = repo.commit({"README": ""})
    repo.git("switch", "-q", "--detach", "main")
    repo.commit(broken())
    repo.git("merge", "-q", "--no-edit", "feature")
    github(monkeypatch, elsewhere, pull_request(base, head), GITHUB_BASE_REF="main")
    assert judge(cli).status == 0


def test_a_push_to_another_branch_is_judged_from_its_before_commit(
    cli, repo, elsewhere, monkeypatch
):
    before = repo.commit(order())
    repo.commit(broken())
    repo.git("switch", "-qc", "release")
    github(monkeypatch, elsewhere, {"before": before}, GITHUB_REF="refs/heads/release")
    assert judge(cli).found == BREAK


@pytest.mark.parametrize("before", ["feature~", "1" * 40])
def test_a_later_or_forced_push_does_not_clear_a_branch(
    cli, feature, elsewhere, monkeypatch, before
):
    event = {"before": feature.git("rev-parse", before)}
    github(monkeypatch, elsewhere, event, GITHUB_REF="refs/heads/feature")
    assert judge(cli).found == BREAK


def test_a_push_that_merges_main_is_not_blamed_for_it(cli, repo, elsewhere, monkeypatch):
    repo.commit(order())
    repo.git("branch", "feature")
    repo.commit(broken())
    repo.git("switch", "-q", "feature")
    before = repo.commit({"README": ""})
    repo.git("merge", "-q", "--no-edit", "main")
    github(monkeypatch, elsewhere, {"before": before}, GITHUB_REF="refs/heads/feature")
    assert judge(cli).status == 0


def test_pre_commit_names_the_range(cli, repo, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", repo.commit(order()))
    repo.commit(broken())
    monkeypatch.setenv("PRE_COMMIT_TO_REF", repo.commit({"README": ""}))
    assert judge(cli, "--staged").found == BREAK
    repo.git("switch", "-q", "--detach", "HEAD~2")
    result = judge(cli, "--staged")
    assert (result.status, "is not checked out" in result.err) == (2, True)


def test_all_unpushed_commits_on_the_default_branch_are_judged(cli, repo):
    repo.git("update-ref", "refs/remotes/origin/main", repo.commit(order()))
    repo.commit(broken())
    repo.commit({"README": ""})
    assert judge(cli).found == BREAK


def test_pulling_into_the_default_branch_is_not_blamed_for_what_came(cli, repo):
    first = repo.commit(order())
    repo.git("update-ref", "refs/remotes/origin/main", repo.commit(broken()))
    repo.git("reset", "-q", "--hard", first)
    repo.commit({"README": ""})
    repo.git("merge", "-q", "--no-commit", "origin/main")
    assert judge(cli, "--staged").status == 0
    repo.commit()
    assert judge(cli).status == 0


@pytest.mark.parametrize("name", ["feature", "master"])
def test_a_branch_that_was_fetched_alone_is_not_taken_for_the_default(
    cli, feature, elsewhere, monkeypatch, name
):
    feature.git("init", "-q", "-b", name, str(elsewhere))
    Repo(elsewhere).git("pull", "-q", str(feature.folder), "feature")
    monkeypatch.chdir(elsewhere)
    result = judge(cli)
    assert (result.status, "--against" in result.err) == (2, True)


def test_a_name_that_git_gives_up_on_is_no_commit_and_spoils_no_other(repo):
    repo.commit({"README": "text"})
    repository = Repository.current()
    head = repo.git("rev-parse", "HEAD").strip()
    names = ["@{upstream}", "HEAD", "HEAD@{99}", "HEAD:README", "no such 7", "HEAD\nHEAD", "HEAD"]
    assert list(map(repository.commit, names)) == [None, head, None, None, None, None, head]
