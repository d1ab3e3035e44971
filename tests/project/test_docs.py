"""The manual says what the product does."""

import json
import re
import subprocess
from dataclasses import fields

import pytest

from hearts.rules.dealing import commitment, shuffled_deal
from hearts.rules.options import Rules
from service.http.problems import PROBLEMS
from service.settings import Settings
from tests.support.client import ok
from tests.support.sql import execute
from tests.support.tools import ROOT, program

pytestmark = pytest.mark.unmigrated


def page(name):
    return (ROOT / name).read_text()


def first_block(name, language):
    return re.search(f"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_first_examples_run(serve, sqlite_url, tmp_path):
    program("curl"), program("jq")
    server = serve(sqlite_url, workers=1)

    def run(name, game_id="ID"):
        script = first_block(name, "sh").replace("localhost:8000", f"127.0.0.1:{server.port}")
        script = f"export no_proxy='*'\n{script.replace('/ID/', f'/{game_id}/')}"
        return subprocess.check_output(["bash", "-ec", script], text=True, cwd=tmp_path)

    output = run("README.md")
    assert '"The hand must open with the 2 of clubs."' in output
    assert '{"leader":0,"cards":["2C",' in output
    assert '"phase":"finished"' in output
    assert "null" not in output
    assert "Trick 13:" in output
    [(game_id,)] = execute(sqlite_url, "SELECT game_id FROM games")
    assert json.loads(run("docs/audit.md", game_id))["first_bad_seq"] is None
    assert json.loads(run("docs/records.md", game_id))["id"] not in (game_id, None)
    assert json.loads(run("docs/api.md"))["phase"] == "playing"
    assert json.loads(run("docs/rules.md"))["jack_of_diamonds"] == -10


def test_the_example_position_gets_advice(sqlite_api):
    body = json.loads(first_block("docs/bots.md", "sh").split("'")[1])
    assert ok(sqlite_api.post("/v1/advice", body))["legal_cards"] == ["4C", "AC"]


def test_the_example_transcript_imports(sqlite_api):
    view = sqlite_api.import_(first_block("docs/records.md", "text")).first_view
    assert (len(view["tricks"]), view["rules"]["target_score"]) == (2, 75)


def test_the_shuffle_gives_its_documented_example():
    deal = shuffled_deal("0" * 64)
    assert f"`{' '.join(deal[0])}`" in page("docs/audit.md")
    assert commitment("0" * 64, deal) in page("docs/audit.md")


def test_every_setting_rule_and_error_code_is_documented():
    for name, terms in {
        "settings": [f"HEARTS_{field.name.upper()}" for field in fields(Settings)],
        "rules": [field.name for field in fields(Rules)][1:],
        "api": PROBLEMS,
    }.items():
        assert [term for term in terms if f"`{term}`" not in page(f"docs/{name}.md")] == []


def test_every_link_leads_to_a_file():
    for file in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", file.read_text()):
            assert (file.parent / target).exists(), f"{file.name}: {target}"
