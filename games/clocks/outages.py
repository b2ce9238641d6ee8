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


@transaction.atomic
def beat() -> None:
    """Workers queue at the one row, so none judges a clock before the time is back on it."""
    last, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1)
    now = timezone.now()
    if now - last.at > timedelta(seconds=SWEEPS_MISSED * settings.SWEEP_SECONDS):
        _give_back(last.at, now)
    Heartbeat.objects.update(at=now)


def _give_back(down: datetime, up: datetime) -> None:
    lost = Value(up) - Greatest(F("running_from"), Value(down))
    running = Clock.objects.exclude(stage__in=(Stage.ASKING, Stage.EXPIRED))
    running.filter(running_from__lt=up).update(expires_at=F("expires_at") + lost, running_from=up)
    earliest = up + min(up - down, LONGEST_GRACE)
    running.filter(expires_at__lt=earliest).update(expires_at=earliest)
