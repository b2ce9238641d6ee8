"""A league's short notices, and the wake-up for its background work."""

from collections.abc import Iterable

from django.dispatch import Signal

from engine.briefing.sections import Line, Section
from games.models import NoticeKind
from games.rates import LEAGUE_NEWS, count
from games.write.notices import notify_of_league, to_remarks

from .finding import members
from .models import League

work_left = Signal()


def tell(league: League, readers: Iterable[int | None], title: str, *lines: Line) -> None:
    remarks = to_remarks([Section(title, list(lines))])
    notify_of_league(NoticeKind.LEAGUE_NEWS, [*filter(None, readers)], league.id, remarks=remarks)


def tell_players(league: League, title: str, *lines: Line) -> None:
    """Of something that the organiser has done."""
    count(LEAGUE_NEWS, str(league.id))
    tell(league, (each for each in members(league) if each != league.organiser_id), title, *lines)
