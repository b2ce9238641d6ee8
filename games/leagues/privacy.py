"""The leagues' share in exporting an account and in erasing one."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.dispatch import receiver

from games.accounts.models import Player
from games.errors import NoSuchLeague
from games.models.game import MAX_NAME_LENGTH
from games.players import privacy

from .entries import take_off
from .finding import leagues_of, locked, members
from .models import Entry, League, LeagueStatus, Table
from .news import tell


@receiver(privacy.account_exported)
def own_leagues(player: Player, **_: object) -> dict[str, Any]:
    entries = Entry.objects.filter(player=player)
    organised = League.objects.filter(organiser=player).order_by("created_at")
    return {
        "leagues": list(
            entries.values("league", "league__name", "status", "address", "listed_name")
        ),
        "organised_leagues": list(organised.values("id", "name", "status")),
    }


@receiver(privacy.past_games_wanted)
def games_of_their_leagues(player: Player, **_: object) -> set[UUID]:
    """The standings have named them in mail to the players of every table."""
    tables = Table.objects.filter(round__league__in=leagues_of(player)).exclude(game=None)
    return set(tables.values_list("game", flat=True))


@receiver(privacy.account_erased)
def leave_every_league(erasure: privacy.Erasure, **_: object) -> None:
    """Their results stay, under no name. A league that has begun needs no organiser."""
    for league_id in list(leagues_of(erasure.player).values_list("pk", flat=True)):
        with suppress(NoSuchLeague), locked(league_id) as league:
            _leave(league, erasure.player)
    privacy.scrub(erasure.traces, League.objects.all(), "name", MAX_NAME_LENGTH)


def _leave(league: League, player: Player) -> None:
    if league.is_organiser(player) and league.status == LeagueStatus.INVITING:
        others = (each for each in members(league) if each != player.pk)
        tell(league, others, "The league is called off", f"{league.name} has lost its organiser.")
        league.delete()
        return
    if league.is_organiser(player):
        league.entries.update(unmailed=False)
    for entry in league.entries.filter(player=player):
        entry.address = entry.listed_name = ""
        take_off(entry)
