"""The bot against the greedy one. `python -m tests.benchmarks.bot --games 20` is a short run."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from hashlib import sha256
from itertools import combinations
from math import sqrt
from random import Random
from statistics import mean

from engine.bots import greedy_move, planned_move
from engine.chance import SeededChance
from engine.game import play, start
from engine.names import FOOD_CHAIN

from .measuring import report, seconds

AT_LEAST = {2: 0.75, 4: 0.45}
MEAN_SECONDS = 1
WORST_SECONDS = 5


def line_up(players, number):
    """The bot takes each animal in turn, and meets each set of rivals in turn."""
    rounds, place = divmod(number, len(FOOD_CHAIN))
    own = FOOD_CHAIN[place]
    sets = list(combinations([one for one in FOOD_CHAIN if one is not own], players - 1))
    return own, sets[rounds % len(sets)]


def one_game(series, players, number):
    """Whether the bot won, its lead over the best rival, and the time of each of its decisions."""
    name = f"{series} {players} {number}"
    own, rivals = line_up(players, number)
    chance, rng = SeededChance(sha256(name.encode()).digest()), Random(name)
    state, _ = start([[one] for one in FOOD_CHAIN if one is own or one in rivals], [], chance)
    times = []
    while state.asked:
        if state.asked.animal is own:
            took, move = seconds(planned_move, state, rng)
            times.append(took)
        else:
            move = greedy_move(state, rng)
        play(state, move, chance)
    lead = state.animals[own].vp - max(state.animals[one].vp for one in rivals)
    return own in state.winner, lead, times


def interval(wins, games, z=1.96):
    """Wilson's 95% interval, which stays honest near 100%."""
    middle, spread = wins + z * z / 2, z * sqrt(wins * (games - wins) / games + z * z / 4)
    return f"{(middle - spread) / (games + z * z):.0%}-{(middle + spread) / (games + z * z):.0%}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each number of players")
    parser.add_argument("--series", default="benchmark", help="names the seeds; tune on another")
    parser.add_argument("--processes", type=int, default=2)
    given = parser.parse_args()
    if min(given.games, given.processes) < 1:
        parser.error("--games and --processes are at least 1")
    rows, times, met, games = {}, [], True, given.games
    with ProcessPoolExecutor(given.processes) as pool:
        for players, target in AT_LEAST.items():
            results = pool.map(one_game, [given.series] * games, [players] * games, range(games))
            won, leads, took = zip(*results, strict=True)
            rows[f"{players} players: won (95%: {interval(sum(won), games)})"] = f"{mean(won):.1%}"
            rows[f"{players} players: mean lead in points"] = f"{mean(leads):.0f}"
            times += [one for game in took for one in game]
            met &= mean(won) >= target
    rows[f"a decision: mean of {len(times)}"] = f"{mean(times) * 1000:.1f} ms"
    rows["a decision: worst"] = f"{max(times) * 1000:.0f} ms"
    report(
        f"The bot against greedy ones ({games} games each, animals rotated)",
        rows,
        f"the targets are {AT_LEAST[2]:.0%} and {AT_LEAST[4]:.0%} of games, "
        f"under {MEAN_SECONDS} s on average and {WORST_SECONDS} s at worst",
        met=met and mean(times) < MEAN_SECONDS and max(times) <= WORST_SECONDS,
    )


if __name__ == "__main__":
    main()
