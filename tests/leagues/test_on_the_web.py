import pytest
from django.test import Client
from playwright.sync_api import expect

from games.accounts.models import Player
from games.leagues import entries
from games.leagues.invitations import note_bounce
from games.leagues.models import League
from games.leagues.rounds import run_leagues
from games.models import Invitation
from tests.browser import fits_the_screen, sign_in, signed_in
from tests.games.tables import hurried_move, person, play_random
from tests.notifications.post import collect

from .club import addresses, founded, games_of, seen

pytestmark = pytest.mark.django_db
NAMES = ["Cal Hart", "Dee Fox", "Maximiliane Featherstonehaugh-Cholmonde", "Bo Ng"]


def test_a_refused_list_stays_in_its_box():
    league, olga = founded(), signed_in(person("olga"))
    form = {
        "name": "Cup",
        "players": "a@example.org\n<b>",
        "table_size": 4,
        "rounds": 3,
        "deadline": 72,
    }
    for path in ("/leagues/new", f"/leagues/{league.id}/invite"):
        page = olga.post(path, form)
        assert page.status_code == 400 and "a@example.org\n&lt;b&gt;</textarea>" in page.text
    assert League.objects.count() == 1 and len(seen(league).players) == 4


def test_a_stranger_with_the_link_signs_in_and_enters():
    league, browser = founded(0), Client()
    path = f"/leagues/join/{league.link}"
    browser.post(path, {"email": "zed@example.org"})
    assert Invitation.objects.get().sender == person("olga")
    assert browser.post(collect().to("zed@example.org").links[0])["Location"] == path
    assert league.link in browser.get(path).text
    browser.post(f"/leagues/{league.id}/join", {"link": league.link, "name": "Zed"})
    assert [each.name for each in seen(league).players] == ["Zed"]
    assert not Invitation.objects.exists()


def test_a_small_league_is_run_on_a_phone(page, tmp_path):
    def look(name):
        page.screenshot(path=tmp_path / f"{name}.png", full_page=True)
        assert fits_the_screen(page), name

    sign_in(page, person("olga"))
    page.goto("/games")
    look("games")
    page.get_by_role("link", name="Leagues").click()
    page.get_by_role("link", name="New league").click()
    page.get_by_label("Name of the league").fill("Winter League")
    rows = [f"{name}\tp{number}@example.org" for number, name in enumerate(NAMES, 1)]
    page.get_by_label("Players", exact=True).fill(
        "\n".join(["Name\tEmail", *rows, "Eve\teve@exmaple.org"])
    )
    page.get_by_label("Players at a table").select_option("3")
    page.get_by_label("Rounds", exact=True).fill("2")
    page.get_by_label("The leaders play a final").check()
    look("new")
    page.get_by_role("button", name="Invite the players").click()
    expect(page.get_by_text("0 of 5 have joined")).to_be_visible()

    league, url = League.objects.get(), page.url
    note_bounce(league.id, Player.objects.get(email="eve@exmaple.org"))
    page.reload()
    look("bounced")
    page.get_by_label("Invite instead").fill("Eve <p5@example.org>")
    page.get_by_role("button", name="Replace or drop").click()
    expect(page.get_by_text("is invited instead")).to_be_visible()
    for number in range(1, 6):
        sign_in(page, person(f"p{number}"))
        page.goto(url)
        look("invited")
        page.get_by_role("button", name="Join the league").click()
        expect(page.get_by_text("You have joined.")).to_be_visible()

    sign_in(page, person("olga"))
    page.goto(url)
    page.get_by_role("button", name="Start the league").click()
    expect(page.get_by_text("The tables are being laid")).to_be_visible()
    for number, table in enumerate(("Round 1, table 1", "Round 2, table 1", "Final"), 1):
        run_leagues()
        expect(page.get_by_role("link", name=table, exact=True)).to_be_visible()
        look(f"round-{number}")
        hosted = games_of(league, number)[0]
        sign_in(page, hosted.players[0])
        page.goto(f"/games/{hosted.game.id}")
        look("table")
        sign_in(page, person("olga"))
        page.get_by_role("link", name="League", exact=True).click()
        for hosted in games_of(league, number):
            play_random(hosted, 12, choose=hurried_move)
        page.get_by_text("Give a round its last day").click()
        page.get_by_role("button", name="End the round now").click()
        expect(page.get_by_text("The round is over.")).to_be_visible()
    run_leagues()
    expect(page.get_by_text("The tables are being laid")).to_be_hidden()
    page.get_by_role("button", name="Make it public").click()
    expect(page.get_by_role("button", name="Make it private")).to_be_visible()

    page.context.clear_cookies()
    page.goto(url)
    look("public")
    expect(page.locator(".standings tbody tr")).to_have_count(5)
    page.locator(".figures a").first.click()
    expect(page.get_by_role("link", name="League", exact=True)).to_be_visible()
    look("game")


def test_the_page_reloads_only_a_few_times_while_tables_are_laid():
    league = founded()
    for address in addresses(4):
        entries.join(Player.objects.enrol(address), league.id)
    olga, path = signed_in(person("olga")), f"/leagues/{league.id}"
    page, reloads = olga.post(f"{path}/start", follow=True), 0
    while "Refresh" in page:
        page, reloads = olga.get(path + page["Refresh"].partition("url=")[2]), reloads + 1
    assert reloads == 5
    run_leagues()
    assert "Refresh" not in olga.get(path)


def test_a_stranger_with_the_link_is_asked_for_an_address(client):
    page = client.get(f"/leagues/join/{founded().link}")
    assert 'name="email"' in page.text
