"""Abandoning, pausing, resuming and rewinding, which take the word of every person at the table.

An organiser who asks for one of the first three needs nobody else's.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from engine.briefing.sections import Item, Section
from games.accounts.models import Player
from games.errors import InvalidRequest, LimitReached, NotAllowed, WrongMoment
from games.history.decisions import state_before_move
from games.log import lifecycle, store
from games.log.allowances import FOR_AN_AGREEMENT, LONGEST_PAUSE, MOST_REWINDS
from games.log.hosted import HostedGame
from games.log.lifecycle import Motion, SeatMoved, Wish
from games.log.timelines import timeline_of
from games.models import AgreementToAbandon, Notice, NoticeKind, Order
from games.models.statements import read_rows
from games.rates import PROPOSALS, as_caller, count
from games.text import moment_in_words
from games.write.locked_game import GameTransaction
from games.write.notices import notify, to_remarks
from games.write.orders import clear_orders
from games.write.transaction import change_game

from . import organising
from .lobby import require_live, require_playing
from .pauses import end_of_pause, require_paused, switch_clocks

LIFETIME = FOR_AN_AGREEMENT
_ORDERS_REMOVED = Section(
    "Your orders",
    ["Those that you had queued are removed, as the game was rewound. Standing orders stay."],
)


@dataclass(frozen=True)
class Tally:
    agreed: list[Player]
    awaited: list[Player]
    wish: Wish | None = None
    """The terms, if anybody has asked."""


@dataclass(frozen=True)
class Request:
    """One player's, and where it has left the table."""

    hosted: HostedGame
    tally: Tally

    @property
    def is_done(self) -> bool:
        return not self.tally.awaited


def tally(hosted: HostedGame, motion: Motion = Motion.ABANDON, of: int | None = None) -> Tally:
    """For the terms of the seat `of`, or else the latest. Nobody is counted once the game is over.

    A pause ends at the earliest of the days asked for. A rewind needs everybody to ask the same.
    """
    return _count(hosted, motion, _wishes(hosted, motion), of)


def _count(hosted: HostedGame, motion: Motion, wishes: list[Wish], of: int | None = None) -> Tally:
    situation = hosted.situation
    if not situation.live:
        return Tally([], [])
    wish = next((each for each in reversed(wishes) if of in (None, each.seat)), None)
    if motion is Motion.PAUSE:
        wish = min(wishes, key=lambda each: each.until or each.at, default=None)
    terms = wish and (wish.to, wish.crosses_draw)
    agreed = {each.seat for each in wishes if (each.to, each.crosses_draw) == terms}
    people = {n: player for n in situation.present if (player := hosted.seats[n].player)}
    return Tally(
        [player for number, player in people.items() if number in agreed],
        [player for number, player in people.items() if number not in agreed],
        wish,
    )


def pending(hosted: HostedGame) -> list[Tally]:
    return [each for motion in Motion if (each := tally(hosted, motion)).agreed]


def every_request(hosted: HostedGame, to_abandon: list[Wish]) -> list[Tally]:
    """Like `pending`, with a rewind for each decision that is asked for. It makes no statement."""
    if not (hosted.situation.wishes or to_abandon):
        return []
    rewinds = _wishes(hosted, Motion.REWIND)
    askers = {(wish.to, wish.crosses_draw): wish.seat for wish in rewinds}
    counts = [
        _count(hosted, Motion.PAUSE, _wishes(hosted, Motion.PAUSE)),
        _count(hosted, Motion.RESUME, _wishes(hosted, Motion.RESUME)),
        *(_count(hosted, Motion.REWIND, rewinds, seat) for seat in askers.values()),
        _count(hosted, Motion.ABANDON, to_abandon),
    ]
    return [each for each in counts if each.agreed]


def _wishes(hosted: HostedGame, motion: Motion) -> list[Wish]:
    if motion is Motion.ABANDON:
        return wishes_to_abandon([hosted])[hosted.game.id]
    return hosted.situation.wishes_for(motion, timezone.now())


def wishes_to_abandon(games: Sequence[HostedGame]) -> dict[UUID, list[Wish]]:
    """These stay out of the log, where a game can also be abandoned without anybody's word."""
    live, since = [each.game.id for each in games if each.situation.live], timezone.now() - LIFETIME
    given = {
        (each.game_id, each.player_id): each.given_at
        for each in read_rows(AgreementToAbandon, game=live)
        if each.given_at > since
    }
    return {
        hosted.game.id: [
            Wish(Motion.ABANDON, seat.number, given[hosted.game.id, seat.player_id])
            for seat in hosted.seats
            if seat.player_id and (hosted.game.id, seat.player_id) in given
        ]
        for hosted in games
    }


def _agree(
    change: GameTransaction, player: Player, motion: Motion, give: Callable[[int], None]
) -> Request:
    """Note the player's word, and tell those who have yet to give theirs. A repeat tells nobody."""
    situation, number = change.situation, change.seat_of(player).number
    require_live(change)
    if not situation.seats[number].joined:
        raise NotAllowed("You have not joined this game. To stay out of it, decline.")
    if situation.seats[number].bot:
        raise NotAllowed("The bot is playing your seat, so the others decide this.")
    had_agreed, recorded = player in tally(change, motion, number).agreed, len(change.new)
    give(number)
    now = tally(change, motion, number)
    if has_new_terms := len(change.new) > recorded:
        count(PROPOSALS, f"{as_caller(player)} {change.game.id}")
    if has_new_terms or not had_agreed:
        kind = NoticeKind.ABANDONING if motion is Motion.ABANDON else NoticeKind.PROPOSAL
        notify(kind, now.awaited, change.game)
    return Request(change, now)


def abandon(player: Player, game_id: UUID) -> HostedGame:
    """Agreeing again renews the agreement."""
    with change_game(game_id) as change:
        if change.only_runs(player):
            return organising.call_off(player, game_id)

        def give(_: int) -> None:
            AgreementToAbandon.objects.update_or_create(
                game=change.game, player=player, defaults={"given_at": timezone.now()}
            )
            store.mark_changed(game_id)

        if _agree(change, player, Motion.ABANDON, give).is_done:
            change.record(lifecycle.Abandoned(change.game.seed))
    return change


def pause(player: Player, game_id: UUID, typed: str = "") -> Request:
    """To the end of that day where the player lives. With none, as the others have asked."""
    until = end_of_pause(player, typed) if typed else None
    with change_game(game_id) as change:
        if change.only_runs(player):
            return Request(organising.pause(player, game_id, typed), Tally([], []))

        def give(seat: int) -> None:
            require_playing(change)
            theirs = tally(change, Motion.PAUSE).wish
            if not (end := until or (theirs and theirs.until)):
                raise InvalidRequest("Nobody has asked for a pause yet, so say until when.")
            if end - timezone.now() > LONGEST_PAUSE:
                raise InvalidRequest("The pause that was asked for is too long, so say until when.")
            if not any((w.seat, w.until) == (seat, end) for w in _wishes(change, Motion.PAUSE)):
                change.record(lifecycle.PauseAsked(seat, end))

        asked = _agree(change, player, Motion.PAUSE, give)
        if asked.is_done and (wish := asked.tally.wish) and wish.until:
            switch_clocks(change, lifecycle.Paused(wish.until))
    return asked


def resume(player: Player, game_id: UUID) -> Request:
    """Ask to end the pause early."""
    with change_game(game_id) as change:
        if change.only_runs(player):
            return Request(organising.resume(player, game_id), Tally([], []))

        def give(seat: int) -> None:
            require_paused(change)
            if not _has_asked(change, Motion.RESUME, seat):
                change.record(lifecycle.ResumeAsked(seat))

        asked = _agree(change, player, Motion.RESUME, give)
        if asked.is_done:
            switch_clocks(change, lifecycle.Resumed())
    return asked


def withdraw(player: Player, game_id: UUID, motion: Motion) -> HostedGame:
    """Take the player's own word back. That of the others stands."""
    with change_game(game_id) as change:
        number = change.seat_of(player).number
        require_live(change)
        if not _has_asked(change, motion, number):
            raise WrongMoment(f"You have no request to {motion} that is still open.")
        count(PROPOSALS, f"{as_caller(player)} {game_id}")
        if motion is Motion.ABANDON:
            AgreementToAbandon.objects.filter(game=game_id, player=player).delete()
            store.mark_changed(game_id)
        else:
            change.record(lifecycle.RequestWithdrawn(number, motion))
        others = (change.seats[each].player for each in change.situation.present if each != number)
        news = Section("", [Item(player.shown_name, f"has withdrawn the request to {motion}.")])
        notify(NoticeKind.WITHDRAWN, filter(None, others), change.game, remarks=to_remarks([news]))
    return change


def _has_asked(hosted: HostedGame, motion: Motion, seat: int) -> bool:
    return any(wish.seat == seat for wish in _wishes(hosted, motion))


def rewind(player: Player, game_id: UUID, decision: int) -> Request:
    with change_game(game_id) as change:
        change.seat_of(player)
        require_playing(change)
        situation = change.situation
        then = state_before_move(timeline_of(change), decision)
        if then is None:
            raise WrongMoment(
                f"The game cannot go back to {decision}: that is no decision with a move after it, "
                "or it has been taken back. Each move in the history has its decision's number."
            )
        if len(situation.rewinds) >= MOST_REWINDS:
            raise LimitReached(f"A game can be rewound {MOST_REWINDS} times.")
        terms = decision, then.draws != situation.state.draws

        def give(seat: int) -> None:
            own = tally(change, Motion.REWIND, seat).wish
            if not (own and (own.to, own.crosses_draw) == terms):
                change.record(lifecycle.RewindAsked(seat, *terms))

        asked = _agree(change, player, Motion.REWIND, give)
        if asked.is_done:
            change.go_back(lifecycle.Rewound(*terms), then)
            _forget_what_was_ahead(change)
    return asked


def _forget_what_was_ahead(change: GameTransaction) -> None:
    queued = {"seat__game": change.game, "standing_for": ""}
    owners = set(Order.objects.filter(**queued).values_list("seat", flat=True))
    clear_orders(**queued)
    players = (seat.player for seat in change.seats if seat.player and seat.pk in owners)
    notify(NoticeKind.ANSWER, players, change.game, remarks=to_remarks([_ORDERS_REMOVED]))
    Notice.objects.filter(game=change.game, kind=NoticeKind.SUMMARY).delete()


class WayBack(NamedTuple):
    decision: int
    words: str
    crosses_draw: bool


def ways_back(hosted: HostedGame, most: int) -> list[WayBack]:
    """The latest decisions that a rewind can go back to, the newest first."""
    ways, has_drawn = [], False
    past = timeline_of(hosted)
    for fact in (entry.data for entry in reversed(past) if entry.seq not in past.undone_by):
        has_drawn |= getattr(fact, "draw", None) is not None
        if isinstance(fact, SeatMoved):
            ways.append(WayBack(fact.number, _move_in_words(fact), has_drawn))
            if len(ways) == most:
                break
    return ways


def _move_in_words(move: SeatMoved) -> str:
    return f"before the {move.animal} played '{move.move}'"


def in_words(hosted: HostedGame, wish: Wish, time_zone: str) -> str:
    """What would be done, and what it would cost."""
    if wish.motion is Motion.RESUME:
        return "The pause would end, and the clocks run again."
    if wish.until:
        return f"The clocks would stand still until {moment_in_words(wish.until, time_zone)}."
    if wish.to is None:
        return "The game would be over with no winner."
    later = (e.data for e in store.entries(hosted.game.id, after=wish.to))
    move = next(fact for fact in later if isinstance(fact, SeatMoved))
    cost = (
        "That crosses a draw, so the game is then not rated."
        if wish.crosses_draw
        else "Nothing has been drawn since."
    )
    return f"The game would go back to decision {wish.to}, {_move_in_words(move)}. {cost}"
