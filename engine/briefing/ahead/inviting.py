"""Who is invited to answer early, so that players think side by side."""

from collections.abc import Iterable

from engine.events import Event, PhaseBegan, TileLaid
from engine.game import DECISIONS
from engine.names import Animal, DecisionKind, Phase
from engine.orders.coming import coming, still_to_follow
from engine.state import State


def seats_to_ask_ahead(events: Iterable[Event], state: State) -> set[Animal]:
    """The animals with a decision coming, if the events that led to `state` opened a round.

    The animal that is asked now may be among them; its prompt is its invitation.
    """
    began = laid = False
    for event in events:
        began |= isinstance(event, PhaseBegan) and event.phase is state.phase
        laid |= isinstance(event, TileLaid)
    if state.phase is Phase.PLANNING:
        return {name for name, animal in state.animals.items() if began and animal.pawns}
    questions = [*still_to_follow(state), *coming(state)] if began or laid else []
    return {
        asked.animal
        for asked in questions
        if asked.decision is not DecisionKind.PROTECT
        or DECISIONS[asked.decision].is_asked(state, asked)
    }
