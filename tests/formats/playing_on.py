from urllib.parse import urlsplit
from uuid import UUID

from django.conf import settings
from django.test import Client

from games.log import store
from tests.notifications.post import BEN, deliver


def assert_all_that_players_hold_still_works(held):
    """`held` is what `stock.running_game` returned."""
    api = Client(headers={"Authorization": f"Bearer {held['api_token']}"})
    head = api.get(f"/api/v1/games/{held['game']}").json()["head"]
    assert f"{head['seq']}:{head['hash']}" == held["head"]

    browser = Client()
    assert browser.get(urlsplit(held["unsubscribe_url"]).path).status_code == 200
    browser.cookies[settings.SESSION_COOKIE_NAME] = held["session"]
    assert browser.get("/settings").status_code == 200

    assert deliver(held["reply"].encode()).prompt.to == BEN
    since = [entry.data for entry in store.entries(UUID(held["game"]), after=head["seq"])]
    assert [(fact.move, fact.channel) for fact in since if fact.kind == "moved"] == [
        ("place domination 1", "mail"),
        ("place abundance 1", "order"),
    ]
