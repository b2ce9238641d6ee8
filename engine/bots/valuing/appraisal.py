"""How good a position is for one player, in points, and what that is made of."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from math import exp, sqrt
from operator import mul

from engine.bots.valuing.horizon import PAWN_A_TURN, Horizon
from engine.bots.valuing.patches import Counts, Reading, Worths, patches, read
from engine.rules.matching import held
from engine.rules.names import ROW_SPACES, Animal, Box, DecisionKind, Row
from engine.rules.scoring import bonus_points
from engine.rules.state import State

_DOMINANCE = 1.0
_SPECIES_IN_POOL = 0.2
_FOOD_ON_EARTH = 0.15
_ADDED_DISK = 1.0
_DISK_FACING_REGRESSION = 0.8
_PLACE_IN_INITIATIVE = 0.5
_SURVIVAL_NEXT_TURN = 0.6
# The board changes before a pawn on Domination comes up.
_DOMINATION_TO_COME = 0.8
_CARD_IN_A_CHOICE_OF_TILE = 4.0


class Factor(StrEnum):
    POINTS = "points"
    FINAL_SCORING = "final-scoring"
    DOMINANCE = "dominance"
    SURVIVAL = "survival"
    DOMINATION = "domination"
    SPECIES = "species"
    FOOD = "food"
    PAWNS = "pawns"
    ENDING = "ending"


Appraisal = dict[Factor, float]


def appraise(state: State, horizon: Horizon, animal: Animal, stakes: Worths) -> Appraisal:
    """Each factor is the player's own share of it, less the rivals'."""

    def net(worths: Iterable[float]) -> float:
        total: float = sum(map(mul, stakes, worths))
        return total

    readings = {place: read(patch) for place, patch in patches(state).items()}
    _, leaders, final, vigour, on_ice = zip(*readings.values(), strict=True)
    animals = [state.animals[one] for one in horizon.animals]
    pools = _SPECIES_IN_POOL * net([one.gene_pool for one in animals])
    open_tiles = [reading for place, reading in readings.items() if place not in state.scored]
    ends = state.last_turn and not horizon.was_last_turn
    return {
        Factor.POINTS: net([one.vp for one in animals]),
        Factor.FINAL_SCORING: horizon.final * net(_totals(final)),
        Factor.DOMINANCE: net(_dominance(state, horizon, leaders)),
        Factor.SURVIVAL: net(_survival(horizon, [tile for tile in on_ice if tile])),
        Factor.DOMINATION: net(_dominations(state, horizon, open_tiles)),
        Factor.SPECIES: horizon.future * (net(_totals(vigour)) + pools),
        Factor.FOOD: horizon.future * net(_food(state, horizon)),
        Factor.PAWNS: horizon.turns * net(_pawns(state, horizon)),
        Factor.ENDING: horizon.ending(animal) if ends else 0.0,
    }


def _totals(rows: Iterable[Worths]) -> list[float]:
    return list(map(sum, zip(*rows, strict=True)))


def _dominance(state: State, horizon: Horizon, leaders: tuple[int | None, ...]) -> list[float]:
    """Dominant tiles bring cards in later turns, and bonus points at the Ice Age."""
    ice_age = 0 if state.last_turn else horizon.ice_age
    counts = map(leaders.count, range(len(horizon.animals)))
    return [_DOMINANCE * horizon.future * n + ice_age * bonus_points(n) for n in counts]


def _survival(horizon: Horizon, tundra: list[Counts]) -> list[float]:
    """The bonus for each animal's tundra tiles, by its chance of having most species on them."""
    columns = list(zip(*tundra, strict=True))
    strengths = [exp(min(sum(column), 60) * 0.9) for column in columns]
    times = (1 + _SURVIVAL_NEXT_TURN * min(horizon.turns, 2)) / (sum(strengths) or 1)
    return [
        times * strength * bonus_points(len(column) - column.count(0))
        for strength, column in zip(strengths, columns, strict=True)
    ]


@lru_cache(maxsize=2048)
def appeal(points: Counts, dominant: int | None, index: int) -> float:
    """How much an animal would like to have a tile scored."""
    own = points[index]
    gain = own - 0.6 * (sum(points) - own) / sqrt(len(points) - 1)
    if dominant is None:
        return gain
    return gain + _CARD_IN_A_CHOICE_OF_TILE * (1 if dominant == index else -0.6)


def _dominations(state: State, horizon: Horizon, tiles: list[Reading]) -> list[float]:
    """What the pawns on Domination will bring this turn, if each picks its best tile and card."""
    takings = [0.0] * len(horizon.animals)
    cards = list(state.cards)

    def take(taker: int | None, share: float) -> None:
        if taker is not None and cards:
            worths = horizon.cards(taker)
            cards.remove(card := max(cards, key=worths.__getitem__))
            takings[taker] += share * worths[card]

    if state.asked and state.asked.decision is DecisionKind.TAKE:
        take(horizon.animals.index(state.asked.animal), 1)
    for space in ROW_SPACES[Row.DOMINATION]:
        if space in state.spaces and space in horizon.later:
            index = horizon.animals.index(state.spaces[space])
            appeals = [
                appeal(tile.points, tile.dominant, index) if tile.points[index] else 0
                for tile in tiles
            ]
            if (best := max(appeals, default=0)) > 0:
                tile = tiles.pop(appeals.index(best))
                for scorer, points in enumerate(tile.points):
                    takings[scorer] += _DOMINATION_TO_COME * points
                take(tile.dominant, _DOMINATION_TO_COME)
    return takings


def _food(state: State, horizon: Horizon) -> list[float]:
    on_earth = Counter(state.elements.values())
    leftovers = set(state.boxes[Box.ADAPTATION])
    return [
        _FOOD_ON_EARTH * sum(map(on_earth.__getitem__, held(state, animal)))
        + _ADDED_DISK * len(added := state.animals[animal].added)
        - _DISK_FACING_REGRESSION * len(leftovers.intersection(added))
        for animal in horizon.animals
    ]


def _pawns(state: State, horizon: Horizon) -> list[float]:
    placed = list(state.spaces.values())
    return [
        PAWN_A_TURN * (state.animals[animal].pawns + placed.count(animal))
        - _PLACE_IN_INITIATIVE * state.initiative.index(animal)
        for animal in horizon.animals
    ]


def gains(before: Appraisal, after: Appraisal) -> Appraisal:
    return {factor: worth - before[factor] for factor, worth in after.items()}
