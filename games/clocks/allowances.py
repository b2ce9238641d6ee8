"""How long people have."""

from datetime import timedelta

from games.errors import InvalidRequest

USUAL_HOURS = 72
MIN_HOURS = 0.001
MAX_HOURS = 720
FOR_AN_INVITATION = timedelta(days=7)
MISSES_TO_LOSE_A_SEAT = 3


def in_seconds(hours: float | None) -> int | None:
    """Whole seconds, because the log holds no floats."""
    if hours is None:
        return None
    if not MIN_HOURS <= hours <= MAX_HOURS:
        raise InvalidRequest(
            f"A deadline is from {MIN_HOURS} to {MAX_HOURS} hours ({MAX_HOURS // 24} days), "
            f"or there is none; this is {hours:g} hours."
        )
    return round(hours * 3600)
