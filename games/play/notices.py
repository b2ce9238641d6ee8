"""Who must be told what. Workers turn these notices into mail."""

from collections.abc import Iterator, Sequence

from django.dispatch import Signal

from engine.events import Asked, TurnEnded
from games import prepared
from games.accounts.models import Player
from games.log.format import Entry
from games.log.lifecycle import (
    Abandoned,
    Channel,
    Created,
    Declined,
    Expired,
    Finished,
    Invited,
    SeatChange,
    SeatMoved,
    Started,
)
from games.log.seats import Leave
from games.models import BotTurn, Notice, NoticeKind

from .hosted import HostedGame

notices_left = Signal()
bot_asked = Signal()

_FOR_ALL = {
    Started: NoticeKind.STARTED,
    TurnEnded: NoticeKind.SUMMARY,
    Finished: NoticeKind.RESULT,
    Abandoned: NoticeKind.RESULT,
}

Due = tuple[NoticeKind, Player | None]


def leave(notices: Sequence[Notice]) -> None:
    if notices:
        prepared.insert(notices)
        notices_left.send(None)


def ask_bot(hosted: HostedGame) -> None:
    assert hosted.situation.decision
    BotTurn.objects.create(game=hosted.game, decision=hosted.situation.decision)
    hosted.left_to_bot = True
    bot_asked.send(None)


def announce(hosted: HostedGame, new: Sequence[Entry]) -> list[Notice]:
    """Asks the bot if the move is now its own, and returns what the people are to be told."""
    situation = hosted.situation
    notices = [
        Notice(kind=kind, player=player, game=hosted.game, seq=entry.seq)
        for entry in new
        for kind, player in _due(hosted, entry)
        if player
    ]
    asked = situation.asked_seat
    if situation.decision and asked is not None and situation.seats[asked].bot:
        ask_bot(hosted)
    return notices


def _due(hosted: HostedGame, entry: Entry) -> Iterator[Due]:
    situation, seats = hosted.situation, hosted.seats
    match entry.data:
        case Asked(animal=animal) if entry.seq == situation.decision:
            if hosted.awaits(number := situation.seat_of(animal)):
                yield NoticeKind.PROMPT, seats[number].player
        # The answer to a mail is its receipt.
        case SeatMoved() as move if move.submission == entry.seq and move.channel != Channel.MAIL:
            if not situation.seats[move.seat].bot:
                yield NoticeKind.RECEIPT, seats[move.seat].player
        case Expired(seat=number):
            yield NoticeKind.EXPIRED, seats[number].player
        case SeatChange(seat=number):
            yield from ((NoticeKind.SEAT, player) for player in _following(hosted, number))
        case Created(creator=creator):
            yield from ((NoticeKind.INVITATION, s.player) for s in seats if s.number != creator)
        case Invited(seat=number):
            yield NoticeKind.INVITATION, seats[number].player
        case Declined():
            yield NoticeKind.DECLINED, seats[situation.created.creator].player
        case fact if kind := _FOR_ALL.get(type(fact)):
            readers = hosted.players if kind is NoticeKind.RESULT else _following(hosted)
            yield from ((kind, player) for player in readers)


def _following(hosted: HostedGame, concerned: int | None = None) -> list[Player | None]:
    """Whoever has resigned hears only of their own seat, and the result."""
    states = hosted.situation.seats
    return [
        seat.player
        for seat in hosted.seats
        if seat.number == concerned or states[seat.number].leave is not Leave.RESIGNED
    ]
