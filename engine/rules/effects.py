"""Effects that several actions and cards share."""

from engine.rules.board import Hex
from engine.rules.events import (
    BonusScored,
    Cause,
    InitiativeGained,
    RankScored,
    SpeciesEliminated,
    SpeciesMoved,
)
from engine.rules.names import Animal
from engine.rules.scoring import bonus_points, tile_points
from engine.rules.state import Tile
from engine.rules.table import Table


def hibernating_among(tile: Tile, animal: Animal, count: int) -> int:
    """How many of `count` species that leave a tile are hibernating: the others go first."""
    return max(0, count - tile.awake(animal)) if tile.hibernating else 0


def eliminate(
    table: Table, animal: Animal, tile: Hex, cause: Cause, by: Animal | None, count: int = 1
) -> None:
    if count:
        asleep = hibernating_among(table.state.tiles[tile], animal, count)
        table.emit(SpeciesEliminated(animal, tile, count, cause, by, asleep))


def move_species(
    table: Table, animal: Animal, start: Hex, end: Hex, count: int, cause: Cause, by: Animal
) -> None:
    asleep = hibernating_among(table.state.tiles[start], animal, count)
    mover = None if by is animal else by
    table.emit(SpeciesMoved(animal, start, end, count, cause, mover, asleep))


def score_tile(table: Table, tile: Tile, cause: Cause) -> None:
    """Each animal there scores the terrain's points for its rank."""
    for rank, (animal, points) in enumerate(tile_points(tile).items(), start=1):
        species = tile.species[animal]
        table.emit(RankScored(animal, points, cause, tile.hex, tile.terrain, rank, species))


def score_bonus(
    table: Table, animal: Animal, count: int, cause: Cause, tile: Hex | None = None
) -> None:
    if count:
        table.emit(BonusScored(animal, bonus_points(count), cause, count, tile))


def gain_initiative(table: Table, animal: Animal, cause: Cause) -> None:
    """Swap places with the animal just ahead in initiative, if there is one."""
    order = table.state.initiative
    if place := order.index(animal):
        table.emit(InitiativeGained(animal, order[place - 1], cause))
