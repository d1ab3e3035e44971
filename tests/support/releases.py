"""An earlier release's own code, taken from git history."""

import io
import subprocess
import sys
import tarfile

import pytest

from tests.support.tools import ROOT, program

COMMITS = {"1.0.0": "bd5f2d4"}


def released_command(version, folder):
    """The `hearts` command of that release, run with today's libraries."""
    archive = subprocess.run(
        [program("git"), "archive", COMMITS[version], "service", "migrations", "openapi.yaml"],
        cwd=ROOT,
        capture_output=True,
    )
    if archive.returncode:
        pytest.skip(f"this checkout lacks the history of release {version}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return ["env", f"PYTHONPATH={folder}", sys.executable, "-P", "-m", "service.cli"]
