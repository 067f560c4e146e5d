"""Renders the hook and CI lines that `protocheck init` prints."""

from __future__ import annotations

import re
from collections.abc import Sequence

from protocheck.findings.setup import Setup, ShellScript, Upstream


def as_text(setup: Setup, _colour: bool) -> str:
    upstream = setup.upstream
    # CI cannot reach a clone on this machine.
    remote = upstream if "://" in upstream.url and "file:" not in upstream.url else Upstream()
    hook = pre_commit_config(upstream, setup.hooks)
    command = setup.hooks[0]
    return "\n".join([hook, github_workflow(remote, command), gitlab_job(remote, command)])


def script_as_text(script: ShellScript, _colour: bool) -> str:
    return script.text


def pre_commit_config(upstream: Upstream, commands: Sequence[str]) -> str:
    hooks = "".join(f"      - id: protocheck-{command}\n" for command in commands)
    return f"""\
# .pre-commit-config.yaml, then run: pre-commit install
repos:
  - repo: {upstream.url}
    rev: {upstream.revision}
    hooks:
{hooks}"""


def github_workflow(upstream: Upstream, command: str = "breaking") -> str:
    hosted = re.search(r"github\.com[:/]([^/]+/[^/]+?)(\.git)?/?$", upstream.url)
    action = (
        f"{hosted[1]}@{upstream.revision}" if hosted else f"OWNER/protocheck@{Upstream().revision}"
    )
    return f"""\
# .github/workflows/protocheck.yml
name: protocheck
on:
  pull_request:
  push:
    branches: [main, master]
permissions:
  contents: read
jobs:
  {command}:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: {action}
        with:
          command: {command}
"""


def gitlab_job(upstream: Upstream, command: str = "breaking") -> str:
    return f"""\
# .gitlab-ci.yml
protocheck:
  image: python:3.12
  variables:
    GIT_DEPTH: "0"
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - pip install git+{upstream.url}@{upstream.revision}
    - protocheck {command} --format gitlab --fail-on never > code-quality.json
    - protocheck {command}
  artifacts:
    when: always
    reports:
      codequality: code-quality.json
"""
