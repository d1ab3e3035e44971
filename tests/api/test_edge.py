"""CORS, request ids and rate limits."""

import time

import pytest

from tests.support.client import refusal
from tests.support.server import OPERATOR_KEY

ORIGIN = {"Origin": "https://front.example"}


@pytest.fixture(autouse=True)
def within_one_minute(monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1_800_000_015.0)


def test_a_preflight_allows_the_headers_that_a_front_end_sends(sqlite_api):
    asking = ORIGIN | {"Access-Control-Request-Method": "PATCH"}
    headers = sqlite_api.http.options("/v1/games/any/seats/0", headers=asking).headers
    assert headers["Access-Control-Allow-Origin"] == "*"
    assert "PATCH" in headers["Access-Control-Allow-Methods"]
    assert {"Authorization", "Idempotency-Key"} <= set(
        headers["Access-Control-Allow-Headers"].split(", ")
    )


def test_only_listed_origins_may_read_replies_and_errors(sqlite_url, open_api):
    api = open_api(sqlite_url, cors_origins=(ORIGIN["Origin"],))
    allowed = api.http.get("/v1/nothing", headers=ORIGIN).headers
    assert (allowed["Access-Control-Allow-Origin"], allowed["Vary"]) == (ORIGIN["Origin"], "Origin")
    other = api.http.get("/v1/bots", headers={"Origin": "https://other.example"})
    assert "Access-Control-Allow-Origin" not in other.headers


def test_a_plain_request_id_is_kept_and_any_other_replaced(sqlite_api):
    def answered(sent):
        return sqlite_api.http.get("/healthz", headers={"X-Request-Id": sent}).headers[
            "X-Request-Id"
        ]

    assert answered("trace-1") == "trace-1"
    assert answered('"quoted"').isalnum()


def test_past_a_limit_the_refusal_says_when_to_return_and_the_operator_is_exempt(
    sqlite_url, open_api
):
    api = open_api(sqlite_url, rate_limit=True, games_per_minute=2)
    game, _ = api.create(), api.create()
    response = api.post("/v1/games")
    assert (refusal(response), response.headers["Retry-After"]) == ((429, "rate_limited"), "45")
    assert game.move()["phase"] == "playing"
    assert api.post("/v1/games", token=OPERATOR_KEY).is_success


@pytest.mark.parametrize(("proxies", "second_client"), [(0, 429), (1, 200)])
def test_clients_are_told_apart_only_by_a_trusted_proxy(
    sqlite_url, open_api, proxies, second_client
):
    api = open_api(sqlite_url, rate_limit=True, requests_per_minute=1, trusted_proxies=proxies)

    def status(forwarded_for):
        return api.http.get("/v1/games", headers={"X-Forwarded-For": forwarded_for}).status_code

    assert status("2001:db8::1") == 200
    assert status("198.51.100.9, 2001:db8::2") == 429
    assert status("203.0.113.2") == second_client
    assert api.get("/readyz").is_success
