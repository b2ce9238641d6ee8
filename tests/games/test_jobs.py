"""A long queue hides no job, and is not read whole for each."""

from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import connection
from django.forms import model_to_dict
from django.utils import timezone

from games import jobs
from games.hooks import calling
from games.jobs import Queue, Sorted, SpareTime, by_owner
from games.models import BotTurn, Game, HookCall, Notice, NoticeKind, Review, Seat
from games.models.queues import TableQueue
from games.play import bots, reviews
from games.tasks import move_bots
from games.write.notices import notify
from tests.games.tables import invited_game, person, started_game

pytestmark = [pytest.mark.django_db, pytest.mark.storage]
BACKLOG = 2600


class Enough(BaseException):
    pass


def leave(count, name, kind=NoticeKind.RECEIPT):
    player = person(name)
    return Notice.objects.bulk_create(Notice(kind=kind, player=player) for _ in range(count))


def queue_of(done, sort=None):
    def do(notice):
        done.append(notice.pk)
        notice.delete()

    def prompts_first(kind, player):
        return Sorted(int(kind != NoticeKind.PROMPT), (player,))

    return Queue(Notice.objects.all(), do, ("kind", "player"), sort or prompts_first)


@pytest.mark.parametrize("returns_rows", [True, False])
def test_a_whole_tables_queue_leases_a_due_job_once(monkeypatch, returns_rows):
    game, (first, later) = invited_game().game, leave(2, "ann")
    Notice.objects.exclude(pk__in=[first.pk, later.pk]).delete()
    first.change(game=game, remarks=[{"title": "Hello"}])
    later.change(due_at=timezone.now() + timedelta(hours=1))
    if connection.vendor == "sqlite":
        monkeypatch.setattr(connection.features, "can_return_columns_from_insert", returns_rows)
    taken = []
    queue = TableQueue(Notice, taken.append, ("game", "kind"), by_owner)
    (turn,) = queue.turns()
    assert turn.owners == (game.id, NoticeKind.RECEIPT)
    queue.do_first([turn]), queue.do_first([turn])
    (job,), stored = taken, Notice.objects.get(pk=first.pk)
    assert model_to_dict(job) == model_to_dict(stored)
    assert (job.attempts, job.unfinished) == (1, 1) and job.due_at > timezone.now()


def take(queue, steps):
    for _ in range(steps):
        queue.do_first(queue.turns())


def test_the_newest_job_goes_first_by_its_rank_or_its_owners_turn():
    backlog, (bobs,), (prompt,) = leave(BACKLOG, "ann"), leave(1, "bob"), leave(1, "cat", "prompt")
    queue = queue_of(done := [])
    take(queue, 3)
    assert done == [prompt.pk, backlog[0].pk, bobs.pk]
    (latecomer,) = leave(1, "dan")
    take(queue, 1)
    assert done[-1] == latecomer.pk


def test_jobs_that_must_wait_hide_no_other():
    leave(BACKLOG, "ann")
    (bobs,), ann = leave(1, "bob"), person("ann").pk
    assert queue_of(done := [], lambda _, who: None if who == ann else by_owner(who)).run() == 1
    assert done == [bobs.pk]


def test_each_owners_jobs_keep_their_order_and_none_is_left(monkeypatch):
    monkeypatch.setattr("games.jobs._SHORTLISTED", 4)
    monkeypatch.setattr("games.jobs._LONG", 8)
    jobs = {name: leave(5, name) for name in ("ann", "bob", "cat")}
    queue = queue_of(done := [])
    for name in [*jobs] * 3:
        take(queue, 1)
        jobs[name] += leave(1, name)
    assert queue.run() == 24
    for own in ([job.pk for job in each] for each in jobs.values()):
        assert [pk for pk in done if pk in own] == own


def test_a_backlog_is_read_once_for_many_steps(monkeypatch):
    monkeypatch.setattr("games.jobs._SHORTLIST_SECONDS", 600)
    leave(BACKLOG, "ann")
    ranked = []
    take(queue_of([], lambda _, who: ranked.append(who) or by_owner(who)), 20)
    assert len(ranked) < 2 * BACKLOG


@pytest.mark.parametrize("unattended", [True, False])
def test_a_persons_bot_moves_behind_another_accounts_backlog(monkeypatch, unattended):
    crowded, order = invited_game().game, []
    crowded.seats.filter(number=0).update(player=person("zoe"))
    BotTurn.objects.bulk_create(
        BotTurn(game=crowded, decision=1, unattended=unattended) for _ in range(BACKLOG)
    )
    awaited = started_game(1, bots=1).game

    def play(turn):
        order.append(turn.game_id)
        turn.delete()
        if len(order) == 2:
            raise Enough

    monkeypatch.setattr(bots, "_play", play)
    with pytest.raises(Enough):
        move_bots()
    assert order.index(awaited.id) == (0 if unattended else 1)


def test_a_review_is_begun_behind_another_accounts_backlog(monkeypatch):
    owners, order = [person("zoe")] * 300 + [person("ann")], []
    games = Game.objects.bulk_create(Game(name="Thaw") for _ in owners)
    Seat.objects.bulk_create(
        Seat(game=game, number=0, player=owner) for game, owner in zip(games, owners, strict=True)
    )
    Review.objects.bulk_create(Review(game=game) for game in games)

    def work_on(review):
        order.append(review.game_id)
        if len(order) == 2:
            raise Enough

    monkeypatch.setattr(reviews, "_work_on", work_on)
    with pytest.raises(Enough):
        reviews.work_on_reviews()
    assert order == [games[0].id, games[-1].id]


def test_a_hook_is_called_behind_another_accounts_backlog(monkeypatch):
    names, order = ["zoe"] * 10 + ["ann"], []
    *zoes, anns = [person(name).hooks.create(url="https://hooks.example/") for name in names]
    HookCall.objects.bulk_create(
        HookCall(hook=hook, subject=str(number)) for number, hook in enumerate([*zoes * 30, anns])
    )

    def signed(call):
        order.append(call.hook)
        if len(order) == 2:
            raise Enough
        return {}, b""

    monkeypatch.setattr(calling, "signed", signed)
    monkeypatch.setattr(calling, "_attempt", lambda call, *_: calling._Outcome(call))
    with pytest.raises(Enough):
        calling.call_due_hooks()
    assert order == [zoes[0], anns]


def test_spare_time_work_rests_without_looking_at_its_queue(monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(jobs, "_SHARE_WHEN_BUSY", 1e-9)
    first, _ = leave(2, "ann")
    spare_time = SpareTime(queue_of(done := []), is_busy=lambda: True)
    assert spare_time.step()
    with django_assert_num_queries(0):
        assert spare_time.step()
    assert done == [first.pk]


def test_spare_time_work_does_not_rest_after_its_last_job(monkeypatch):
    monkeypatch.setattr(jobs, "_SHARE_WHEN_BUSY", 1e-9)
    leave(1, "ann")
    spare_time = SpareTime(queue_of([]), is_busy=lambda: True)
    assert (spare_time.step(), spare_time.step()) == (True, False)


@pytest.fixture
def timers(settings, monkeypatch):
    """Of the wake-ups that are held back, which here is all but a task's first."""
    settings.REDIS_URL, timers = "redis://unused", []
    monkeypatch.setattr(jobs, "_WAKE_SECONDS", 3600)
    monkeypatch.setattr(jobs.threading, "Timer", lambda *given: timers.append(given) or Mock())
    return timers


def test_a_quiet_games_wake_up_does_not_wait_for_a_busy_ones(
    timers, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(jobs, "_REST_SECONDS", 3600)
    monkeypatch.setattr("notifications.tasks.send_mail", task := Mock())
    busy, quiet = Game.objects.bulk_create(Game(name="Thaw") for _ in range(2))

    def wake_ups_after_a_prompt(game):
        with django_capture_on_commit_callbacks(execute=True):
            notify(NoticeKind.PROMPT, [person("ann")], game)
        return task.delay.call_count

    assert [wake_ups_after_a_prompt(game) for game in [busy] * 4 + [quiet]] == [1, 2, 2, 2, 3]
    assert len(timers) == 1
    monkeypatch.setattr(jobs, "_REST_SECONDS", -1)
    assert (wake_ups_after_a_prompt(busy), len(jobs._asked_at)) == (4, 1)


def test_close_wake_ups_are_sent_as_one_after_the_last(timers):
    task = Mock()
    for _ in range(5):
        jobs._send(task)
    ((_, publish, arguments),) = timers
    assert task.delay.call_count == 1
    publish(*arguments)
    assert task.delay.call_count == 2
