"""Keep a clock for each person whom a game waits for, and for nobody else."""

from datetime import timedelta

from django.utils import timezone

from games.accounts.models import Player
from games.log.seats import Status
from games.models import Clock
from games.play.hosted import HostedGame

from .allowances import FOR_AN_INVITATION


def wind(hosted: HostedGame) -> None:
    decision, now = hosted.situation.decision, timezone.now()
    allowance = _allowance(hosted)
    awaited = _awaited(hosted) if allowance else []
    clocks = Clock.objects.filter(game=hosted.game)
    clocks.exclude(player__in=awaited, decision=decision).delete()
    if allowance and not hosted.left_to_bot:
        times = {"allowance": allowance, "running_from": now, "expires_at": now + allowance}
        Clock.objects.bulk_create(
            [Clock(game=hosted.game, player=each, decision=decision, **times) for each in awaited],
            ignore_conflicts=True,
        )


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
