"""What a move does for its player. An order remembers this, and fires only if it does no less."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.bots.placement import space_worth
from engine.referee import pending
from engine.rules.actions.regression import regress
from engine.rules.actions.wasteland import lay_waste
from engine.rules.board import Hex
from engine.rules.chance import FirstChance
from engine.rules.changes import changed_tiles
from engine.rules.decisions.registry import DECISIONS
from engine.rules.decisions.wording import listed
from engine.rules.matching import dominant
from engine.rules.moves import Move, Pass, Place, Take
from engine.rules.names import ROW_SPACES, Animal, Card, DecisionKind, Row, Space
from engine.rules.scoring import tile_points
from engine.rules.state import State
from engine.rules.table import Table
from engine.rules.turn.extinction import dying

# These decisions only change what the step after them does.
_THEN: dict[DecisionKind, Callable[[Table], None]] = {
    DecisionKind.PROTECT: regress,
    DecisionKind.WASTELAND: lay_waste,
}
_CARD = 4


class Standing(NamedTuple):
    """Of a seat on some tiles. More is better in each."""

    dominance: int = 0
    """How many of the tiles it dominates."""
    rank: int = 0
    """What it would score on them."""
    safety: int = 0
    """Its species that will die there, counted below zero."""


class Promise(Struct, frozen=True, omit_defaults=True):
    """All are differences from doing nothing."""

    points: int = 0
    card: bool = False
    rival_card: Animal | None = None
    species: int = 0
    elements: int = 0
    gained: Standing = Standing()
    hurts: tuple[Animal, ...] = ()
    """The rivals who lose points, species, elements or dominance, or have more endangered."""
    harm: int = 0
    """How many of those they lose in all."""
    useful: bool = False
    """For a pawn: its space has something to give."""
    waits: int | None = None
    """For a pawn: how many are ahead of it in Glaciation's queue."""
    tiles: tuple[Hex, ...] = ()
    """Those that the move changes, and how the seat stands on them afterwards."""
    reached: Standing = Standing()

    @property
    def is_pointless(self) -> bool:
        gains = (self.points, self.species, self.elements, *self.gained)
        return not (self.card or self.hurts or self.useful or max(gains) > 0)

    @property
    def worth(self) -> int:
        """Roughly in points, to tell which of two moves does more."""
        cards = self.card - bool(self.rival_card)
        holdings = self.species + self.elements + self.useful - (self.waits or 0)
        return self.points + _CARD * cards + holdings + sum(self.gained) + self.harm


class Trial:
    """A canonical move, played on a copy without the rest of the turn."""

    def __init__(self, state: State, move: Move) -> None:
        asked = pending(state)
        self._seat = state.seat_of(asked.animal)
        self._after = _played(state, move)
        can_pass = DECISIONS[asked.decision].may_pass(asked)
        self._before = _played(state, Pass()) if can_pass else state
        self.effect = self._measure()
        if move.card is Card.SYMBIOTIC:
            self.effect = Promise(elements=self.effect.elements)
        if isinstance(move, Place):
            queue = ROW_SPACES[Row.GLACIATION]
            self.effect = replace(
                self.effect,
                useful=space_worth(state, asked.animal, Space(move.space)) > 0,
                waits=queue.index(Space(move.space)) if move.space in queue else 0,
            )

    def _measure(self) -> Promise:
        before, after, seat = self._before, self._after, self._seat
        tiles = tuple(sorted(changed_tiles(before, after)))
        reached = _standing(after, seat, tiles)
        points, species, elements = _holdings(before, after, seat)
        taker = (
            after.asked.animal
            if after.asked and after.asked.decision is DecisionKind.TAKE
            else None
        )
        rivals = (animal for animal in after.in_play() if animal not in seat)
        harm = {rival: _harm(before, after, rival, tiles) for rival in rivals}
        return Promise(
            points=points,
            card=taker in seat,
            rival_card=None if taker in seat else taker,
            species=species,
            elements=elements,
            gained=_minus(reached, _standing(before, seat, tiles)),
            hurts=tuple(rival for rival in harm if harm[rival]),
            harm=sum(harm.values()),
            tiles=tiles,
            reached=reached,
        )

    def shortfalls(self, promise: Promise) -> list[str]:
        """Each way in which it does less. None if it keeps the promise."""
        if self.effect.is_pointless and not promise.is_pointless:
            return [*self._shortfalls(promise)] or ["it would gain you nothing"]
        return [*self._shortfalls(promise)]

    def _shortfalls(self, promise: Promise) -> Iterator[str]:
        now = self.effect
        if now.points < promise.points:
            yield f"you would score {now.points} and not {promise.points}"
        if promise.card and not now.card:
            yield "you would get no card"
        if now.rival_card and not promise.rival_card:
            yield f"the {now.rival_card} would take a card"
        if promise.waits is not None and (now.waits or 0) > promise.waits:
            yield "the pawn would wait for a later turn"
        if now.species < promise.species:
            yield f"you would have {promise.species - now.species} species fewer"
        if now.elements < promise.elements:
            yield "you would have an element fewer"
        short = self._short_of(promise)
        if short.dominance:
            yield f"you would dominate {_counted(short.dominance, 'tile')} fewer"
        if short.rank:
            yield f"your ranks would be worth {_counted(short.rank, 'point')} less"
        if short.safety:
            yield f"{short.safety} more of your species would be endangered"
        if spared := [rival for rival in promise.hurts if rival not in now.hurts]:
            yield f"it would not hurt the {listed(spared)}"
        elif now.harm < promise.harm:
            yield f"it would do less harm to the {listed(promise.hurts)}"

    def _short_of(self, promise: Promise) -> Standing:
        """A smaller gain is no loss where the seat has had the rest of it already."""
        elsewhere = [place for place in self.effect.tiles if place not in promise.tiles]
        before, after = (
            _standing(one, self._seat, elsewhere) for one in (self._before, self._after)
        )
        reached = _minus(_standing(self._after, self._seat, promise.tiles), _minus(before, after))
        gaps = zip(
            _minus(promise.gained, self.effect.gained),
            _minus(promise.reached, reached),
            strict=True,
        )
        return Standing(*(max(0, min(gap)) for gap in gaps))


def _counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def _played(state: State, move: Move) -> State:
    table = Table(state.copy(), FirstChance())
    for part in [Take(move.card), move.play] if isinstance(move, Take) and move.play else [move]:
        asked = pending(table.state)
        table.state.asked, decision = None, DECISIONS[asked.decision]
        if isinstance(part, Pass):
            decision.decline(table, asked)
        else:
            decision.play(table, asked, part)
    if then := _THEN.get(asked.decision):
        then(table)
    return table.state


def _minus(one: Standing, other: Standing) -> Standing:
    return Standing(*(a - b for a, b in zip(one, other, strict=True)))


def _standing(state: State, seat: Sequence[Animal], places: Iterable[Hex]) -> Standing:
    dominance = rank = safety = 0
    for tile in filter(None, map(state.tiles.get, places)):
        if present := [animal for animal in seat if animal in tile.species]:
            points = tile_points(tile)
            dominance += dominant(state, tile.hex) in seat
            rank += sum(points.get(animal, 0) for animal in present)
            safety -= sum(dying(state, animal, tile) for animal in present)
    return Standing(dominance, rank, safety)


def _holdings(before: State, after: State, animals: Sequence[Animal]) -> tuple[int, int, int]:
    """The change in points, in species on earth and in elements."""

    def held(state: State) -> tuple[int, int, int]:
        return (
            sum(state.animals[one].vp for one in animals),
            sum(tile.species.get(one, 0) for tile in state.tiles.values() for one in animals),
            sum(len(state.animals[one].added) for one in animals),
        )

    was, now = held(before), held(after)
    return now[0] - was[0], now[1] - was[1], now[2] - was[2]


def _harm(before: State, after: State, rival: Animal, tiles: Sequence[Hex]) -> int:
    change = _minus(_standing(after, [rival], tiles), _standing(before, [rival], tiles))
    changes = (change.safety, change.dominance, *_holdings(before, after, [rival]))
    return -sum(one for one in changes if one < 0)
