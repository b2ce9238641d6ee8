"""Founding a league and starting it, and its organiser's switches."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.accounts.days import end_of, read_day
from games.accounts.models import Player
from games.errors import InvalidRequest, NotAllowed, WrongMoment
from games.models import Game, Seat, statements
from games.models.game import MAX_NAME_LENGTH
from games.play import absences
from games.play.links import new_code
from games.rates import NEW_LEAGUES, as_caller, count
from games.text import clean_line, day_in_words, moment_in_words

from .finding import organised_by
from .invitations import MIN_PLAYERS, enter
from .lists import Listed
from .models import Entry, EntryStatus, League, LeagueStatus, Round, Table
from .news import tell_players, work_left
from .terms import MAX_ROUND_DAYS, Terms

# For a last day that the organiser sets while their own game is on.
DAYS_OF_WARNING = 7
NOW, NONE = "now", "none"


def create_league(organiser: Player, name: str, listed: Sequence[Listed], terms: Terms) -> League:
    """The organiser plays if they are on the list, or join later."""
    name = clean_line(name, "A league's name", MAX_NAME_LENGTH)
    terms.check()
    with transaction.atomic():
        count(NEW_LEAGUES, as_caller(organiser))
        league = League.objects.create(
            name=name,
            organiser=organiser,
            table_size=terms.table_size,
            round_count=terms.rounds,
            at_once=terms.at_once,
            final=terms.final,
            round_days=terms.round_days,
            options=sorted(set(terms.options)),
            deadline_hours=terms.deadline_hours,
            hints=terms.hints,
            public=terms.public,
            link=new_code(),
            seed=secrets.token_hex(16),
        )
        organiser.agree()
        enter(league, organiser, listed)
    return league


def start(organiser: Player, league_id: UUID) -> League:
    """For those who have joined. A worker seats them, in `rounds.advance`."""
    with organised_by(organiser, league_id, "start it") as league:
        if league.status != LeagueStatus.INVITING:
            raise WrongMoment("This league has been started already.")
        joined = list(league.entries.filter(status=EntryStatus.JOINED).values_list("pk", flat=True))
        if len(joined) < MIN_PLAYERS:
            raise WrongMoment(
                f"A league needs {MIN_PLAYERS} players who have joined; this has {len(joined)}."
            )
        secrets.SystemRandom().shuffle(joined)
        statements.number_rows(Entry, "slot", joined)
        league.entries.update(unmailed=False)
        league.status, league.slots = LeagueStatus.PLAYING, len(joined)
        league.save(update_fields=["status", "slots"])
        work_left.send(None)
    return league


def call_off(organiser: Player, league_id: UUID) -> None:
    with organised_by(organiser, league_id, "call it off") as league:
        if league.status != LeagueStatus.INVITING:
            raise WrongMoment("A league that has begun cannot be called off.")
        tell_players(league, "The league is called off", f"{league.name} will not be played.")
        league.delete()


def set_public(organiser: Player, league_id: UUID, public: bool) -> League:
    with organised_by(organiser, league_id, "make it public or private") as league:
        if public != league.public:
            league.public = public
            league.save(update_fields=["public"])
            games = Table.objects.filter(round__league=league).values("game")
            Game.objects.filter(pk__in=games).update(public=public)
            title = f"The league is now {'public' if public else 'private'}"
            tell_players(league, title, publicity(public))
    return league


def publicity(public: bool) -> str:
    if public:
        return "Anybody with its link sees the standings, the games and the names, but no address."
    return "Only its players see the standings, and they can watch each other's games."


def set_link(organiser: Player, league_id: UUID, wanted: bool) -> League:
    with organised_by(organiser, league_id, "make or revoke its link") as league:
        league.link = (league.link or new_code()) if wanted else None
        league.save(update_fields=["link"])
    return league


def link_of(league: League) -> str | None:
    return league.link and f"{settings.SITE_URL}/leagues/join/{league.link}"


def set_last_day(
    organiser: Player, league_id: UUID, typed: str, number: int | None = None
) -> League:
    """A day in the organiser's time zone, `now` or `none`. By default, of each round that is on."""
    with organised_by(organiser, league_id, "set a last day") as league:
        end, now = _end_of_round(organiser, typed), timezone.now()
        rounds = league.rounds.filter(is_open=True, ended_at=None).exclude(ends_at__lte=now)
        if not (chosen := list(rounds if number is None else rounds.filter(number=number))):
            raise WrongMoment(f"{'No round is' if number is None else 'That round is not'} on.")
        if not (changed := [each for each in chosen if each.ends_at != end]):
            return league
        _require_no_advantage(organiser, changed, end)
        rounds.filter(pk__in=[each.pk for each in changed]).update(ends_at=end)
        which = ", ".join(round_name(league, each.number) for each in changed).capitalize()
        if end is None:
            tell_players(league, "No last day", f"{which}: the games are played to their end.")
        elif end > now:
            when = moment_in_words(end, organiser.time_zone)
            news = f"{which}: a game that is still on at {when} is ranked as if it ended then."
            tell_players(league, "A last day is set", news)
        work_left.send(None)
    return league


def round_name(league: League, number: int) -> str:
    return "final" if number > league.round_count else f"round {number}"


def _end_of_round(organiser: Player, typed: str) -> datetime | None:
    if (word := typed.strip().lower()) in (NOW, NONE):
        return timezone.now() if word == NOW else None
    today = timezone.localdate(timezone=ZoneInfo(organiser.time_zone))
    day = read_day(typed, today, absences.MAX_LENGTH)
    if day > today + timedelta(days=MAX_ROUND_DAYS):
        raise InvalidRequest(
            f"That was read as {day_in_words(day)}, which is over {MAX_ROUND_DAYS} days ahead."
        )
    return end_of(day, organiser.time_zone)


def _require_no_advantage(organiser: Player, rounds: list[Round], end: datetime | None) -> None:
    """An organiser who plays must not stop the clock while ahead, nor add time while behind."""
    own = Seat.objects.filter(player=organiser).values("game")
    playing = Table.objects.filter(round__in=rounds, ending="", game__in=own)
    is_early = end is None or end < timezone.now() + timedelta(days=DAYS_OF_WARNING)
    if playing.exists() and (is_early or playing.exclude(round__ends_at=None).exists()):
        raise NotAllowed(
            "Your own game of that round is still on. So you can only give the round a last day "
            f"if it has none, and at least {DAYS_OF_WARNING} days ahead."
        )
