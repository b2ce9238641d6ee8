"""No order fires with less than it promised. That is measured here from whole positions."""

from collections import Counter
from itertools import islice

import pytest

from engine.bots import random_move
from engine.orders import Fire, HeldBack
from engine.orders.promise import Trial
from engine.referee import check
from engine.rules.actions.regression import regress
from engine.rules.actions.wasteland import lay_waste
from engine.rules.decisions.registry import DECISIONS
from engine.rules.matching import dominant, endangered
from engine.rules.moves import Pass, Place
from engine.rules.names import ROW_SPACES, Animal, Row
from engine.rules.scoring import tile_points
from engine.rules.table import Table
from tests.engine.orders.planners import PlannedGame
from tests.engine.positions import CHANCE

SINGLE = "mammals birds insects reptiles"
DOUBLE = "mammals+insects birds+arachnids reptiles+amphibians"


def after(state, move):
    """The position once the action is over, and before the next begins."""
    table, asked = Table(state.copy(), CHANCE), state.asked
    table.state.asked = None
    DECISIONS[asked.decision].answer(table, asked, move)
    if step := {"protect": regress, "wasteland": lay_waste}.get(asked.decision):
        step(table)
    return table.state


def holdings(state, animals, places=None):
    found = Counter()
    for animal in animals:
        found.update(points=state.animals[animal].vp, elements=len(state.animals[animal].added))
        for tile in state.occupied_by(animal):
            if places is None or tile.hex in places:
                found.update(
                    species=tile.species[animal],
                    dominance=int(dominant(state, tile.hex) is animal),
                    rank=tile_points(tile).get(animal, 0),
                    safety=-tile.awake(animal) * endangered(state, animal, tile.hex),
                )
    return found


def change(before, now, animals, places=None):
    found = holdings(now, animals, places)
    found.subtract(holdings(before, animals, places))
    return found


def assert_kept(state, move, promise):
    asked, now = state.asked, after(state, move)
    seat = state.seat_of(asked.animal)
    before = after(state, Pass()) if DECISIONS[asked.decision].may_pass(asked) else state
    gain = change(before, now, seat)
    for what in ("points", "species", "elements"):
        assert gain[what] >= getattr(promise, what), (move, what)
    # A smaller gain is no loss if the tiles that it was about end up as they were promised.
    there = holdings(now, seat, promise.tiles)
    there.update(change(before, now, seat, now.tiles.keys() - promise.tiles))
    for what, promised in promise.gained._asdict().items():
        assert gain[what] >= promised or there[what] >= getattr(promise.reached, what), (move, what)
    harm = Counter()
    for rival in state.animals.keys() - seat:
        loss = -change(before, now, [rival])
        harm[rival] = loss.total() - loss["rank"]
    assert all(harm[rival] for rival in promise.hurts), move
    assert harm.total() >= promise.harm, move
    taker = now.asked.animal if now.asked and now.asked.decision == "take" else None
    assert taker in seat or not promise.card, move
    assert taker in (None, *seat) or promise.rival_card, move
    if isinstance(move, Place) and promise.waits is not None:
        assert move.space not in ROW_SPACES[Row.GLACIATION][promise.waits + 1 :], move


def checked_game(seed, names, moves):
    """Half the seats plan. The others move at random, so that forecasts are often wrong."""
    seats = [[Animal(name) for name in seat.split("+")] for seat in names.split()]
    game, seen = PlannedGame(seed, seats, seats[::2], others=random_move), Counter()
    for verdict in islice(game.moves(), moves):
        seen["held"] += isinstance(verdict, HeldBack)
        order = verdict.order if isinstance(verdict, Fire) else None
        if order and (promise := order.promises[verdict.entry]):
            assert_kept(game.state, check(game.state, verdict.move), promise)
            seen["fired"] += 1
    return seen


@pytest.mark.parametrize(
    ("seed", "seats", "moves"),
    [
        (1, SINGLE, 120),
        (2, DOUBLE, 120),
        pytest.param(3, SINGLE, None, marks=pytest.mark.slow),
    ],
)
def test_no_order_fires_with_less_than_it_promised(seed, seats, moves):
    seen = checked_game(seed, seats, moves)
    assert seen["fired"] > 20
    assert seen["held"]


def test_a_broken_promise_would_be_noticed(monkeypatch):
    monkeypatch.setattr(Trial, "shortfalls", lambda trial, promise: [])
    with pytest.raises(AssertionError):
        checked_game(1, SINGLE, 120)
