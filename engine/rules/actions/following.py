"""After Wanderlust: each animal may move its neighbouring species onto the new tile."""

from collections.abc import Iterator

from engine.rules.board import NEIGHBOURS, Hex
from engine.rules.decisions.base import Decision, Parts
from engine.rules.decisions.checks import check_count, check_leaving, find_tile
from engine.rules.decisions.shapes import all_batches, batches, recounted, totals
from engine.rules.decisions.steps import Fork, batch_steps, to_word
from engine.rules.decisions.wording import listed
from engine.rules.effects import move_species
from engine.rules.errors import IllegalMove
from engine.rules.events import Asked, Cause
from engine.rules.moves import Batch, Follow, added_up
from engine.rules.names import Animal, DecisionKind, Space
from engine.rules.state import State
from engine.rules.table import Table


def _new_tile(asked: Asked) -> Hex:
    assert asked.tile is not None, "follow is asked about a tile"
    return asked.tile


def followers(state: State, asked: Asked) -> dict[Hex, int]:
    """The animal's species next to the new tile."""
    near, tiles, animal = NEIGHBOURS[_new_tile(asked)], state.tiles, asked.animal
    return {at: count for at in near if at in tiles and (count := tiles[at].species.get(animal))}


class FollowDecision(Decision[Follow]):
    """Move any number of species from the tiles next to the new one onto it."""

    kind = DecisionKind.FOLLOW

    def is_asked(self, state: State, asked: Asked) -> bool:
        return bool(followers(state, asked))

    def choices(self, state: State, asked: Asked) -> Iterator[Follow]:
        near = followers(state, asked)
        return map(Follow, all_batches(near, sum(near.values())))

    def check(self, state: State, asked: Asked, move: Follow) -> Follow:
        near = followers(state, asked)
        if move.all:
            return Follow(batches(near.items()))
        parts = []
        for part in move.parts:
            tile = find_tile(state, part.tile, lambda tile: tile.hex in near)
            if asked.tile not in NEIGHBOURS[tile.hex]:
                raise IllegalMove(f"{tile.hex} is not next to the new tile, {asked.tile}.")
            check_count(part.count)
            parts.append(Batch(tile.hex, part.count))
        if not parts:
            raise IllegalMove("That moves no species.")
        for place, count in totals(parts).items():
            check_leaving(state.tiles[place], asked.animal, count)
        return Follow(added_up(parts))

    def play(self, table: Table, asked: Asked, move: Follow) -> None:
        animal, end = asked.animal, _new_tile(asked)
        for part in move.parts:
            move_species(table, animal, part.tile, end, part.count, Cause.WANDERLUST, animal)

    def carry_on(self, table: Table, asked: Asked) -> None:
        ask_followers(table, table.state.below(asked.animal), asked.space, _new_tile(asked))

    def legal(self, state: State, asked: Asked) -> str:
        near = listed(batches(followers(state, asked).items()))
        return f"You can follow onto {asked.tile} with up to {near}."

    def suggestions(self, state: State, asked: Asked) -> Iterator[Follow]:
        near = followers(state, asked)
        yield Follow(batches(near.items()))
        if spare := batches((place, count - 1) for place, count in near.items()):
            yield Follow(spare)
        for place, count in near.items():
            yield Follow((Batch(place, 1),))
            yield Follow((Batch(place, count),))

    def parts(self, state: State, asked: Asked) -> Parts:
        return {"to": _new_tile(asked), "species": followers(state, asked)}

    def steps(self, state: State, asked: Asked) -> Fork:
        near = followers(state, asked)
        fork = batch_steps(state, "follow ", "From which tile?", near, sum(near.values()))
        return Fork(fork.question, [*fork.steps, to_word("follow all", "All of them")])

    def variations(self, state: State, asked: Asked, move: Follow) -> Iterator[Follow]:
        return map(Follow, recounted(move.parts, followers(state, asked)))


FOLLOW = FollowDecision()


def ask_followers(table: Table, animals: list[Animal], space: Space | None, tile: Hex) -> None:
    for animal in animals:
        if FOLLOW.ask(table, animal, space, tile):
            return
