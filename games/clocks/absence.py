"""`away` stops a player's clocks in all their games."""

import math
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games import prepared
from games.accounts.models import Player
from games.errors import InvalidRequest
from games.models import Absence, Clock, Stage

from .dates import read_day
from .wording import day_in_words

MAX_DAYS_AHEAD = 30
MAX_DAYS_A_YEAR = 60
YEAR = timedelta(days=365)
_DAY = timedelta(days=1)


def away_until(player_id: int) -> datetime | None:
    return absences([player_id]).get(player_id)


def absences(player_ids: Iterable[int]) -> dict[int, datetime]:
    return dict(_absences_at(timezone.now(), list(player_ids)))


@prepared.reading
def _absences_at(now: datetime, player_ids: list[int]) -> QuerySet[Absence, tuple[int, datetime]]:
    current = Absence.objects.filter(player__id__in=player_ids, until__gt=now)
    return current.values_list("player", "until")


@transaction.atomic
def go_away(player: Player, typed: str) -> datetime:
    """To the end of that day where the player lives. It replaces an absence that is under way."""
    zone, now = ZoneInfo(player.time_zone), timezone.now()
    today = now.astimezone(zone).date()
    day = read_day(typed, today)
    _check_distance(day, today)
    until = datetime.combine(day, time(23, 59, 59), zone).astimezone(UTC)
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    Absence.objects.update_or_create(player=player, until__gt=now, defaults={"until": until})
    _check_year(player, day)
    _run_from(player, until)
    return until


@transaction.atomic
def end_absence(player: Player) -> bool:
    now = timezone.now()
    if not Absence.objects.filter(player=player, until__gt=now).update(until=now):
        return False
    _run_from(player, now)
    return True


def _check_distance(day: date, today: date) -> None:
    if day > (latest := today + MAX_DAYS_AHEAD * _DAY):
        raise InvalidRequest(
            f"That was read as {day_in_words(day)}. You can be away for {MAX_DAYS_AHEAD} days at a "
            f"time, so until {day_in_words(latest)} at the latest."
        )


def _check_year(player: Player, day: date) -> None:
    """A day begun counts in full, since each absence also tops the clocks up."""
    recent = Absence.objects.filter(player=player, until__gt=timezone.now() - YEAR)
    days = sum(max(1, math.ceil((each.until - each.begun_at) / _DAY)) for each in recent)
    if days > MAX_DAYS_A_YEAR:
        raise InvalidRequest(
            f"You can be away for {MAX_DAYS_A_YEAR} days in a year, and until {day_in_words(day)} "
            f"would make {days}. Orders ahead or a substitute can bridge the time."
        )


def _run_from(player: Player, start: datetime) -> None:
    """Each clock keeps what it had left, or a fifth, so that there is time for a new reminder."""
    now = timezone.now()
    for clock in Clock.objects.select_for_update().filter(player=player).order_by("pk"):
        if clock.stage in (Stage.ASKING, Stage.EXPIRED):
            continue
        end = start + max(clock.expires_at - max(now, clock.running_from), clock.fifth)
        due = end - clock.fifth
        clock.change(stage=Stage.RUNNING, running_from=start, expires_at=end, due_at=due)
