"""Whether a move answers the decision that is asked. Nothing here changes the state."""

from contextlib import suppress

from msgspec.structs import replace

from engine.notation.parser import animal_and_move
from engine.rules.actions.domination import TAKE
from engine.rules.chance import DrawReached, NoChance
from engine.rules.decisions.registry import DECISIONS
from engine.rules.decisions.wording import title
from engine.rules.errors import IllegalMove, MoveError
from engine.rules.events import Asked, Moved
from engine.rules.moves import Move, Pass, Take
from engine.rules.names import Card, DecisionKind
from engine.rules.state import State
from engine.rules.table import Table


def pending(state: State) -> Asked:
    if state.asked is None:
        raise IllegalMove("The game is over, so no move can be made.")
    return state.asked


def what_is_legal(state: State) -> str:
    """What the asked animal may do, told to its player."""
    asked = pending(state)
    decision = DECISIONS[asked.decision]
    legal = decision.legal(state, asked)
    return f"{legal} You may also pass." if decision.may_pass(asked) else legal


def check(state: State, move: Move | str) -> Move:
    """The move in canonical form, or a MoveError that says what is wrong and what is legal."""
    asked = pending(state)
    if isinstance(move, str):
        named, move = animal_and_move(move)
    elif named := move.animal:
        move = replace(move, animal=None)
    if named is not None and named is not asked.animal:
        raise IllegalMove(
            f"It is not the move of the {named}: the {asked.animal} are asked for {asked.decision}."
        )
    try:
        move = _check_answer(state, asked, move)
    except MoveError as error:
        raise type(error)(f"{error} {what_is_legal(state)}") from None
    if type(move) is Take and move.play is not None:
        return Take(move.card, _check_card_play(state, asked, move.card, move.play))
    return move


def _check_answer(state: State, asked: Asked, move: Move) -> Move:
    decision = DECISIONS[asked.decision]
    if type(move) is Pass:
        if move.decision not in (None, asked.decision):
            raise _not_asked(asked, f"pass {move.decision}")
        if not decision.may_pass(asked):
            raise IllegalMove("You cannot pass here.")
        return Pass()
    if asked.decision not in move.answers:
        if asked.decision is not DecisionKind.TAKE or move.card is None:
            raise _not_asked(asked, move.verb)
        move = Take(move.card, move)
    canonical: Move = decision.check(state, asked, move)
    return canonical


def _not_asked(asked: Asked, words: str) -> IllegalMove:
    context = f" ({asked.context})" if asked.context not in (None, asked.decision) else ""
    return IllegalMove(
        f'"{words}" is no answer now: the {asked.animal} are asked for {asked.decision}{context}.'
    )


def after_taking(state: State, card: Card) -> State:
    """A copy on which the card is taken, to see what it asks."""
    asked, trial = pending(state), Table(state.copy(), NoChance())
    trial.emit(Moved(asked.animal, asked.decision, str(Take(card))))
    with suppress(DrawReached):
        TAKE.play(trial, asked, Take(card))
    return trial.state


def _check_card_play(state: State, asked: Asked, card: Card, play: Move) -> Move:
    taken = after_taking(state, card)
    question = taken.asked
    if question is None or question.animal is not asked.animal:
        why = f"asks the {question.animal} first" if question else "would ask you nothing"
        raise IllegalMove(f'{title(card)} {why}. You can take it with "take {card}" alone.')
    try:
        return check(taken, play)
    except MoveError as error:
        raise type(error)(f"{error} {title(card)} has not been taken.") from None
