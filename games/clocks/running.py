"""A clock's way from the prompt to the reminder and on to its deadline."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Clock, Notice, NoticeKind, Stage
from games.play.notices import leave

from .absence import away_until

_LONGEST_WAIT = timedelta(minutes=1)

# The mail that a clock waits for before it goes on.
AWAITED_MAIL: dict[str, tuple[NoticeKind, ...]] = {
    Stage.ASKING: (NoticeKind.PROMPT, NoticeKind.INVITATION),
    Stage.WARNING: (NoticeKind.REMINDER,),
}


def deadline_if_told_now(clock: Clock) -> datetime:
    """What a letter may state: however late it leaves, the true deadline is not earlier."""
    now = timezone.now()
    if clock.stage == Stage.ASKING:
        return (away_until(clock.player_id) or now) + clock.allowance
    if clock.stage == Stage.WARNING:
        return max(clock.expires_at, now + clock.fifth)
    return clock.expires_at


@transaction.atomic
def told(seen: Clock) -> None:
    """The mail that it waited for has left, or never will."""
    if (clock := locked(seen)) is None:
        return
    deadline = deadline_if_told_now(clock)
    if clock.stage == Stage.ASKING:
        start, reminder = deadline - clock.allowance, deadline - clock.fifth
        advance(clock, Stage.RUNNING, running_from=start, expires_at=deadline, due_at=reminder)
    else:
        advance(clock, Stage.WARNED, expires_at=deadline, due_at=deadline)


@transaction.atomic
def remind(seen: Clock) -> None:
    if (clock := locked(seen)) is None:
        return
    if (due := clock.expires_at - clock.fifth) > timezone.now():
        clock.change(due_at=due, attempts=0)
        return
    advance(clock, Stage.WARNING, due_at=timezone.now())
    kind, seq = NoticeKind.REMINDER, clock.decision or 0
    leave([Notice(kind=kind, player_id=clock.player_id, game_id=clock.game_id, seq=seq)])


def look_again(clock: Clock, at: datetime | None = None) -> None:
    """Soon, unless a time is given. A clock that has changed meanwhile keeps its own."""
    at = at or timezone.now() + min(clock.fifth, _LONGEST_WAIT)
    Clock.objects.filter(pk=clock.pk, due_at=clock.due_at).update(due_at=at, attempts=0)


def locked(seen: Clock) -> Clock | None:
    """The clock as it is now, unless it has gone or left the stage at which it was seen."""
    return Clock.objects.select_for_update().filter(pk=seen.pk, stage=seen.stage).first()


def advance(clock: Clock, stage: Stage, **times: datetime | None) -> None:
    clock.change(stage=stage, staged_at=timezone.now(), attempts=0, error="", **times)
