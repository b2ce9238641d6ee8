from playwright.sync_api import expect

from games.models import Game
from tests.browser import fits_the_screen
from tests.games.tables import person
from tests.notifications.post import ANN, collect, moves


def test_a_player_signs_in_by_mail_starts_a_game_and_moves(page, live_server, settings):
    settings.SITE_URL = live_server.url
    person("ann")
    page.goto("/games/new")
    page.get_by_label("Your mail address").fill(ANN)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Look in your mail")).to_be_visible()
    page.goto(collect().to(ANN).links[0])
    page.get_by_role("button", name="Sign in").click()

    page.get_by_label("Name of the game").fill("First Frost")
    own = page.get_by_role("group", name="Seat 1")
    own.get_by_text("Choose the animals").click()
    own.get_by_label("Insects").check()
    page.get_by_role("group", name="Seat 2").get_by_label("Played by").select_option("The bot")
    assert fits_the_screen(page)
    page.get_by_role("button", name="Start the game").click()

    page.get_by_label("Your move", exact=True).fill("place domination 1")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.get_by_text("Played: place domination 1.")).to_be_visible()
    assert moves(Game.objects.get(name="First Frost")) == ["place domination 1"]

    for path in ("/", "/games", "/settings", "/settings/tokens", "/rules", "/notation"):
        page.goto(path)
        assert fits_the_screen(page), path
