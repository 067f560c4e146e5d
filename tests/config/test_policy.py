import logging

import pytest

from protocheck.config.policy import Policy
from protocheck.config.settings import load_settings
from protocheck.engine.judge import RuleSet
from tests.engine.toys import Parcel, rule_set
from tests.helpers import write_files

RULES = {
    "heavy": "when: {weight: {min: 10}}\nbreaks: [$channel]\nwitness: photo\nreplaces: [fragile]",
    "fragile": "when: {fragile: true}\nbreaks: [text]",
    "untidy": "when: {size: large}\nseverity: warning",
}
ENTRY = "accept:\n- {rule: heavy, element: box, reason: known}"


@pytest.fixture(autouse=True)
def notices(caplog):
    caplog.set_level(logging.INFO, "protocheck")


def judge(config, *parcels, opt_in=(), judged=()):
    write_files(".", {"protocheck.yaml": config})
    policy = Policy(load_settings(), set(RULES))
    rules = RuleSet(
        rule
        for rule in rule_set(**RULES).rules
        if policy.enlist(rule, "toys", by_default=rule.id not in opt_in)
    )
    return policy.report(policy.select(rules.judge(parcels)), judged)


def brief(report):
    return [f"{f.severity} {f.rule} {f.element} {','.join(f.breaks)}" for f in report.findings]


def heavy(name="box", **facts):
    return Parcel(name=name, **{"weight": 10, **facts})


def test_only_protected_channels_count_and_rules_without_one_always_do():
    report = judge("protect: [json]", heavy("a"), heavy("b", channel="json"), Parcel(size="large"))
    assert brief(report) == ["error heavy b json", "warning untidy box "]


def test_levels_retune_and_switch_off():
    config = "rules: {heavy: warning, untidy: error, fragile: off}"
    report = judge(config, heavy("a"), Parcel(name="b", size="large", fragile=True))
    assert brief(report) == ["warning heavy a wire", "error untidy b "]


@pytest.mark.parametrize(
    "where",
    [
        *("paths: proto/inner", "paths: ./proto/inner/", "paths: inner", "paths: '**/inner'"),
        *("paths: 'proto/inner/*.proto'", "packages: shop.inner", "packages: '*.inner'"),
    ],
)
def test_an_override_applies_below_its_place_and_not_beside_it(where):
    def parcel(folder):
        file = f"{folder}/a.proto"
        return heavy(folder, file=f"proto/{file}", import_path=file, package=f"shop.{folder}.v1")

    report = judge(
        f"overrides: [{{{where}, rules: {{heavy: off}}}}]", parcel("inner"), parcel("innermost")
    )
    assert brief(report) == ["error heavy innermost wire"]


def test_override_paths_start_at_the_config(tmp_path, monkeypatch):
    write_files(".", {"ci.yaml": "overrides: [{paths: proto, protect: json}]", "proto/a": ""})
    monkeypatch.chdir("proto")
    policy = Policy(load_settings(tmp_path / "ci.yaml"), set(RULES))
    hits = rule_set(**RULES).judge([heavy("in", file="a"), heavy("out", file="../b")])
    assert [hit.element for hit in policy.select(hits)] == ["out"]


def test_the_last_override_wins_and_may_protect_more():
    config = """
    protect: [wire]
    overrides:
    - {packages: a, protect: [source], rules: {heavy: warning}}
    - {packages: a.b, rules: {heavy: error}}
    """
    parcels = [heavy(package, package=package, channel="source") for package in ("a", "a.b", "c")]
    assert brief(judge(config, *parcels)) == ["warning heavy a source", "error heavy a.b source"]
    assert Policy(load_settings(), set(RULES)).channels == ("wire", "source")


def test_an_override_switches_an_opt_in_rule_on_only_where_it_applies():
    config = "overrides: [{packages: a, rules: {heavy: error}}]"
    report = judge(config, heavy("a", package="a"), heavy("b", package="b"), opt_in=["heavy"])
    assert brief(report) == ["error heavy a wire"]


@pytest.mark.parametrize(
    "config", ["rules: {heavy: off}", "overrides: [{packages: a, rules: {heavy: off}}]"]
)
def test_a_rule_that_is_off_hides_none_that_it_replaces(config):
    assert brief(judge(config, heavy(package="a", fragile=True))) == ["error fragile box text"]


def test_unstable_packages_are_free_only_on_request():
    free = ["a.v1alpha", "a.v2beta1", "a.v1p1beta1", "a.v1test"]
    held = ["a.beta", "a.v1", "a.v1alphabet", "a.v1beta.b"]
    parcels = [heavy(package, package=package) for package in free + held]
    assert len(judge("", *parcels).findings) == 8
    assert [f.element for f in judge("ignore_unstable_packages: true", *parcels).findings] == held


def test_a_draft_may_break_but_is_still_held_to_other_rules():
    parcels = [heavy("a.Cart.id", size="large"), heavy("a.Cart"), heavy("a.CartItem")]
    assert brief(judge("drafts: [a.Cart]", *parcels)) == [
        "warning untidy a.Cart.id ",
        "error heavy a.CartItem wire",
    ]


def test_an_entry_accepts_one_rule_on_one_element_and_builds_no_witness():
    accepted, other = heavy(size="large"), heavy("box.lid")
    report = judge(ENTRY, accepted, other)
    assert brief(report) == ["warning untidy box ", "error heavy box.lid wire"]
    assert report.to_json()["summary"]["accepted"] == 1
    assert (accepted.photos, other.photos) == (0, 1)


def test_a_fingerprint_holds_an_entry_to_the_same_change():
    fingerprint = judge("", heavy()).findings[0].fingerprint
    config = ENTRY.replace("reason", f"fingerprint: {fingerprint}, reason")
    assert judge(config, heavy()).ok
    assert not judge(config, heavy(weight=11)).ok


def test_an_entry_is_stale_only_if_its_rule_was_judged_and_found_nothing(caplog):
    judge(ENTRY, Parcel(), judged=["fragile"])
    judge(ENTRY, heavy(), judged=["heavy"])
    judge(ENTRY, heavy(channel="file"), judged=["heavy"])
    assert not caplog.messages
    assert judge(ENTRY, Parcel(), judged=["heavy"]).ok
    [message] = caplog.messages
    assert message.startswith("protocheck.yaml:2: stale accept entry: no heavy finding on 'box'")


@pytest.mark.parametrize(
    "comments",
    [
        " protocheck:accept heavy nothing stored yet\r\n",
        " The box.\n protocheck:accept untidy a\n Protocheck: accept HEAVY: known\n",
    ],
)
def test_a_comment_with_a_reason_accepts(comments, caplog):
    report = judge("", heavy(comments=comments))
    assert (len(report.findings), len(report.accepted), caplog.messages) == (0, 1, [])


@pytest.mark.parametrize(
    ("comments", "problem"),
    [
        (" protocheck:accept heavy\r\n The box.\n", "it needs a reason"),
        (" protocheck:accept heavy -- \n", "it needs a reason"),
        (" protocheck:accept\n", "it needs a reason"),
        (" protocheck:accept hevy known\n", "did you mean heavy?"),
    ],
)
def test_a_wrong_comment_is_refused_and_accepts_nothing(comments, problem, caplog):
    assert not judge("", heavy(comments=comments, file="a.proto")).ok
    [message] = caplog.messages
    assert message.startswith("a.proto:1: the accept comment is refused")
    assert problem in message


def test_a_comment_for_another_rule_accepts_nothing():
    assert not judge("", heavy(comments="protocheck:accept fragile known")).ok
