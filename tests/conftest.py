import os

import pytest

from protocheck.cli.main import main
from tests.helpers import Repo, Result

_AMBIENT = ("GIT_", "GITHUB_", "GITLAB_", "CI_", "PRE_COMMIT", "FORCE_COLOR", "NO_COLOR")


@pytest.fixture(autouse=True)
def isolated(tmp_path, tmp_path_factory, monkeypatch):
    """Each test runs in an empty folder, apart from the user's git setup, cache and CI."""
    for name in [name for name in os.environ if name.startswith(_AMBIENT) or name == "CI"]:
        monkeypatch.delenv(name)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.setenv("PROTOCHECK_DEBUG", "1")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsys):
    """Runs a command line in this process. An internal error fails the test."""

    def run(*words):
        capsys.readouterr()
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        result = Result(status, *capsys.readouterr())
        assert "internal error" not in result.err, result.err
        return result

    return run


@pytest.fixture
def repo(tmp_path):
    made = Repo(tmp_path)
    made.git("init", "-q", "-b", "main")
    return made
