"""Whose mail goes first, and what one game, server or mail can do to the others."""

import asyncio
from datetime import timedelta

import pytest
from django.core import mail
from django.utils import timezone

from engine.rules.names import Animal
from games.jobs import MOST_UNFINISHED, task_woken
from games.models import BotTurn, Notice, NoticeKind
from games.play import bots
from games.play.lobby import SeatRequest, create_game
from games.play.seats import resign
from games.tasks import move_bots
from games.write.notices import notify
from notifications.delivery import sending
from notifications.incoming import handling
from notifications.incoming.storage import KEPT_BYTES, receive
from notifications.models import IncomingMail, Letter
from notifications.tasks import handle_mail, send_mail
from notifications.upkeep.checks import retry, troubles
from tests.end_to_end.harness.smtp import LoopbackSmtp
from tests.games.tables import person, play, started_game
from tests.leagues.club import founded
from tests.notifications.post import ANN, BEN, answer, collect, invite, moves, start

pytestmark = [pytest.mark.django_db, pytest.mark.slow, pytest.mark.storage]


class Killed(BaseException):
    """As when the process dies: nothing gets to note a failure."""


def kill(*_):
    raise Killed


def test_a_prompt_passes_a_backlog_of_other_mail():
    quiet = started_game()
    collect()
    for number in range(8):
        invite(f"guest{number}@example.org")
    play(quiet, "place domination 1")
    send_mail()
    assert "Your move" in mail.outbox[0].subject
    assert sum("Invitation" in each.subject for each in mail.outbox) == 8


def test_a_game_that_never_pauses_holds_up_no_other(monkeypatch):
    busy, written, write = started_game(), [], sending.write
    collect()

    def with_more_to_come(notice, *more):
        written.append(notice.game_id)
        taken = write(notice, *more)
        if len(written) == 1:
            invite(BEN)
        if len(written) < 8:
            notify(NoticeKind.PROMPT, [person("bob")], busy.game, seq=busy.situation.decision)
        return taken

    monkeypatch.setattr(sending, "write", with_more_to_come)
    notify(NoticeKind.PROMPT, [person("bob")], busy.game, seq=busy.situation.decision)
    send_mail()
    assert written[1] != busy.game.id
    assert any("Invitation" in each.subject for each in mail.outbox[:3])


@pytest.mark.parametrize("are_written", [False, True])
def test_an_account_with_many_games_holds_up_no_other(are_written):
    quiet, loud = started_game(), person("loud")
    collect()
    for _ in range(12):
        create_game(loud, "Many", [SeatRequest(loud.email, (Animal.INSECTS,)), SeatRequest(None)])
    play(quiet, "place domination 1")
    while are_written and (notice := Notice.objects.filter(kind=NoticeKind.PROMPT).first()):
        sending.write(notice)
    send_mail()
    readers = [each.to[0] for each in mail.outbox if "Your move" in each.subject]
    assert [reader == loud.email for reader in readers] == [True, False, *[True] * 11]


def test_a_game_gets_no_more_turns_for_having_many_readers(monkeypatch):
    busy, quiet, written = started_game(5), person("quiet"), []
    collect()
    notify(NoticeKind.PROMPT, busy.players, busy.game, seq=busy.situation.decision)
    create_game(quiet, "Quiet", [SeatRequest(quiet.email), SeatRequest("guest@example.org")])

    def only_note(notice, *_):
        written.append(notice.game_id)
        notice.delete()

    monkeypatch.setattr(sending, "write", only_note)
    send_mail()
    assert [game == busy.game.id for game in written[:2]] == [True, False]


def test_a_league_s_mail_holds_up_no_other():
    league = founded(12)
    invite(BEN)
    send_mail()
    assert [each.to for each in mail.outbox].index([BEN]) == 1
    assert Letter.objects.filter(league=league.pk).count() >= 12


def test_a_game_that_outruns_its_prompt_lets_other_mail_by_and_then_gets_its_own(monkeypatch):
    fast, write = started_game(), sending.write
    collect()
    play(fast, "place domination 1")

    def and_be_outrun(notice, *more):
        taken = write(notice, *more)
        if notice.kind == NoticeKind.PROMPT:
            monkeypatch.setattr(sending, "write", write)
            play(fast, "place domination 2")
            invite("guest@example.org")
        return taken

    monkeypatch.setattr(sending, "write", and_be_outrun)
    send_mail()
    kinds = [kind for m in mail.outbox for kind in ("Invitation", "Your move") if kind in m.subject]
    assert kinds == ["Invitation", "Your move"]


@pytest.mark.parametrize(
    ("broker", "task", "ends"),
    [
        ("redis://unused", send_mail, True),
        ("redis://unused", move_bots, False),
        ("", send_mail, False),
    ],
)
def test_a_wake_up_from_another_process_ends_a_senders_pause(settings, broker, task, ends):
    settings.REDIS_URL = broker
    sending._news.clear()
    task_woken.send(None, task=task.name)
    assert sending._news.is_set() == ends


class Relay(LoopbackSmtp):
    """Recipients at the slow domain get no answer until two others have their mail."""

    def __init__(self):
        super().__init__()
        self.taken = []

    async def handle_RCPT(self, server, session, envelope, address, options):
        while address.endswith("@slow.example") and len(self.taken) < 2:
            await asyncio.sleep(0.01)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.taken += envelope.rcpt_tos
        return "250 OK"


def test_a_domain_that_hangs_holds_up_no_other(settings):
    guests = [*(f"guest{number}@slow.example" for number in range(5)), BEN, "cat@example.org"]
    for guest in guests:
        invite(guest)
    with Relay() as relay:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", relay.port
        send_mail()
    assert relay.taken[:2] == guests[-2:]
    assert sorted(relay.taken) == sorted(guests)
    assert set(Letter.objects.values_list("attempts", "error")) == {(1, "")}


def test_a_game_with_people_goes_before_those_left_to_the_bot(monkeypatch):
    host, seats = person("ann"), [SeatRequest(ANN, (Animal.INSECTS,)), SeatRequest(None)]
    for _ in range(12):
        resign(host, create_game(host, "Left", seats).game.id)
    attended, order = started_game(1, bots=1), []
    monkeypatch.setattr(bots, "_play", lambda turn: (order.append(turn.game_id), turn.delete()))
    move_bots()
    assert (order[0], len(order), BotTurn.objects.count()) == (attended.game.id, 13, 0)


def test_a_mail_that_kills_its_worker_is_set_aside_and_shown(monkeypatch):
    game, prompt = start()
    receive(prompt.reply("place domination 1"))
    with monkeypatch.context() as patch:
        patch.setattr(handling, "_handle", kill)
        for _ in range(MOST_UNFINISHED):
            with pytest.raises(Killed):
                handle_mail()
            IncomingMail.objects.filter(outcome="").update(due_at=timezone.now())
        handle_mail()
    (trouble,) = troubles()
    assert "given up" in trouble and "its worker died" in trouble
    assert retry() == handle_mail() == 1
    assert moves(game) == ["place domination 1"]


def test_a_notice_that_kills_its_worker_lets_the_others_by_and_is_tried_later(monkeypatch):
    invite(BEN)
    with monkeypatch.context() as patch:
        patch.setattr(sending, "write", kill)
        for _ in range(MOST_UNFINISHED):
            with pytest.raises(Killed):
                send_mail()
            Notice.objects.update(due_at=timezone.now())
        send_mail()
    assert "its worker died" in troubles()[0]
    assert Notice.objects.get().due_at > timezone.now() + timedelta(minutes=50)
    assert collect().to(BEN, "Invitation")


def test_failures_that_were_noted_set_nothing_aside(monkeypatch):
    invite(BEN)
    with monkeypatch.context() as patch:
        patch.setattr(sending, "write", lambda *_: 1 / 0)
        for _ in range(2 * MOST_UNFINISHED):
            Notice.objects.update(due_at=timezone.now())
            send_mail()
            assert "ZeroDivisionError" in Notice.objects.get().error


def test_a_sent_letter_and_a_handled_reply_keep_only_their_words(settings):
    settings.LOCAL_INBOX = False
    game, prompt = start()
    quotation = "> A line of our own mail, quoted.\n" * 2000
    answer(prompt, f"place domination 1\nsay: schön\n\n{quotation}")
    kept = bytes(IncomingMail.objects.latest("pk").raw)
    assert moves(game) == ["place domination 1"]
    assert len(kept) < KEPT_BYTES and kept.endswith("place domination 1\nsay: schön\n".encode())
    assert b"Message-ID: <" in kept
    assert set(Letter.objects.values_list("html", flat=True)) == {""}
    assert all(Letter.objects.values_list("text", flat=True))
