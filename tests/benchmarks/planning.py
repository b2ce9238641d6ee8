"""What planning costs in points: two seats plan and two do not. All choose as the normal bot."""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from random import Random
from statistics import mean, stdev

from engine.rules.names import FOOD_CHAIN
from tests.engine.orders.planners import PlannedGame

from .measuring import report

GAMES = 200
MOST_LOST = 0.03
_PAIRS = list(combinations(range(4), 2))


def played(number):
    """Each set of four animals is played six times, with each pair of them as the planners."""
    table, pair = divmod(number, len(_PAIRS))
    seats = [[animal] for animal in Random(table).sample(FOOD_CHAIN, 4)]
    planners = [seats[at] for at in _PAIRS[pair]]
    game = PlannedGame(number, seats, planners)
    for _ in game.moves():
        pass
    others = [seat for seat in seats if seat not in planners]
    scores = (mean(game.state.animals[one].vp for (one,) in side) for side in (planners, others))
    return *scores, game.tally


def main(games):
    with ProcessPoolExecutor() as pool:
        planners, others, tallies = zip(*pool.map(played, range(games)), strict=True)
    leads = [one - other for one, other in zip(planners, others, strict=True)]
    share, error = mean(leads) / mean(others), stdev(leads) / games**0.5 / mean(others)
    tally = sum(tallies, Counter())
    report(
        f"Two seats that plan against two that do not (means of {games} games)",
        {
            "a planner's score": f"{mean(planners):.1f}",
            "another seat's score": f"{mean(others):.1f}",
            "the difference": f"{share:+.1%}",
            "its standard error": f"{error:.1%}",
            "a planner's moves that needed no asking": f"{tally['fired'] / tally.total():.0%}",
        },
        f"the target is a difference of at most {MOST_LOST:.0%}",
        met=abs(share) <= MOST_LOST,
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else GAMES)
