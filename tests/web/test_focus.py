"""The focus ring is seen wherever the keyboard puts it, on the screens beside the live table."""

import pytest
from playwright.sync_api import expect

from tests.study.learners import MOON_FOR_SEAT_0
from tests.web.focus import ring_fault, ring_faults
from tests.web.member import Member

SMALL, WIDE = {"width": 320, "height": 480}, {"width": 1280, "height": 640}


@pytest.fixture(scope="module")
def student(site_api):
    member = Member(site_api, "Ann")
    for _ in range(4):
        game = site_api.import_(MOON_FOR_SEAT_0)
        member.post("/me/seats", {"token": game.tokens[0]})
    return member, game


def test_the_ring_is_seen_on_the_club_s_screens(visit_as, student):
    visitor = visit_as(student[0])
    visitor.page.set_viewport_size(SMALL)
    for link, last_drawn in [("", "Replay"), ("hands", "Shot the moon"), ("me", "Leaving")]:
        visitor.open(f"#/{link}")
        visitor.see(last_drawn)
        assert ring_faults(visitor.page) == []

    visitor.open("#/guide/ducked_free_trick")
    expect(visitor.page.locator("[data-topic]:focus")).to_have_css("outline-style", "solid")
    visitor.page.keyboard.press("Shift+Tab")
    assert ring_fault(visitor.page) is None


@pytest.mark.parametrize("size", [SMALL, WIDE], ids=["small", "wide"])
def test_the_ring_is_seen_in_a_replay_and_in_a_dialog_that_scrolls(visit_as, student, size):
    visitor = visit_as()
    visitor.page.set_viewport_size(size)
    visitor.open(f"#/replay/{student[1].id}/1")
    visitor.see("Audit passed")
    assert ring_faults(visitor.page) == []
    visitor.button("How to play").click()
    visitor.see("The goal")
    assert ring_faults(visitor.page) == []
