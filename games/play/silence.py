"""How long a player has been silent, counting only the time in which they could have moved."""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import cast
from uuid import UUID

from django.db.models import Q
from django.dispatch import Signal
from django.utils import timezone

from games.accounts.models import Player
from games.log import store
from games.log.format import Entry
from games.log.hosted import HostedGame
from games.log.lifecycle import BY_HAND, Paused, Resumed, SeatMoved
from games.log.silence import Span, Wait, length_of, silence_needed, waits_for
from games.log.timeline import Timeline
from games.log.timelines import timeline_of
from games.models import Absence, Game, NoticeKind, Standstill
from games.models.game import ORGANISED
from games.write.notices import notify
from games.write.transaction import change_game, update_lists

from . import outages
from .absences import YEAR

logger = logging.getLogger(__name__)

CHECKED_EVERY = timedelta(hours=1)
# Sent with `game`, `player` and `decisions`. Each receiver returns, for those of the decisions
# whose prompt it carried, when that left, or now if it has yet to.
prompt_times_wanted = Signal()


@dataclass(frozen=True)
class Silence:
    seat: int
    seconds: int
    needed_seconds: int

    @property
    def is_enough(self) -> bool:
        return self.seconds >= self.needed_seconds


def silences(organiser: Player, game_id: UUID) -> list[Silence]:
    """Of each person who still plays."""
    hosted = HostedGame.of_member(organiser, game_id)
    hosted.require_organiser(organiser, "see how long its players have been silent")
    return silences_in(hosted)


def silences_in(hosted: HostedGame, now: datetime | None = None) -> list[Silence]:
    situation, now = hosted.situation, min(filter(None, (now, timezone.now())))
    if not situation.decision:
        return []
    past, second = timeline_of(hosted), timedelta(seconds=1)
    found = []
    for number in situation.present:
        waits = waits_for(_since_last_heard(past, number), situation, number, now)
        excused = _excused(hosted.game, hosted.seats[number].player, waits) if waits else []
        length = length_of(waits, but=excused)
        found.append(Silence(number, length // second, silence_needed(situation) // second))
    return found


def _since_last_heard(past: Timeline, seat: int) -> list[Entry]:
    """A move by hand ends all earlier waits. Of the time before it only a pause still counts."""
    for entry in reversed(past):
        if (
            isinstance(move := entry.data, SeatMoved)
            and move.seat == seat
            and move.channel in BY_HAND
        ):
            pauses = [each for each in past.only(Paused, Resumed) if each.seq < move.number]
            return [*pauses[-1:], *past[move.number - 1 :]]
    return past[:]


def _excused(game: Game, player: Player | None, waits: list[Wait]) -> list[Span]:
    now, first = timezone.now(), waits[0].since
    away = Absence.objects.filter(player=player)
    stopped = Standstill.objects.filter(Q(game=game) | Q(game=None))
    spans: list[Span] = [
        # Older absences and outages are no longer known.
        (first, now - YEAR),
        (outages.down_since() or now, now),
        *away.filter(until__gt=first).values_list("begun_at", "until"),
        *stopped.filter(until__gt=first).values_list("begun_at", "until"),
    ]
    decisions = {wait.decision for wait in waits}
    for _, known in prompt_times_wanted.send(None, game=game, player=player, decisions=decisions):
        left_at = cast("dict[int, datetime]", known)
        spans += [(w.since, min(w.until, left_at.get(w.decision, w.since))) for w in waits]
    return [(start, end) for start, end in spans if start < end]


def tell_organisers() -> None:
    """Once for a decision, that the player who is asked can now be replaced."""
    now = timezone.now()
    is_fresh = Q(silence_checked_at__range=(now - CHECKED_EVERY, now))
    due = Game.objects.filter(ORGANISED, ~is_fresh, moved_at=None)
    for game_id in list(due.values_list("id", flat=True)):
        Game.objects.filter(id=game_id).update(silence_checked_at=now)
        try:
            _look_at(game_id)
        except (ValueError, LookupError):
            logger.exception("Game %s is damaged, so its silences are not known", game_id)


def _look_at(game_id: UUID) -> None:
    with change_game(game_id) as change:
        game, situation = change.game, change.situation
        silent = [each.seat for each in silences_in(change) if each.is_enough]
        decision = situation.decision if situation.asked_seat in silent else None
        if decision != game.silent_for:
            game.silent_for = decision
            game.save(update_fields=["silent_for"])
            store.mark_changed(game_id)
            if decision and game.organiser:
                notify(NoticeKind.SILENCE, [game.organiser], game)
        update_lists(change)
