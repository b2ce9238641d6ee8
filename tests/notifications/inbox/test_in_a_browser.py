import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import sync_playwright

from notifications.inbox.access import secret
from notifications.models import Letter
from tests.notifications.post import collect, invite, moves

CHROMIUM = shutil.which("chromium")
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
FLAGS += ["--disable-quic", *(["--no-sandbox"] if os.geteuid() == 0 else [])]


def tap_and_send(address, choice):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        page = browser.new_page(viewport={"width": 390, "height": 800})
        page.goto(address)
        assert page.evaluate("document.querySelector('.html img').naturalWidth")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        button = page.get_by_role("link", name=choice)
        assert button.bounding_box()["height"] >= 44
        button.click()
        assert page.input_value("#reply") == choice
        page.get_by_role("button", name="Send").click()
        page.get_by_text("Your reply is sent").wait_for()


@pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")
def test_tapping_a_choice_types_it_into_the_reply_box(live_server):
    game = invite(None)
    collect()
    address = f"{live_server.url}/inbox/{secret()}/{Letter.objects.get().pk}"
    # Playwright runs an event loop, beside which Django refuses to query.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(tap_and_send, address, "place initiative").result()
    collect()
    assert moves(game)[0] == "place initiative"
