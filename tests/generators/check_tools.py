"""openapi-generator and Redocly, too heavy for CI: `pytest tests/generators/check_tools.py`.

It needs Java and Node, and installs the tools in a temporary folder.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.tools import ROOT, program

HERE = Path(__file__).parent
QUIET = {"REDOCLY_TELEMETRY": "off", "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true"}


def run(folder, *command):
    environment = os.environ | QUIET | {"no_proxy": "127.0.0.1"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
    return done.stdout


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    program("java")
    folder = tmp_path_factory.mktemp("tools")
    run(folder, sys.executable, "-m", "venv", "venv")
    run(folder, "venv/bin/pip", "install", "openapi-generator-cli")
    run(folder, program("npm"), "install", "--prefix", ".", "@redocly/cli", "typescript")
    return folder


def generate(tools, generator):
    options = ["-i", ROOT / "openapi.yaml", "-g", generator, "-o", generator]
    run(tools, "venv/bin/openapi-generator-cli", "generate", *options)


def test_redocly_finds_nothing(tools):
    report = run(tools, "node_modules/.bin/redocly", "lint", "--format=json", ROOT / "openapi.yaml")
    assert json.loads(report)["problems"] == []


def test_the_python_client_plays_exports_and_imports(tools, serve, sqlite_url):
    generate(tools, "python")
    run(tools, "venv/bin/pip", "install", "./python")
    url = serve(sqlite_url, workers=1).url
    assert run(tools, "venv/bin/python", HERE / "round_trip.py", url) == "Both came back whole.\n"


def test_the_typescript_fetch_client_plays_exports_and_imports(tools, serve, sqlite_url):
    generate(tools, "typescript-fetch")
    shutil.copy(HERE / "round-trip.ts", tools)
    options = "--strict --module node16 --target es2022 --outDir dist"
    run(tools, "node_modules/.bin/tsc", *options.split(), "round-trip.ts")
    url = serve(sqlite_url, workers=1).url
    assert run(tools, program("node"), "dist/round-trip.js", url) == "Both came back whole.\n"
