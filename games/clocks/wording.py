"""Times and lengths of time, for one reader."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


def day_in_words(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b %Y}"


def moment_in_words(moment: datetime, time_zone: str) -> str:
    """Seconds are dropped, so it is never later than the moment."""
    local = moment.astimezone(ZoneInfo(time_zone))
    zone = f"{local:%Z}"
    return f"{local:%a} {local.day} {local:%b, %H:%M} {zone if zone.isalpha() else f'UTC{zone}'}"


def length_in_words(seconds: int) -> str:
    unit, count = next((unit, seconds // size) for unit, size in _UNITS if not seconds % size)
    return f"{count} {unit}{'' if count == 1 else 's'}"
