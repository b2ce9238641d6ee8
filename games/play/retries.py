"""Trying a game that is over again, from one of its decisions and against the bot."""

from collections.abc import Sequence
from functools import partial
from uuid import UUID

from msgspec.structs import replace

from engine.rules.events import Asked, Event
from engine.rules.names import Animal
from games.accounts.models import Player
from games.errors import InvalidRequest, WrongMoment
from games.history.decisions import decision_at
from games.log.format import Entry
from games.log.hosted import HostedGame
from games.log.lifecycle import Channel, Retried, SeatMoved, Started
from games.log.situation import standing
from games.log.timelines import timeline_of
from games.models.game import MAX_NAME_LENGTH
from games.write.locked_game import GameTransaction

from .lobby import SeatRequest, create_game

_AGAIN = ", again"


def retry(player: Player, game_id: UUID, seq: int, animal: Animal | None = None) -> HostedGame:
    """The player keeps their seat, unless they name an `animal`. An organiser gets the one asked.

    The new game has a secret seed of its own, so the old one's tells nothing of its draws.
    """
    old = HostedGame.of_member(player, game_id)
    situation = old.situation
    if situation.live:
        raise WrongMoment("A game can be tried again once it is over.")
    if not situation.begun:
        raise WrongMoment("This game never began, so start a new one.")
    if animal and animal not in situation.state.animals:
        raise InvalidRequest(f"The {animal} are not in this game.")
    entries = timeline_of(old)
    played = _what_stood(entries[: decision_at(entries, seq)])
    asked, seat = played[-1], old.find_seat(player)
    assert isinstance(asked, Asked)
    own = seat.number if seat and not animal else situation.seat_of(animal or asked.animal)
    seats = [
        SeatRequest(player.email, tuple(each.animals))
        if number == own
        else SeatRequest(None, tuple(each.animals), level=each.level)
        for number, each in enumerate(situation.seats)
    ]
    return create_game(
        player,
        old.game.name.removesuffix(_AGAIN)[: MAX_NAME_LENGTH - len(_AGAIN)] + _AGAIN,
        seats,
        options=situation.created.options,
        deadline_hours=None,
        start=partial(_copy, played),
    )


def _what_stood(entries: Sequence[Entry]) -> list[Started | Event]:
    """The play alone. A question that was asked again after an undo is there once."""
    facts: list[Started | Event] = []
    for fact in (entry.data for entry in standing(entries)):
        is_repeat = isinstance(fact, Asked) and isinstance(facts[-1], Asked)
        if isinstance(fact, Started | Event) and not is_repeat:
            facts.append(fact)
    return facts


def _copy(played: Sequence[Started | Event], change: GameTransaction) -> None:
    situation = change.situation
    change.record(Retried(until=situation.seq + 1 + len(played)))
    for fact in played:
        if isinstance(fact, SeatMoved):
            number, seq = situation.decision, situation.seq + 1
            fact = replace(fact, number=number, channel=Channel.COPIED, submission=seq)
        change.record(fact)
