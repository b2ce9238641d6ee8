"""How good a position is, in points. The weights are rules of thumb, the same for every animal."""

from engine.board import CORNERS_OF
from engine.components import TILE_POINTS
from engine.matching import held
from engine.names import Animal, DecisionKind, Element
from engine.state import State, Tile

_DOMINANCE = 1.5
_FED_SPECIES = 0.35
_SPECIES_IN_POOL = 0.1
# Less than one in the pool, so none is bred to starve; more than nothing, so one is saved.
_ENDANGERED_SPECIES = 0.05
_MATCH = 0.15
_MATCH_THAT_IS_ENOUGH = 5
_FOOD_ON_EARTH = 0.1
_ADDED_DISK = 0.5
_PAWN = 4.0
_CARD_TO_TAKE = 4.0
_CARD_TO_PLAY = 2.5
_VICTORY = 100.0

# Hurting one rival of several also helps the others, so it counts for less than helping oneself.
_BEST_RIVAL = 0.6

_Diets = dict[Animal, tuple[Element, ...]]


def advantage(state: State, animal: Animal) -> float:
    """How far the animal's player stands ahead of the best other player."""
    if state.winner is not None:
        return state.animals[animal].vp + (_VICTORY if animal in state.winner else 0)
    worth = prospects(state)
    own = next(_seat_worth(seat, worth) for seat in state.seats if animal in seat)
    rival = max(_seat_worth(seat, worth) for seat in state.seats if animal not in seat)
    return own - _BEST_RIVAL * rival


def _seat_worth(seat: tuple[Animal, ...], worth: dict[Animal, float]) -> float:
    """Only a player's lowest animal counts in the end, but any of them may become the lowest."""
    each = [worth[animal] for animal in seat]
    return (min(each) + sum(each) / len(each)) / 2


def prospects(state: State) -> dict[Animal, float]:
    """Each animal's score, plus what its holdings promise."""
    diets = {animal: held(state, animal) for animal in state.in_play()}
    worth = {animal: _off_earth(state, animal, diet) for animal, diet in diets.items()}
    for tile in state.earth():
        if tile.species:
            _add_tile(worth, state, tile, diets)
    if asked := state.asked:
        if asked.decision is DecisionKind.TAKE:
            worth[asked.animal] += _CARD_TO_TAKE
        elif asked.taker is not None:
            worth[asked.taker] += _CARD_TO_PLAY
    return worth


def _off_earth(state: State, animal: Animal, diet: tuple[Element, ...]) -> float:
    own = state.animals[animal]
    pawns = own.pawns + list(state.spaces.values()).count(animal)
    food = sum(map(list(state.elements.values()).count, diet))
    return (
        own.vp
        + _SPECIES_IN_POOL * own.gene_pool
        + _ADDED_DISK * (len(own.added) + len(own.protected))
        + _FOOD_ON_EARTH * food
        + (0 if state.last_turn else _PAWN * pawns)
    )


def _add_tile(worth: dict[Animal, float], state: State, tile: Tile, diets: _Diets) -> None:
    """The tile as it would be scored after Extinction. This is the bot's innermost loop."""
    disks = list(map(state.elements.get, CORNERS_OF[tile.hex]))
    matches: dict[Animal, int] = {}
    for animal, diet in diets.items():
        if count := tile.species.get(animal):
            match = sum(map(disks.count, diet))
            if match or animal in tile.hibernating:
                matches[animal] = match
                worth[animal] += _FED_SPECIES * count + _MATCH * min(match, _MATCH_THAT_IS_ENOUGH)
            else:
                worth[animal] += _ENDANGERED_SPECIES * count
    ranked = sorted(matches, key=tile.species.__getitem__, reverse=True)
    for animal, points in zip(ranked, TILE_POINTS[tile.terrain], strict=False):
        worth[animal] += points
    best = max(matches.values(), default=0)
    leaders = [animal for animal, match in matches.items() if match == best]
    if best and len(leaders) == 1:
        worth[leaders[0]] += _DOMINANCE
