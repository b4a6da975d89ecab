#!/usr/bin/env python3
"""A stand-in for a chat bot: several people play today's colour code, and it prints their board.

It keeps nothing. The operator key and each person's chat id are all that guessd needs.

Usage: GUESSD_OPERATOR_KEY=... examples/bot.py [URL]
"""

import itertools
import json
import os
import random
import sys
import urllib.error
import urllib.request
from typing import Any

URL = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080"
GROUP = "chat-server-1"
PEOPLE = {"user-101": "Red Panda", "user-102": "Heron", "user-103": "Otter", "user-104": "Lynx"}


def call(person: str, method: str, path: str, body: object = None) -> Any:
    """Acts as `person`, and has only their rights."""
    headers = {"Authorization": f"Bearer {os.environ['GUESSD_OPERATOR_KEY']}", "Guessd-Player": person}
    data = None if body is None else json.dumps(body).encode()
    try:
        with urllib.request.urlopen(urllib.request.Request(f"{URL}/v1{path}", data, headers, method=method)) as answer:
            return json.loads(answer.read() or "null")
    except urllib.error.HTTPError as error:
        sys.exit(json.load(error)["detail"])


def fits(code: tuple[str, ...], turn: Any) -> bool:
    """The easy preset uses each of its colours once, so `exact` is the whole hint."""
    return bool(sum(a == b for a, b in zip(code, turn["guess"]["symbols"])) == turn["hint"]["exact"])


def play(person: str, colours: list[str]) -> str:
    """Asking again gives the same game, so the bot need not remember it."""
    game = call(person, "POST", "/games", {"pack": "colors", "preset": "easy", "daily": "today"})
    while game["status"] == "playing":
        codes = [code for code in itertools.permutations(colours) if all(fits(code, turn) for turn in game["turns"])]
        game = call(person, "POST", f"/games/{game['id']}/guesses", {"guess": random.choice(codes)})["game"]
    return str(call(person, "GET", f"/games/{game['id']}/share")["text"])


def main() -> None:
    anyone = next(iter(PEOPLE))
    colours = [symbol["id"] for symbol in call(anyone, "GET", "/packs/colors")["symbols"][:4]]
    for person, name in PEOPLE.items():
        call(person, "PATCH", "/players/me", {"name": name})
        call(person, "PUT", f"/groups/{GROUP}/members/me")
        print(f"{name}: {play(person, colours)}\n")

    for place in call(anyone, "GET", f"/packs/colors/dailies/today/leaderboard?preset=easy&group={GROUP}")["items"]:
        print(f"{place['rank']}. {place['player']['name']}: {place['guesses']} guesses in {place['seconds']} s")


if __name__ == "__main__":
    main()
