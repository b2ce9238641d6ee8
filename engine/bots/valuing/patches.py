"""A tile boiled down to what decides its worth, so that a worth is worked out only once."""

from functools import lru_cache
from operator import mul
from typing import NamedTuple

from engine.rules.board import CORNERS_OF, Corner, Hex
from engine.rules.components import TILE_POINTS
from engine.rules.matching import held
from engine.rules.names import ELEMENTS, Element, Phase, Terrain
from engine.rules.state import State

# One number for each animal in play, in food-chain order.
Counts = tuple[int, ...]
Worths = tuple[float, ...]

# A terrain, each animal's species and each animal's match.
Patch = tuple[Terrain, Counts, Counts]

# The match of species that have no food and outlive Extinction all the same.
_SPARED = -1

_SPECIES = 0.45
_SPECIES_IN_A_CROWD = 0.2
_CROWD = 4
_STARVING_SPECIES = 0.05
_MATCH = 0.12
_MATCH_THAT_IS_ENOUGH = 6


class Reading(NamedTuple):
    """`points` and `dominant` hold now. The others hold after Extinction."""

    points: Counts
    dominant: int | None
    final: Counts
    vigour: Worths
    on_ice: Counts


def appetites(state: State) -> dict[Element, Counts]:
    """What a disk of each type adds to each animal's match."""
    diets = [held(state, animal) for animal in state.in_play()]
    return {element: tuple([diet.count(element) for diet in diets]) for element in ELEMENTS}


def patches(state: State) -> dict[Hex, Patch]:
    animals = state.in_play()
    diets = tuple([held(state, animal) for animal in animals])
    disks = state.elements
    feeding = _feeding(diets, tuple(state.tiles), tuple(disks), tuple(disks.values()))
    none, all_spared = [0] * len(animals), state.phase is Phase.RESET
    found = {}
    for place, matches in feeding:
        tile = state.tiles[place]
        if tile.hibernating or all_spared:
            safe = animals if all_spared else tile.hibernating
            matches = tuple(
                match or _SPARED * (animal in safe)
                for animal, match in zip(animals, matches, strict=True)
            )
        found[place] = (tile.terrain, tuple(map(tile.species.get, animals, none)), matches)
    return found


@lru_cache(maxsize=128)
def _feeding(
    diets: tuple[tuple[Element, ...], ...],
    places: tuple[Hex, ...],
    corners: tuple[Corner, ...],
    disks: tuple[Element, ...],
) -> list[tuple[Hex, Counts]]:
    """The matches on each tile, from A1 to G4. Most moves change only species, and so none."""
    disk_at = dict(zip(corners, disks, strict=True)).get
    return [(at, _matches(diets, tuple(map(disk_at, CORNERS_OF[at])))) for at in sorted(places)]


@lru_cache(maxsize=2048)
def _matches(diets: tuple[tuple[Element, ...], ...], disks: tuple[Element | None, ...]) -> Counts:
    return tuple([sum(map(disks.count, diet)) for diet in diets])


@lru_cache(maxsize=8192)
def read(patch: Patch) -> Reading:
    terrain, species, matches = patch
    fed, rivalry = where_any(species, matches), where_any(matches, species)
    best = max(rivalry)
    dominant = rivalry.index(best) if best > 0 and rivalry.count(best) == 1 else None
    points = _points(terrain, species)
    final = points if fed == species else _points(terrain, fed)
    vigour = tuple(map(_vigour, species, rivalry))
    return Reading(points, dominant, final, vigour, fed if terrain is Terrain.TUNDRA else ())


def where_any(counts: Counts, others: Counts) -> Counts:
    """The counts, but 0 for each animal that has none of the others."""
    return counts if all(others) else tuple(map(mul, counts, map(bool, others)))


@lru_cache(maxsize=4096)
def _points(terrain: Terrain, species: Counts) -> Counts:
    points = [0] * len(species)
    ranked = sorted(range(len(species)), key=species.__getitem__, reverse=True)
    for index, worth in zip(ranked, TILE_POINTS[terrain], strict=False):
        if species[index]:
            points[index] = worth
    return tuple(points)


@lru_cache(maxsize=1024)
def _vigour(count: int, match: int) -> float:
    """What species promise beyond their rank: they hold it, spread, and have food to spare."""
    if not match:
        return _STARVING_SPECIES * count
    few = min(count, _CROWD)
    food = _MATCH * min(match, _MATCH_THAT_IS_ENOUGH)
    return _SPECIES * few + _SPECIES_IN_A_CROWD * (count - few) + food
