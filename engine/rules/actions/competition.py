"""Competition: the arachnids' free one, then each space on its three terrains."""

from collections.abc import Iterator
from itertools import combinations, product

from engine.rules.board import Hex
from engine.rules.decisions.base import Decision, Parts
from engine.rules.decisions.checks import check_present, find_animal
from engine.rules.decisions.shapes import one_part_away
from engine.rules.decisions.steps import Fork
from engine.rules.decisions.targets import (
    Victims,
    eliminate_targets,
    find_target_tile,
    single_targets,
    target_steps,
    victims_listed,
)
from engine.rules.decisions.wording import listed
from engine.rules.errors import IllegalMove
from engine.rules.events import Asked, Cause
from engine.rules.moves import Compete, Target
from engine.rules.names import DecisionKind, Space, Terrain
from engine.rules.state import State
from engine.rules.table import Table

TERRAINS: dict[Space, tuple[Terrain, ...]] = {
    "competition 1": (Terrain.TUNDRA, Terrain.JUNGLE, Terrain.WETLAND),
    "competition 2": (Terrain.TUNDRA, Terrain.WETLAND, Terrain.DESERT),
    "competition 3": (Terrain.TUNDRA, Terrain.DESERT, Terrain.FOREST),
    "competition 4": (Terrain.TUNDRA, Terrain.FOREST, Terrain.SAVANNAH),
    "competition 5": (Terrain.TUNDRA, Terrain.SAVANNAH, Terrain.MOUNTAIN),
    "competition 6": (Terrain.TUNDRA, Terrain.MOUNTAIN, Terrain.SEA),
    "competition 7": (Terrain.TUNDRA, Terrain.SEA, Terrain.JUNGLE),
}


def rivals(state: State, asked: Asked) -> Victims:
    """The opponents on shared tiles of the space's terrains; with no space, of any terrain."""
    places = sorted(_contested(state, asked))
    return {place: state.tiles[place].opponents_of(asked.animal) for place in places}


def _contested(state: State, asked: Asked) -> Iterator[Hex]:
    terrains = TERRAINS[asked.space] if asked.space else None
    for place, tile in state.tiles.items():
        if (terrains is None or tile.terrain in terrains) and tile.is_shared_by(asked.animal):
            yield place


def _by_terrain(state: State, targets: list[Target]) -> list[list[Target]]:
    groups: dict[Terrain, list[Target]] = {}
    for target in targets:
        groups.setdefault(state.tiles[target.tile].terrain, []).append(target)
    return list(groups.values())


class CompeteDecision(Decision[Compete]):
    """On up to one shared tile of each terrain, eliminate one opposing species."""

    kind = DecisionKind.COMPETE

    def is_asked(self, state: State, asked: Asked) -> bool:
        return any(_contested(state, asked))

    def choices(self, state: State, asked: Asked) -> Iterator[Compete]:
        targets = single_targets(rivals(state, asked))
        groups = _by_terrain(state, targets) if asked.space else [targets]
        for size in range(len(groups), 0, -1):
            for chosen in combinations(groups, size):
                yield from map(Compete, product(*chosen))

    def check(self, state: State, asked: Asked, move: Compete) -> Compete:
        if not move.parts:
            raise IllegalMove("That names no tile.")
        if asked.space is None and len(move.parts) > 1:
            raise IllegalMove("The free Competition is on one tile only.")
        victims = rivals(state, asked)
        chosen: dict[Terrain, Target] = {}
        for part in move.parts:
            tile = find_target_tile(state, part, victims)
            check_present(tile, asked.animal)
            if asked.space and tile.terrain not in TERRAINS[asked.space]:
                terrains = listed(TERRAINS[asked.space])
                raise IllegalMove(
                    f"{tile.hex} is {tile.terrain}, and this space is for {terrains}."
                )
            if tile.terrain in chosen:
                raise IllegalMove(f"You can compete only once on {tile.terrain}.")
            victim = find_animal(tile, part.animal, tile.opponents_of(asked.animal))
            chosen[tile.terrain] = Target(tile.hex, victim)
        return Compete(tuple(chosen.values()))

    def play(self, table: Table, asked: Asked, move: Compete) -> None:
        eliminate_targets(table, move.parts, Cause.COMPETITION, asked.animal)

    def legal(self, state: State, asked: Asked) -> str:
        where = "up to one tile of each terrain" if asked.space else "one tile"
        return f"You can compete on {where}: {victims_listed(rivals(state, asked))}."

    def suggestions(self, state: State, asked: Asked) -> Iterator[Compete]:
        targets = single_targets(rivals(state, asked))
        if asked.space:
            yield Compete(tuple(group[0] for group in _by_terrain(state, targets)))
        yield from (Compete((target,)) for target in targets)

    def parts(self, state: State, asked: Asked) -> Parts:
        terrains = TERRAINS[asked.space] if asked.space else ()
        return {"victims": rivals(state, asked), "one_tile_each": list(terrains)}

    def steps(self, state: State, asked: Asked) -> Fork:
        def left(victims: Victims, hit: Target) -> Victims:
            used = state.tiles[hit.tile].terrain
            others = {at: who for at, who in victims.items() if state.tiles[at].terrain is not used}
            return others if asked.space else {}

        return target_steps(state, "compete ", rivals(state, asked), left)

    def variations(self, state: State, asked: Asked, move: Compete) -> Iterator[Compete]:
        return map(Compete, one_part_away(move.parts, single_targets(rivals(state, asked))))


COMPETE = CompeteDecision()
