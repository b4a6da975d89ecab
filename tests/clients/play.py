"""Plays every pack with the client that openapi-generator makes, as docs/build/clients.md says to.

Usage: play.py URL, with the generated package on PYTHONPATH. The server has the pack `crew`.
"""

import sys

from guessd_client import ApiClient, Configuration, GamesApi, PacksApi, SolverApi
from guessd_client.models import Guess, NewAssist, NewGame, NewGuess, RuleChanges

client = ApiClient(Configuration(host=sys.argv[1]))
games, packs, solver = GamesApi(client), PacksApi(client), SolverApi(client)

for pack in packs.list_packs().items:
    game = games.create_game(NewGame(pack=pack.id, rules=RuleChanges(unlimited=True)))
    while game.status == "playing":
        advice = solver.assist(game.id, NewAssist(want="guess"))
        game = games.make_guess(game.id, NewGuess(guess=Guess(advice.guess.text))).game
    assert game.status == "won", game
    assert len(solver.get_analysis(game.id).turns) == len(game.turns)
    print(games.share_game(game.id).text)

# Every entry is guessed, so that an empty cell comes in a hint as well as in the list.
crew = packs.list_entries("crew").items
shares = []
for entry in crew:
    turn = games.make_guess(games.create_game(NewGame(pack="crew")).id, NewGuess(guess=Guess(entry.id))).turn
    [hinted] = [hint.value for hint in turn.hint.actual_instance.attributes if hint.key == "share"]
    shares.append(entry.attributes["share"].actual_instance)
    assert (hinted and hinted.actual_instance) == shares[-1]
assert None in shares and 30.25 in shares, shares
