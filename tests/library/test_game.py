"""The library's game against the server's."""

import json
import pickle
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

import hearts
from tests.support.client import ok
from tests.support.server import run_hearts
from tests.support.tools import ROOT

NAMES = ["Ann", "Bo <b>&", "[bold]Cy", "Di"]
TWO_HANDS = {"preset": "omnibus", "max_hands": 2}


def played(moves=None, level="random", **options):
    game = hearts.Game(**{"rules": TWO_HANDS, "seed": "x", "players": NAMES} | options)
    while not game.is_over and moves != 0:
        game.bot_move(level=level)
        moves = moves and moves - 1
    return game


def on_server(api, **body):
    seats = [{"kind": "human", "name": name} for name in NAMES]
    return api.create(**{"rules": TWO_HANDS, "seed": "x", "seats": seats} | body)


def test_a_seed_gives_the_servers_deals_and_its_bots_moves(sqlite_api):
    table = on_server(sqlite_api)
    while (view := table.view(table.host))["awaiting"]:
        seat = view["awaiting"][0]
        ok(table.post("/bot-moves", {"seat": seat, "level": "random"}, seat))
    game = played()
    assert game.record() == ok(table.get("/record"))
    assert game.transcript() == table.get("/record", format="text").text
    for name in ("totals", "scores", "winners", "phase", "awaiting", "hand_number"):
        assert getattr(game, name) == view[name]


def test_an_illegal_move_gets_the_servers_refusal_and_changes_nothing(sqlite_api):
    game, table, codes = hearts.Game(TWO_HANDS, "x"), on_server(sqlite_api), set()

    def both(seat, cards):
        route, body = (
            ("/plays", {"card": cards[0]}) if len(cards) == 1 else ("/passes", {"cards": cards})
        )
        reply, before = table.post(route, body, seat), game.record(unfinished=True)
        if reply.is_success:
            return game.move(seat, cards)
        with pytest.raises(hearts.Refusal) as caught:
            game.move(seat, cards)
        refusal, problem = pickle.loads(pickle.dumps(caught.value)), reply.json()
        assert refusal.code == problem["code"]
        assert refusal.code == "invalid_request" or refusal.detail == problem["detail"]
        assert list(refusal.extras.get("legal_cards", ())) == problem.get("legal_cards", [])
        assert game.record(unfinished=True) == before
        return codes.add(refusal.code)

    for cards in (["2C"], ["XX"], game.cards(0)[:2], game.cards(0)[:1] * 3, game.cards(1)[:3]):
        both(0, cards)
    for seat in (0, 0, 1, 2, 3, 3):
        both(seat, game.cards(seat)[:3])
    for _ in range(8):
        [seat] = game.awaiting
        both(seat - 1 if seat else 3, ["QS"])
        for card in sorted(set(game.cards(seat)) - set(game.legal_cards(seat)))[:1]:
            both(seat, [card])
        both(seat, game.legal_cards(seat)[:1])
    assert codes >= {"wrong_phase", "invalid_request", "card_not_in_hand", "already_passed"}
    assert codes >= {"not_your_turn", "invalid_opening_lead", "must_follow_suit"}


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: hearts.Game({"moon": "full"}), "rules/moon"),
        (lambda: hearts.Game({"targt_score": 5}), "targt_score"),
        (lambda: hearts.Game("omnibuss"), "rules/preset"),
        (lambda: hearts.Game(seed=1.5), "seed"),
        (lambda: hearts.Game(deals=[[["2C"] * 13] * 4]), "repeats 2C"),
        (lambda: hearts.Game(starting_totals=[100, 0, 0, 0]), "is over"),
        (lambda: hearts.Game().move(-1, "2C"), "from 0 to 3"),
        (lambda: hearts.Game().move(0, 7), "not a card"),
        (lambda: hearts.Game().undo(), "Nobody has moved"),
        (lambda: played().bot_move(), "The game is over"),
        (lambda: played().at(3), "from 1 to 2"),
        (lambda: hearts.bot("best"), "random, easy"),
        (lambda: hearts.advise({"cards": ["2C"]}), "13"),
        (lambda: hearts.review(hearts.Game(), 1), "still being played"),
        (lambda: hearts.review(hearts.Game(), 2), "not been dealt"),
        (lambda: hearts.read_record("Dear Sir"), "line 1|neither"),
        (lambda: hearts.read_record("my games/1.json"), r"Path\('my games/1.json'\)"),
        (lambda: hearts.read_record(hearts.Game()), "a dict, .* not Game"),
        (lambda: hearts.read_record({"hands": [object()]}), "not JSON"),
        (lambda: hearts.Game(rules=[]), "rules"),
        (lambda: hearts.Game().cards(True), "not True"),
        (lambda: hearts.Game().bot_move(2, lambda *_: "QS QS QS"), "Seat 2 chose 'QS QS QS'"),
        (lambda: hearts.bot()(hearts.Game(), 0), "game.position .* not Game"),
        (lambda: hearts.advise(hearts.Game()), "game.position .* not Game"),
        (lambda: hearts.read_position('{"cards": []}'), "a dict, not str"),
        (lambda: hearts.read_position({"you": {"seat": 0}}), "no 'tricks'"),
        (lambda: hearts.read_position({0: ["2C"]}), "0: Unknown field"),
        (lambda: hearts.review(played().record(), 1), "read_record gives, not dict"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, said):
    with pytest.raises(hearts.Refusal, match=said):
        call()


def test_cards_seats_and_seeds_are_taken_as_people_give_them():
    plain, loose = hearts.Game(seed="7"), hearts.Game(seed=np.int64(7))
    for seat, spelt in enumerate([" ".join, set, np.array, lambda cards: ",".join(cards).lower()]):
        loose.move(np.int8(seat), spelt(plain.cards(seat)[:3]))
        plain.move(seat, plain.cards(seat)[:3])
    loose.move(loose.awaiting[0], "2♣")
    assert (loose.hands[0].passes, loose.hands[0].plays) == (plain.hands[0].passes, ["2C"])


def test_a_game_goes_back_and_branches():
    game = played(seed=None)
    whole, twin = game.record(), game.copy()
    for _ in range(57):
        twin.undo()
    assert (twin.hand_number, len(twin.hands[0].plays), twin.scores) == (1, 51, [])
    assert twin.record(unfinished=True) == game.at(1, 51).record(unfinished=True)
    assert game.at(2).awaiting == [0, 1, 2, 3]
    assert game.at(2, 0).legal_cards(game.hands[1].tricks[0].leader) == ["2C"]
    while not twin.is_over:
        twin.bot_move(level="random")
    assert game.record() == whole == twin.record() == played(seed=game.seed).record()
    assert pickle.loads(pickle.dumps(game)).record() == whole


def test_a_record_goes_both_ways(sqlite_api, sqlite_url, tmp_path):
    game = played(starting_totals=(9, 0, 30, -4))
    table = sqlite_api.import_(game.record())
    assert (table.first_view["totals"], table.first_view["winners"]) == (game.totals, game.winners)
    text = table.get("/record", format="text").text
    for written in (table.get("/record").text, text, text.encode("utf-16"), game.record()):
        assert hearts.read_record(written).record() == game.record()
    halfway = played(70, players=None).record(unfinished=True)
    assert hearts.read_record(halfway).record(unfinished=True) == halfway
    assert sqlite_api.import_(halfway).first_view["awaiting"] == played(70).awaiting
    export = tmp_path / "export.jsonl"
    run_hearts(sqlite_url, "export", export)
    assert [each.totals for each in hearts.read_records(export)] == [game.totals, played(70).totals]
    export.write_text(export.read_text() + json.dumps(game.record() | {"players": 4}))
    with pytest.raises(hearts.Refusal, match="line 3: players"):
        list(hearts.read_records(export))


@pytest.mark.parametrize("mode", ["r", "rb"])
def test_an_open_file_is_read(tmp_path, mode):
    game, path = played(), tmp_path / "game.txt"
    path.write_text(game.transcript())
    with path.open(mode) as file:
        assert hearts.read_record(file).record() == game.record()


def test_a_position_takes_a_presets_name_as_a_game_does():
    game = hearts.Game("omnibus")
    assert hearts.read_position({"rules": "omnibus", "cards": game.cards(0)}) == game.position(0)


def test_a_typed_hand_opens_as_it_imports(sqlite_api):
    file = ROOT / "tests/records/cases/names-as-seats.txt"
    game, view = hearts.read_record(file), sqlite_api.import_(file.read_bytes()).first_view
    assert (game.totals, game.players) == (view["totals"], [seat["name"] for seat in view["seats"]])
    assert str(game).startswith("Hand 1")


def test_advice_and_reviews_are_the_routes(sqlite_api):
    table, game = on_server(sqlite_api), hearts.Game(TWO_HANDS, "x", players=NAMES)
    for turn in range(56):
        seat = game.awaiting[0]
        position = game.position(seat)
        if turn % 9 == 0:
            assert hearts.read_position(table.view(seat)) == position
            hint = ok(table.get("/hint", seat, level="strong"))
            assert hearts.advise(position, "strong", names=NAMES) == hint
            body = position._asdict() | {"rules": TWO_HANDS}
            advice = ok(sqlite_api.post("/v1/advice", body | {"level": "random", "seed": 5}))
            assert hearts.advise(body, "random", seed=5) == advice
        table.move()
        game.move(seat, game.legal_cards(seat)[: 3 if position.is_passing else 1])
    assert hearts.review(game, 1, 2) == ok(
        sqlite_api.http.get(f"{table.path}/hands/1/review?seat=2")
    )


def test_a_game_shows_itself():
    game = played(10)
    assert re.fullmatch(r"<hearts.Game: hand 1, playing, awaiting \[\d\], totals .*>", repr(game))
    assert all(part in str(game) for part in (*NAMES, ">2♣", "Holds", "To play"))
    for shown in (hearts.Game(players=NAMES), game, played()):
        texts = [each.text for each in ElementTree.fromstring(shown._repr_svg_())]
        assert set(NAMES) <= set(texts)
        assert texts.count("♥\ufe0e") == 13 + str(shown.hands[-1].passes).count("H")


def test_a_picture_is_valid_whatever_the_names_hold():
    picture = hearts.Game(players=["a\ufffe", "b\uffff", "]]>&<", "\U0010ffff!"]).svg()
    texts = {each.text for each in ElementTree.fromstring(picture)}
    assert {"a\ufffd", "b\ufffd", "]]>&<", "\U0010ffff!"} <= texts


def test_a_plain_import_loads_nothing_else_and_a_game_no_numpy():
    code = """
import sys, hearts
assert [name for name in sys.modules if name.startswith("hearts.")] == []
hearts.Game().record()
assert not {"numpy", "rich", "flask", "pettingzoo"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", code], check=True)
    assert all(getattr(hearts, name) for name in dir(hearts))
