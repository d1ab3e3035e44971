#!/usr/bin/env python3
"""Check a game's hash chain and deals as an outsider, by docs/audit.md alone."""

import argparse
import hashlib
import hmac
import json
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen

DECK = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]


def shuffled(secret: str) -> list[list[str]]:
    blocks = (hmac.digest(bytes.fromhex(secret), n.to_bytes(4, "big"), "sha256") for n in count())
    stream = (byte for block in blocks for byte in block)
    deck = list(DECK)
    for i in range(51, 0, -1):
        j = next(byte for byte in stream if byte < 256 - 256 % (i + 1)) % (i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    return [sorted(deck[start : start + 13], key=DECK.index) for start in range(0, 52, 13)]


def check_deal(seq: int, dealt: dict[str, Any], dealing: str) -> None:
    text = dealt["secret"] + ":" + "/".join(" ".join(cards) for cards in dealt["deal"])
    if hashlib.sha256(text.encode()).hexdigest() != dealt["commitment"]:
        sys.exit(f"seq {seq}: the deal does not match its commitment")
    if not dealt["shuffled"] and dealing in ("random", "seeded"):
        sys.exit(f"seq {seq}: the deal was given, but the game's dealing is {dealing}")
    if dealt["shuffled"] and dealt["deal"] != shuffled(dealt["secret"]):
        sys.exit(f"seq {seq}: the deal is not the shuffle of its secret")


def chain(game_id: str, events: list[dict[str, Any]]) -> Iterator[str]:
    digest = hashlib.sha256(game_id.encode()).digest()
    for seq, event in enumerate(events, start=1):
        if event["seq"] != seq:
            sys.exit(f"seq {seq}: the event is missing")
        if event["type"] == "hand_dealt":
            check_deal(seq, event["data"], events[0]["data"]["dealing"])
        fields = {name: event[name] for name in ("actor", "at", "data", "seq", "type")}
        text = json.dumps(fields, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        digest = hashlib.sha256(digest + text.encode()).digest()
        yield digest.hex()


def download(url: str, token: str | None) -> tuple[list[dict[str, Any]], str | None]:
    def get(path: str) -> Any:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        with urlopen(Request(url + path, headers=headers), timeout=60) as response:
            return json.load(response)

    head_hash = get("/audit")["head_hash"]
    events: list[dict[str, Any]] = []
    while page := get(f"/events?after={len(events)}")["events"]:
        events += page
    return events, head_hash


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", help="the game's URL; with --events, its id will do")
    parser.add_argument("--token", help="any token of a private game")
    parser.add_argument("--events", type=Path, help="a saved reply of /events, to check offline")
    parser.add_argument("--hash", help="a head_hash noted earlier, which the chain must hold")
    options = parser.parse_args()
    url = options.game.rstrip("/")
    try:
        if options.events:
            events, claimed = json.loads(options.events.read_bytes())["events"], None
        else:
            events, claimed = download(url, options.token)
    except (OSError, ValueError, KeyError) as error:
        sys.exit(f"the events cannot be read: {error}")
    ends = [event["seq"] for event in events if event["type"] in ("hand_scored", "game_ended")]
    public = [event for event in events if event["seq"] <= max(ends, default=0)]
    hashes = list(chain(url.rpartition("/")[2], public))
    for expected in filter(None, (claimed, options.hash)):
        if expected not in hashes:
            sys.exit(f"the events do not lead to the hash {expected}")
    if not hashes:
        sys.exit("no hand is public yet")
    deals = sum(event["type"] == "hand_dealt" for event in public)
    print(f"{len(public)} events and {deals} deals are sound. Head hash: {hashes[-1]}")


if __name__ == "__main__":
    main()
