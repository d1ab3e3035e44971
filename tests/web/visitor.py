"""One person at the card table, in a browser of their own."""

import copy
import json
import re

from playwright.sync_api import expect

from tests.web.accessibility import axe_faults

PATIENCE_MS = 90_000  # It only stops a hang: it measures nothing.
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1100, "height": 680}}
# Loopback under another name, to which a browser denies what it denies any plain-http origin.
INSECURE_HOST = "hearts.test"
LOST_CONNECTION = r"Failed to load resource: net::ERR_"
# The replay copes with a server that is too busy for a review, but the browser logs the 503.
_BUSY_REVIEW = r"status of 503 .*/review$"
_MOST_TABS = 60
_KEY_TOWARDS = """(element) => {
    const place = document.activeElement.compareDocumentPosition(element);
    return place && (place & Node.DOCUMENT_POSITION_PRECEDING ? "Shift+Tab" : "Tab");
}"""
# Playwright's `storage_state` would open a page of its own for this, which costs a process.
_FILL_ONCE = """([origin, saved]) => {
    const isOurs = window === top && location.origin === origin;
    if (isOurs && !localStorage.length) Object.assign(localStorage, saved);
}"""
_START_AFRESH = """async (saved) => {
    const { changeSettings } = await import("/web/lib/settings.js");
    changeSettings({ name: "" });
    for (const storage of [localStorage, sessionStorage]) storage.clear();
    Object.assign(localStorage, saved);
    const { showSignedOut, showSuspension } = await import("/web/ui/standing.js");
    showSignedOut(false);
    showSuspension(null);
    for (const said of document.querySelectorAll(".toast, #narration > *")) said.remove();
}"""


def _storage(player, speed="instant"):
    saved = {"hearts.settings": {"speed": speed}}
    if player:
        saved["hearts.player"] = {"id": player.id, "token": player.token}
    return {name: json.dumps(value) for name, value in saved.items()}


class Visitor:
    def __init__(
        self, browser, url, *, speed="instant", device=PHONE, motion="reduce", player=None
    ):
        """Motion is off unless asked for, as drawing it without a GPU is slow."""
        self.url = url
        self.context = browser.new_context(reduced_motion=motion, **device)
        self.context.add_init_script(
            f"({_FILL_ONCE})({json.dumps([url, _storage(player, speed)])})"
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self._errors = []
        self._expected_errors = [_BUSY_REVIEW]
        self._open_page()

    def in_new_tab(self):
        tab = copy.copy(self)
        tab._open_page()
        return tab

    def _open_page(self):
        self.page = self.context.new_page()
        self.page.on("console", self._note_console)
        self.page.on("pageerror", lambda error: self._errors.append(error.stack or error.message))
        self.page.on("dialog", self._note_alert)

        self.cards = self.page.locator("button[data-card]")
        self.playable = self.page.locator('button[data-card][aria-disabled="false"]')
        self.prompt = self.page.locator(".prompt")
        self.trick = self.page.locator(".trick .played")
        self.dialog = self.page.get_by_role("dialog")

    def _note_console(self, message):
        if message.type == "error":
            self._errors.append(f"{message.text} {message.location['url']}")

    def _note_alert(self, alert):
        self._errors.append(f"A script opened an alert: {alert.message}")
        alert.dismiss()

    def allow_error(self, pattern):
        """The browser itself logs every request that fails or is refused."""
        self._expected_errors.append(pattern)

    def leave(self):
        """Returns the errors that were not allowed."""
        self.context.close()
        return self._take_errors()

    def step_away(self):
        """As `leave`, but the page stays loaded for `start_afresh`."""
        self.open("#/nowhere")
        self.see("Nothing here")
        return self._take_errors()

    def start_afresh(self, player):
        self.page.set_viewport_size(PHONE["viewport"])
        self.page.evaluate(_START_AFRESH, _storage(player))

    def _take_errors(self):
        allowed = re.compile("|".join(self._expected_errors))
        errors = [error for error in self._errors if not allowed.search(error)]
        self._errors.clear()
        del self._expected_errors[1:]
        return errors

    def open(self, fragment=""):
        self.page.goto(f"{self.url}/{fragment}")

    def sit(self, game, seat=0):
        self.open(f"#/game/{game.id}?token={game.tokens[seat]}")
        self.see_version(game.view(game.host)["version"])

    def game_id(self):
        expect(self.page).to_have_url(re.compile("#/game/"))
        return self.page.url.rpartition("/")[2]

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def line(self, text):
        return self.page.get_by_role("listitem").filter(has_text=text)

    def stored(self, key):
        return self.page.evaluate("key => JSON.parse(localStorage.getItem(key))", f"hearts.{key}")

    def tab_to(self, control):
        """With the Tab key alone, from wherever the focus is."""
        element = control.element_handle()
        for _ in range(_MOST_TABS):
            if not (key := element.evaluate(_KEY_TOWARDS)):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab never reaches {control}")

    def press(self, control, key="Enter"):
        expect(control).to_be_visible()
        self.tab_to(control)
        self.page.keyboard.press(key)

    def type_in(self, label, text):
        self.press(self.page.get_by_label(label, exact=True), "ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def card(self, card):
        return self.page.locator(f'button[data-card="{card}"]')

    def see(self, text):
        """On the screen, rather than only in the narration for screen readers."""
        shown = self.page.locator("main, dialog, .toast, #connection, #standing").get_by_text(text)
        expect(shown.first).to_be_visible()

    def see_version(self, version):
        expect(self.page.locator(".table")).to_have_attribute("data-version", str(version))

    def held(self, marked=""):
        cards = self.page.locator(f"button[data-card]{marked}")
        return set(cards.evaluate_all("cards => cards.map(card => card.dataset.card)"))

    def trick_labels(self):
        return self.trick.evaluate_all("cards => cards.map(card => card.ariaLabel)")

    def pass_three(self):
        for index in range(3):
            self.playable.nth(index).click()
        passed = self.held('[aria-pressed="true"]')
        self.button("Pass").click()
        return passed

    def play(self, card=None):
        card = card or self.playable.first.get_attribute("data-card")
        self.card(card).click()
        expect(self.card(card)).to_have_count(0)
        return card

    def choose_from_menu(self, item):
        self.button("Menu").click()
        self.button(item).click()

    def fits_the_screen(self):
        width = self.page.viewport_size["width"]
        return self.page.evaluate("document.documentElement.scrollWidth") <= width

    def check_accessibility(self):
        faults = axe_faults(self.page)
        assert not faults, faults
