import json
import re
from datetime import date, timedelta

import pytest
from django.test import Client
from django.urls import get_resolver

from games.accounts.preferences import change_settings
from games.clocks.absence import go_away
from games.models import Game, Notice, NoticeKind
from games.orders.commands import give
from games.play.publishing import MOST_OPENINGS, set_public
from games.talk import chat, memos
from tests.games.clients import refusal
from tests.games.tables import log_of, person, reloaded, started_game

UNDER_A_GAME = "api/v1/games/<uuid:id>"
SPECTATORS, PLAYERS = True, False

# Who may use each route, and what Ann gets: she is the creator, and Bob is asked.
ROUTES = {
    "GET ": (SPECTATORS, 200),
    "GET /log": (SPECTATORS, 200),
    "GET /choices": (SPECTATORS, 200),
    "GET /events": (SPECTATORS, 200),
    "GET /positions/<int:seq>": (SPECTATORS, 200),
    "GET /board.svg": (SPECTATORS, 200),
    "GET /board.png": (SPECTATORS, 200),
    "GET /export": (SPECTATORS, 200),
    "GET /record": (SPECTATORS, 200),
    "PATCH ": (PLAYERS, 200),
    "POST /join": (PLAYERS, 200),
    "POST /decline": (PLAYERS, 409),
    "POST /invite": (PLAYERS, 409),
    "GET /abandon": (PLAYERS, 200),
    "POST /abandon": (PLAYERS, 200),
    "GET /chat": (PLAYERS, 200),
    "POST /chat": (PLAYERS, 201),
    "GET /memo": (PLAYERS, 200),
    "PUT /memo": (PLAYERS, 200),
    "POST /moves": (PLAYERS, 403),
    "POST /undo": (PLAYERS, 409),
    "POST /preview": (PLAYERS, 403),
    "GET /hint": (PLAYERS, 403),
    "GET /orders": (PLAYERS, 200),
    "POST /orders": (PLAYERS, 201),
    "DELETE /orders": (PLAYERS, 200),
    "DELETE /orders/<int:number>": (PLAYERS, 404),
    "POST /resign": (PLAYERS, 200),
    "POST /substitute": (PLAYERS, 200),
}


def routes(patterns, prefix=""):
    for each in patterns:
        route = f"{prefix}{each.pattern}"
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, route)
        elif route.startswith(UNDER_A_GAME):
            methods = set(each.callback.cls().allowed_methods) - {"HEAD", "OPTIONS"}
            yield from (f"{method} {route.removeprefix(UNDER_A_GAME)}" for method in methods)


def call(client, route, hosted):
    method, path = route.split(" ")
    move = {"decision": hosted.situation.decision, "moves": ["place domination"]}
    body = {
        "PATCH ": {"public": False},
        "POST /invite": {"bot": True},
        "POST /chat": {"text": "Hello"},
        "PUT /memo": {"text": "Mine"},
        "POST /moves": move,
        "POST /preview": move,
        "POST /orders": {"orders": ["auto follow safe"]},
        "POST /substitute": {"email": "sue@example.org"},
    }.get(route, {})
    values = {"seq": hosted.situation.seq, "number": 1, "tile": "D4", "animal": "mammals"}
    path = re.sub(r"<\w+:(\w+)>", lambda name: str(values[name[1]]), path)
    return client.generic(method, f"/api/v1/games/{hosted.game.id}{path}", json.dumps(body))


@pytest.fixture
def secrets(table):
    """Bob has a memo and an order that nobody else may learn."""
    bob, game = person("bob"), table.game.id
    memos.keep_memo(bob, game, "Bob's plan")
    give(bob, game, ["queue glaciate C4"])
    return ["Bob's plan", "glaciate C4", "example.org"]


def test_every_route_of_a_game_is_classified():
    assert set(routes(get_resolver().url_patterns)) == set(ROUTES)


def test_a_stranger_learns_nothing_of_a_private_game(table, stranger):
    for route in ROUTES:
        assert refusal(call(stranger.client, route, table)) == (404, "no_such_game"), route
        assert call(Client(), route, table).status_code == 401, route


def test_a_spectator_reads_the_game_and_nothing_personal(table, stranger, secrets):
    set_public(person("ann"), table.game.id, True)
    chat.say(person("bob"), table.game.id, "Table talk")
    before = log_of(table)
    for route, (is_open, _) in ROUTES.items():
        for client, refused in ((stranger.client, 404), (Client(), 401)):
            answer = call(client, route, table)
            assert answer.status_code == (200 if is_open else refused), route
            for secret in (*secrets, "Table talk", '"ann"', '"bob"'):
                assert secret.encode() not in answer.content, route
    assert log_of(table) == before


@pytest.mark.parametrize("route", ROUTES)
def test_another_player_acts_only_for_their_own_seat(table, ann, secrets, route):
    answer = call(ann.client, route, table)
    assert answer.status_code == ROUTES[route][1]
    assert not any(secret.encode() in answer.content for secret in secrets)


def test_a_spectator_gets_no_name_that_comes_from_an_address_and_no_absence(ann, stranger):
    hosted = started_game(3, 1, name="Ask ann@example.org")
    change_settings(person("bob"), name="bob\N{FULLWIDTH COMMERCIAL AT}example.org")
    change_settings(person("cat"), name="Catherine")
    go_away(person("cat"), str(date.today() + timedelta(days=5)))
    set_public(person("ann"), hosted.game.id, True)

    seen = stranger.sees(hosted)
    assert seen["name"] == "A public game"
    assert [seat["name"] for seat in seen["seats"]] == ["Player 1", "Player 2", "Catherine", "Bot"]
    assert not any(seat["away_until"] or seat["mine"] for seat in seen["seats"])
    assert ann.sees(hosted)["seats"][2]["away_until"]


def test_only_players_see_the_deadline(table, ann, stranger):
    set_public(person("ann"), table.game.id, True)
    assert ann.sees(table)["decision"]["deadline"]
    assert stranger.sees(table)["decision"]["deadline"] is None


def test_the_creator_opens_and_closes_a_game_and_the_others_are_told(table, ann, bob, stranger):
    path = f"/games/{table.game.id}"
    assert refusal(bob.send("PATCH", path, '{"public": true}')) == (403, "not_allowed")
    for _ in range(2):
        assert ann.send("PATCH", path, '{"public": true}').json()["public"]
    told = Notice.objects.filter(kind=NoticeKind.PUBLICITY)
    assert [notice.player for notice in told] == [person("bob")]
    assert stranger.get("/games").json()["results"] == []
    ann.send("PATCH", path, '{"public": false}')
    assert stranger.get(path).status_code == 404


def test_a_game_cannot_be_opened_without_end(table, ann):
    for public in (True, False) * MOST_OPENINGS:
        set_public(person("ann"), table.game.id, public)
    answer = ann.send("PATCH", f"/games/{table.game.id}", '{"public": true}')
    assert refusal(answer) == (429, "limit_reached")
    assert not reloaded(table).game.public


def test_a_game_can_be_public_from_the_start(ann):
    seats = [{"email": "ann@example.org"}, {"bot": True}]
    assert ann.post("/games", {"name": "Open", "seats": seats, "public": True}).json()["public"]
    assert Game.objects.get().public
