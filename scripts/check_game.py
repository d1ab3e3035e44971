#!/usr/bin/env python3
"""Check a game's hash chain and deals, or all of a tournament's, as an outsider.

It follows docs/audit.md and docs/tournaments.md alone.
"""

import argparse
import hashlib
import hmac
import json
import sys
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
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


def get(url: str, token: str | None) -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    while True:
        try:
            with urlopen(Request(url, headers=headers), timeout=60) as response:
                return json.load(response)
        except HTTPError as error:
            if error.code != 429:
                raise
            time.sleep(int(error.headers["Retry-After"]))


def download(url: str, token: str | None) -> tuple[list[dict[str, Any]], str | None]:
    head_hash = get(f"{url}/audit", token)["head_hash"]
    events: list[dict[str, Any]] = []
    while page := get(f"{url}/events?after={len(events)}", token)["events"]:
        events += page
    return events, head_hash


def check_game(
    game_id: str, events: list[dict[str, Any]], *expected: str | None
) -> tuple[list[str], list[dict[str, Any]]]:
    """Returns the hashes of the public events, and their deals."""
    ends = [event["seq"] for event in events if event["type"] in ("hand_scored", "game_ended")]
    public = [event for event in events if event["seq"] <= max(ends, default=0)]
    hashes = list(chain(game_id, public))
    for each in filter(None, expected):
        if each not in hashes:
            sys.exit(f"the events do not lead to the hash {each}")
    if not hashes:
        sys.exit("no hand is public yet")
    return hashes, [event["data"] for event in public if event["type"] == "hand_dealt"]


def check_table(url: str, token: str | None, tournament: dict[str, Any]) -> int:
    """Returns how many deals it had."""
    events, head_hash = download(url, token)
    _, deals = check_game(url.rpartition("/")[2], events, head_hash)
    if events[0]["data"]["rules"] != tournament["rules"]:
        sys.exit("its rules are not the tournament's")
    for number, dealt in enumerate(deals, start=1):
        secret = hmac.digest(tournament["seed"].encode(), f"hand {number}".encode(), "sha256")
        if dealt["deal"] != shuffled(secret.hex()):
            sys.exit(f"hand {number} was not dealt from the tournament's seed")
    return len(deals)


def tables_of(url: str, token: str | None) -> Iterator[str]:
    query: str | None = "?limit=200"
    while query:
        page = get(f"{url}/standings{query}", token)
        yield from (line["game_id"] for line in page["standings"])
        query = page["next_cursor"] and f"?limit=200&cursor={page['next_cursor']}"


def check_tournament(url: str, token: str | None, noted: str | None) -> str:
    tournament = get(url, token)
    if tournament["seed"] is None:
        sys.exit(f"it has not closed yet. Note its commitment: {tournament['commitment']}")
    commitment = hashlib.sha256(tournament["seed"].encode()).hexdigest()
    for expected in filter(None, (tournament["commitment"], noted)):
        if expected != commitment:
            sys.exit(f"the seed does not match the commitment {expected}")
    root, deals, deleted = url.rpartition("/tournaments/")[0], [], 0
    for game_id in dict.fromkeys(tables_of(url, token)):
        try:
            deals.append(check_table(f"{root}/games/{game_id}", token, tournament))
        except SystemExit as fault:
            sys.exit(f"game {game_id}: {fault}")
        except HTTPError as error:
            if error.code != 410:
                raise
            deleted += 1
    gone = f" Tables deleted, and so not checked: {deleted}." if deleted else ""
    sound = f"{len(deals)} tables and {sum(deals)} deals are sound, and come from the seed."
    return f"{sound}{gone} Commitment: {commitment}"


def check(options: argparse.Namespace) -> str:
    url = options.game.rstrip("/")
    if options.events:
        events, claimed = json.loads(options.events.read_bytes())["events"], None
    elif "/v1/tournaments/" in url:
        return check_tournament(url, options.token, options.hash)
    else:
        events, claimed = download(url, options.token)
    hashes, deals = check_game(url.rpartition("/")[2], events, claimed, options.hash)
    return f"{len(hashes)} events and {len(deals)} deals are sound. Head hash: {hashes[-1]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "game", help="a game's or a tournament's URL; with --events, a game's id will do"
    )
    parser.add_argument("--token", help="any token of a private game or tournament")
    parser.add_argument("--events", type=Path, help="a saved reply of /events, to check offline")
    parser.add_argument(
        "--hash", help="noted earlier: a game's head_hash, or a tournament's commitment"
    )
    try:
        print(check(parser.parse_args()))
    except (OSError, ValueError, KeyError) as error:
        sys.exit(f"the events cannot be read: {error}")


if __name__ == "__main__":
    main()
