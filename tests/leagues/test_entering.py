"""Founding a league and filling its list, through the API."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts.models import Player
from games.leagues import entries
from games.leagues.models import League
from games.leagues.rounds import run_leagues
from games.models import Invitation, Notice, NoticeKind
from games.play.lobby import MAX_FROM_A_SENDER, MAX_TO_AN_ADDRESS
from tests.games.clients import Caller, detail, refusal
from tests.games.tables import person, started_game

from .club import addresses, founded, seen

pytestmark = [pytest.mark.django_db, pytest.mark.storage]


def found(caller, players, **more):
    body = {"name": "Winter", "players": players, "table_size": 4, "rounds": 3}
    return caller.post("/leagues", body | more)


def invited():
    return Notice.objects.filter(kind=NoticeKind.LEAGUE_INVITATION).count()


def test_players_join_once_and_are_seated_when_the_organiser_starts(olga):
    answer = found(olga, addresses(5), deadline_hours=24, hints=False, options=["short-deck"])
    assert answer.status_code == 201
    path, players = f"/leagues/{answer.json()['id']}", [Caller(f"p{n}") for n in range(1, 6)]
    for player in players[:3]:
        assert player.post(f"{path}/join").status_code == 200
    assert refusal(olga.post(f"{path}/start")) == (409, "wrong_moment")
    players[3].post(f"{path}/join", {"name": "Dee"})
    assert refusal(players[0].post(f"{path}/start")) == (403, "not_allowed")

    assert olga.post(f"{path}/start").json()["status"] == "playing"
    run_leagues()
    league = olga.get(path).json()
    assert [each["status"] for each in league["rounds"]] == ["playing", "waiting", "waiting"]
    (table,) = league["rounds"][0]["tables"]
    game = players[0].get(f"/games/{table['game']}").json()
    assert (game["status"], game["deadline_hours"], game["hints"]) == ("playing", 24, False)
    assert game["options"] == ["short-deck"]
    assert not Notice.objects.filter(kind=NoticeKind.INVITATION)
    assert [each["name"] for each in players[0].every("/leagues")] == ["Winter"]
    assert refusal(olga.post(f"{path}/start")) == (409, "wrong_moment")
    assert refusal(players[4].post(f"{path}/join")) == (409, "wrong_moment")
    assert refusal(players[4].get(f"/games/{table['game']}")) == (404, "no_such_game")


@pytest.mark.parametrize("entry", ["P2@example.org", "p9@example", "Nobody Known"])
def test_a_bad_entry_refuses_the_list_whole_and_is_named(olga, entry):
    answer = found(olga, [*addresses(4), entry])
    assert answer.status_code == 400 and entry.lower() in detail(answer).lower()
    assert (League.objects.count(), Player.objects.count(), invited()) == (0, 1, 0)


def test_a_fellow_is_invited_by_name_and_their_address_stays_hidden():
    started_game()
    ann = Caller("ann")
    assert "twice" in detail(found(ann, ["bob", "bob@example.org"]))
    answer = found(ann, ["Bob", "me"])
    assert [each["status"] for each in answer.json()["players"]] == ["invited", "joined"]
    assert "bob@" not in answer.text


def test_a_link_lets_others_enter_until_it_is_revoked(olga):
    league = found(olga, []).json()
    path, link = f"/leagues/{league['id']}", {"link": league["link"]}
    assert refusal(Caller("zed").post(f"{path}/join")) == (404, "no_such_league")
    joined = Caller("zed").post(f"{path}/join", link).json()
    assert joined["link"] is None and "zed" not in olga.get(path).text
    olga.send("PATCH", path, '{"link": false}')
    assert refusal(Caller("yan").post(f"{path}/join", link)) == (404, "no_such_league")


def test_strangers_are_mailed_no_faster_than_the_limit_and_joining_makes_room(olga):
    with CaptureQueriesContext(connection) as queries:
        league = founded(200)
    assert len(queries) < 40 and invited() == MAX_FROM_A_SENDER
    run_leagues()
    assert invited() == MAX_FROM_A_SENDER
    more = [f"q{n}@example.org" for n in range(101)]
    assert refusal(found(olga, more)) == (429, "limit_reached")
    for name in ("p1", "p2"):
        entries.join(person(name), league.id)
    run_leagues()
    assert invited() == MAX_FROM_A_SENDER + 2
    Invitation.objects.update(created_at=timezone.now() - timedelta(days=1))
    run_leagues()
    assert invited() == 200


def test_an_address_gets_no_more_invitations_than_its_limit():
    guest, sender = person("p1"), person("zed")
    Invitation.objects.bulk_create(
        Invitation(sender=sender, guest=guest) for _ in range(MAX_TO_AN_ADDRESS)
    )
    assert [each.mail for each in seen(founded(2)).players] == ["waiting", None]


def test_the_organiser_corrects_withdraws_and_calls_off(olga):
    league = found(olga, "Cal Hart <cal@exmaple.org>; dee@example.org").json()
    path, (cal, dee) = f"/leagues/{league['id']}", league["players"]
    olga.send("PUT", f"{path}/players/{cal['id']}", '{"player": "Cal Hart <cal@example.org>"}')
    olga.send("DELETE", f"{path}/players/{dee['id']}")
    assert refusal(Caller("dee").post(f"{path}/join")) == (404, "no_such_league")
    Caller("cal").post(f"{path}/join")
    assert [(e["name"], e["email"], e["status"]) for e in olga.get(path).json()["players"]] == [
        ("Cal Hart", "cal@example.org", "joined")
    ]
    assert olga.send("DELETE", path).status_code == 204
    assert not League.objects.exists()
