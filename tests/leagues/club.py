"""Leagues to test with. Olga organises them, and their players are p1, p2 and so on."""

from games.accounts.models import Player
from games.leagues import entries, organising, rounds
from games.leagues.lists import Listed
from games.leagues.models import Table
from games.leagues.overview import Overview
from games.leagues.terms import Terms
from games.log.hosted import HostedGame
from tests.games.tables import person

OLGA = "olga@example.org"


def addresses(count):
    return [f"p{number}@example.org" for number in range(1, count + 1)]


def founded(players=4, *, plays=False, name="Winter", **terms):
    listed = [Listed(each) for each in [*addresses(players), *[OLGA] * plays]]
    terms = Terms(**{"table_size": 2, "rounds": 2} | terms)
    return organising.create_league(person("olga"), name, listed, terms)


def advanced(league):
    """After the worker has done what is due."""
    rounds.advance(league)
    league.refresh_from_db()
    return league


def started(players=4, **terms):
    league = founded(players, **terms)
    for player in Player.objects.filter(email__in=addresses(players)):
        entries.join(player, league.id)
    return advanced(organising.start(person("olga"), league.id))


def games_of(league, number):
    tables = Table.objects.filter(round__league=league, round__number=number).exclude(game=None)
    return [HostedGame(table.game) for table in tables]


def end_round(league):
    return advanced(organising.set_last_day(person("olga"), league.id, "now"))


def seen(league, viewer="olga"):
    league.refresh_from_db()
    return Overview(league, viewer and person(viewer))
