"""Days as people type them."""

import re
from datetime import date, datetime, time
from typing import Any

from games.errors import InvalidRequest

from .wording import day_in_words

MAX_LENGTH = 60

_IN_FIGURES = re.compile(r"([0-9]{1,2}) ?[./-] ?([0-9]{1,2})(?: ?[./-] ?(?:[0-9]{2}){1,2})?")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WEEKDAY = re.compile(rf"\b({'|'.join(_WEEKDAYS)})(?:s|rs?|[a-z]*day)?\b")
_HOW = "Write a day such as 5 Jan, Monday, in 2 weeks or 2027-01-05."


def read_day(typed: str, today: date) -> date:
    """Today or a day to come."""
    if len(typed) > MAX_LENGTH:
        raise InvalidRequest(f"A date has at most {MAX_LENGTH} characters. {_HOW}")
    text = " ".join(typed.lower().split()).rstrip(".!")
    if _IN_FIGURES.fullmatch(text):
        text = text.replace(".", "/")  # Or 13.01 would be a time of day.
    days = sorted({day for order in _orders(text) if (day := _next(text, today, order))})
    if not days:
        raise InvalidRequest(f"That could not be read as a day. {_HOW}")
    if len(days) > 1:
        first, second = map(day_in_words, days)
        raise InvalidRequest(f"That could be {first} or {second}. Write the month as a word.")
    (day,) = days
    if day < today:
        raise InvalidRequest(f"That was read as {day_in_words(day)}, which has passed.")
    if (weekday := _WEEKDAY.search(text)) and weekday[1] != _WEEKDAYS[day.weekday()]:
        raise InvalidRequest(f"The weekday does not fit that date, which is {day_in_words(day)}.")
    return day


def _orders(text: str) -> list[str | None]:
    if not (figures := _IN_FIGURES.fullmatch(text)):
        return [None]
    return [order for order, at in (("MDY", 1), ("DMY", 2)) if 1 <= int(figures[at]) <= 12]


def _next(text: str, today: date, order: str | None) -> date | None:
    """With no year, a date just gone is more likely a slip than a plan for next year."""
    coming = _parse(text, today, order, "future")
    if coming is None or (coming - today).days < 300:
        return coming
    gone = _parse(text, today, order, "past")
    if gone is None or gone == coming:
        return coming
    if gone == today or coming.timetuple()[1:3] == today.timetuple()[1:3]:
        return today
    if order and len(_orders(text)) > 1:
        return gone
    raise InvalidRequest(
        f"That could be {day_in_words(gone)}, which has passed, or {day_in_words(coming)}."
    )


def _parse(text: str, today: date, order: str | None, side: str) -> date | None:
    import dateparser  # It takes a third of a second to import, and few mails need it.

    settings: Any = {
        "RELATIVE_BASE": datetime.combine(today, time()),
        "PREFER_DATES_FROM": side,
        "TIMEZONE": "UTC",
        "PARSERS": ["relative-time", "absolute-time"],
    }
    if order:
        settings["DATE_ORDER"] = order
    if not _WEEKDAY.search(text) or re.search("[0-9]", text):
        # Or a month alone would be given today's day.
        settings["REQUIRE_PARTS"] = ["day", "month"]
    try:
        moment = dateparser.parse(text, languages=["en"], settings=settings)
    except (ValueError, OverflowError):
        return None
    return moment.date() if moment else None
