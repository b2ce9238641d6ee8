"""Decisions about who loses species."""

from collections.abc import Iterator
from typing import Any

from engine.actions.competition import TERRAINS, rivals
from engine.briefing.consequences import WITH_LOSSES, consequences, losses
from engine.briefing.offers import (
    EXAMPLES,
    MOST_OFFERS,
    all_if_few,
    best_first,
    combined,
    offer,
    passing,
)
from engine.briefing.outlook import Outlook
from engine.briefing.sections import Item, Line, Offer
from engine.briefing.surroundings import prospects
from engine.briefing.threats import extinction_takes
from engine.briefing.wording import crowd, joined, named
from engine.cards.evolution import opponents
from engine.decisions.targets import Victims, single_targets
from engine.events import SpeciesEliminated
from engine.moves import Compete, Evolution, Move, Pass
from engine.narration.phrases import listed
from engine.scoring import tile_points


def _crowds(outlook: Outlook, victims: Victims) -> Iterator[Item]:
    for place in victims:
        yield Item(
            f"On {named(outlook.state, place)}", f"{crowd(outlook.state, place, outlook.you)}."
        )


def _toll(outlook: Outlook, move: Move) -> int:
    events = outlook.after(move).events
    return sum(event.count for event in events if isinstance(event, SpeciesEliminated))


def _hit(outlook: Outlook, move: Move) -> Offer:
    return offer(outlook, move, f"eliminates {_toll(outlook, move)} species", WITH_LOSSES)


def _strike(outlook: Outlook, move: Compete) -> Offer:
    after = outlook.after(move).after
    left = (
        f"the {part.animal} {after.tiles[part.tile].species.get(part.animal) or 'none'} "
        f"on {named(after, part.tile)}"
        for part in move.parts
        if part.animal
    )
    return offer(outlook, move, f"leaves {listed(left)}")


def compete(outlook: Outlook) -> Iterator[Line]:
    space = outlook.asked.space
    victims = rivals(outlook.state, outlook.asked)
    singles = best_first(outlook, (Compete((target,)) for target in single_targets(victims)))
    if space:
        yield (
            "Eliminate one opposing species on a tile that you share, once for each of "
            f"{listed(TERRAINS[space])}."
        )
        best = combined(outlook, singles, lambda a, b: Compete(a.parts + b.parts))
        moves = all_if_few(outlook) or list(dict.fromkeys([best, *singles]))[:EXAMPLES]
    else:
        yield "As arachnids, eliminate one opposing species for free, on any tile that you share."
        moves = singles[: MOST_OFFERS - 2]
    yield from (_strike(outlook, move) for move in moves)
    if not set(singles) <= set(moves):
        yield "You may choose any opponent on these tiles."
        yield from _crowds(outlook, victims)
    yield from passing(outlook, "eliminates nothing.")


def _cull(outlook: Outlook) -> Iterator[Line]:
    victims = outlook.decision.parts(outlook.state, outlook.asked)["victims"]
    every = all_if_few(outlook)
    if not every:
        yield "Name the loser on each tile where there is a choice. Some good choices:"
    for move in every or best_first(outlook, outlook.suggestions())[: EXAMPLES - 1]:
        yield _hit(outlook, move)
    if not every:
        yield from _crowds(outlook, {place: all_ for place, all_ in victims.items() if all_[1:]})
    if forced := [f"the {all_[0]} on {place}" for place, all_ in victims.items() if not all_[1:]]:
        own = listed(forced).replace(f"the {outlook.you}", "you")
        yield f"These lose one whatever you choose: {own}."


def biomass(outlook: Outlook) -> Iterator[Line]:
    yield "Every tile with more species than disks loses one species. You choose whose."
    yield from _cull(outlook)


def predator(outlook: Outlook) -> Iterator[Line]:
    yield "Every tile that you share loses one opposing species. You choose whose."
    yield from _cull(outlook)


def catastrophe(outlook: Outlook) -> Iterator[Line]:
    yield (
        "Choose any tile. A single species survives there, and each neighbouring tile loses one. "
        "Yours count too."
    )
    yield (
        "Name the tile and the animal that keeps one, then the loser on each neighbouring tile "
        "that has several animals. Some good choices:"
    )
    for move in best_first(outlook, outlook.suggestions())[:EXAMPLES]:
        yield _hit(outlook, move)


def evolution(outlook: Outlook) -> Iterator[Line]:
    state, you, pool = outlook.state, outlook.you, outlook.own.gene_pool
    whom = "one species each of up to two different opponents" if pool > 1 else "one species"
    yield f"Replace {whom} with your own, on any tile. Your gene pool has {pool}."
    singles = best_first(outlook, outlook.suggestions())
    best = combined(outlook, singles, lambda a, b: Evolution(a.parts + b.parts))
    yield "Some good choices:"
    for move in list(dict.fromkeys([best, *singles]))[:EXAMPLES]:
        yield offer(outlook, move, f"replaces {len(move.parts)} species with yours")
    yield from prospects(state, you, opponents(state, you))
    yield from passing(outlook, "replaces nothing.")


def save(outlook: Outlook) -> Iterator[Line]:
    state, you = outlook.state, outlook.you
    yield (
        f"Extinction is about to take your endangered species: {extinction_takes(state, you)}. "
        "As mammals, you may save one of them."
    )
    moves: list[Any] = list(outlook.choices())
    # The saved species is still endangered, so its tile's points are what tells the choices apart.
    outcomes = {move: outlook.after(move) for move in moves}
    worth = {move: tile_points(outcomes[move].after.tiles[move.tile]).get(you, 0) for move in moves}
    for move in sorted(moves, key=lambda move: -worth[move]):
        after = outcomes[move].after
        lost = after.animals[you].eliminated - outlook.own.eliminated
        yield Offer(
            str(move),
            f"keeps one on {named(state, move.tile)}, where scoring would give you {worth[move]}. "
            f"You lose {f'the other {lost}' if lost > 1 else 'the other' if lost else 'none'}.",
        )
    yield from passing(
        outlook, joined("saves none.", consequences(outlook.after(Pass()), [losses]))
    )
