"""Rounds, standings, and what people do to them."""

import csv
import io
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from engine.projection import projected_scores
from games.accounts.models import Player
from games.accounts.preferences import change_settings
from games.errors import NotAllowed, WrongMoment
from games.leagues import entries, organising, rounds
from games.leagues.lists import Listed
from games.leagues.models import League, Table
from games.leagues.scoring import Placing, points
from games.models import Game, Notice, NoticeKind, Result
from games.play.agreements import abandon
from games.play.seats import hand_over, resign
from games.players.privacy import erase_account, export_account
from tests.games.clients import Caller, at_once
from tests.games.tables import hurried_move, person, play_random
from tests.notifications.post import collect

from .club import addresses, end_round, founded, games_of, seen, started

pytestmark = [pytest.mark.django_db, pytest.mark.storage]


def told_of_rounds():
    return Notice.objects.filter(kind=NoticeKind.LEAGUE_ROUND).count()


def figures(league):
    return [(line.rank, line.player, line.points, line.share) for line in seen(league).standings]


def test_points_are_scaled_for_the_tables_size():
    earned = {n: [points(Placing(p, 0, ""), n) for p in range(1, n + 1)] for n in (2, 3, 4, 6)}
    assert earned == {2: [60, 0], 3: [60, 30, 0], 4: [60, 40, 20, 0], 6: [60, 48, 36, 24, 12, 0]}
    assert [points(Placing(place, 0, "silent"), 4) for place in (1, 3)] == [30, 20]


@pytest.mark.slow
def test_a_finished_game_counts_at_once_as_its_result_says():
    league = started(4, table_size=4, rounds=1, options=("short-deck",))
    play_random(games_of(league, 1)[0], choose=hurried_move)
    (table,) = seen(league).rounds[0].tables
    results = Result.objects.order_by("seat__number").values_list("place", "score")
    assert (table.status, [(s.place, s.score) for s in table.seats]) == ("finished", list(results))
    rounds.run_leagues()
    assert seen(league).league.status == "finished"


def test_rounds_follow_each_other_and_the_leaders_play_the_final():
    league = started(5, final=True)
    for number in (1, 2):
        assert sorted(len(each.seats) for each in games_of(league, number)) == [2, 3]
        end_round(league)
    before = seen(league).standings
    assert [e.points for e in before] == sorted((e.points for e in before), reverse=True)
    (final,) = games_of(league, 3)
    resign(final.players[0], final.game.id)
    assert end_round(league).status == "finished"
    after = seen(league).standings
    assert [e.player for e in after] == [before[at].player for at in (1, 0, 2, 3, 4)]
    assert (after[0].points, after[0].final.place) == (before[1].points, 1)
    rounds.run_leagues()
    assert (Game.objects.count(), told_of_rounds()) == (5, 3 * 6)


def test_rounds_at_once_all_begin_and_the_final_waits_for_the_last():
    league = started(at_once=True, final=True)
    rounds.advance(organising.set_last_day(person("olga"), league.id, "now", 2))
    assert [each.status for each in seen(league).rounds] == ["playing", "finished", "waiting"]
    assert len(games_of(end_round(league), 3)) == 1


def test_the_last_day_ranks_a_game_as_it_stood_then_however_late_the_sweep(time_machine):
    league = started(4, table_size=4, round_days=3)
    hosted = play_random(games_of(league, 1)[0], 25, choose=hurried_move)
    rounds.run_leagues()
    assert not told_of_rounds()
    time_machine.move_to(seen(league).rounds[0].last_day + timedelta(hours=1))
    play_random(hosted, 10)
    rounds.run_leagues()
    (table,) = seen(league).rounds[0].tables
    assert (table.status, table.seq) == ("last_day", hosted.situation.seq)
    assert {s.animal: s.score for s in table.seats} == projected_scores(hosted.situation.state)
    before = figures(league)
    Table.objects.update(placings=[])
    rounds.rank_again()
    assert figures(league) == before and len(games_of(league, 2)) == 1


def test_a_crash_between_two_tables_loses_and_doubles_nothing():
    league = started(6)
    organising.set_last_day(person("olga"), league.id, "now")
    real, calls = rounds.create_seated_game, []

    def dying(*arguments):
        real(*arguments)
        calls.append(1)
        assert len(calls) < 2, "the worker dies"

    with patch.object(rounds, "create_seated_game", dying):
        rounds.run_leagues()
    assert (Game.objects.count(), seen(league).rounds[1].tables) == (4, [])
    rounds.run_leagues()
    assert (Game.objects.count(), len(seen(league).rounds[1].tables)) == (6, 3)
    assert told_of_rounds() == 7


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_workers_who_race_seat_and_end_each_round_once():
    league = founded(6)
    for player in Player.objects.filter(email__in=addresses(6)):
        entries.join(player, league.id)
    league = organising.start(person("olga"), league.id)
    at_once(3, lambda _: rounds.advance(league))
    organising.set_last_day(person("olga"), league.id, "now")
    at_once(3, lambda _: rounds.advance(league))
    assert (Game.objects.count(), told_of_rounds()) == (6, 7)


def test_a_game_counts_for_those_who_began_it_and_resigning_ranks_last():
    league = started(4, table_size=4)
    (hosted,) = games_of(league, 1)
    first, second = hosted.players[:2]
    resign(first, hosted.game.id)
    hand_over(
        person("olga"), hosted.game.id, "sue@example.org", hosted.situation.seats[0].animals[0]
    )
    hand_over(second, hosted.game.id, "tim@example.org")
    overview = seen(end_round(league))
    seats = overview.rounds[0].tables[0].seats
    assert [seat.left for seat in seats] == ["resigned", "handed_over", None, None]
    assert (seats[0].place, seats[0].points) == (4, 0) and seats[1].points <= 30
    assert sorted(seat.place for seat in seats) == [1, 2, 3, 4]
    assert len(overview.standings) == 4 and first in games_of(league, 2)[0].players


def test_an_abandoned_game_is_a_draw():
    league = started(4, table_size=4)
    (hosted,) = games_of(league, 1)
    for player in hosted.players:
        abandon(player, hosted.game.id)
    assert {(rank, earned) for rank, _, earned, _ in figures(league)} == {(1, 30)}


def test_a_drop_out_is_left_to_the_bot_until_somebody_takes_their_place():
    league = started(4, table_size=4, rounds=3)
    with pytest.raises(WrongMoment, match="there are 0"):
        entries.invite(person("olga"), league.id, [Listed("sue@example.org")])
    entries.leave(person("p1"), league.id)
    end_round(league)
    assert [seat.bot for seat in games_of(league, 2)[0].situation.seats].count(True) == 1
    entries.invite(person("olga"), league.id, [Listed("sue@example.org")])
    entries.join(person("sue"), league.id)
    end_round(league)
    assert person("sue") in games_of(league, 3)[0].players
    gone = next(line for line in seen(league).standings if line.left)
    assert (gone.name, gone.points, [each.place for each in gone.games]) == (
        addresses(1)[0],
        0,
        [4],
    )


def test_a_league_that_everybody_leaves_comes_to_its_end():
    league = started(final=True)
    for number in range(1, 5):
        entries.leave(person(f"p{number}"), league.id)
    assert end_round(league).status == "finished"
    assert [table.status for table in seen(league).rounds[1].tables] == ["empty", "empty"]


def test_an_organiser_who_plays_runs_only_the_other_tables():
    league, olga = started(3, plays=True), person("olga")
    own, other = sorted(games_of(league, 1), key=lambda each: olga not in each.players)
    assert (own.game.organiser, own.creator, other.game.organiser) == (None, None, olga)
    for day in ("now", "tomorrow"):
        with pytest.raises(NotAllowed):
            organising.set_last_day(olga, league.id, day)
    organising.set_last_day(olga, league.id, "in 2 weeks")
    for day in ("in 3 weeks", "none"):
        with pytest.raises(NotAllowed):
            organising.set_last_day(olga, league.id, day)
    assert other.game.seed not in Caller("olga").get(f"/games/{other.game.id}/export").text


@pytest.mark.slow
def test_the_organiser_knows_each_guest_at_the_table_and_replaces_a_silent_one(olga, time_machine):
    league = started(deadline_hours=None)
    hosted = games_of(league, 1)[0]
    path, number = f"/games/{hosted.game.id}", hosted.situation.asked_seat
    assert [e["email"] for e in olga.get(path).json()["seats"]] == [e.email for e in hosted.players]
    collect()
    time_machine.move_to(hosted.situation.moment + timedelta(days=8))
    body = {"animal": hosted.situation.asked.animal, "email": "sue@example.org"}
    assert olga.post(f"{path}/substitute", body).status_code == 200
    seat = seen(end_round(league)).rounds[0].tables[0].seats[number]
    assert (seat.name, seat.left) == (hosted.players[number].email, "handed_over")


def test_the_organiser_sees_the_slow_table_first(time_machine):
    league = started()
    lively, slow = games_of(league, 1)
    time_machine.move_to(slow.situation.moment + timedelta(days=2, hours=1))
    play_random(lively, 1)
    first, second = seen(league).progress
    assert (first.game, first.slow, second.slow) == (slow.game.id, True, False)
    assert first.waiting_for == slow.seats[slow.situation.asked_seat].player.email
    assert seen(league, "p1").progress == []


@pytest.mark.storage
def test_the_organiser_sees_the_tables_of_a_round_that_is_still_being_laid():
    league = started()
    league.rounds.update(is_open=False)
    overview = seen(league)
    assert [each.tables for each in overview.rounds] == [[], []]
    assert sorted(each.table for each in overview.progress) == [1, 2]


def test_erasing_accounts_leaves_the_standings_whole_and_the_league_going():
    league = end_round(started(name="Ask p1@example.org"))
    before = figures(league)
    assert b"Ask p1" in export_account(person("p1"))
    organising.set_last_day(person("olga"), league.id, "now")
    erase_account(person("p1"))
    erase_account(person("olga"))
    assert figures(league) == before
    assert "p1@" not in str([*league.entries.values(), *League.objects.values()])
    assert [line.name for line in seen(league, "p2").standings].count("Former player") == 1
    rounds.run_leagues()
    assert seen(league, "p2").league.status == "finished"


def test_a_league_that_has_not_begun_goes_with_its_organiser():
    founded()
    erase_account(person("olga"))
    assert not League.objects.exists()


def test_each_figure_opens_its_game_and_the_public_sees_no_address():
    league = end_round(started())
    Player.objects.filter(email="p2@example.org").update(name="p2@example.org")
    other = next(e for e in games_of(league, 1) if person("p1") not in e.players).game.id
    assert Caller("p1").get(f"/games/{other}").status_code == 200
    assert Caller("p1").get(f"/games/{other}/chat").status_code == 404
    assert Caller("zed").get(f"/games/{other}").status_code == 404
    organising.set_public(person("olga"), league.id, True)
    paths = [f"/leagues/{league.id}", f"/leagues/{league.id}/standings.csv", f"/games/{other}"]
    for path in (*paths, *(f"/api/v1{each}" for each in paths)):
        answer = Client().get(path)
        assert answer.status_code == 200 and "Player " in answer.text
        assert not [e for e in ("example.org", ">p1<", '"p1"', ",p1,") if e in answer.text], path
    assert f'href="/games/{other}"' in Client().get(paths[0]).text


def test_no_name_in_the_csv_is_a_formula(olga):
    league = end_round(started())
    for number, name in enumerate(["=1+1", "@SUM(A1)", "a;-2", '"Zo\u00eb", Jr'], 1):
        change_settings(person(f"p{number}"), name=name)
    text = olga.get(f"/leagues/{league.id}/standings.csv").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert {row["name"] for row in rows} == {"'=1+1", "'@SUM(A1)", "a;'-2", '"Zo\u00eb", Jr'}
    assert [row["round 1 points"] for row in rows] == ["60", "60", "0", "0"]


@pytest.mark.slow
def test_reading_a_league_folds_no_log_and_makes_no_statement_for_a_row(olga):
    olga.client.force_login(person("olga"))
    counts = []
    for size in (4, 12):
        league = end_round(started(size))
        with CaptureQueriesContext(connection) as queries:
            assert olga.get(f"/leagues/{league.id}").status_code == 200
            assert olga.client.get(f"/leagues/{league.id}").status_code == 200
        assert not [each for each in queries if 'FROM "games_event" WHERE' in each["sql"]]
        counts.append(len(queries))
    assert counts[0] == counts[1]
