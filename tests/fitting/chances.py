"""Fitting the chance to win."""

from collections import defaultdict

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from engine.bots.chances import outlook

EVERY = 8


def outlooks(game, weights):
    """Every few positions of a game, each with the seat that went on to win."""
    winner = game.final.seats.index(game.final.winner)
    return [
        (outlook(state, weights), winner)
        for at, (state, _) in enumerate(game.positions())
        if at % EVERY == len(game.moves) % EVERY
    ]


def fit_chances(seen):
    """The weights under which the real winners were most likely."""
    by_size = defaultdict(list)
    for each, winner in seen:
        by_size[len(each.scores)].append((*each, winner))
    tables = [[np.array(column) for column in zip(*rows, strict=True)] for rows in by_size.values()]

    def surprise(weights):
        total = 0
        for scores, pawns, doubts, winners in tables:
            expected, doubt = scores + weights[0] * pawns, (doubts @ weights[2:])[:, None]
            calm, wild = (
                log_softmax(expected / np.exp(doubt + more), axis=1)[range(len(winners)), winners]
                for more in (-weights[1], weights[1])
            )
            total -= np.logaddexp(calm, wild).sum()
        return total / len(seen)

    start = [3, 0.5, 3] + [0] * (len(seen[0][0].doubts) - 1)
    return tuple(round(float(weight), 3) for weight in minimize(surprise, start).x)
