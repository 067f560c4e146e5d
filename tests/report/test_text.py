import re

from protocheck.findings.model import Witness
from protocheck.findings.report import Report
from protocheck.report.formats import render
from tests.report.samples import PLACELESS, TRUNCATED, awkward, like


def text(*findings, accepted=(), colour=False):
    return render(Report(list(findings), list(accepted)), "text", colour=colour)


def marked(report):
    """What the caret points at, for text of narrow characters."""
    lines = report.splitlines()
    caret = next(index for index, line in enumerate(lines) if line.endswith("^"))
    return lines[caret - 1][len(lines[caret]) - 1 :]


def test_a_finding_shows_its_place_proof_and_way_out():
    assert text(TRUNCATED, accepted=[PLACELESS]).splitlines() == [
        "shop/order.proto",
        "  error: field 2 changed from int64 to int32 [field-type-changed]",
        "           7 | int32 total = 2;",
        "             | ^",
        "           at: shop.Order.total (shop/order.proto:7:3)",
        "       breaks: wire, json",
        "    old wrote: total: 4294967296  (shop.Order, wire)",
        "     new read: total: 0",
        "         help: add a new field and reserve 2",
        "  fingerprint: 5f1c09ab",
        "",
        "1 error, 0 warnings, 1 accepted (git:main -> .)",
    ]


def test_a_clean_report_is_one_line():
    assert text() == "No findings\n"
    assert text(accepted=[TRUNCATED]) == "No findings, 1 accepted\n"


def test_a_finding_needs_no_file_or_line():
    assert "None" not in text(PLACELESS, like(line=None, column=None))
    assert "at: Scale\n" in text(PLACELESS)


def test_each_file_is_headed_once():
    report = text(like(file="a"), like(file="b"), like(file="a", message="other"))
    assert re.findall(r"^\w$", report, re.MULTILINE) == ["a", "b"]


def test_many_equal_findings_read_as_one():
    report = text(*(like(element=f"node{index}") for index in range(400)))
    assert report.count("field 2 changed") == 1
    assert "(400 times)" in report
    assert "396 more" in report
    assert "400 errors" in report


def test_a_few_equal_findings_each_keep_their_fingerprint():
    report = text(*(like(element=f"e{index}", fingerprint=f"f{index}") for index in range(10)))
    assert all(f"f{index}\n" in report for index in range(10))


def test_findings_of_different_severity_are_not_equal():
    assert text(TRUNCATED, like(severity="warning")).count("field 2 changed") == 2


def test_history_is_grouped_by_step_in_the_given_order():
    report = text(like(old="v9", new="v10"), like(old="v10", new="v11"))
    assert re.findall("^== .*", report, re.MULTILINE) == ["== v9 -> v10", "== v10 -> v11"]


def test_with_several_olds_each_finding_says_which():
    report = text(like(old="git:v1"), like(old="git:v2"))
    assert re.findall("against: (.*)", report) == ["git:v1", "git:v2"]
    assert "==" not in report


def test_a_rejected_payload_shows_the_error():
    report = text(like(witness=Witness(writer="new", wrote="", error="no such\nfield")))
    assert "new wrote: an empty message\n   old failed: no such field\n" in report


def test_a_kernel_witness_is_its_node():
    assert 'node: op: "A" device: "CPU"\n' in text(
        like(witness=Witness(node='op: "A"\ndevice: "CPU"\n'))
    )


def test_long_values_are_cut_around_their_difference():
    wrote, read = (f"{'a { ' * 500}n: {n}{' }' * 500}" for n in (77, 0))
    report = text(like(witness=Witness(writer="old", wrote=wrote, read=read)))
    assert "n: 77" in report
    assert "n: 0" in report
    assert max(map(len, report.splitlines())) < 130


def test_the_caret_survives_tabs_escapes_and_long_lines():
    for before in ("\t\tint32\t", "/* \x07 */ ", "x" * 5000):
        report = text(like(excerpt=f"{before}total = 2;", column=len(before) + 1))
        assert marked(report) == "total = 2;"


def test_the_caret_allows_for_wide_characters():
    assert "|       ^\n" in text(like(excerpt="/*語*/x", column=6))


def test_control_characters_never_reach_the_terminal():
    report = text(awkward(), like(new="other"))
    assert report.replace("\n", "").isprintable()
    assert r"\x1b[31m" in report


def test_colour_changes_nothing_but_colour():
    coloured = text(TRUNCATED, PLACELESS, colour=True)
    assert "\x1b[1;31merror" in coloured
    assert re.sub("\x1b\\[[0-9;]*m", "", coloured) == text(TRUNCATED, PLACELESS)
