import json
from importlib import metadata
from pathlib import Path

import pytest
import yaml

from protocheck.config.settings import load_settings
from protocheck.findings.setup import Upstream
from protocheck.report.pages import setup
from tests.helpers import REPOSITORY, proto3, write_files

ORDER = proto3("message Order { int64 total = 1; }")


def test_init_writes_the_roots_of_the_whole_repository(cli, repo, monkeypatch):
    repo.commit({"my api/shop/order.proto": ORDER, "docs/a.md": ""})
    monkeypatch.chdir("docs")
    assert cli("init").status == 0
    assert load_settings().roots == (Path("../my api"),)
    repo.write({"my api/shop/order.proto": ORDER.replace("64", "32")})
    assert cli("breaking").status == 1


def test_init_leaves_roots_to_buf_yaml(cli, repo):
    repo.commit({"proto/shop/order.proto": ORDER, "proto/buf.yaml": "version: v1"})
    cli("init")
    assert load_settings().roots == ()


def test_every_suggested_key_is_valid(cli):
    cli("init")
    config = Path("protocheck.yaml")
    config.write_text(config.read_text().replace("\n# ", "\n"))
    assert load_settings().ignore_unstable_packages


def test_init_leaves_a_config_as_it_is_and_shows_the_hooks_that_it_calls_for(cli):
    write_files(".", {"protocheck.yml": "kernels: [k.pbtxt]", "order.proto": ORDER})
    result = cli("init")
    assert "left as it is" in result.err
    assert not Path("protocheck.yaml").exists()
    hook, github, gitlab = map(yaml.safe_load, result.out.split("\n\n"))
    assert {"id": "protocheck-kernels"} in hook["repos"][0]["hooks"]
    assert "breaking" in github["jobs"]
    assert "protocheck breaking" in gitlab["protocheck"]["script"]


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (None, ["repo: https://github.com/OWNER/protocheck\n"]),
        (
            {"url": "https://github.com/acme/protocheck.git", "vcs_info": {"commit_id": "abc"}},
            ["rev: abc", "uses: acme/protocheck@abc", "acme/protocheck.git@abc"],
        ),
    ],
)
def test_the_lines_name_where_protocheck_came_from(cli, monkeypatch, record, expected):
    monkeypatch.setattr(
        metadata.PathDistribution, "read_text", lambda *_: record and json.dumps(record)
    )
    lines = cli("init").out
    assert [text for text in expected if text not in lines] == []


def test_the_example_workflow_and_the_manual_show_what_init_prints():
    upstream = Upstream()
    workflow = (REPOSITORY / "examples/ci/github-workflow.yml").read_text()
    assert workflow == setup.github_workflow(upstream)
    manual = (REPOSITORY / "docs/gate.md").read_text(encoding="utf-8")
    assert setup.pre_commit_config(upstream, ["breaking", "lint"]) in manual
    assert setup.gitlab_job(upstream) in manual


def test_a_repository_with_only_kernels_gets_no_gate_on_protos(cli, repo):
    repo.commit({"protocheck.yaml": "kernels: [k.pbtxt]"})
    lines = cli("init").out
    assert "id: protocheck-kernels" in lines
    assert "command: kernels" in lines
    assert "breaking" not in lines


def test_the_suggested_channels_drop_none_of_the_default_ones(cli):
    cli("init")
    config = Path("protocheck.yaml")
    defaults = load_settings().protect
    config.write_text(config.read_text().replace("\n# ", "\n"))
    assert set(defaults) < set(load_settings().protect)
