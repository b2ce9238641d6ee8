"""Cards that change an animal's elements: Disease, Metamorphosis and Symbiotic."""

from itertools import product

from msgspec.structs import replace

from engine.rules.cards.taking import Taking
from engine.rules.components import MOST_ELEMENTS
from engine.rules.decisions.base import Decision
from engine.rules.decisions.checks import check_added, check_in_bag
from engine.rules.decisions.wording import either
from engine.rules.errors import IllegalMove
from engine.rules.events import Asked, Cause, ElementGained, ElementGainedByChance, ElementLost
from engine.rules.matching import held
from engine.rules.moves import Discard, Loss, Metamorphosis
from engine.rules.names import Animal, DecisionKind, Element
from engine.rules.state import State
from engine.rules.table import Table


def added_types(state: State, animal: Animal) -> list[Element]:
    return sorted(set(state.animals[animal].added))


class DiscardDecision(Decision[Discard]):
    """Under Disease, an animal with added disks of several types chooses the one it loses."""

    kind = DecisionKind.DISCARD
    optional = False

    def is_asked(self, state: State, asked: Asked) -> bool:
        return len(added_types(state, asked.animal)) >= 2

    def choices(self, state: State, asked: Asked) -> list[Discard]:
        return [Discard(element) for element in added_types(state, asked.animal)]

    def check(self, state: State, asked: Asked, move: Discard) -> Discard:
        if isinstance(move.what, Loss):
            raise IllegalMove(f"Disease takes a disk, not your {move.what}.")
        check_added(state, asked.animal, move.what)
        return move

    def play(self, table: Table, asked: Asked, move: Discard) -> None:
        table.emit(ElementLost(asked.animal, Element(move.what), Cause.DISEASE))

    def carry_on(self, table: Table, asked: Asked) -> None:
        _infect(table, table.state.below(asked.animal), asked)

    def legal(self, state: State, asked: Asked) -> str:
        return f"You can discard {either(added_types(state, asked.animal))}."


DISCARD = DiscardDecision()


def disease(table: Table, taking: Taking) -> None:
    """Each animal with more elements than you, in food-chain order, loses an added disk."""
    _infect(table, table.state.in_play(), taking.question(DISCARD))


def is_infected(state: State, animal: Animal, taker: Animal) -> bool:
    has_more = len(held(state, animal)) > len(held(state, taker))
    return has_more and bool(state.animals[animal].added)


def _infect(table: Table, animals: list[Animal], question: Asked) -> None:
    assert question.taker is not None, "a card's question names its taker"
    state = table.state
    for animal in animals:
        added = state.animals[animal].added
        if is_infected(state, animal, question.taker):
            if DISCARD.put(table, replace(question, animal=animal)):
                return
            table.emit(ElementLost(animal, added[0], Cause.DISEASE))


class MetamorphosisDecision(Decision[Metamorphosis]):
    """Swap one of your added disks for one that is in the bag before the swap."""

    kind = DecisionKind.METAMORPHOSIS
    optional = False

    def is_asked(self, state: State, asked: Asked) -> bool:
        return bool(state.animals[asked.animal].added and state.types_in_bag())

    def choices(self, state: State, asked: Asked) -> list[Metamorphosis]:
        swaps = product(added_types(state, asked.animal), state.types_in_bag())
        return [Metamorphosis(old, new) for old, new in swaps]

    def check(self, state: State, asked: Asked, move: Metamorphosis) -> Metamorphosis:
        check_added(state, asked.animal, move.old)
        check_in_bag(state, move.new)
        return move

    def play(self, table: Table, asked: Asked, move: Metamorphosis) -> None:
        table.emit(ElementLost(asked.animal, move.old, Cause.METAMORPHOSIS))
        table.emit(ElementGained(asked.animal, move.new, Cause.METAMORPHOSIS))

    def legal(self, state: State, asked: Asked) -> str:
        old = either(added_types(state, asked.animal))
        return f"You can give up {old}, and gain {either(state.types_in_bag())}."


METAMORPHOSIS = MetamorphosisDecision()


def symbiotic(table: Table, taking: Taking) -> None:
    """You, then each animal that held fewer elements than you, draw a disk unless holding six."""
    holding = {animal: len(held(table.state, animal)) for animal in table.state.in_play()}
    poorer = [animal for animal, count in holding.items() if count < holding[taking.taker]]
    for animal in (taking.taker, *poorer):
        if holding[animal] < MOST_ELEMENTS and (disks := table.state.disks_in_bag()):
            element, number = table.draw(disks)
            table.emit(ElementGainedByChance(animal, element, Cause.SYMBIOTIC, number))
