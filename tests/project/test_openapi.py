import copy
import json
from functools import reduce

import pytest
from openapi_spec_validator import validate

from hearts.rules.events import EVENT_TYPES
from service import openapi as spec
from service.features import declare_routes
from service.games.routes.examples import STORY
from service.http.routing import RESOURCES
from tests.support.client import Game, ok
from tests.support.compatibility import breaks
from tests.support.contract import document, validator
from tests.support.tools import ROOT, eventually

RELEASES = sorted((ROOT / "tests/releases").glob("*/openapi.yaml"))


def test_the_committed_document_is_current_and_served(sqlite_api):
    committed = (ROOT / "openapi.yaml").read_text()
    assert committed == spec.as_yaml(), "stale: run `python -m service.openapi`"
    assert sqlite_api.get("/openapi.yaml").text == committed


def test_the_document_is_valid_and_its_examples_fit_their_schemas():
    validate(document())
    for name, schema in document()["components"]["schemas"].items():
        for example in schema.get("examples", ()):
            validator(f"#/components/schemas/{name}").validate(example)


def test_every_component_is_used():
    text = json.dumps(document())
    for section, members in document()["components"].items():
        unused = [name for name in members if f'"#/components/{section}/{name}"' not in text]
        assert unused == (["token"] if section == "securitySchemes" else [])


def test_the_discriminator_reaches_every_kind_of_event():
    event = document()["components"]["schemas"]["Event"]
    mapping = event["discriminator"]["mapping"]
    assert sorted(mapping.values()) == sorted(choice["$ref"] for choice in event["oneOf"])
    assert set(mapping) == {*EVENT_TYPES, "game_deleted", "unreadable"}


def test_the_stream_is_linked_to_its_events():
    response = document()["paths"]["/v1/games/{game_id}/stream"]["get"]["responses"]["200"]
    message, _ = response["content"]["text/event-stream"]["schema"]["oneOf"]
    schema = document()["components"]["schemas"][message["$ref"].rpartition("/")[2]]
    assert schema["properties"]["data"]["contentSchema"] == {"$ref": "#/components/schemas/Event"}


def test_the_numbered_examples_work_when_tried_in_order(sqlite_api):
    steps = {}
    for path, operations in document()["paths"].items():
        for method, operation in operations.items():
            content = operation.get("requestBody", {}).get("content", {})
            for name, example in content.get("application/json", {}).get("examples", {}).items():
                if name.startswith("step_"):
                    steps[int(name[5:])] = method.upper(), path, example
    assert len(steps) == len(STORY)
    games = {}
    for number, (method, path, example) in sorted(steps.items()):
        if not (said := example.get("description")):
            games[number] = Game(sqlite_api, ok(sqlite_api.send(method, path, example["value"])))
            continue
        game = games[int(said.partition("step ")[2].partition(",")[0])]
        if "Once it has" in example["summary"]:
            eventually(lambda game=game: game.view()["phase"] == "finished")
        token = game.tokens[0] if "`tokens.seats[0]`" in said else None
        ok(sqlite_api.send(method, path.format(game_id=game.id, seat=0), example["value"], token))
    [record] = document()["components"]["schemas"]["RecordImport"]["examples"]
    imported = sqlite_api.import_(record)
    assert ok(imported.get("/hands/1"))["deal"] == ok(games[1].get("/hands/1"))["deal"]


def test_every_other_example_is_a_valid_request():
    declare_routes()
    operations = [operation for resource in RESOURCES for operation in resource.operations]
    examples = [(each.body, body) for each in operations for body in each.examples.values()]
    assert examples
    assert [body for schema, body in examples if schema.validate(body)] == []


def test_no_rule_has_a_default_that_a_client_would_send_over_a_preset():
    rules = document()["components"]["schemas"]["RuleChoices"]["properties"]
    assert not any("default" in rule for rule in rules.values())


# Each has its step in the changelog.
ANNOUNCED = {
    "the schema UnfinishedRecord is gone",
    "get_record no longer answers 200 with application/json; profile=unfinished",
    "get_record 200.hands.points has another type",
}
# A played card and a scored hand's secret, which are null in the feed for an open tournament.
WITH_EVENTS = "abandon_game resign_game pass_cards play_card request_bot_move change_seat"
WITH_EVENTS += " list_events read_feed"
ANNOUNCED |= {f"{name} 200.events has other alternatives" for name in WITH_EVENTS.split()}


def test_clients_of_every_release_still_work():
    assert RELEASES
    for released in RELEASES:
        assert set(breaks(document(released), document())) <= ANNOUNCED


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
