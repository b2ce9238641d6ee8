"""Time that the service was down is given back to every clock."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games.models import Clock, Heartbeat, Stage

SWEEPS_MISSED = 3
# Mail servers that could not reach us try again only after a while.
LONGEST_GRACE = timedelta(hours=1)
# About as long as mail servers keep trying. A listener that is silent for longer was retired.
LONGEST_SILENCE = timedelta(days=5)


@transaction.atomic
def beat() -> None:
    """Workers queue at the one row, so none judges a clock before the time is back on it."""
    last, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1)
    now = timezone.now()
    if _is_outage(now - last.at):
        _give_back(last.at, now)
    Heartbeat.objects.update(at=now)


@transaction.atomic
def listener_beat() -> None:
    """While the listener alone is down, replies wait at their senders' mail servers."""
    last, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1)
    now = timezone.now()
    if last.listened_at and _is_outage(now - last.listened_at):
        _give_back(min(last.listened_at, last.at), now)
    Heartbeat.objects.update(listened_at=now)


def awaits_listener(moment: datetime) -> bool:
    """Whether there is a listener that has not been heard from since then."""
    silent = {"listened_at__lt": moment, "listened_at__gt": timezone.now() - LONGEST_SILENCE}
    return Heartbeat.objects.filter(**silent).exists()


def _is_outage(gap: timedelta) -> bool:
    return gap > timedelta(seconds=SWEEPS_MISSED * settings.SWEEP_SECONDS)


def _give_back(down: datetime, up: datetime) -> None:
    lost = Value(up) - Greatest(F("running_from"), Value(down))
    running = Clock.objects.exclude(stage__in=(Stage.ASKING, Stage.EXPIRED))
    running.filter(running_from__lt=up).update(expires_at=F("expires_at") + lost, running_from=up)
    earliest = up + min(up - down, LONGEST_GRACE)
    running.filter(expires_at__lt=earliest).update(expires_at=earliest)
