from playwright.sync_api import expect

from engine.names import DecisionKind
from games.log.lifecycle import Channel
from tests.browser import fits_the_screen, sign_in
from tests.games.tables import asked_player, log_of, person, play, play_random, started_game


def test_a_player_taps_a_tile_sees_the_preview_and_moves(page):
    hosted = started_game()
    play(hosted, "place domination")
    hosted = play_random(hosted, until=lambda now: now.asked.decision is DecisionKind.DOMINATE)
    sign_in(page, asked_player(hosted))
    page.goto(f"/games/{hosted.game.id}")
    assert fits_the_screen(page)

    box = page.get_by_label("Your move")
    box.fill("dominate")
    page.locator('.board [data-name="D4"]').click()
    expect(box).to_have_value("dominate D4")
    expect(page.locator("#preview .foreseen")).to_contain_text("D4")
    page.get_by_role("button", name="Play", exact=True).click()

    expect(page.get_by_text("Played: dominate D4.")).to_be_visible()
    by_web = [e["data"] for e in log_of(hosted) if e["data"].get("channel") == Channel.WEB]
    assert [move["move"] for move in by_web] == ["dominate D4"]


def test_the_page_notices_a_move_and_keeps_what_was_typed(page):
    hosted = started_game()
    sign_in(page, person("ann"))
    page.goto(f"/games/{hosted.game.id}")
    page.get_by_label("Say to the table").fill("Half a thou")
    play(hosted, "place domination")

    expect(page.get_by_role("heading", name="Your move")).to_be_visible(timeout=20_000)
    expect(page.get_by_label("Say to the table")).to_have_value("Half a thou")
    expect(page.get_by_label("Say to the table")).to_be_focused()
    page.locator('#move .offer[data-text="place glaciation"]').press("Enter")
    expect(page.get_by_label("Your move")).to_have_value("place glaciation")
