"""One tile explained: each animal's match as a sum, and what scoring it would give."""

from collections import Counter

from engine.briefing.narration.phrases import counted, disks
from engine.briefing.sections import Item, Line, Section
from engine.briefing.wording import joined, named
from engine.rules.board import CORNERS_OF, Hex
from engine.rules.components import TILE_POINTS
from engine.rules.decisions.wording import ORDINALS, listed, title
from engine.rules.matching import dominant, held, match
from engine.rules.names import Element, Phase
from engine.rules.scoring import ranks, tile_points
from engine.rules.state import State


def tile_account(state: State, place: Hex) -> Section:
    tile = state.tiles[place]
    food = Counter(state.elements[one] for one in CORNERS_OF[place] if one in state.elements)
    pays = f"Scoring it gives {listed(map(str, TILE_POINTS[tile.terrain]))}, by most species."
    is_scored = place in state.scored and state.phase is not Phase.OVER
    lines: list[Line] = [
        joined(
            f"Disks: {disks(food.elements())}." if food else "It has no disks.",
            pays,
            "It has been scored this turn." if is_scored else "",
        )
    ]
    present, points, leader = ranks(tile), tile_points(tile), dominant(state, place)
    for animal in (*present, *(one for one in state.in_play() if one not in present)):
        total, standing = match(state, animal, place), "No species here."
        if animal in present:
            rank, paid = ORDINALS[present.index(animal)], counted(points.get(animal, 0), "point")
            standing = joined(
                f"{tile.species[animal]} species: {rank}, for {paid}.",
                "Dominant, so they win the card." if leader is animal else "",
                "" if total else "Endangered.",
            )
        terms = _terms(held(state, animal), food)
        lines.append(Item(title(animal), f"{standing} Match {total}: {terms}."))
    if present and leader is None:
        lines.append("Nobody is dominant: that takes a match of 1 or more, above every other here.")
    return Section(named(state, place), lines)


def _terms(own: tuple[Element, ...], food: Counter[Element]) -> str:
    fitting = (element for element in dict.fromkeys(own) if element in food)
    terms = (f"{own.count(one)} {one} held \u00d7 {food[one]} here" for one in fitting)
    return " + ".join(terms) or "none of their elements is here"
