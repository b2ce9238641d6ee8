"""The whole table in words, the same for every reader."""

from collections.abc import Iterator, Mapping

from engine.board import CORNERS_OF, DIRECTIONS
from engine.briefing.display import action_display
from engine.briefing.sections import Item, Line, Section
from engine.briefing.wording import joined, named, pays, sentence
from engine.components import PRINTED
from engine.decisions.wording import title
from engine.matching import dominant, match
from engine.names import Animal, Card, Option, Phase
from engine.narration import ABILITY_TEXT, CARD_TEXT
from engine.narration.phrases import counted, disks
from engine.scoring import final_scoring_points, ranks
from engine.state import State, Tile

_KEY = (
    "Corners go by compass point: D3ne is the north-east corner of D3. Match counts each pair of "
    "an animal's element and a like disk on the tile: the best match is dominant, and 0 is "
    "endangered. Points go to the most species, listed first."
)


def overview(state: State, names: Mapping[Animal, str] = {}) -> list[Section]:
    return [
        Section("Animals", list(_animals(state, names))),
        Section("Earth", [_KEY, *(_tile(state, tile) for tile in state.earth())]),
        Section("Action display", list(action_display(state))),
        Section("Cards", list(_cards(state))),
    ]


def _animals(state: State, names: Mapping[Animal, str]) -> Iterator[Line]:
    to_come = state.phase is not Phase.OVER and Option.NO_FINAL_SCORING not in state.options
    final = final_scoring_points(state)
    for animal in state.in_play():
        own = state.animals[animal]
        added = f", added {disks(own.added)}" if own.added else ""
        placed = sum(owner is animal for owner in state.spaces.values())
        yield Item(
            f"{title(animal)} ({names[animal]})" if names.get(animal) else title(animal),
            joined(
                counted(own.vp, "point")
                + (f", and {final[animal]} more if final scoring came now." if to_come else "."),
                f"Elements: {disks(PRINTED[animal])}{added}.",
                f"Gene pool {own.gene_pool}"
                + (f", eliminated {own.eliminated}." if own.eliminated else "."),
                f"Pawns: {own.pawns} in hand" + (f", {placed} placed." if placed else "."),
                f"Ability: {ABILITY_TEXT[animal]}",
            ),
        )
    yield f"Initiative order: {', '.join(state.initiative)}."
    yield f"Ties go to the higher in the food chain: {', '.join(state.in_play())}."


def _tile(state: State, tile: Tile) -> Item:
    corners = zip(DIRECTIONS, CORNERS_OF[tile.hex], strict=True)
    food = ", ".join(
        f"{state.elements[one]} {way}" for way, one in corners if one in state.elements
    )
    species = ", ".join(_species(state, tile, animal) for animal in ranks(tile))
    scored = tile.hex in state.scored and state.phase is not Phase.OVER
    return Item(
        f"{named(state, tile.hex)} ({pays(tile.terrain)})",
        joined(
            sentence(species or "no species"),
            f"Disks: {food}." if food else "No disks.",
            "Scored this turn." if scored else "",
        ),
    )


def _species(state: State, tile: Tile, animal: Animal) -> str:
    fit = match(state, animal, tile.hex)
    notes = [f"match {fit}" if fit else "endangered"]
    if dominant(state, tile.hex) is animal:
        notes.append("dominant")
    if asleep := tile.hibernating.get(animal):
        notes.append(f"{asleep} hibernating")
    return f"{animal} {tile.species[animal]} ({', '.join(notes)})"


def _cards(state: State) -> Iterator[Line]:
    if state.phase is Phase.OVER:
        yield "The game is over, so no more cards are taken."
        return
    yield from (Item(title(card), CARD_TEXT[card]) for card in state.cards)
    if not state.cards:
        yield "No card is face up."
    if state.last_turn:
        yield "Ice Age has been taken, so this is the last turn."
    elif Card.ICE_AGE in state.cards:
        yield "The game ends with the turn in which Ice Age is taken."
    elif before := len(state.deck) - 1:
        yield f"The deck has {counted(before, 'more card')} before Ice Age, which ends the game."
    else:
        yield "The next card to be dealt is Ice Age, which ends the game."
