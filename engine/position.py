"""The public JSON form of a game at rest."""

from typing import Any

import msgspec

from engine.matching import dominant
from engine.names import SPACES, Box
from engine.state import AnimalState, State, Tile


def position(state: State) -> dict[str, Any]:
    """Plain JSON values, sharing nothing with the state."""
    asked = state.asked
    view = {
        "turn": state.turn,
        "phase": state.phase,
        "pending": asked and {"animal": asked.animal, "decision": asked.decision},
        "initiative": list(state.initiative),
        "animals": {animal: _animal(state.animals[animal]) for animal in state.in_play()},
        "tiles": {tile.hex: _tile(state, tile) for tile in state.earth()},
        "elements": dict(sorted(state.elements.items())),
        "spaces": {space: state.spaces[space] for space in SPACES if space in state.spaces},
        "boxes": {box: list(state.boxes[box]) for box in Box},
        "stacks": state.stacks,
        "cards": list(state.cards),
        "deck": len(state.deck),
        "scored": list(state.scored),
        "winner": state.winner and list(state.winner),
        "last_turn": state.last_turn,
        "tundra_left": state.tundra_left,
    }
    plain: dict[str, Any] = msgspec.to_builtins(view)
    return plain


def _animal(animal: AnimalState) -> dict[str, Any]:
    return {
        "vp": animal.vp,
        "gene_pool": animal.gene_pool,
        "eliminated": animal.eliminated,
        "pawns": animal.pawns,
        "added": list(animal.added),
    }


def _tile(state: State, tile: Tile) -> dict[str, Any]:
    return {
        "terrain": tile.terrain,
        "species": {animal: tile.species[animal] for animal in tile.animals()},
        "dominant": dominant(state, tile.hex),
        "hibernating": dict(sorted(tile.hibernating.items())),
    }
