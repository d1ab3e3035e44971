"""Real servers."""

import random
import re
import subprocess
import sys
import threading
from itertools import groupby

import httpx

from tests.support.client import EASY, ok
from tests.support.crowd import patiently
from tests.support.server import OPERATOR_KEY
from tests.support.tools import ROOT, eventually, free_port, program

HANDS = 3


def test_every_message_arrives_in_order_though_the_receiver_fails_and_a_node_is_killed(
    postgres_url, serve, connect, receive
):
    chance, is_held, killed = random.Random(1), threading.Event(), threading.Event()
    tries = []

    def answer(message, handler):
        tries.append(id_ := handler.headers["webhook-id"])
        if message["data"].get("hand_number") == 2 and not is_held.is_set():
            is_held.set()
            killed.wait()  # So that the node dies with a message on its way.
        if chance.random() < 0.2:
            handler.server.closing.wait(chance.uniform(0, 1.5))
        # Three failures at most, which keeps the test's pauses short.
        return chance.choice([204, 204, 204, 500, None]) if tries.count(id_) < 4 else 204

    def play(api, count):
        return [api.create(seats=[EASY] * 4, rules={"max_hands": HANDS}) for _ in range(count)]

    doomed = serve(postgres_url, workers=1)
    receiver = receive(answer).register(connect(doomed))
    games = play(connect(doomed), 1)
    eventually(lambda: tries)  # This node is the one that sends.
    api = connect(serve(postgres_url, workers=1))
    games += play(api, 4) + play(connect(doomed), 4)
    eventually(is_held.is_set)
    doomed.kill()
    killed.set()
    games += play(api, 3)
    eventually(lambda: len({each.id for each in receiver.accepted("game.ended")}) == len(games))
    eventually(lambda: not ok(api.get(receiver.path, OPERATOR_KEY))["backlog"])

    assert {each.status for each in receiver.arrivals} == {204, 500, None}
    taken = {each.id for each in receiver.accepted()}
    told = {"hand_dealt": "game.started", "hand_scored": "hand.scored", "game_ended": "game.ended"}
    for game in games:
        expected = [
            (told[event["type"]], event["seq"])
            for event in game.through(api).events()
            if event["type"] in told and (event["type"] != "hand_dealt" or event["seq"] == 2)
        ]
        arrivals = sorted(receiver.arrivals, key=lambda each: each.time)
        own = [each for each in arrivals if each.data["game_id"] == game.id]
        # A retry under another id, or after a later message, would make a group of its own.
        runs = [key for key, _ in groupby((e.id, e.type, e.data["version"]) for e in own)]
        assert [run[1:] for run in runs] == expected
        assert {run[0] for run in runs} <= taken
        assert len(expected) == HANDS + 2
    assert receiver.hook["secret"] not in doomed.log.read_text()


def test_the_manuals_receiver_hears_of_a_turn(serve, sqlite_url, tmp_path):
    program("curl"), program("jq")
    server, port = serve(sqlite_url, workers=1), free_port()
    page = (ROOT / "docs/webhooks.md").read_text()
    page = page.replace("localhost:8000", f"127.0.0.1:{server.port}")
    page = page.replace("localhost:9000", f"127.0.0.1:{port}").replace("9000", str(port))
    register, start = re.findall("```sh\n(.*?)```", page, re.DOTALL)[:2]
    (tmp_path / "receiver.py").write_text(re.search("```python\n(.*?)```", page, re.DOTALL)[1])
    setup = f"export no_proxy='*' PYTHONUNBUFFERED=1 HEARTS_OPERATOR_KEY={OPERATOR_KEY}\n"
    script = setup + register.replace("python ", f"exec {sys.executable} ")
    with subprocess.Popen(
        ["bash", "-ec", script], cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as receiver:
        try:
            patiently(lambda: httpx.get(f"http://127.0.0.1:{port}/", trust_env=False))
            game_id = subprocess.check_output(["bash", "-ec", setup + start], text=True).strip()
            said = next(line for line in receiver.stdout if "turn" in line)
        finally:
            receiver.kill()
    assert said == f"ann, it is your turn in {game_id}\n"
