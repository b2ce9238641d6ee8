"""The site's templates are Jinja's, which are compiled and so quicker than Django's own."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import Any
from zoneinfo import ZoneInfo

from django.http import HttpRequest
from django.template import defaultfilters
from django.templatetags.static import static
from django.urls import reverse
from django.utils import dateformat, timezone
from jinja2 import ChainableUndefined, Environment

from engine.rules.decisions.wording import title

from .history.moments import moment, mover
from .lines import as_html


def environment(**options: Any) -> Environment:
    options["undefined"] = ChainableUndefined
    made = Environment(**options)
    made.globals.update(url=_url, static=cache(static), with_query=_with_query)
    made.filters.update(
        as_html=as_html,
        capfirst=defaultfilters.capfirst,
        date=_date,
        moment=moment,
        mover=mover,
        pluralize=defaultfilters.pluralize,
        runs=_runs,
        title=title,
        truncatechars=defaultfilters.truncatechars,
    )
    return made


def _url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def _with_query(request: HttpRequest, **changes: object) -> str:
    query = request.GET.copy()
    for name, value in changes.items():
        query[name] = str(value)
    return f"?{query.urlencode()}"


def _runs(rows: Iterable[Any], name: str) -> Iterator[tuple[Any, list[Any]]]:
    """Jinja's `groupby` sorts first, but after a rewind a turn comes again."""
    return ((key, list(run)) for key, run in groupby(rows, attrgetter(name)))


def _date(moment: datetime, form: str, zone: str | None = None) -> str:
    return dateformat.format(timezone.localtime(moment, ZoneInfo(zone) if zone else None), form)
