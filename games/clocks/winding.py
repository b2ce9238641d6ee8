"""Keep a clock for each person whom a game waits for, and for nobody else."""

from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from games import prepared
from games.accounts.models import Player
from games.log.seats import Status
from games.models import Clock
from games.play.hosted import HostedGame

from .allowances import FOR_AN_INVITATION


def wind(hosted: HostedGame) -> None:
    decision, now = hosted.situation.decision, timezone.now()
    allowance = _allowance(hosted)
    awaited = _awaited(hosted) if allowance else []
    _stop_all_but(hosted.game.id, [player.pk for player in awaited], decision)
    if allowance and not hosted.left_to_bot:
        times = {"allowance": allowance, "running_from": now, "expires_at": now + allowance}
        new = [Clock(game=hosted.game, player=each, decision=decision, **times) for each in awaited]
        if prepared.insert(new, ignore_conflicts=True) and decision:
            hosted.deadline = now + allowance


@prepared.writing
def _stop_all_but(game_id: UUID, player_ids: list[int], decision: int | None) -> prepared.Change:
    clocks = Clock.objects.filter(game=game_id)
    return prepared.delete(clocks.exclude(player__id__in=player_ids, decision=decision))


def _allowance(hosted: HostedGame) -> timedelta | None:
    if hosted.situation.status is Status.INVITING:
        return FOR_AN_INVITATION
    seconds = hosted.situation.created.deadline_seconds
    return timedelta(seconds=seconds) if seconds else None


def _awaited(hosted: HostedGame) -> list[Player]:
    """A creator who has a seat to fill holds up no play, and is not timed."""
    situation = hosted.situation
    return [
        seat.player
        for seat in hosted.seats
        if seat.player
        and situation.awaits(seat.number)
        and (situation.decision or not situation.seats[seat.number].joined)
    ]
