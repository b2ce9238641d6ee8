"""What is on the table. Only events change it.

`Event` and `Asked` are defined here because the state holds the question that it waits on, and
that question is an event. All the other events are in `engine.rules.events`.

The order of a map's keys carries no meaning, because a stored snapshot may not keep it. Whatever
leads to events walks the tiles with `earth` and the animals in food-chain order.
"""

from operator import attrgetter
from typing import ClassVar

from msgspec import Struct, field
from msgspec.structs import replace

from engine.rules.board import CORNERS_OF, HEXES_AT, NEIGHBOURS, Corner, Hex
from engine.rules.names import (
    ELEMENTS,
    FOOD_CHAIN,
    Animal,
    Box,
    Card,
    DecisionKind,
    Element,
    Option,
    Phase,
    Space,
    Terrain,
)

_HEX = attrgetter("hex")
_LINK = {animal: link for link, animal in enumerate(FOOD_CHAIN)}.__getitem__


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    """A fact. Stored games hold its kind and field names, so those never change."""

    kind: ClassVar[str]

    def apply(self, state: "State") -> None:
        """Record the fact in the state, consulting neither the rules nor chance."""


class Asked(Event, frozen=True):
    """Play stopped for a decision. This holds all that is needed to resume.

    `space` is the space being resolved; there is none in Planning, in Reset or for an ability.
    `card` is the card being carried out, and `taker` the animal that took it. `tile` is the new
    tile for `follow`, and the scored one for `take`.
    """

    kind: ClassVar[str] = "asked"
    animal: Animal
    decision: DecisionKind
    space: Space | None = None
    tile: Hex | None = None
    card: Card | None = None
    taker: Animal | None = None

    @property
    def context(self) -> str | None:
        """The card, tile or space that asks."""
        return self.card.value if self.card else self.tile or self.space

    def apply(self, state: "State") -> None:
        state.asked = self


class AnimalState(Struct, gc=False):
    """One animal's score and supplies. `pawns` are those in hand; `added` is sorted."""

    vp: int = 0
    gene_pool: int = 0
    eliminated: int = 0
    pawns: int = 0
    added: tuple[Element, ...] = ()
    protected: tuple[Element, ...] = ()


class Tile(Struct, gc=False):
    """A hex with terrain. `species` includes the `hibernating`; neither map holds a zero."""

    hex: Hex
    terrain: Terrain
    species: dict[Animal, int] = {}
    hibernating: dict[Animal, int] = {}

    def animals(self) -> list[Animal]:
        """The animals with a species here, in food-chain order."""
        return sorted(self.species, key=_LINK)

    def opponents_of(self, animal: Animal) -> list[Animal]:
        return [other for other in FOOD_CHAIN if other in self.species and other is not animal]

    def is_shared_by(self, animal: Animal) -> bool:
        return animal in self.species and len(self.species) > 1

    def population(self) -> int:
        return sum(self.species.values())

    def awake(self, animal: Animal) -> int:
        return self.species.get(animal, 0) - self.hibernating.get(animal, 0)


class Stack(Struct, frozen=True):
    """A Wanderlust stack: its face-up tile, and how many lie face down."""

    face: Terrain | None
    hidden: int


class State(Struct, gc=False):
    """A game at one moment. `State()` is the empty table before the first event."""

    seats: tuple[tuple[Animal, ...], ...] = ()
    options: tuple[Option, ...] = ()
    turn: int = 0
    phase: Phase = Phase.PLANNING
    last_turn: bool = False
    initiative: tuple[Animal, ...] = ()
    animals: dict[Animal, AnimalState] = {}
    tiles: dict[Hex, Tile] = {}
    elements: dict[Corner, Element] = {}
    spaces: dict[Space, Animal] = {}
    boxes: dict[Box, tuple[Element, ...]] = field(default_factory=lambda: dict.fromkeys(Box, ()))
    bag: dict[Element, int] = {}
    stacks: list[Stack] = []
    face_down: tuple[Terrain, ...] = ()
    tundra_left: int = 0
    cards: tuple[Card, ...] = ()
    deck: tuple[Card, ...] = ()
    scored: tuple[Hex, ...] = ()
    draws: int = 0
    asked: Asked | None = None
    winner: tuple[Animal, ...] | None = None
    """By the points alone. `engine.rules.scoring.winners` also allows for resigning."""
    resigned: tuple[Animal, ...] = ()
    """The rules know no resigning, so a host notes it here once the game has ended."""

    def copy(self) -> "State":
        """An independent copy. Tuples and frozen records are shared, which makes it quick."""
        twin = replace(self)
        twin.animals = {name: replace(one) for name, one in self.animals.items()}
        twin.tiles = {
            name: Tile(name, tile.terrain, tile.species.copy(), tile.hibernating.copy())
            for name, tile in self.tiles.items()
        }
        twin.elements = self.elements.copy()
        twin.spaces = self.spaces.copy()
        twin.boxes = self.boxes.copy()
        twin.bag = self.bag.copy()
        twin.stacks = self.stacks.copy()
        return twin

    def in_play(self) -> list[Animal]:
        """The animals of this game, in food-chain order."""
        return sorted(self.animals, key=_LINK)

    def seat_of(self, animal: Animal) -> tuple[Animal, ...]:
        """All the animals of this one's player."""
        return next(seat for seat in self.seats if animal in seat)

    def below(self, animal: Animal) -> list[Animal]:
        """The animals of this game that come after one in the food chain."""
        animals = self.in_play()
        return animals[animals.index(animal) + 1 :]

    def earth(self) -> list[Tile]:
        """Every tile, from A1 to G4."""
        return sorted(self.tiles.values(), key=_HEX)

    def tiles_of(self, *terrains: Terrain) -> list[Tile]:
        return sorted([tile for tile in self.tiles.values() if tile.terrain in terrains], key=_HEX)

    def occupied_by(self, animal: Animal) -> list[Tile]:
        return sorted([tile for tile in self.tiles.values() if animal in tile.species], key=_HEX)

    def shared_by(self, animal: Animal) -> list[Tile]:
        return [tile for tile in self.earth() if tile.is_shared_by(animal)]

    def neighbours(self, place: Hex) -> list[Tile]:
        """The tiles next to a hex."""
        return [self.tiles[name] for name in NEIGHBOURS[place] if name in self.tiles]

    def tiles_at(self, corner: Corner) -> list[Tile]:
        return [self.tiles[name] for name in HEXES_AT[corner] if name in self.tiles]

    def disks_on(self, place: Hex) -> list[Corner]:
        """The corners of a hex that hold a disk."""
        return [corner for corner in CORNERS_OF[place] if corner in self.elements]

    def vacant_corners_of(self, place: Hex) -> list[Corner]:
        return [corner for corner in CORNERS_OF[place] if corner not in self.elements]

    def vacant_corners(self) -> list[Corner]:
        """The corners of earth that hold no disk."""
        corners = {corner for place in self.tiles for corner in CORNERS_OF[place]}
        return sorted(corners.difference(self.elements))

    def types_in(self, box: Box) -> list[Element]:
        return sorted(set(self.boxes[box]))

    def disks_in_bag(self) -> list[Element]:
        """Sorted, as a draw takes them."""
        disks: list[Element] = []
        for element in ELEMENTS:
            disks += [element] * self.bag[element]
        return disks

    def types_in_bag(self) -> list[Element]:
        return sorted(element for element, count in self.bag.items() if count)
