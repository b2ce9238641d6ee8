"""Decisions that put disks on earth or take them off."""

from collections.abc import Iterator
from typing import Any

from engine.actions.wasteland import lay_waste, wasting_disks
from engine.briefing.consequences import consequences
from engine.briefing.offers import (
    EXAMPLES,
    MOST_OFFERS,
    also_allowed,
    best_first,
    examples,
    leftovers,
    offer,
    one_each,
    passing,
)
from engine.briefing.outlook import Outlook, Step
from engine.briefing.sections import Line, Offer
from engine.briefing.surroundings import vacant_corners
from engine.briefing.wording import disks_at, joined, named
from engine.decisions.wording import corner_shown, either, listed
from engine.events import ElementRemoved
from engine.matching import held, match
from engine.moves import DiskMove, Move, Pass
from engine.names import Box
from engine.narration.phrases import disks

_DISKS_TRIED = 160
_BLIGHTS_SHOWN = 5


def abundance(outlook: Outlook) -> Iterator[Line]:
    state = outlook.state
    yield (
        f"Put one disk on a vacant corner. The box has {disks(state.boxes[Box.ABUNDANCE])}. "
        f"You hold {disks(held(state, outlook.you))}."
    )
    if wasted := [e for e in state.types_in(Box.ABUNDANCE) if e in state.boxes[Box.WASTELAND]]:
        yield f"Beware: Wasteland comes next, and threatens {listed(wasted)} on any tundra tile."
    yield from _placings(outlook, lay_waste)
    yield from passing(outlook, joined("places nothing.", leftovers(outlook, Box.WASTELAND)))


def habitat(outlook: Outlook) -> Iterator[Line]:
    state = outlook.state
    yield (
        f"Put one disk on a vacant corner: {either(state.types_in_bag())}. "
        f"You hold {disks(held(state, outlook.you))}."
    )
    yield from _placings(outlook)


def _placings(outlook: Outlook, then: Step | None = None) -> Iterator[Line]:
    state, you = outlook.state, outlook.you
    own = held(state, you)
    homes = {c: sum(you in t.species for t in state.tiles_at(c)) for c in state.vacant_corners()}
    moves: list[Any] = list(outlook.choices())
    moves.sort(key=lambda move: -own.count(move.element) * homes[move.corner])
    tried = best_first(outlook, moves[:_DISKS_TRIED], then)
    yield examples(outlook, tried[0])
    for move in one_each(tried, lambda move: move.corner)[:EXAMPLES]:
        yield offer(outlook, move, _feeding(outlook, move))
    yield from vacant_corners(state, you)


def _feeding(outlook: Outlook, move: DiskMove) -> str:
    state, you = outlook.state, outlook.you
    places = [tile.hex for tile in state.tiles_at(move.corner)]
    if move.element not in held(state, you):
        return f"adds {move.element}, which you do not match, to {listed(places)}"
    after = outlook.after(move).after
    return f"raises your match to {listed(f'{match(after, you, one)} on {one}' for one in places)}"


def wasteland(outlook: Outlook) -> Iterator[Line]:
    state = outlook.state
    yield (
        f"Take one disk out of the Wasteland box, which has {disks(state.boxes[Box.WASTELAND])}. "
        "Then every disk of a type still in it is removed from the tundra tiles."
    )

    def afterwards(move: Move) -> str:
        outcome = outlook.after(move, lay_waste)
        gone = [event.corner for event in outcome.events if isinstance(event, ElementRemoved)]
        return joined(f"Earth loses {disks_at(state, gone) or 'nothing'}.", consequences(outcome))

    for move in best_first(outlook, outlook.choices(), lay_waste):
        spared = set(wasting_disks(state)) - set(wasting_disks(outlook.after(move).after))
        if spared:
            yield Offer(str(move), f"spares the {move.element}. {afterwards(move)}")
        elif state.boxes[Box.WASTELAND].count(move.element) > 1:
            yield Offer(str(move), f"spares nothing, as more {move.element} stays in the box.")
        else:
            yield Offer(str(move), f"spares nothing, as no tundra has {move.element}.")
    yield from passing(outlook, f"leaves the box as it is. {afterwards(Pass())}")


def deplete(outlook: Outlook) -> Iterator[Line]:
    state = outlook.state
    yield f"Remove one {either(state.types_in(Box.DEPLETION))} disk from earth."
    moves = best_first(outlook, outlook.choices())
    for move in moves[:MOST_OFFERS]:
        places = listed(tile.hex for tile in state.tiles_at(move.corner))
        yield offer(outlook, move, f"takes {state.elements[move.corner]} from {places}")
    yield from also_allowed(
        sorted(corner_shown(state, move.corner) for move in moves[MOST_OFFERS:])
    )
    yield from passing(outlook, "removes nothing.")


def blight(outlook: Outlook) -> Iterator[Line]:
    state = outlook.state
    yield (
        "Choose any tile, and the corner of the one disk that it keeps. Its other disks are "
        "removed, so the tiles next to it lose them too."
    )
    moves = one_each(best_first(outlook, outlook.choices()), lambda move: move.tile)
    yield examples(outlook, moves[0])
    for move in moves[:_BLIGHTS_SHOWN]:
        gone = [state.elements[one] for one in state.disks_on(move.tile) if one != move.keep]
        deed = f"removes {disks(gone) if gone else 'nothing'} from {named(state, move.tile)}"
        if gone:
            deed += f", leaving {state.elements[move.keep]}"
        yield offer(outlook, move, deed)
