"""Decisions that change the land: Glaciation and Wanderlust."""

from collections.abc import Iterator
from typing import Any

from engine.actions.wanderlust import face_up, frontier
from engine.board import Hex
from engine.briefing.consequences import consequences, danger, dominance, points
from engine.briefing.offers import (
    EXAMPLES,
    MOST_OFFERS,
    also_allowed,
    best_first,
    offer,
    one_each,
    passing,
)
from engine.briefing.outlook import Outlook
from engine.briefing.sections import Item, Line, Offer
from engine.briefing.spoken import spoken
from engine.briefing.wording import crowd, disks_at, joined, pays
from engine.components import TILE_POINTS
from engine.decisions.wording import either, listed
from engine.events import ElementRemoved
from engine.matching import match
from engine.moves import Wander
from engine.names import Animal, Box
from engine.narration.phrases import counted, grouped
from engine.scoring import bonus_points
from engine.state import State

_GLACIATIONS_SHOWN = MOST_OFFERS - 2


def glaciate(outlook: Outlook) -> Iterator[Line]:
    state = outlook.state
    must = "You must turn" if outlook.asked.card else "Turn"
    yield (
        f"{must} a tile next to tundra into tundra, which pays only 1 point. Each animal keeps one "
        "species there, and its others go back to its gene pool. You score for the tundra around."
    )
    moves = best_first(outlook, outlook.choices())
    for move in moves[:_GLACIATIONS_SHOWN]:
        events = outlook.after(move).events
        gone = [event.corner for event in events if isinstance(event, ElementRemoved)]
        there = crowd(state, move.tile, outlook.you) or "empty"
        deed = f"freezes the {state.tiles[move.tile].terrain} ({there})"
        if gone:
            deed += f" and removes {disks_at(state, gone)}"
        yield offer(outlook, move, deed, (points, dominance, danger))
    yield from also_allowed(sorted(move.tile for move in moves[_GLACIATIONS_SHOWN:]))
    yield from passing(outlook, "freezes nothing.")


def wander(outlook: Outlook) -> Iterator[Line]:
    state = outlook.state
    terrains = either(f"{one} ({pays(one)})" for one in dict.fromkeys(face_up(state).values()))
    yield f"Lay a new tile on an empty hex, and score for the tiles around it. Choose {terrains}."
    box = state.types_in(Box.WANDERLUST)
    yield joined(
        f"You may put one disk on a vacant corner of it: {either(box)}." if box else "",
        "Then every animal may move species onto it from next door. For example:",
    )
    moves: list[Any] = outlook.suggestions()
    moves.sort(key=lambda move: -_promise(outlook, move))
    shown = one_each(moves, lambda move: move.hex)[:EXAMPLES]
    yield from (_laying(outlook, move) for move in shown)
    if not any(move.disk for move in shown):
        nearby = outlook.decision.variations(state, outlook.asked, shown[0])
        if with_a_disk := best_first(outlook, (move for move in nearby if move.disk)):
            yield _laying(outlook, with_a_disk[0], "With a disk:")
    by_bonus = grouped(frontier(state), lambda place: bonus_points(len(state.neighbours(place))))
    for bonus, places in sorted(by_bonus.items(), reverse=True):
        sites = ", ".join(_site(state, outlook.you, place) for place in places)
        yield Item(f"Hexes for {counted(bonus, 'point')}", f"{sites}.")
    yield from passing(outlook, "lays no tile and scores nothing.")


def _next_door(state: State, animal: Animal, place: Hex) -> int:
    return sum(tile.species.get(animal, 0) for tile in state.neighbours(place))


def _site(state: State, you: Animal, place: Hex) -> str:
    fit, near = match(state, you, place), _next_door(state, you, place)
    notes = ([f"match {fit}"] if fit else []) + ([f"{near} can follow"] if near else [])
    return f"{place} ({', '.join(notes)})" if notes else place


def _promise(outlook: Outlook, move: Wander) -> float:
    """The move's worth, and a share of the new tile for those who could settle it."""
    outcome = outlook.after(move)
    after, prize = outcome.after, TILE_POINTS[move.terrain][0]
    settlers = [
        animal
        for animal in after.in_play()
        if match(after, animal, move.hex) and _next_door(after, animal, move.hex)
    ]
    share = sum(outlook.weight(animal) for animal in settlers) / (len(settlers) + 1)
    return outlook.gain(outcome) + share * prize


def _laying(outlook: Outlook, move: Wander, lead: str = "") -> Offer:
    outcome = outlook.after(move)
    after, you = outcome.after, outlook.you
    near = _next_door(after, you, move.hex)
    rivals = [
        f"the {animal} (match {match(after, animal, move.hex)})"
        for animal in after.in_play()
        if animal is not you and _next_door(after, animal, move.hex)
    ]
    effect = joined(
        f"gives you a match of {match(after, you, move.hex)} there, with "
        f"{near or 'none'} of your species next door.",
        consequences(outcome),
        f"Others who can follow: {listed(rivals)}." if rivals else "",
    )
    return Offer(spoken(move, outlook.state), effect, lead)
