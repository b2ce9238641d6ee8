"""The page keeps the player's work and place, whatever updates it and whatever goes wrong."""

import re

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from games.models import ChatLine
from games.play.lobby import set_public
from games.play.talk import memo_of, say, unseen_talk
from notifications.inbox.views import secret
from notifications.models import Letter
from tests.browser import is_in_view, sign_in
from tests.games.tables import invited_game, log_of, person, play, started_game
from tests.games.web.tapping import confirm, send, tap, tap_step
from tests.games.web.test_game_in_a_browser import asked_to_dominate, moves_by_web, visit
from tests.notifications.post import collect

DRAFTS = {
    "#talk-box": "Half a thou",
    "#memo-box": "Mind the",
    "#orders-box": "auto glaciate pass",
}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def type_drafts(page, drafts=DRAFTS):
    page.locator("#orders summary").tap()
    for box, text in drafts.items():
        page.locator(box).fill(text)


def expect_drafts(page, drafts=DRAFTS):
    for box, text in drafts.items():
        expect(page.locator(box)).to_have_value(text)
        expect(page.locator(box)).to_be_visible()


def top_of(locator):
    return pytest.approx(locator.bounding_box()["y"], abs=2)


def centre(locator):
    locator.evaluate("(element) => element.scrollIntoView({ block: 'center' })")
    return top_of(locator)


def hold_back_news(page):
    page.route(re.compile("/head"), lambda route: None)


@pytest.mark.parametrize(
    ("box", "name", "answer", "left"),
    [
        ("#talk-box", "Say", "Half a thou", ""),
        ("#memo-box", "Save", "Your memo is saved.", "Mind the"),
        ("#orders-box", "Give orders", "Taken: auto glaciate pass.", ""),
    ],
    ids=["say", "memo", "orders"],
)
def test_a_form_keeps_the_other_boxes_the_move_its_preview_and_the_place(
    page, box, name, answer, left
):
    visit(page, started_game(3))
    tap_step(page, "domination 2")
    page.locator("label:has(#show-cards)").tap()
    type_drafts(page, drafts := DRAFTS | {"#move-box": "place wanderlust"})
    expect(page.locator("#preview")).to_contain_text("If you play this")
    top = centre(page.locator(box))

    send(page, button(page, name))

    expect(page.get_by_text(answer)).to_be_in_viewport()
    assert page.locator(box).bounding_box()["y"] == top
    expect_drafts(page, drafts | {box: left})
    expect(page.locator("#preview")).to_contain_text("If you play this")
    expect(page.locator("#told")).to_contain_text("place domination 2")
    expect(page.locator("#show-cards")).to_be_checked()


def test_confirm_keeps_the_boxes_and_its_note_gives_way_to_the_rivals_move(page):
    visit(page, hosted := started_game(3))
    type_drafts(page)
    tap_step(page, "domination 2")
    confirm(page)
    expect(page.get_by_text("Played: place domination 2.")).to_be_in_viewport()
    assert page.evaluate("scrollY") == 0
    expect_drafts(page)

    send(page, button(page, "Give orders"))
    expect(page.locator(".note")).to_have_count(2)
    play(hosted, "place abundance")
    expect(page.locator(".note")).to_have_count(0)


def test_a_half_built_plan_outlasts_every_form_and_a_rivals_move(page):
    visit(page, hosted := started_game(3), person("ann"))
    tap(page, page.get_by_role("link", name="Plan ahead"))
    for space in ("wanderlust 1", "depletion"):
        tap_step(page, space)
    type_drafts(page)
    for name in ("Say", "Save", "Give orders"):
        send(page, button(page, name))
        expect(page.locator(".ranked")).to_have_text(re.compile("Wanderlust.*Depletion"))
    top = centre(page.locator("#manage"))

    play(hosted, "place abundance")

    expect(page.locator(".lately")).to_contain_text(re.compile("abundance", re.IGNORECASE))
    assert page.locator("#manage").bounding_box()["y"] == top
    confirm(page)
    expect(page.locator(".plan-step li")).to_contain_text(["Wanderlust", "Depletion"])


def test_a_rivals_move_leaves_the_box_in_use_where_it_is(page):
    visit(page, hosted := started_game(), person("ann"))
    # Safari has no scroll anchoring of its own.
    page.evaluate("document.documentElement.style.overflowAnchor = 'none'")
    page.evaluate("window.updates = 0; document.addEventListener('refreshed', () => updates++)")
    type_drafts(page)
    box = page.locator("#talk-box")
    box.press("Home")
    top = centre(box)

    play(hosted, "place domination")

    expect(page.locator("#move-box")).to_be_attached()
    assert box.bounding_box()["y"] == top
    page.keyboard.type("Oh. ")
    expect_drafts(page, DRAFTS | {"#talk-box": "Oh. Half a thou"})
    assert page.evaluate("updates") == 1


def test_a_typed_move_and_its_preview_come_back_with_the_next_turn(page):
    visit(page, hosted := started_game())
    page.locator("#move-box").fill("place glaciation")
    expect(page.locator("#preview")).to_contain_text("If you play this")
    play(hosted, "place domination")
    expect(page.locator("#move-box")).to_have_count(0)
    play(hosted, "place abundance")
    expect(page.locator("#move-box")).to_have_value("place glaciation")
    expect(page.locator("#preview")).to_contain_text("If you play this")


def test_talk_is_new_until_it_has_been_on_the_screen(page):
    hosted, bob = started_game(3), person("bob")
    say(person("ann"), hosted.game.id, "Hello")
    visit(page, hosted, bob)
    play(hosted, "place domination")
    expect(page).to_have_title(re.compile("^Your move"))
    page.get_by_role("link", name="Talk 1 new").tap()
    expect(page.get_by_text("1 new")).to_have_count(0)
    expect(page.get_by_text("Hello")).to_be_in_viewport()
    assert not unseen_talk(bob, hosted.game.id).lines


def test_offline_the_page_says_so_keeps_everything_and_goes_on_afterwards(page):
    visit(page, hosted := asked_to_dominate())
    type_drafts(page)
    tap_step(page, "D4")
    trouble = page.locator("#trouble")

    page.context.set_offline(True)
    page.locator("#back").tap()
    expect(trouble).to_contain_text("No connection")
    page.get_by_role("link", name="History", exact=True).tap()
    confirm(page)
    expect(trouble).to_contain_text("may not have been sent")
    assert is_in_view(trouble)
    expect_drafts(page)

    page.context.set_offline(False)
    expect(trouble).to_contain_text("The connection is back")
    assert moves_by_web(hosted) == []
    confirm(page)
    expect(trouble).to_be_hidden()
    assert moves_by_web(hosted) == ["dominate D4"]


def test_a_form_whose_answer_was_lost_is_not_carried_out_twice(page):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    hold_back_news(page)
    visit(page, started_game())
    page.route("**/say", lose_the_answer, times=1)
    page.locator("#talk-box").fill("Once")
    send(page, button(page, "Say"))
    expect(page.locator("#trouble")).to_contain_text("may not have been sent")
    send(page, button(page, "Say"))
    expect(page.locator("#talk-box")).to_have_value("")
    assert ChatLine.objects.count() == 1


@pytest.mark.parametrize("public", [False, True], ids=["private", "public"])
def test_signed_out_the_page_says_so_and_goes_on_after_signing_in(page, public):
    hosted, bob = started_game(), person("bob")
    if public:
        set_public(person("ann"), hosted.game.id, True)
    visit(page, hosted)
    type_drafts(page)
    tap_step(page, "domination 2")
    trouble = page.locator("#trouble")

    Session.objects.all().delete()
    expect(trouble).to_contain_text("You are signed out")
    expect(trouble.get_by_role("link")).to_have_attribute("href", re.compile(str(hosted.game.id)))
    page.locator("#back").tap()
    confirm(page)
    assert moves_by_web(hosted) == []

    # Signing in also ends the token that the page's forms hold.
    page.context.clear_cookies()
    sign_in(page, bob)
    page.evaluate("dispatchEvent(new Event('visibilitychange'))")
    expect(trouble).to_be_hidden()
    expect_drafts(page)
    send(page, button(page, "Save"))
    confirm(page)
    assert memo_of(bob, hosted.game.id) == "Mind the"
    assert moves_by_web(hosted) == ["place domination 2"]


def test_a_form_whose_token_has_lapsed_works_the_second_time(page):
    visit(page, hosted := started_game())
    tap_step(page, "domination 2")
    page.context.clear_cookies(name="csrftoken")
    confirm(page)
    expect(page.locator("#trouble")).to_contain_text("nothing was done")
    confirm(page)
    assert moves_by_web(hosted) == ["place domination 2"]


def test_a_stale_move_says_that_nothing_was_played_until_the_player_acts(page):
    hold_back_news(page)
    visit(page, hosted := started_game())
    type_drafts(page)
    tap_step(page, "domination 2")
    play(hosted, "place abundance")
    before = log_of(hosted)

    confirm(page)

    expect(page.get_by_text("Nothing was played.")).to_be_in_viewport()
    expect(page.locator("#now")).to_contain_text("Waiting")
    expect_drafts(page)
    assert log_of(hosted) == before
    page.unroute_all()
    page.evaluate("dispatchEvent(new Event('online'))")
    play(hosted, "place depletion")
    expect(page.locator("#now")).to_contain_text("Your move")
    expect(page.get_by_text("Nothing was played.")).to_be_visible()
    tap_step(page, "domination 2")
    expect(page.locator(".note")).to_have_count(0)


def test_a_form_that_leads_to_another_page_takes_its_message_along(page):
    visit(page, invited_game(), person("bob"))
    button(page, "Decline").tap()
    expect(page.get_by_text("You have declined.")).to_be_visible()


def test_the_link_in_a_mail_of_the_local_inbox_opens_the_game(page):
    hosted = started_game()
    collect()
    page.goto(f"/inbox/{secret()}/{Letter.objects.filter(kind='prompt').last().pk}")
    page.get_by_text(f"/games/{hosted.game.id}").tap()
    expect(page.locator("#now")).to_contain_text("Your move")
