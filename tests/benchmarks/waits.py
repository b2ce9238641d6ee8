"""How often a four-player game waits for somebody's mail, with orders ahead and without."""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import mean, stdev

from .measuring import report
from .ordering import MailGame

GAMES = 100
AT_MOST = 150
AIM = 100
EVERYONE = range(4)
WAYS = ("no orders", "prompts", "ask ahead")
KINDS_SHOWN = 12


def counted(game):
    return {"waits": game.waits, "held": game.held, "tally": game.tally}


def lead_of_senders(seed):
    """Two seats send orders and two send none; which two changes from game to game."""
    game = MailGame(seed, (seed % 2, seed % 2 + 2), early=True).played_out()
    scores = {True: [], False: []}
    for seat in game.state.seats:
        scores[seat in game.senders].append(game.state.animals[seat[0]].vp)
    return mean(scores[True]), mean(scores[False])


def measure(seed):
    games = (MailGame(seed, ()), MailGame(seed, EVERYONE), MailGame(seed, EVERYONE, early=True))
    return [counted(game.played_out()) for game in games], lead_of_senders(seed)


def a_game(results, what):
    """For each way of playing, the mean of a counter."""
    totals = [sum((ways[way][what] for ways, _ in results), Counter()) for way in range(len(WAYS))]
    return [Counter({key: n / len(results) for key, n in one.items()}) for one in totals]


def columns(figures):
    return "".join(f"{figure:>12.1f}" for figure in figures)


def breakdown(counters):
    shown = [kind for kind, _ in counters[1].most_common(KINDS_SHOWN)]
    rows = {f"  {kind}": columns(one[kind] for one in counters) for kind in shown}
    rest = (sum(n for kind, n in one.items() if kind not in shown) for one in counters)
    return rows | {"  the others": columns(rest)}


def main(games):
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(measure, range(games)))
    waits, held, tally = (a_game(results, what) for what in ("waits", "held", "tally"))
    _, prompted, side_by_side = totals = [one.total() for one in waits]
    senders, others = zip(*(scores for _, scores in results), strict=True)
    leads = [one - other for one, other in zip(senders, others, strict=True)]
    report(
        f"Waits in a four-player game (means of {games} games)",
        {
            "": "".join(f"{way:>12}" for way in WAYS),
            "waits": columns(totals),
            **breakdown(waits),
            "mails answered": columns(one["mails answered"] for one in tally),
            "orders given": columns(one["given"] for one in tally),
            "  fired": columns(one["fired"] for one in tally),
            "  held back": columns(one.total() for one in held),
            "orders refused": columns(one["refused"] for one in tally),
            "moves by standing orders": columns(one["standing"] for one in tally),
            "score of a seat that sends orders": f"{mean(senders):.1f}",
            "score of a seat at its table that does not": f"{mean(others):.1f}",
            "standard error of the difference": f"{stdev(leads) / games**0.5:.1f}",
        },
        f"{side_by_side:.1f} with side-by-side waits counted once (the aim is {AIM}); "
        f"{prompted:.1f} changes of prompted player, and the target is at most {AT_MOST}",
        met=prompted <= AT_MOST,
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else GAMES)
