import shutil

import pytest

from support import ROOT
from tripodcheck.cli import main


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A copy of the example, as the working directory."""
    shutil.copytree(ROOT / "examples" / "release", tmp_path / "release")
    monkeypatch.chdir(tmp_path / "release")
    return tmp_path / "release"


@pytest.fixture
def command(capsys):
    """Runs a command in this process, and gives its exit status and all that it printed."""

    def run(*args):
        status = main([str(arg) for arg in args])
        return status, "".join(capsys.readouterr())

    return run
