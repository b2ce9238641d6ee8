"""The table, tried on the whole URL configuration."""

import json
import re
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from datetime import timedelta
from html import unescape

import pytest
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver, resolve
from django.utils import timezone

from engine.rules.names import Animal
from games.accounts.models import Player
from games.accounts.preferences import change_settings
from games.hooks.managing import add_hook
from games.hooks.posting import read_url
from games.leagues import entries
from games.leagues.lists import Listed
from games.leagues.models import Entry, League
from games.leagues.organising import create_league
from games.leagues.terms import Terms
from games.log import store
from games.log.lifecycle import Channel
from games.models import ChatLine, Event, Game, Memo, Order, Seat
from games.play import talk
from games.play.joining import join
from games.play.lobby import SeatRequest, create_game
from games.play.moves import undo
from games.play.submissions import give
from games.players.access import issue_token
from tests.games.tables import SEED, play, reloaded

from .table import BACK, OPERATORS_ONLY, ORGANISER, SIGN_IN, TABLE, WITHOUT_CSRF, Outcomes

# Names that occur in no page by chance. Ann has chosen none, and Bob's is his address.
ANN, BOB, ZED = "annq7@annhost.example", "bobq7@bobhost.example", "zed@example.org"
BOBS_ALONE = ["my secret plan", "glaciate c4", "bobs laptop", "bobs-channel"]
THE_TABLES_ALONE = ["good luck, all", "annq7", "bobq7", "annhost", "bobhost"]
VISITORS = dict(zip(Outcomes._fields, [None, ZED, None, ZED, ANN], strict=True))
# Slow or many, and tried by the same people while the game is private.
BLIND_TO_PUBLIC = ("admin/", "api/v1/schema")
PATHS_OF_PATTERNS = {
    "^api(?:/|$)": "api/nothing",
    "admin/^(?P<app_label>games|accounts|notifications)/$": "admin/games/",
    "admin/(?P<url>.*)$": "admin/nothing",
}


def views(patterns=None, prefix=""):
    for each in patterns or get_resolver().url_patterns:
        if hasattr(each, "url_patterns"):
            yield from views(each.url_patterns, f"{prefix}{each.pattern}")
        else:
            yield f"{prefix}{each.pattern}", each.callback


ROUTES = dict(views())
ROWS = {
    **{
        f"{method} {route}": OPERATORS_ONLY
        for route in ROUTES
        for method in ("GET", "POST")
        if route.startswith("admin/")
    },
    **TABLE,
}


class World:
    """A game in which Bob has talked, noted, ordered, moved and taken the move back."""

    def __init__(self, organiser=None):
        ann, self.bob = Player.objects.enrol(ANN), Player.objects.enrol(BOB)
        seats = [SeatRequest(ANN, (Animal.MAMMALS,)), SeatRequest(BOB, (Animal.REPTILES,))]
        if organiser:  # By name, so that no address is theirs to see.
            seats = [replace(seat, name="A fellow") for seat in seats]
        name = "Club night" if organiser else f"Ask {ANN}"
        hosted = create_game(organiser or ann, name, seats, seed=SEED, organiser=bool(organiser))
        self.id = hosted.game.id
        join(ann, self.id)
        change_settings(self.bob, name=BOB)
        join(self.bob, self.id)
        play(hosted, "place initiative", channel=Channel.WEB)
        undo(self.bob, self.id)
        talk.say(self.bob, self.id, "Good luck, all")
        talk.keep_memo(self.bob, self.id, "My secret plan")
        give(self.bob, self.id, ["queue glaciate C4"])
        issue_token(self.bob, "Bobs laptop")
        self.token = self.bob.api_tokens.get()
        self.hook = add_hook(self.bob, read_url("https://bobs-channel.example/hook"))
        self.situation = reloaded(hosted).situation
        self.league = create_league(self.bob, f"Ask {ANN}", [Listed(BOB), Listed(ANN)], Terms(2, 1))
        entries.join(ann, self.league.id)
        self.entry = self.league.entries.get(player=self.bob)

    def path(self, route):
        values = {
            "id": self.id,
            "league": self.league.id,
            "entry": self.entry.pk,
            "seq": self.situation.seq,
            "hook": self.hook.pk,
            "player": self.bob.pk,
            "tile": "D4",
            "animal": "reptiles",
            "email": BOB,
            "topic": "glaciation",
            "route": "mailgun/inbound/",
            "number": self.token.pk if "tokens" in route else 1,
            "object_id": self.id if "/game/" in route else self.bob.pk,
        }
        filled = re.sub(r"<\w+:(\w+)>", lambda name: str(values.get(name[1], "wrong")), route)
        path = f"/{PATHS_OF_PATTERNS.get(route, filled)}"
        assert resolve(path).func is ROUTES[route]
        return path

    def request(self, client, method, route):
        path, decision = self.path(route), self.situation.decision
        until = str(timezone.localdate() + timedelta(days=5))
        if not route.startswith("api/"):
            fields = {"decision": decision, "seen": self.situation.seq, "order": 1, "public": 0}
            fields |= {"text": "place domination", "to": BOB, "email": ZED, "until": until}
            fields |= {"entry": self.entry.pk, "label": "Mine"}
            return client.post(path, fields) if method == "POST" else client.generic(method, path)
        move = {"decision": decision, "moves": ["place domination"]}
        body = {
            "<uuid:id>": {"public": False},
            "<uuid:league>": {"public": False},
            "players": {"players": [ZED]},
            "<int:entry>": {"player": ZED},
            "addresses": {"email": "more@example.org"},
            "away": {"until": until},
            "pause": {"until": until},
            "rewind": {"decision": decision},
            "retry": {"decision": decision},
            "invite": {"bot": True},
            "uninvite": {"seat": 1},
            "chat": {"text": "Hello"},
            "questions": {"text": "What is Bob planning to do? Who is next?"},
            "memo": {"text": "Mine"},
            "moves": move,
            "preview": move,
            "simulate": {"moves": move["moves"]},
            "orders": {"orders": ["auto follow safe"]},
            "substitute": {"email": "sue@example.org"},
        }.get(route.rpartition("/")[2], {})
        return client.generic(method, path, json.dumps(body), "application/json")

    def bobs(self):
        return [
            rows(Player.objects.filter(pk=self.bob.pk), self.bob.api_tokens.all()),
            rows(self.bob.hooks.all(), self.hook.calls.filter(kind="test")),
            rows(Order.objects.filter(seat__number=1), Memo.objects.filter(text__contains="plan")),
            list(Seat.objects.filter(game=self.id, number=1).values_list("player")),
            store.load(self.id).state.spaces,
            rows(League.objects.all(), Entry.objects.filter(player=self.bob)),
        ]

    def the_games(self):
        models = Entry, Game, Seat, ChatLine, Memo, Order
        return rows(*(model.objects.all() for model in models)), Event.objects.count()


def rows(*querysets):
    return [list(each.order_by("pk").values_list()) for each in querysets]


@pytest.fixture
def world(db, settings):
    settings.WEBHOOK_SECRET = "two:words"
    yield World()
    cache.clear()


@contextmanager
def undone_afterwards():
    """It gives the statements that were run."""
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        yield queries
        transaction.set_rollback(True)


def client_for(address, **options):
    """It has both a session and a token."""
    if address is None:
        return Client(**options)
    player = Player.objects.enrol(address)
    client = Client(headers={"Authorization": f"Bearer {issue_token(player)}"}, **options)
    client.force_login(player)
    return client


def outcome(answer):
    if answer.status_code != 302:
        return answer.status_code
    return SIGN_IN if answer["Location"].startswith(("/sign-in?", "/admin/login/")) else BACK


def faults_of(page):
    if not page.get("Content-Type", "").startswith("text/html"):
        return
    if "default-src 'self'" not in page.get("Content-Security-Policy", ""):
        yield "has no content security policy"
    for form in re.findall(r'<form[^>]*method="post".*?</form>', page.text, re.DOTALL):
        if "csrfmiddlewaretoken" not in form:
            yield "has a form without a CSRF token"


def test_the_table_has_every_route_and_no_other():
    assert {row.split(" ")[1] for row in ROWS} == set(ROUTES)


@pytest.mark.parametrize("visitor", VISITORS)
@pytest.mark.slow
def test_each_visitor_sees_and_does_what_the_table_says(world, visitor):
    for model in (Game, League):
        model.objects.update(public="spectator" in visitor)
    plays, client = VISITORS[visitor] == ANN, client_for(VISITORS[visitor])
    hidden = BOBS_ALONE if plays else BOBS_ALONE + THE_TABLES_ALONE
    cookies, bobs, the_games, faults = client.cookies, world.bobs(), world.the_games(), []
    for row, outcomes in ROWS.items():
        method, route = row.split(" ")
        if "spectator" in visitor and route.startswith(BLIND_TO_PUBLIC):
            continue
        client.cookies = deepcopy(cookies)
        with undone_afterwards() as queries:
            answer = world.request(client, method, route)
            found = list(faults_of(answer))
            if outcome(answer) != getattr(outcomes, visitor):
                found.append(f"answers {outcome(answer)}")
            # An answer may repeat the address that the request itself named.
            text = unescape(answer.content.decode(errors="replace")).lower()
            text = text.replace(BOB, "") if "<path:email>" in route else text
            found += [f"shows '{secret}'" for secret in hidden if secret in text]
            wrote = any(not query["sql"].startswith("SELECT") for query in queries)
            if wrote and world.bobs() != bobs:
                found.append("changes what is Bob's")
            # Any account may start a coached game of its own.
            is_learning = method == "POST" and route.endswith("games/learn") and VISITORS[visitor]
            if is_learning and store.load(world.id).seq != world.situation.seq:
                found.append("changes the game")
            may_write = is_learning or (plays and method != "GET")
            if wrote and not may_write and world.the_games() != the_games:
                found.append("changes the game")
        faults += [f"{row} {fault}" for fault in found]
    assert not faults, "\n".join(faults)


@pytest.mark.slow
def test_an_organiser_sees_what_a_spectator_sees_and_only_runs_the_table(db):
    world, faults = World(Player.objects.enrol(ZED)), []
    client, bobs = client_for(ZED), world.bobs()
    for row, outcomes in TABLE.items():
        if "<uuid:id>" in row or "<int:player>" in row:
            with undone_afterwards():
                answer = world.request(client, *row.split(" "))
                text = unescape(answer.content.decode(errors="replace")).lower()
                hidden = [*BOBS_ALONE, *THE_TABLES_ALONE, SEED.hex()]
                faults += [f"{row} shows '{secret}'" for secret in hidden if secret in text]
                if outcome(answer) != ORGANISER.get(row, outcomes.signed_in_spectator):
                    faults.append(f"{row} answers {outcome(answer)}")
                # A game that is called off has no orders any more.
                if world.bobs() != bobs and not row.endswith("/abandon"):
                    faults.append(f"{row} changes what is Bob's")
    assert not faults, "\n".join(faults)


def test_bob_is_shown_all_that_is_hidden_from_the_others(world):
    bob = client_for(BOB)
    text = "".join(
        bob.get(path).text for path in (f"/games/{world.id}", "/settings/tokens", "/settings/hooks")
    )
    assert [each for each in BOBS_ALONE + THE_TABLES_ALONE if each not in text.lower()] == []


def test_a_method_that_the_table_lacks_is_refused(world):
    ann = client_for(ANN)
    for route in ROUTES:
        is_api = route.startswith("api/")
        for method in ("GET", "POST", *(("PUT", "PATCH", "DELETE") if is_api else ())):
            if f"{method} {route}" not in ROWS:
                status = world.request(ann, method, route).status_code
                assert status == (404 if route.startswith("^api") else 405), (method, route)


def test_no_form_is_taken_without_its_csrf_token(world):
    bob = client_for(BOB, enforce_csrf_checks=True)
    for route in ROUTES:
        if not route.startswith(WITHOUT_CSRF):
            answer = world.request(bob, "POST", route)
            assert answer.status_code == 403, route
            assert "That form has lapsed" in answer.text, route


def test_the_api_takes_no_session_for_a_token(world):
    browser = Client()
    browser.force_login(world.bob)
    for row, outcomes in TABLE.items():
        if outcomes.stranger == 401:
            assert world.request(browser, *row.split(" ")).status_code == 401, row
