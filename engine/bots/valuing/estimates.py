"""A rough, quick view of earth tile by tile, for finding the few moves worth playing out."""

from operator import add, mul

from engine.bots.valuing.horizon import Horizon
from engine.bots.valuing.patches import Counts, Patch, read
from engine.rules.board import HEXES_AT, Corner, Hex
from engine.rules.names import Animal


class Valuing(dict[Patch, float]):
    """Each tile's worth to the animal at `index`. `__missing__` works it out, and keeps it."""

    index: int


class TileValuer(Valuing):
    """What one animal makes of a tile. `ice` and `dominance` stand in for the bonus points."""

    def __init__(self, horizon: Horizon, animal: Animal, ice: float, dominance: float) -> None:
        self.index = horizon.animals.index(animal)
        self.stakes = horizon.stakes(animal)
        self._horizon = horizon
        self._ice = ice
        self._dominance = dominance

    def __missing__(self, patch: Patch) -> float:
        reading, stakes = read(patch), self.stakes
        worth: float = self._horizon.final * sum(map(mul, stakes, reading.final))
        worth += self._horizon.future * sum(map(mul, stakes, reading.vigour))
        if reading.dominant is not None:
            worth += self._dominance * stakes[reading.dominant]
        for stake, count in zip(stakes, reading.on_ice, strict=False):
            if count:
                worth += self._ice * stake * (1 + 0.3 * count)
        self[patch] = worth
        return worth


class EarthEstimate:
    """Estimates what changes to tiles would gain, without changing the state."""

    def __init__(self, taste: Valuing, earth: dict[Hex, Patch]) -> None:
        self.patches = earth.copy()
        self.index = taste.index
        self.worth = taste.__getitem__
        self._fed: dict[tuple[Patch, Counts], float] = {}

    def own(self, place: Hex) -> int:
        return self.patches[place][1][self.index]

    def gain(self, place: Hex, change: int, index: int | None = None) -> float:
        """From so many species more or fewer on a tile: the animal's own, unless it says whose."""
        patch = self.patches[place]
        changed = _with_species(patch, self.index if index is None else index, change)
        return self.worth(changed) - self.worth(patch)

    def shift(self, place: Hex, change: int) -> None:
        self.patches[place] = _with_species(self.patches[place], self.index, change)

    def disk_gain(self, corner: Corner, appetite: Counts) -> float:
        gain = 0.0
        for place in HEXES_AT[corner]:
            if patch := self.patches.get(place):
                if (key := (patch, appetite)) not in self._fed:
                    self._fed[key] = self.worth(_with_disk(patch, appetite)) - self.worth(patch)
                gain += self._fed[key]
        return gain


def _with_species(patch: Patch, index: int, change: int) -> Patch:
    terrain, species, matches = patch
    counts = list(species)
    counts[index] += change
    return terrain, tuple(counts), matches


def _with_disk(patch: Patch, appetite: Counts) -> Patch:
    terrain, species, matches = patch
    return terrain, species, tuple(map(add, matches, appetite))
