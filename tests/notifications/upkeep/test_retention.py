import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db import connection
from django.urls import reverse

from games import models
from games.accounts import models as accounts
from games.leagues import models as leagues
from games.models import Game
from games.tasks import expire
from games.upkeep import retention as games_retention
from notifications.inbox.views import secret
from notifications.incoming.storage import receive, receive_once
from notifications.models import (
    BouncingAddress,
    IncomingMail,
    Letter,
    Mailbox,
    Outcome,
    Revocation,
    Unsubscription,
)
from notifications.tasks import expire_mail
from notifications.upkeep import retention
from tests.browser import signed_in
from tests.games.tables import person
from tests.notifications.post import BEN, answer, collect, deliver, moves, start
from tests.notifications.waiting import FRIDAY

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time"), pytest.mark.storage]

EXPIRIES = [*games_retention.EXPIRIES, *retention.EXPIRIES]
# What keeps each of the other tables from growing for ever.
BOUNDS = {
    models.Event: "the log, which is kept for ever",
    models.Game: "one a log",
    models.Snapshot: "one a game",
    models.Seat: "one a seat",
    models.Result: "one a seat",
    models.Departure: "one a hand-over in the log",
    leagues.Entry: "a limited number a league, and one for each who replaced a drop-out",
    leagues.Round: "a limited number a league",
    leagues.Table: "one a log, or a limited number a round",
    accounts.PendingErasure: "deleted with its player",
    models.Memo: "one a seat",
    models.TalkSeen: "one a player and game",
    models.Order: "a limited number a seat",
    models.ChatLine: "a limited number a player and game",
    models.Clock: "deleted when its answer is given",
    models.Notice: "deleted when its mail is written",
    models.BotTurn: "deleted when the bot has moved",
    models.Hook: "a limited number a player",
    models.Heartbeat: "one row",
    models.MoveTiming: "one a channel and bucket",
    accounts.Player: "one a person, until erased; invitations and sign-ups are limited",
    accounts.OtherAddress: "a limited number a player",
    accounts.ApiToken: "a limited number a player",
    ContentType: "one a table",
    Permission: "four a table",
    Group: "unused",
    Group.permissions.through: "unused",
    Revocation: "one a player and game",
    Unsubscription: "one a player and game",
    BouncingAddress: "one an address, until its player writes",
    Mailbox: "one for each folder that IMAP_URL has named, or that is read beside it",
}
# Django's table of what operators did has no index of its times, and a row for each export.
INDEXED = [each for each in EXPIRIES if each.model is not LogEntry]


@pytest.fixture(autouse=True)
def _real_mail(settings):
    settings.LOCAL_INBOX = False


def test_every_table_says_what_bounds_it():
    expiring = {each.model for each in EXPIRIES if not each.emptied_to}
    bounded = {*expiring, *BOUNDS}
    stated = {model._meta.db_table for model in bounded} | {"django_migrations"}
    models = apps.get_models(include_auto_created=True)
    assert {model._meta.db_table for model in models} <= stated
    assert set(connection.introspection.table_names()) <= stated
    assert {expire.name, expire_mail.name} <= set(settings.CELERY_BEAT_SCHEDULE)


@pytest.mark.parametrize("rule", INDEXED, ids=lambda rule: rule.model.__name__)
def test_old_rows_are_found_by_an_index(rule):
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    plan = rule.next_batch().explain()
    if connection.vendor == "sqlite":
        assert f"({rule.counted_from}<?)" in plan
        assert not rule.emptied_to or "INDEX full_" in plan
    else:
        assert f"Seq Scan on {rule.model._meta.db_table}" not in plan


def test_bodies_go_after_a_month_and_a_reply_still_plays_after_two_years(time):
    game, prompt = start(deadline_hours=None)
    time.passes(days=29)
    assert expire_mail() == 0
    time.passes(days=2)
    assert expire_mail() == Letter.objects.count() + IncomingMail.objects.count()
    assert set(Letter.objects.values_list("text", "html")) == {("", "")}
    assert {bytes(mail.raw) for mail in IncomingMail.objects.all()} == {b""}
    assert expire_mail() == 0
    time.passes(days=700)
    expire_mail()
    assert not IncomingMail.objects.exists()
    assert answer(prompt, "place adaptation 1").prompt.to == BEN
    assert moves(game) == ["place adaptation 1"]


def test_a_mail_that_is_delivered_again_after_months_is_known(time):
    _, prompt = start(deadline_hours=None)
    raw = prompt.reply("say: hello")
    assert receive_once(raw, FRIDAY, oversized=False)
    collect()
    time.passes(days=300)
    expire_mail()
    assert not receive_once(raw, FRIDAY, oversized=False)
    deliver(raw)
    assert IncomingMail.objects.latest("pk").outcome == Outcome.REPEATED


def test_letters_go_after_a_year_once_their_game_is_over(time):
    start()
    Game.objects.update(status="finished")
    time.passes(days=364)
    expire_mail()
    assert Letter.objects.exists()
    time.passes(days=2)
    expire_mail()
    assert not Letter.objects.exists()


def test_stuck_mail_stays_whole(time):
    start()
    Game.objects.update(status="finished")
    Letter.objects.update(due_at=FRIDAY, sent_at=None, error="connect: refused")
    letters = list(Letter.objects.values_list("pk", "text"))
    given_up = receive(b"crashes the reader")
    given_up.change(due_at=None, error="ValueError")
    time.passes(days=1000)
    expire_mail()
    assert list(Letter.objects.values_list("pk", "text")) == letters
    assert bytes(IncomingMail.objects.get().raw) == b"crashes the reader"


def test_the_local_inbox_keeps_the_prompt_that_waits_and_explains_the_rest(time, settings, client):
    settings.LOCAL_INBOX = True
    _, first = start(deadline_hours=None)
    waiting = answer(answer(first, "place adaptation 1").prompt, "place domination 1").prompt
    time.passes(days=90)
    expire_mail()

    def page(mail):
        number = Letter.objects.get(message_id=mail["Message-ID"]).pk
        return client.get(reverse("inbox-letter", args=[secret(), number])).text

    assert "has expired" in page(first)
    assert "Tap a choice" in page(waiting)


def test_lapsed_sessions_go_in_batches(time, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(games_retention, "BATCH", 2)
    for _ in range(5):
        signed_in(person("ann"))
    time.passes(seconds=settings.SESSION_COOKIE_AGE + 1)
    browser = signed_in(person("ann"))
    (rule,) = [each for each in EXPIRIES if each.model is Session]
    with django_assert_num_queries(3 * 2 + 1):
        assert rule.carry_out() == 5
    assert browser.get("/settings").status_code == 200
