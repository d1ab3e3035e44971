"""`python bot.py SERVER`, with PLAYER_TOKEN set: plays all of that player's games."""

import json
import os
import sys
import time

import httpx

player = {"Authorization": f"Bearer {os.environ['PLAYER_TOKEN']}"}
hearts = httpx.Client(base_url=sys.argv[1], headers=player, timeout=30)


def move(game_id: str) -> None:
    path = f"/v1/games/{game_id}"
    view = hearts.get(path).raise_for_status().json()
    if legal := view["you"]["legal_cards"]:
        is_passing = view["phase"] == "passing"
        route, body = (
            ("passes", {"cards": legal[-3:]}) if is_passing else ("plays", {"card": legal[0]})
        )
        hearts.post(f"{path}/{route}", json=body).raise_for_status()


def follow() -> None:
    with hearts.stream("GET", "/v1/me/stream") as stream:
        if stream.status_code == 401:
            sys.exit("The token is wrong, revoked or expired.")
        for line in stream.raise_for_status().iter_lines():
            if line.startswith("data: ") and (notice := json.loads(line[6:]))["your_turn"]:
                move(notice["game_id"])


while True:
    try:
        follow()
    except httpx.HTTPError as error:
        print(error, file=sys.stderr)
    time.sleep(1)  # Connecting again tells of every active game, so no turn is missed.
