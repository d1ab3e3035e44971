"""Helpers for the tests of the table and the replay."""

import json

from playwright.sync_api import expect

from tests.support.client import Game
from tests.web.visitor import PHONE

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
NO_PASS = {"passing": ["hold"]}


def seat_of(visitor, api):
    """The game on the visitor's screen, to be played through the API with their player token."""
    token = json.loads(visitor.page.evaluate("localStorage['hearts.player']"))["token"]
    return as_player(api, visitor.game_id(), token)


def as_player(api, game_id, token):
    tokens = {"host": token, "guest": None, "seats": [token] * 4}
    return Game(api, {"game": {"id": game_id}, "tokens": tokens})


def menu_items(visitor):
    """Opens the menu, and leaves it open."""
    with visitor.page.expect_response("**/rights") as rights:
        visitor.button("Menu").click()
    if rights.value.json()["is_host"]:
        expect(visitor.button("End the game")).to_be_visible()
    return visitor.dialog.locator(".menu-item").all_inner_texts()
