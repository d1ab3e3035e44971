"""The package, installed away from the checkout."""

import re
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.support.client import ok
from tests.support.tools import ROOT, program

pytestmark = pytest.mark.unmigrated

SOURCES = ["hearts", "service", "migrations", "openapi.yaml", "pyproject.toml"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "source"
    folder.mkdir()
    for name in [*SOURCES, "README.md", "LICENSE", ".gitignore"]:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    return folder


def wheel(source):
    run(sys.executable, "-m", "build", "--outdir", source.parent / "dist", source)
    return next((source.parent / "dist").glob("*.whl"))


def git_url(source):
    git = [program("git"), "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run(*git, *arguments, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_server_plays_a_game(package, source, tmp_path, serve, connect, sqlite_url):
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    pip = [sys.executable, "-m", "pip", "--python", venv / "bin/python"]
    run(*pip, "install", "--no-deps", package(source))
    shutil.rmtree(source)
    # The dependencies are borrowed. The link to the checkout is not: it is a .pth file there.
    [packages] = venv.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    if package is wheel:
        example = re.search("```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
        check = f"assert hearts.__file__.startswith({str(venv)!r})"
        run(venv / "bin/python", "-I", "-c", example + check, cwd=tmp_path, env={"PATH": ""})
        assert (packages / "hearts/py.typed").exists()
    api = connect(serve(sqlite_url, workers=1, command=[venv / "bin/hearts", "serve"]))
    assert ok(api.create(rules={"preset": "short"}).get("/hint", 0))["options"]
    assert api.create(rules={"preset": "short"}).finish()["winners"]
    for path in ("/", "/web/icon.svg", "/docs", "/docs/swagger-ui-bundle.js", "/openapi.yaml"):
        assert api.get(path).status_code == 200, path
