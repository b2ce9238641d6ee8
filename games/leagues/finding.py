"""Which leagues somebody may see or change."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver

from games.accounts.models import Player
from games.errors import NoSuchLeague, NotAllowed, WrongMoment
from games.log.hosted import spectator_asked
from games.models.statements import read_row
from games.play.links import code_in

from .models import Entry, EntryStatus, League, LeagueStatus, Round, Table

PAGE_SIZE = 50


def leagues_of(player: Player) -> QuerySet[League]:
    """Those that they organise, have entered or are invited to, the newest first."""
    entered = Entry.objects.filter(player=player).values("league")
    return League.objects.filter(Q(organiser=player) | Q(pk__in=entered)).order_by("-created_at")


def page_of_leagues(player: Player, cursor: int = 0) -> tuple[list[League], int | None]:
    found = list(leagues_of(player)[cursor : cursor + PAGE_SIZE + 1])
    return found[:PAGE_SIZE], cursor + PAGE_SIZE if len(found) > PAGE_SIZE else None


def seen_by(viewer: Player | None, league_id: UUID) -> League:
    league = read_row(League, id=league_id)
    if league is None or not (league.public or _is_in(league, viewer)):
        raise NoSuchLeague
    return league


def _is_in(league: League, player: Player | None) -> bool:
    if player is None:
        return False
    return league.is_organiser(player) or league.entries.filter(player=player).exists()


def league_at(link: str) -> League:
    """`link` is the whole URL, or the code at its end."""
    if not ((code := code_in(link)) and (league := League.objects.filter(link=code).first())):
        raise NoSuchLeague("That link leads to no league. It may have been revoked.")
    return league


def league_of_game(game_id: UUID) -> UUID | None:
    table = read_row(Table, game=game_id)
    round_ = read_row(Round, id=table.round_id) if table else None
    return round_.league_id if round_ else None


@contextmanager
def locked(league_id: UUID) -> Iterator[League]:
    """Take this lock before that of any game."""
    with transaction.atomic():
        league = League.objects.select_for_update(no_key=True).filter(pk=league_id).first()
        if league is None:
            raise NoSuchLeague
        yield league


@contextmanager
def organised_by(player: Player, league_id: UUID, what: str) -> Iterator[League]:
    with locked(league_id) as league:
        if not _is_in(league, player):
            raise NoSuchLeague
        if not league.is_organiser(player):
            raise NotAllowed(f"Only the league's organiser can {what}.")
        yield league


def require_unfinished(league: League) -> None:
    if league.status == LeagueStatus.FINISHED:
        raise WrongMoment("This league is over.")


def members(league: League) -> list[int]:
    """The ids of those who hear its news: the organiser, and all who have joined and not left."""
    joined = league.entries.filter(status=EntryStatus.JOINED).values_list("player", flat=True)
    return sorted(filter(None, {*joined, league.organiser_id}))


@receiver(spectator_asked)
def may_watch(game_id: UUID, viewer: Player | None, **_: object) -> bool:
    """Each figure of the standings leads to its game, for the players of the other tables too."""
    table = Table.objects.filter(game=game_id).select_related("round__league").first()
    if table is None:
        return False
    league = table.round.league
    if league.public or league.is_organiser(viewer):
        return True
    return viewer is not None and any(e.is_member for e in league.entries.filter(player=viewer))
