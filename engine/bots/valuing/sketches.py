"""Promising moves, best first, for the decisions that have too many to play them all out."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from math import ceil
from operator import add, itemgetter

from engine.bots.valuing.appraisal import appeal
from engine.bots.valuing.estimates import EarthEstimate
from engine.bots.valuing.patches import Counts, appetites, read
from engine.rules.actions.competition import rivals
from engine.rules.actions.domination import unscored
from engine.rules.actions.following import followers
from engine.rules.actions.glaciation import freezable, tundra_among
from engine.rules.actions.migration import allowance, routes
from engine.rules.actions.speciation import breeding_disks, limits_at
from engine.rules.actions.wanderlust import face_up, frontier
from engine.rules.board import Corner, Hex
from engine.rules.decisions.shapes import batches
from engine.rules.events import Asked
from engine.rules.moves import (
    Abundance,
    Compete,
    Disk,
    Dominate,
    Follow,
    Glaciate,
    Habitat,
    Journey,
    Migrate,
    Move,
    Spawn,
    Speciate,
    Target,
    Wander,
)
from engine.rules.names import Box, DecisionKind, Element, Terrain
from engine.rules.scoring import bonus_points
from engine.rules.state import State

Sketcher = Callable[[State, Asked, EarthEstimate], Sequence[Move]]

_COST_OF_A_BIRTH = 0.2
_HEXES_TRIED = 4
_MOST_AT_ONCE = 3
_TOO_LITTLE = 0.01


def _best_first(rated: Iterable[tuple[float, Move]]) -> list[Move]:
    return [move for _, move in sorted(rated, key=itemgetter(0), reverse=True)]


def _disks(
    state: State, earth: EarthEstimate, types: list[Element]
) -> list[tuple[float, Element, Corner]]:
    appetite = appetites(state)
    eaten = [element for element in types if appetite[element][earth.index]] or types[:1]
    return [
        (earth.disk_gain(corner, appetite[element]), element, corner)
        for corner in state.vacant_corners()
        for element in eaten
    ]


def _abundance(state: State, asked: Asked, earth: EarthEstimate) -> list[Move]:
    def wasted(element: Element, corner: Corner) -> bool:
        return element in state.boxes[Box.WASTELAND] and tundra_among(state.tiles_at(corner)) > 0

    disks = _disks(state, earth, state.types_in(Box.ABUNDANCE))
    return _best_first((gain, Abundance(e, at)) for gain, e, at in disks if not wasted(e, at))


def _habitat(state: State, asked: Asked, earth: EarthEstimate) -> list[Move]:
    disks = _disks(state, earth, state.types_in_bag())
    return _best_first((gain, Habitat(element, corner)) for gain, element, corner in disks)


def _glaciate(state: State, asked: Asked, earth: EarthEstimate) -> list[Move]:
    def gain(place: Hex) -> float:
        _, species, matches = patch = earth.patches[place]
        frozen = Terrain.TUNDRA, tuple(min(count, 1) for count in species), matches
        bonus = bonus_points(tundra_among(state.neighbours(place)))
        return bonus + earth.worth(frozen) - earth.worth(patch)

    return _best_first((gain(tile.hex), Glaciate(tile.hex)) for tile in freezable(state))


def _speciate(state: State, asked: Asked, earth: EarthEstimate) -> list[Move]:
    @cache  # A tile may touch several of the disks.
    def gain_of(place: Hex, count: int) -> float:
        return earth.gain(place, count) if count else 0.0

    rated: list[tuple[float, Move]] = []
    for corner in breeding_disks(state, asked):
        pool, total, brood = state.animals[asked.animal].gene_pool, 0.0, {}
        limits = limits_at(state, corner)
        for place in sorted(limits, key=lambda place: -gain_of(place, limits[place])):
            gain, brood[place] = max(
                (gain_of(place, count) - _COST_OF_A_BIRTH * count, count)
                for count in range(min(limits[place], pool) + 1)
            )
            pool -= brood[place]
            total += gain
        if parts := batches(brood.items()):
            rated.append((total, Speciate(corner, parts)))
    return _best_first(rated)


def _spawn(state: State, asked: Asked, earth: EarthEstimate) -> list[Move]:
    return _best_first((earth.gain(place, 1), Spawn(place)) for place in earth.patches)


def _wander(state: State, asked: Asked, earth: EarthEstimate) -> list[Move]:
    snug = sorted(frontier(state), key=lambda place: -len(state.neighbours(place)))
    appetite = appetites(state)
    return _best_first(
        rated for at in snug[:_HEXES_TRIED] for rated in _new_tiles(state, earth, appetite, at)
    )


def _new_tiles(
    state: State, earth: EarthEstimate, appetite: dict[Element, Counts], place: Hex
) -> Iterator[tuple[float, Move]]:
    """Each terrain with its best disk, supposing that every animal sends its spare species."""
    near = state.neighbours(place)
    spare = tuple(
        min(3, ceil(sum(tile.species[one] - 0.7 for tile in near if one in tile.species)))
        for one in state.in_play()
    )
    food = [appetite[state.elements[corner]] for corner in state.disks_on(place)]
    matches = tuple(sum(disk[index] for disk in food) for index in range(len(spare)))
    corners = sorted(state.vacant_corners_of(place), key=lambda at: -len(state.tiles_at(at)))
    disks = [
        (earth.disk_gain(corner, appetite[element]), Disk(element, corner))
        for element in state.types_in(Box.WANDERLUST)
        for corner in corners[:3]
    ]
    fed = {one: tuple(map(add, matches, appetite[one])) for one in state.types_in(Box.WANDERLUST)}
    options = [(0.0, matches, None), *((gain, fed[disk.element], disk) for gain, disk in disks)]
    for terrain, stack in {face: number for number, face in face_up(state).items()}.items():
        rated = [(gain + earth.worth((terrain, spare, fit)), disk) for gain, fit, disk in options]
        gain, disk = max(rated, key=itemgetter(0))
        yield gain + bonus_points(len(near)), Wander(terrain, place, stack, disk)


def _journeys(
    earth: EarthEstimate, ways: list[tuple[Hex, Hex]], most: int
) -> Counter[tuple[Hex, Hex]]:
    """Builds a migration by repeatedly adding the journey that gains most per species."""
    unmoved = {start: earth.own(start) for start, _ in ways}
    ends = {end for _, end in ways}
    made: Counter[tuple[Hex, Hex]] = Counter()
    # By count and tile. A journey changes two tiles, and what is known of the others still holds.
    leaving: dict[int, dict[Hex, float]] = {count: {} for count in range(1, _MOST_AT_ONCE + 1)}
    arriving: dict[int, dict[Hex, float]] = {count: {} for count in leaving}
    changed = {*unmoved, *ends}
    while most:
        best, chosen = _TOO_LITTLE, None
        for count in range(1, min(most, _MOST_AT_ONCE, max(unmoved.values(), default=0)) + 1):
            out, into = leaving[count], arriving[count]
            for place in changed:
                out.pop(place, None)
                if unmoved.get(place, 0) >= count:
                    out[place] = earth.gain(place, -count)
                if place in ends:
                    into[place] = earth.gain(place, count)
            for start, end in ways:
                if start in out and (gain := (out[start] + into[end]) / count) > best:
                    best, chosen = gain, (start, end, count)
        if chosen is None:
            break
        start, end, count = chosen
        earth.shift(start, -count)
        earth.shift(end, count)
        changed = {start, end}
        unmoved[start] -= count
        made[start, end] += count
        most -= count
    return made


def _migrate(state: State, asked: Asked, earth: EarthEstimate) -> list[Move]:
    made = _journeys(earth, routes(state, asked.animal), allowance(asked))
    parts = tuple(Journey(start, end, count) for (start, end), count in made.items())
    return [Migrate(parts)] if parts else []


def _follow(state: State, asked: Asked, earth: EarthEstimate) -> list[Move]:
    near = followers(state, asked)
    made = _journeys(earth, [(start, asked.tile or start) for start in near], sum(near.values()))
    return [Follow(batches((start, count) for (start, _), count in made.items()))] if made else []


def _compete(state: State, asked: Asked, earth: EarthEstimate) -> list[Move]:
    animals = state.in_play()
    blows = [
        (earth.gain(place, -1, animals.index(victim)), place, victim)
        for place, victims in rivals(state, asked).items()
        for victim in victims
    ]
    if asked.space is None:
        return _best_first((gain, Compete((Target(at, victim),))) for gain, at, victim in blows)
    # The best target on each terrain is written last.
    best = {state.tiles[at].terrain: Target(at, one) for gain, at, one in sorted(blows) if gain > 0}
    return [Compete(tuple(best.values()))] if best else []


def _dominate(state: State, asked: Asked, earth: EarthEstimate) -> list[Move]:
    readings = {tile.hex: read(earth.patches[tile.hex]) for tile in unscored(state)}
    return _best_first(
        (appeal(tile.points, tile.dominant, earth.index), Dominate(place))
        for place, tile in readings.items()
    )


SKETCHERS: dict[DecisionKind, Sketcher] = {
    DecisionKind.ABUNDANCE: _abundance,
    DecisionKind.HABITAT: _habitat,
    DecisionKind.GLACIATE: _glaciate,
    DecisionKind.SPECIATE: _speciate,
    DecisionKind.SPAWN: _spawn,
    DecisionKind.WANDER: _wander,
    DecisionKind.FOLLOW: _follow,
    DecisionKind.MIGRATE: _migrate,
    DecisionKind.COMPETE: _compete,
    DecisionKind.DOMINATE: _dominate,
}
