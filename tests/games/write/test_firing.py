"""Bob's reptiles are asked first, then Ann's mammals."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine.rules.names import Phase
from games.log import store
from games.log.lifecycle import SeatMoved
from games.models import BotTurn, Notice, Order, Seat
from games.play.agreements import abandon
from games.play.audits import rebuild
from games.play.bots import play_due_turns
from games.play.moves import undo
from games.play.submissions import give
from games.write.locked_game import GameTransaction
from tests.games.tables import ORDER_OF_THE_LAST_RELEASE, person, play, play_random, reloaded

pytestmark = pytest.mark.django_db


def order(table, name, *lines):
    return give(person(name), table.game.id, lines)


def moved(table):
    return [e.data for e in store.entries(table.game.id) if isinstance(e.data, SeatMoved)]


def prompted():
    return [notice.player.shown_name for notice in Notice.objects.filter(kind="prompt")]


def test_orders_fire_in_turn_before_anyone_is_prompted_each_as_a_submission(table):
    order(table, "ann", "queue place initiative or domination", "queue place adaptation")
    Notice.objects.all().delete()
    order(table, "bob", "queue place initiative", "queue place abundance")
    assert [(move.move, move.channel) for move in moved(table)] == [
        (f"place {space}", "order")
        for space in ("initiative", "domination 1", "abundance 1", "adaptation 1")
    ]
    assert len({move.submission for move in moved(table)}) == 4
    assert prompted() == ["bob"]
    assert not Order.objects.exists()
    assert store.load(table.game.id) == store.load_from_log(table.game.id)


@pytest.mark.parametrize(
    ("line", "reads", "bot_turns"),
    [
        ("auto follow safe", 0, 0),
        ("auto place bot", 1, 1),
        ("queue place depletion", 1, 0),
    ],
)
def test_a_move_reads_the_orders_only_if_one_may_matter(table, line, reads, bot_turns):
    order(table, "ann", "auto migrate pass", line)
    with CaptureQueriesContext(connection) as queries:
        play(table, "place initiative")
    assert sum('"standing_for"' in query["sql"] for query in queries) == reads
    assert BotTurn.objects.count() == bot_turns


def test_a_move_reads_no_orders_in_a_game_that_has_none(table):
    with CaptureQueriesContext(connection) as queries:
        play(table, "place initiative")
    assert queries and not any('"standing_for"' in each["sql"] for each in queries)


def test_a_later_order_does_not_stand_in_for_one_that_was_held_back(table):
    order(table, "ann", "queue place initiative", "queue place adaptation")
    play(table, "place initiative")
    order(table, "ann", "auto follow safe", "queue place abundance")
    assert [move.move for move in moved(table)] == ["place initiative", "place abundance 1"]
    play(table, "place domination")
    assert moved(table)[-1].move == "place adaptation 1"


def test_an_order_that_was_stored_without_promises_still_fires(table):
    stored = ORDER_OF_THE_LAST_RELEASE | {"seen": table.situation.seq}
    Order.objects.create(seat=table.seats[0], queued=stored)
    play(table, "place initiative")
    assert (moved(table)[-1].move, moved(table)[-1].channel) == ("place adaptation 1", "order")


def test_a_decision_left_to_the_bot_prompts_nobody_and_awaits_nobody(table):
    order(table, "ann", "auto place bot")
    Notice.objects.all().delete()
    play(table, "place initiative")
    rebuild(table.game.id)
    assert prompted() == []
    assert not Seat.objects.filter(awaited=True).exists()
    assert play_due_turns() == 1
    assert (moved(table)[-1].seat, moved(table)[-1].channel) == (0, "bot")
    assert prompted() == ["bob"]


def test_a_policy_answers_the_decision_that_is_already_waiting_once(table):
    order(table, "bob", "auto place bot")
    order(table, "bob", "auto place bot")
    assert BotTurn.objects.count() == 1
    assert not Seat.objects.filter(awaited=True).exists()


def test_after_an_undo_the_player_is_prompted_and_older_orders_wait(table):
    play(table, "place initiative")
    order(table, "bob", "queue place adaptation")
    Notice.objects.all().delete()
    undo(person("bob"), table.game.id)
    order(table, "bob", "auto follow safe")
    assert len(moved(table)) == 1
    assert prompted() == ["bob"]
    assert Order.objects.filter(standing_for="").count() == 1


def test_an_order_that_fails_halfway_is_held_back_and_the_move_before_it_stands(table, monkeypatch):
    order(table, "ann", "queue place adaptation")
    real = GameTransaction.play

    def failing(change, seat, move, channel, submission):
        played = real(change, seat, move, channel, submission)
        if channel == "order":
            raise RuntimeError
        return played

    monkeypatch.setattr(GameTransaction, "play", failing)
    assert play(table, "place initiative").hosted.situation.asked_seat == 0
    assert [move.move for move in moved(table)] == ["place initiative"]
    assert store.load(table.game.id) == store.load_from_log(table.game.id)
    assert "fault on our side" in str(Notice.objects.get(kind="answer").remarks)


def test_an_order_that_never_comes_up_lapses_with_its_phase_and_its_owner_is_told(table):
    order(table, "ann", *["queue place domination or migration or adaptation or abundance"] * 9)
    play_random(table, until=lambda now: now.state.phase is not Phase.PLANNING)
    assert not Order.objects.exists()
    told = Notice.objects.filter(player=person("ann"), kind="receipt").values_list("remarks")
    assert "Order 9 has lapsed" in str(list(told))


def test_the_default_standing_orders_answer_only_what_is_obvious(table):
    play_random(table, until=lambda now: now.state.turn == 5)
    kinds = {move.decision for move in moved(table) if move.channel == "order"}
    assert kinds
    assert kinds <= {"protect", "save", "take"}


def test_no_order_outlives_its_game(table):
    order(table, "ann", "queue place adaptation", "auto follow safe")
    for player in reloaded(table).players:
        abandon(player, table.game.id)
    assert not Order.objects.exists()
