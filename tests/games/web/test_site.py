"""The pages around the games: who sees and does what."""

import json
import re

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import URLPattern

from games.accounts.models import ApiToken, OtherAddress, Player
from games.log.hosted import HostedGame
from games.models import Game
from games.play import coaching, listing
from games.play.absences import away_until
from games.players import access
from games.players.privacy import finish_erasures
from games.responses import HEADER, POLICY
from games.web import manual, urls
from tests.browser import signed_in
from tests.games.tables import invited_game, person, started_game
from tests.notifications.post import answer, collect

pytestmark = [pytest.mark.django_db, pytest.mark.storage]

OPEN = ["/", "/rules", "/notation", "/sign-in", "/sign-in/sent", "/sign-in/1", "/sign-out"]
OPEN += ["/join/1", "/leagues/join/1"]
ROUTES = [
    "/" + re.sub("<.*>", "1", str(each.pattern))
    for each in urls.urlpatterns
    if isinstance(each, URLPattern) and "<uuid" not in str(each.pattern)
]
PRIVATE = [route for route in ROUTES if route not in OPEN]
MARKUP = '"><script>alert(1)</script>'
GAME = {"name": "Thaw", "animals_each": 1, "deadline": 72, "seat2-who": "bot"}


@pytest.fixture
def ann():
    return signed_in(person("ann"))


@pytest.fixture
def bob():
    return signed_in(person("bob"))


def titles(page):
    return re.findall(r'<h3><a href="/games/[^"]+">(.*?)</a>', page.text)


def test_a_stranger_is_sent_to_sign_in_from_every_private_page(client):
    assert "/settings/erase" in PRIVATE
    for route in PRIVATE:
        for got in (client.get(route), client.post(route)):
            assert got["Location"] == f"/sign-in?next={route}"
    assert {client.get(route).status_code for route in OPEN[:5]} == {200}


def test_no_form_is_taken_without_its_csrf_token():
    ann = signed_in(person("ann"), enforce_csrf_checks=True)
    assert {ann.post(route).status_code for route in ROUTES} == {403}


def test_every_page_has_the_policy_and_every_form_a_token(ann, client):
    access.issue_token(person("ann"))
    OtherAddress.objects.create(player=person("ann"), address="work@example.org")
    pages = [each.get(route) for route in [*ROUTES, "/nowhere"] for each in (ann, client)]
    for page in (page for page in pages if "text/html" in page["Content-Type"]):
        assert page[HEADER] == POLICY
        assert page.text.count("<form") == page.text.count("csrfmiddlewaretoken")
    assert sum("<form" in page.text for page in pages) >= 5


def test_empty_and_garbled_forms_are_refused_without_a_fault(ann):
    fields = [*GAME, "email", "address", "until", "label", "time_zone", "seat1-animals", "options"]
    for route in PRIVATE:
        for form in ({}, dict.fromkeys(fields, "\0"), dict.fromkeys(fields, "9" * 5000)):
            assert ann.post(route, form).status_code in (302, 400, 405), route
    assert ann.get("/games?others=" + "9" * 30).status_code == 404
    assert ann.post(f"/settings/tokens/{'9' * 30}/revoke").status_code == 302
    # The button for the coached game has no field to garble, and starts just one.
    assert [game.name for game in Game.objects.all()] == [coaching.NAME]
    assert get_user(ann).is_authenticated


def test_another_player_sees_nothing_of_mine():
    started_game(name="Private Pond")
    access.issue_token(person("ann"), "Private Script")
    zed = signed_in(person("zed"))
    for route in ROUTES:
        assert not re.search("Private|ann@", zed.get(route).text), route


def test_what_people_type_stays_text(ann, bob):
    ann.post("/settings", {"name": MARKUP, "time_zone": "UTC"})
    invited_game(name=MARKUP)
    pages = [
        bob.get("/games"),
        ann.get("/settings"),
        ann.post("/settings/tokens", {"label": MARKUP}),
        ann.post("/settings/add-address", {"address": MARKUP}),
        ann.post("/games/new", {"name": MARKUP, "deadline": MARKUP}),
    ]
    for page in pages:
        assert "&lt;script&gt;" in page.text
        assert "<script>" not in page.text


def test_games_that_wait_for_me_come_first(ann, bob):
    started_game(name="Old")
    invited_game(name="Asked")
    hosted = started_game(3, name="New")
    assert titles(bob.get("/games")) == ["Old", "Asked", "New"]
    assert titles(ann.get("/games")) == ["New", "Asked", "Old"]
    assert "You are invited" in bob.get("/games").text
    assert "Your move" in signed_in(hosted.players[2]).get("/games").text
    assert "Your move" not in ann.get("/games").text


def test_both_lists_are_paged_and_cost_the_same_however_long(ann, bob, monkeypatch):
    monkeypatch.setattr(listing, "PAGE_SIZE", 2)
    queries = []
    for names in ("abc", "de"):
        for name in names:
            invited_game(name=name)
        with CaptureQueriesContext(connection) as made:
            ann.get("/games")
        queries.append(len(made))
    assert queries[0] == queries[1]
    # Bob is waited for, and the first invitation runs out first.
    for reader, order in ((ann, "edcba"), (bob, "abcde")):
        pages = [reader.get("/games")]
        while more := re.search(r'href="(\?\w+=\d+)"', pages[-1].text):
            pages.append(reader.get(f"/games{more[1]}"))
        assert list(map(titles, pages)) == [[*order[:2]], [*order[2:4]], [*order[4:]]]


def test_a_new_game_is_what_the_form_said(ann):
    form = {
        **GAME,
        "seat1-animals": ["birds", "insects"],
        "seat2-email": "left over",
        "seat4-who": "person",
        "seat4-email": " Bob@Example.org",
        "seat5-animals": "birds",
        "animals_each": 2,
        "deadline": 0,
        "options": "short-deck",
        "public": "on",
    }
    got = ann.post("/games/new", form)
    hosted = HostedGame(Game.objects.get(name="Thaw", public=True))
    created = hosted.situation.created
    assert got["Location"] == f"/games/{hosted.game.id}"
    assert [seat.player for seat in hosted.seats] == [person("ann"), None, person("bob")]
    assert created.seats[0].animals == ("birds", "insects")
    assert (created.animals_each, created.deadline_seconds) == (2, None)
    assert created.options == ("short-deck",)


@pytest.mark.parametrize(
    ("mistake", "reason"),
    [
        ({"seat2-animals": "birds"}, "The birds are already taken"),
        ({"seat2-who": "person"}, "Give an address"),
        ({"seat2-who": "person", "seat2-email": "cat"}, "is not a mail address"),
        ({"animals_each": 3}, "this has 3 of 3"),
    ],
)
def test_a_refused_game_says_why_and_keeps_what_was_typed(ann, mistake, reason):
    guest = {"seat3-who": "person", "seat3-email": "bob@example.org", "seat1-animals": "birds"}
    page = ann.post("/games/new", {**GAME, **guest, **mistake})
    assert page.status_code == 400
    for kept in (reason, 'value="Thaw"', 'value="bob@example.org"', '_seat1-animals_2" checked'):
        assert kept in page.text
    assert (Game.objects.count(), Player.objects.count()) == (0, 1)


def test_settings_change_all_or_none(ann):
    page = ann.post("/settings", {"name": "Ann", "time_zone": "Berlinn"})
    assert "Did you mean Europe/Berlin" in page.text
    assert 'value="Ann"' in page.text
    assert person("ann").name == ""
    ann.post("/settings", {"name": "", "time_zone": "berlin", "summaries": "on"})
    now = person("ann")
    assert (now.time_zone, now.receipts, now.summaries) == ("Europe/Berlin", False, True)


def test_a_player_goes_away_and_comes_back(ann):
    assert "could not be read" in ann.post("/settings/away", {"until": "whenever"}).text
    ann.post("/settings/away", {"until": "tomorrow"})
    assert "You are away until" in ann.get("/games").text
    ann.post("/settings/back")
    assert away_until(person("ann").pk) is None


def test_an_address_is_confirmed_by_mail_and_removed_only_by_its_owner(ann, bob):
    work = {"address": "work@example.org"}
    assert "Not confirmed" in ann.post("/settings/add-address", work, follow=True).text
    answer(collect().to("work@example.org"), "address confirm")
    bob.post("/settings/remove-address", work)
    assert person("ann").owns("work@example.org")
    ann.post("/settings/remove-address", work)
    assert not OtherAddress.objects.exists()


def test_a_token_is_shown_once_and_revoked_only_by_its_owner(ann, bob, client):
    token = re.search(r"gp_[\w-]+", ann.post("/settings/tokens", {"label": "Script"}).text)[0]
    assert token not in ann.get("/settings/tokens").text
    bearer = {"Authorization": f"Bearer {token}"}
    revoke = f"/settings/tokens/{ApiToken.objects.get().pk}/revoke"
    bob.post(revoke)
    assert client.get("/api/v1/me", headers=bearer).status_code == 200
    assert client.get("/settings", headers=bearer).status_code == 302
    ann.post(revoke)
    assert ann.get("/api/v1/me", headers=bearer).status_code == 401


def test_tokens_are_limited(ann):
    for _ in range(access.MAX_TOKENS):
        access.issue_token(person("ann"))
    assert "Revoke one first" in ann.post("/settings/tokens", {"label": "Script"}).text
    assert ApiToken.objects.count() == access.MAX_TOKENS


def test_an_account_is_downloaded_and_erased_once_confirmed(ann):
    started_game()
    assert json.loads(ann.get("/settings/download").text)["addresses"]["main"] == "ann@example.org"
    assert ann.post("/settings/erase", {"address": "bob@example.org"}).status_code == 400
    assert Player.objects.count() == 2
    assert "erased" in ann.post("/settings/erase", {"address": "ANN@example.org"}, follow=True).text
    finish_erasures()
    assert list(Player.objects.all()) == [person("bob")]
    assert get_user(ann).is_anonymous


@pytest.mark.parametrize("name", manual.PAGES)
def test_the_manual_has_its_tables_and_no_dead_link(client, name):
    page = client.get(f"/{name}").text
    assert '<table class="wordy">' in page
    assert "Chad Jensen" in page
    for link in set(re.findall(r'<a [^>]*href="([^"]+)"', page)):
        path, _, anchor = link.partition("#")
        target = client.get(path or f"/{name}")
        assert target.status_code == 200, link
        assert not anchor or f'id="{anchor}"' in target.text
