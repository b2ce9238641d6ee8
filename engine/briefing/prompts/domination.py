"""Scoring a tile, and the card that follows."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from engine.briefing.consequences import WITH_LOSSES, consequences, supplies
from engine.briefing.offers import MOST_OFFERS, also_allowed, best_first, passing
from engine.briefing.outlook import Outcome, Outlook
from engine.briefing.sections import Line, Offer
from engine.briefing.wording import joined, named, sentence, who
from engine.decisions.wording import title
from engine.events import RankScored
from engine.moves import Dominate, Take
from engine.names import Card, DecisionKind
from engine.narration import CARD_TEXT
from engine.narration.phrases import listed

# In points, to put the choices in order.
_CARD = 4.0
_DRAWN_DISK = 2.0
_PLAYS_TRIED = 35
# These cards are worth a number of points that can be told before their choice is made.
_SCORING_CHOICES = (DecisionKind.FERTILE, DecisionKind.GLACIATE)


def dominate(outlook: Outlook) -> Iterator[Line]:
    state = outlook.state
    cards = listed(map(title, state.cards))
    yield joined(
        "Score one tile. The most species earn the most points, whoever chose it.",
        f"The animal dominant there then takes one of these cards: {cards}."
        if state.cards
        else "No card is left to take this turn.",
    )
    if state.scored:
        yield f"Already scored this turn: {listed(state.scored)}."
    moves: list[Any] = list(outlook.choices())
    outcomes = {move: outlook.after(move) for move in moves}
    moves.sort(key=lambda move: -_scoring_worth(outlook, outcomes[move]))
    for move in moves[:MOST_OFFERS]:
        yield Offer(str(move), _scoring(outlook, move, outcomes[move]))
    yield from also_allowed(sorted(move.tile for move in moves[MOST_OFFERS:]))
    yield from passing(outlook, "scores nothing for anyone.")


def _scoring_worth(outlook: Outlook, outcome: Outcome) -> float:
    taking = outcome.after.asked
    return outlook.gain(outcome) + (_CARD * outlook.weight(taking.animal) if taking else 0)


def _scoring(outlook: Outlook, move: Dominate, outcome: Outcome) -> str:
    you, taking = outlook.you, outcome.after.asked
    scores = [
        f"{event.points} for {who(event.animal, you)}"
        for event in outcome.events
        if isinstance(event, RankScored)
    ]
    card = f"{who(taking.animal, you)} take a card" if taking else "nobody takes a card"
    return joined(
        f"scores the {outlook.state.tiles[move.tile].terrain}: {listed(scores or ['no points, as it is empty'])}.",
        sentence(card) if outlook.state.cards else "",
    )


def take(outlook: Outlook) -> Iterator[Line]:
    state = outlook.state
    assert outlook.asked.tile is not None, "a card is taken for a scored tile"
    yield (
        f"You are dominant on {named(state, outlook.asked.tile)}, which has just been scored, so "
        "you must take one card. It takes effect at once."
    )
    moves: list[Any] = list(outlook.choices())
    weighed = [(move, *_card(outlook, move)) for move in moves]
    for move, _, now in sorted(weighed, key=lambda card: -card[1]):
        text = CARD_TEXT[move.card]
        yield Offer(str(move), f"means: {text[0].lower()}{text[1:]} {now}")


def _card(outlook: Outlook, move: Take) -> tuple[float, str]:
    """Roughly what a card is worth, and what it would do now."""
    outcome = outlook.after(move)
    worth, question = outlook.gain(outcome), outcome.after.asked
    if move.card is Card.SYMBIOTIC:
        return _DRAWN_DISK, "The disks are drawn at random."
    if move.card is Card.IMMIGRANTS:
        return 0, "Each animal is asked in turn."
    now = consequences(outcome, (supplies, *WITH_LOSSES))
    if question is None:
        return worth, f"Now: {now[0].lower()}{now[1:]}" if now else "Now it would change nothing."
    if question.animal is not outlook.you:
        return worth + 1, joined(now, f"The {question.animal} would choose a disk to lose.")
    return _card_with_a_choice(Outlook(outcome.after))


def _card_with_a_choice(outlook: Outlook) -> tuple[float, str]:
    if outlook.asked.decision is DecisionKind.PLACE:
        return _CARD / 2, "You then choose the space."
    plays = islice(outlook.decision.suggestions(outlook.state, outlook.asked), _PLAYS_TRIED)
    outcomes = [outlook.after(play) for play in plays]
    worth = max(map(outlook.gain, outcomes), default=0)
    if outlook.asked.decision in _SCORING_CHOICES:
        most = max(one.after.animals[outlook.you].vp for one in outcomes) - outlook.own.vp
        return worth, f"You then choose the tile, and can score up to {most}."
    return worth, "You are then asked for the details."


def fertile(outlook: Outlook) -> Iterator[Line]:
    yield "Choose a tile that you occupy, and score 1 for each species on it, of any animal."
    moves = best_first(outlook, outlook.choices())
    for move in moves[:MOST_OFFERS]:
        points = outlook.after(move).after.animals[outlook.you].vp - outlook.own.vp
        yield Offer(str(move), f"scores you {points}.")
    yield from also_allowed(sorted(move.tile for move in moves[MOST_OFFERS:]))
