import json
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.accounts.models import Player
from games.admin.site import site
from games.models import BotTurn, Game, Notice, NoticeKind
from games.players.access import appoint, dismiss
from games.players.privacy import finish_erasures
from games.rates import PASSWORD_TRIES
from notifications.models import IncomingMail, Letter
from tests.browser import fits_the_screen, sign_in, signed_in
from tests.columns import every_value
from tests.games.tables import SEED, log_of, person

from .troubles import LINK_SECRET, MEMO, ORDER, troubled_service

pytestmark = pytest.mark.storage

PLAYERS = "/admin/accounts/player/"
PASSWORD = "a long cold winter"


@pytest.fixture
def hosted(db):
    return troubled_service()


@pytest.fixture
def operator(db):
    return signed_in(appoint("op@example.org"))


def pages():
    """Each registered model's list, and the pages of its first row."""
    yield reverse("admin:index")
    for model, admin in site._registry.items():
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        row = admin.get_queryset(None).first()
        yield reverse(f"{name}_changelist")
        yield from (reverse(f"{name}_{page}", args=[row.pk]) for page in ("change", "history"))


def act(client, page, action, *rows, **more):
    chosen = {"action": action, "_selected_action": [row.pk for row in rows]}
    return client.post(page, chosen | more, follow=True)


def assert_no_secret(text):
    for secret in (SEED.hex(), LINK_SECRET, ORDER, MEMO, Letter.objects.get().token):
        assert secret not in text


def test_only_an_operator_sees_any_page(hosted, operator):
    player = signed_in(person("ann"))
    for page in pages():
        assert operator.get(page).status_code == 200
        assert player.get(page, follow=True).status_code == 403
        door = Client().get(Client().get(page).url)
        assert door.url.startswith("/sign-in?next=/admin/")


def test_a_dismissed_operator_is_out_at_once(operator):
    dismiss(" OP@example.org")
    assert operator.get("/admin/").status_code == 302


def test_no_page_shows_a_seed_a_token_a_link_or_an_order(hosted, operator):
    for page in pages():
        assert_no_secret(operator.get(page).text)


@pytest.mark.parametrize(
    "query",
    [
        "games/game/?seed__startswith=00",
        "games/event/?game__seed__startswith=00",
        "notifications/letter/?token__gt=a",
        "notifications/letter/?text__contains=queue",
        "accounts/player/?password__startswith=p",
        f"games/game/{SEED.hex()}/change/?_to_field=seed",
    ],
)
def test_a_secret_cannot_be_spelt_out_with_a_filter(operator, query):
    assert operator.get(f"/admin/{query}").status_code == 400


@pytest.mark.parametrize(
    "query",
    [
        *("games/game/?status=%00", "games/game/?q=%00", "games/game/?o=9", "games/game/?p=99"),
        *("games/game/x/change/", "games/event/?game=x", "games/event/?o=3"),
        *("accounts/player/?is_operator__exact=x", f"accounts/player/{10**30}/change/"),
    ],
)
def test_a_mistyped_address_is_no_crash(operator, query):
    assert operator.get(f"/admin/{query}", follow=True).status_code == 200


def test_an_empty_field_to_look_up_by_is_ignored(hosted, operator):
    assert operator.get(f"/admin/games/game/{hosted.game.id}/change/?_to_field=").status_code == 200


def test_nothing_can_be_added_changed_or_deleted(hosted, operator):
    before = list(every_value())
    for page in (each for each in pages() if each.endswith("/change/")):
        listing = page.rsplit("/", 3)[0]
        for door in (page, page.replace("/change/", "/delete/"), f"{listing}/add/"):
            assert operator.post(door, {"post": "yes", "name": "Melt"}).status_code == 403
        everything = {"action": "delete_selected", "select_across": 1, "post": "yes"}
        operator.post(f"{listing}/", everything | {"_selected_action": page.split("/")[-3]})
    assert list(every_value()) == before


def test_a_game_is_found_by_id_address_or_name_and_names_who_is_awaited(hosted, operator):
    for term, found in ((hosted.game.id, 1), (" Ann@Example.org", 1), ("thaw", 1), ("melt", 0)):
        listing = operator.get("/admin/games/game/", {"q": term})
        assert listing.context["cl"].result_count == found
        assert (">bob@example.org</a>" in listing.text) == bool(found)
    assert operator.get("/admin/games/game/?status=finished").context["cl"].result_count == 0


def test_the_log_of_a_game_is_listed_in_order(hosted, operator):
    pages = operator.get("/admin/games/event/", {"game": hosted.game.id}).context["cl"].paginator
    rows = [row for page in pages for row in page]
    assert [row.hash for row in rows] == [event["hash"] for event in log_of(hosted)]


def test_a_name_stays_text(hosted, operator):
    Game.objects.update(name="<b>Thaw")
    Player.objects.update(name="<b>Ann")
    IncomingMail.objects.update(raw=b"From: <b>\xff\0\n\n", error="<b>", envelope_sender="<b>")
    for page in pages():
        assert "<b>" not in operator.get(page).text


@pytest.mark.parametrize("model", [Letter, IncomingMail, Notice, BotTurn])
def test_a_retry_makes_failed_work_due(hosted, operator, model):
    job = model.objects.exclude(error="").get()
    page = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
    assert "Due again now: 1." in act(operator, page, "retry", job).text
    job.refresh_from_db()
    assert job.attempts == 0
    assert job.due_at <= timezone.now()


def test_an_undeliverable_letter_is_not_retried(hosted, operator):
    Letter.objects.update(undeliverable_at=timezone.now())
    answer = act(operator, "/admin/notifications/letter/", "retry", Letter.objects.get())
    assert "Undeliverable, and left alone: 1." in answer.text
    assert Letter.objects.get().due_at is None


def test_work_is_listed_only_once_it_has_failed_or_is_overdue(operator):
    notice = Notice.objects.create(kind=NoticeKind.WELCOME, player=person("ann"))
    assert operator.get("/admin/games/notice/").context["cl"].result_count == 0
    notice.change(due_at=timezone.now() - timedelta(minutes=6))
    assert "No worker has taken it" in operator.get("/admin/games/notice/").text


def test_the_operators_export_keeps_a_players_secrets(hosted, operator):
    ann = person("ann")
    file = act(operator, PLAYERS, "export", ann, confirmed=ann.pk)
    assert file["Content-Disposition"].startswith("attachment")
    assert json.loads(file.content)["seats"][0]["game_name"] == "Thaw"
    assert_no_secret(file.text)


def test_erasing_asks_first_and_takes_one_player_at_a_time(hosted, operator):
    ann, bob = person("ann"), person("bob")
    assert "cannot be undone" in act(operator, PLAYERS, "erase", ann).text
    assert (
        "one player at a time" in act(operator, PLAYERS, "erase", ann, bob, confirmed=ann.pk).text
    )
    assert Player.objects.count() == 3
    assert "being erased" in act(operator, PLAYERS, "erase", ann, confirmed=ann.pk).text
    finish_erasures()
    assert not Player.objects.filter(pk=ann.pk)


def test_a_password_lets_an_operator_in_while_mail_is_down(db, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    Player.objects.create_superuser("op@example.org", PASSWORD)

    def gets_in(password):
        client = Client()
        client.post("/admin/password/", {"username": "Op@example.org", "password": password})
        return client.get("/admin/").status_code == 200

    assert gets_in(PASSWORD)
    assert not any(gets_in("wrong") for _ in range(PASSWORD_TRIES.most))
    assert not gets_in(PASSWORD)


def test_the_command_appoints_and_revokes(db):
    assert "/admin/" in call_command("operator", "Op@Example.org")
    assert person("op").is_operator
    call_command("operator", "op@example.org", "--revoke")
    assert not person("op").is_operator


def test_an_operator_retries_a_letter_on_a_phone(page):
    troubled_service()
    sign_in(page, appoint("op@example.org"))
    page.goto("/admin")
    page.get_by_role("link", name="Stuck letters (1)").first.click()
    assert fits_the_screen(page)
    page.locator(".action-select").check()
    page.locator("select[name=action]").select_option("retry")
    page.get_by_role("button", name="Go").click()
    page.get_by_text("Due again now: 1.").wait_for()
    assert Letter.objects.get().attempts == 0


@pytest.mark.parametrize("key", ["x", "\0", "9" * 30])
def test_a_ticked_row_that_is_no_key_is_refused(operator, key):
    ticked = {"action": "retry", "_selected_action": key, "index": 0}
    assert operator.post("/admin/games/botturn/", ticked).status_code == 400
