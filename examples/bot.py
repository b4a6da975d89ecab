#!/usr/bin/env python3
"""A stand-in for a chat bot: several people play today's colour code, and it prints their board
and a recap of the latest final date.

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
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

URL = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080"
GROUP = "chat-server-1"
PEOPLE = {"user-101": "Red Panda", "user-102": "Heron", "user-103": "Otter", "user-104": "Lynx"}


class Refused(Exception):
    """The server's reason, with its `code`."""

    def __init__(self, problem: Any) -> None:
        super().__init__(problem["detail"])
        self.code = str(problem["code"])


def call(person: str | None, method: str, path: str, body: object = None) -> Any:
    """Acts as `person`, with only their rights, or else as the operator."""
    headers = {"Authorization": f"Bearer {os.environ['GUESSD_OPERATOR_KEY']}"}
    if person:
        headers["Guessd-Player"] = person
    data = None if body is None else json.dumps(body).encode()
    try:
        with urllib.request.urlopen(urllib.request.Request(f"{URL}/v1{path}", data, headers, method=method)) as answer:
            return json.loads(answer.read() or "null")
    except urllib.error.HTTPError as error:
        raise Refused(json.load(error)) from None


def listed(path: str, query: str = "") -> Iterator[Any]:
    """Every item of one of the group's lists."""
    cursor = ""
    while cursor is not None:
        page = call(None, "GET", f"/packs/colors/{path}?preset=easy&group={GROUP}&cursor={cursor}{query}")
        yield from page["items"]
        cursor = page["next_cursor"]


def name_of(row: Any) -> str:
    return str(row["player"]["name"] or row["player"]["external_id"])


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


def latest_answer() -> tuple[date, str]:
    """A date is final once it has ended in every time zone, so it may be the day before yesterday."""
    day = date.fromisoformat(call(None, "GET", "/packs/colors/dailies/today?preset=easy")["date"])
    while True:
        day -= timedelta(days=1)
        try:
            return day, call(None, "GET", f"/packs/colors/dailies/{day}/answer?preset=easy")["secrets"][0]["text"]
        except Refused as refusal:
            if refusal.code != "daily_not_over":
                raise


def recap() -> None:
    day, answer = latest_answer()
    results = list(listed(f"dailies/{day}/results"))
    won = sorted((row for row in results if row["status"] == "won"), key=lambda row: (row["assisted"], row["guesses"]))
    on_a_streak = sorted((row for row in results if row["current_streak"]), key=lambda row: -row["current_streak"])
    lines = {
        "Won": [f"{name_of(row)} in {row['guesses']}{' with a hint' * row['assisted']}" for row in won],
        "Lost": [name_of(row) for row in results if row["status"] in ("lost", "resigned")],
        "Did not play": [name_of(row) for row in results if row["status"] is None],
        "Streaks now": [f"{name_of(row)} {row['current_streak']}" for row in on_a_streak],
    }
    print(f"\nThe answer of {day} was {answer}.")
    for title, people in lines.items():
        print(f"{title}: {', '.join(people) or 'nobody'}")
    print(f"\nStandings of {day:%B}:")
    for row in listed("standings", f"&period=month&date={day}"):
        print(f"{row['rank']}. {name_of(row)}: {row['won']} won, with {row['guesses']} guesses")


def main() -> None:
    colours = [symbol["id"] for symbol in call(None, "GET", "/packs/colors")["symbols"][:4]]
    for person, name in PEOPLE.items():
        call(person, "PATCH", "/players/me", {"name": name})
        call(person, "PUT", f"/groups/{GROUP}/members/me")
        print(f"{name}: {play(person, colours)}\n")

    for place in listed("dailies/today/leaderboard"):
        print(f"{place['rank']}. {name_of(place)}: {place['guesses']} guesses in {place['seconds']} s")
    recap()


if __name__ == "__main__":
    try:
        main()
    except Refused as refusal:
        sys.exit(str(refusal))
