"""The building blocks of a move with many choices: where one could live, and the free corners."""

from collections.abc import Iterable, Iterator

from engine.board import Hex
from engine.briefing.sections import Item
from engine.briefing.wording import named
from engine.decisions.wording import corner_shown
from engine.matching import dominant, match
from engine.names import Animal
from engine.state import State


def prospects(state: State, you: Animal, places: Iterable[Hex]) -> Iterator[Item]:
    """The tiles, sorted by what a species of the reader's would be on each."""
    settled = state.copy()
    ruling, fed, starving = [], [], []
    for place in sorted(places):
        settled.tiles[place].species.setdefault(you, 1)
        fit = match(settled, you, place)
        if not fit:
            starving.append(place)
        elif dominant(settled, place) is you:
            ruling.append(f"{named(state, place)} (match {fit})")
        else:
            fed.append(f"{named(state, place)} (match {fit})")
    for label, tiles in (("dominant", ruling), ("safe", fed), ("endangered", starving)):
        if tiles:
            yield Item(f"Where you would be {label}", f"{', '.join(tiles)}.")


def vacant_corners(state: State, you: Animal) -> Iterator[Item]:
    """Each vacant corner, with the other tiles that it touches if one of them is the reader's."""
    near, far = [], []
    for stored in state.vacant_corners():
        name, tiles = corner_shown(state, stored), state.tiles_at(stored)
        others = ", ".join(tile.hex for tile in tiles[1:])
        if any(you in tile.species for tile in tiles):
            near.append(f"{name} ({others})" if others else name)
        else:
            far.append(name)
    if near:
        corners = ", ".join(sorted(near))
        key = ", with the other tiles that each touches" if "(" in corners else ""
        yield Item(f"Vacant corners at your tiles{key}", f"{corners}.")
    if far:
        yield Item("Vacant corners away from you", f"{', '.join(sorted(far))}.")
