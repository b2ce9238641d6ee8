"""Who must be told what. Workers turn these notices into mail."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from uuid import UUID

import msgspec
from django.dispatch import Signal

from engine.briefing.sections import Section
from engine.orders.coming import still_to_follow
from engine.rules.events import Asked, PhaseBegan, TileLaid, TurnEnded
from engine.rules.names import Animal, Phase
from games.accounts.models import Player
from games.log import lifecycle
from games.log.format import Entry
from games.log.hosted import HostedGame
from games.log.lifecycle import Channel, Leave, SeatMoved
from games.models import BotTurn, Game, Notice, NoticeKind, Review, Seat, statements

from .hook_calls import enqueue_copies

# Sent with `notices`, inside their transaction.
notices_enqueued = Signal()
bot_asked = Signal()
review_asked = Signal()

_FOR_ALL = {
    lifecycle.Started: NoticeKind.STARTED,
    TurnEnded: NoticeKind.SUMMARY,
    lifecycle.Paused: NoticeKind.PAUSED,
    lifecycle.OrganiserPaused: NoticeKind.PAUSED,
    lifecycle.Resumed: NoticeKind.RESUMED,
    lifecycle.OrganiserResumed: NoticeKind.RESUMED,
    lifecycle.DeadlineChanged: NoticeKind.PACE,
    lifecycle.Rewound: NoticeKind.REWOUND,
    lifecycle.Finished: NoticeKind.RESULT,
    lifecycle.Abandoned: NoticeKind.RESULT,
}
_FOR_THE_ORGANISER_TOO = {
    NoticeKind.STARTED,
    NoticeKind.PAUSED,
    NoticeKind.RESUMED,
    NoticeKind.RESULT,
}

Due = tuple[NoticeKind, Player | None]
logger = logging.getLogger(__name__)


def enqueue_notices(notices: Sequence[Notice]) -> None:
    if notices:
        statements.insert(notices)
        enqueue_copies(notices)
        notices_enqueued.send(None, notices=notices)


def notify(
    kind: NoticeKind, players: Iterable[Player], game: Game | None = None, **fields: Any
) -> None:
    enqueue_notices([Notice(kind=kind, player=each, game=game, **fields) for each in players])


def notify_of_league(kind: NoticeKind, players: Sequence[int], league: UUID, **fields: Any) -> None:
    """A league has hundreds, so they are given by their ids. No hook is told of one."""
    if players:
        notice = Notice(kind=kind, league=league, **fields)
        statements.insert_copies(notice, "player", players)
        notices_enqueued.send(None, notices=[notice])


def ask_bot(hosted: HostedGame) -> None:
    assert hosted.situation.decision
    alone = all(seat.bot for seat in hosted.situation.seats)
    BotTurn.objects.create(game=hosted.game, decision=hosted.situation.decision, unattended=alone)
    hosted.left_to_bot = True
    bot_asked.send(None)


def ask_for_review(game: Game) -> Review:
    review, is_new = Review.objects.get_or_create(game=game)
    if is_new:
        review_asked.send(None)
    return review


def announce(hosted: HostedGame, new: Sequence[Entry]) -> list[Notice]:
    """Asks the bot if the move is now its own, and returns what the people are to be told."""
    situation = hosted.situation
    notices = [
        Notice(kind=kind, player=player, game=hosted.game, seq=entry.seq)
        for entry in new
        if entry.seq >= situation.copied_until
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
        # A turn's summary invites to its Planning.
        case PhaseBegan(phase=Phase.EXECUTION):
            yield from (
                (NoticeKind.AHEAD, each) for each in _waiting(hosted, situation.state.animals)
            )
        case TileLaid() if following := still_to_follow(situation.state):
            animals = [question.animal for question in following]
            yield from ((NoticeKind.FOLLOWING, each) for each in _waiting(hosted, animals))
        # The answer to a mail is its receipt.
        case SeatMoved() as move if move.submission == entry.seq and move.channel != Channel.MAIL:
            if not situation.seats[move.seat].bot:
                yield NoticeKind.RECEIPT, seats[move.seat].player
        case lifecycle.Expired(seat=number):
            yield NoticeKind.EXPIRED, seats[number].player
        # A substitute has the seat already, and that is the news.
        case lifecycle.Replaced(seat=number) if not situation.seats[number].bot:
            pass
        case lifecycle.SeatChange(seat=number):
            readers = [*_following(hosted, number), hosted.game.organiser]
            yield from ((NoticeKind.SEAT, player) for player in readers)
        case lifecycle.Created():
            guests = (seat for seat in seats if not situation.seats[seat.number].joined)
            yield from ((NoticeKind.INVITATION, seat.player) for seat in guests)
        case lifecycle.Invited(seat=number):
            yield NoticeKind.INVITATION, seats[number].player
        case lifecycle.Declined() if not isinstance(entry.data, lifecycle.InvitationWithdrawn):
            yield NoticeKind.DECLINED, hosted.creator
        case fact if kind := _FOR_ALL.get(type(fact)):
            readers = [*hosted.players] if kind is NoticeKind.RESULT else _following(hosted)
            if kind in _FOR_THE_ORGANISER_TOO:
                readers.append(hosted.game.organiser)
            yield from ((kind, player) for player in readers)


def _waiting(hosted: HostedGame, animals: Iterable[Animal]) -> list[Player | None]:
    """The people who play these animals, but for the one who is asked."""
    situation = hosted.situation
    numbers = {*map(situation.seat_of, animals)} - {situation.asked_seat}
    return [hosted.seats[each].player for each in sorted(numbers) if not situation.seats[each].bot]


def _following(hosted: HostedGame, concerned: int | None = None) -> list[Player | None]:
    """Whoever has resigned hears only of their own seat, and the result."""
    states = hosted.situation.seats
    return [
        seat.player
        for seat in hosted.seats
        if seat.number == concerned or states[seat.number].leave is not Leave.RESIGNED
    ]


def ask_again(hosted: HostedGame, only: Player | None = None) -> None:
    """Send the question once more to whoever the game waits for, or to one of them."""
    situation = hosted.situation
    for seat in hosted.seats:
        if seat.player and only in (None, seat.player) and hosted.awaits(seat.number):
            # Before play, the one who has joined and is awaited is the creator, with an open seat.
            joined = situation.seats[seat.number].joined
            in_lobby = NoticeKind.DECLINED if joined else NoticeKind.INVITATION
            kind = NoticeKind.PROMPT if situation.decision else in_lobby
            notify(kind, [seat.player], hosted.game, seq=situation.decision or situation.seq)


def ask_again_everywhere(only: Player | None = None) -> None:
    awaited = (only.seats if only else Seat.objects).filter(awaited=True)
    for game in list(Game.objects.filter(id__in=awaited.values("game"))):
        try:
            ask_again(HostedGame(game), only)
        except (ValueError, LookupError):
            logger.exception("Game %s is damaged, so nobody was prompted", game.id)


def to_remarks(sections: list[Section]) -> Any:
    return msgspec.to_builtins(sections)


def from_remarks(remarks: Any) -> list[Section]:
    return msgspec.convert(remarks, list[Section])
