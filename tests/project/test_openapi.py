import copy
from functools import reduce

import pytest
import yaml
from openapi_spec_validator import validate

from service.api import spec
from service.api.problems import PROBLEMS
from tests.support.compatibility import breaks
from tests.support.contract import document, validator
from tests.support.tools import ROOT

RELEASES = sorted((ROOT / "tests/releases").glob("*/openapi.yaml"))


def test_the_committed_document_is_current_and_served(sqlite_api):
    committed = (ROOT / "openapi.yaml").read_text()
    assert committed == spec.as_yaml(), "stale: run `python -m service.api.spec`"
    assert sqlite_api.get("/openapi.yaml").text == committed


def test_the_document_is_valid_and_its_examples_fit_their_schemas():
    validate(document())
    assert set(document()["components"]["examples"]) == set(PROBLEMS)
    for name, schema in document()["components"]["schemas"].items():
        for example in schema.get("examples", ()):
            validator(f"#/components/schemas/{name}").validate(example)


def test_no_rule_has_a_default_that_a_client_would_send_over_a_preset():
    rules = document()["components"]["schemas"]["RuleChoices"]["properties"]
    assert not any("default" in rule for rule in rules.values())


def test_clients_of_every_release_still_work():
    assert RELEASES
    for released in RELEASES:
        assert breaks(yaml.safe_load(released.read_text()), document()) == []


def changed(path, value):
    edited = copy.deepcopy(document())
    *parents, last = path.split()
    holder = reduce(dict.__getitem__, parents, edited)
    if value is None:
        del holder[last]
    else:
        holder[last] = value
    return edited


@pytest.mark.parametrize(
    ("path", "value", "is_a_break"),
    [
        ("paths /v1/bots", None, True),
        ("paths /v1/bots get operationId", "list_bots", True),
        ("paths /v1/games get parameters", [], True),
        ("components schemas Game properties totals", None, True),
        ("components schemas Game properties version type", ["integer", "null"], True),
        ("components schemas Phase enum", ["waiting", "paused"], True),
        ("components schemas TrickWonData properties points", None, True),
        ("components schemas You required", [], True),
        ("components schemas NewGame required", ["rules"], True),
        ("components schemas RuleChoices properties target_score maximum", 500, True),
        ("components schemas RuleChoices properties target_score maximum", 5000, False),
        ("components schemas Game properties added", {"type": "string"}, False),
        ("components schemas NewGame properties added", {"type": "string"}, False),
    ],
)
def test_the_check_tells_a_break_from_growth(path, value, is_a_break):
    assert bool(breaks(document(), changed(path, value))) == is_a_break
