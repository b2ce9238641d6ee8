"""The cost of a move through the API in a game's last turn, against its first.

Two copies of a recorded game, one at its start and one at its last turn, are moved in step, so
that a noisy machine slows both alike.
"""

from itertools import zip_longest
from statistics import median

from django.conf import settings

from engine.records import replay
from tests.engine.test_conformance import record_of

from .measuring import open_database, report, seconds

GAMES = ("01", "02", "03", "04", "05", "06")
AT_MOST = 1.2


def costs(record, first, stop):
    """Plays the record up to move `first`, then yields the cost of each move up to `stop`."""
    from tests.games.clients import Caller
    from tests.games.tables import NAMES, recorded_game

    hosted = recorded_game(record, moves=first)
    seats = zip(NAMES, record.seats, strict=False)
    callers = {animal: Caller(name) for name, animals in seats for animal in animals}
    for caller in callers.values():
        game = caller.sees(hosted)
    for move in record.moves[first:stop]:
        took, response = seconds(callers[game["decision"]["animal"]].move, game, move)
        assert response.status_code == 201, response.text
        game = response.json()
        yield took


def main():
    settings.ALLOWED_HOSTS.append("testserver")
    early, late = [], []
    for record in map(record_of, GAMES):
        turns = [state.turn for state in replay(record)][:-1]
        opening = costs(record, 0, turns.count(1))
        closing = costs(record, turns.index(turns[-1]), len(turns))
        for one, other in zip_longest(opening, closing):
            early += [one] if one else []
            late += [other] if other else []

    first, last = median(early), median(late)
    report(
        f"A move through the API, on SQLite ({len(GAMES)} games)",
        {
            f"first turn, median of {len(early)}": f"{first * 1000:.2f} ms",
            f"last turn, median of {len(late)}": f"{last * 1000:.2f} ms",
        },
        f"{last / first:.2f} times the cost; the target is at most {AT_MOST}",
        met=last / first <= AT_MOST,
    )


if __name__ == "__main__":
    open_database()
    main()
