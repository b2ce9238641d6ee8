import pytest

from engine.rules.names import Option
from games.accounts.models import Player
from games.errors import WrongMoment
from games.log import store
from games.log.lifecycle import Leave, Status
from games.models import Clock, Memo, Order
from games.play.seats import hand_over, resign
from games.players.privacy import close_account
from games.tasks import move_bots
from tests.notifications.post import ANN, BEN, CAT, answer, collect, confirmed, invite, moves, start

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time", "hasty_bot")]


def leave_of(game, seat):
    return store.load(game.id).seats[seat].leave


def test_only_a_reply_to_the_confirmation_resigns():
    game, prompt = start()
    for words in ("resign", "resign\nresign confirm"):
        confirmation = answer(prompt, words).to(ANN, "Please confirm")
        assert leave_of(game, 0) is None
    sent = answer(confirmation, "Resign.")
    assert leave_of(game, 0) is Leave.RESIGNED
    assert sent.to(ANN, "You have resigned")
    assert "ann: has resigned" in sent.prompt.text
    assert len(moves(game)) == 1
    assert "no seat that you can take back" in answer(prompt, "back").to(ANN).text


def test_an_old_confirmation_only_asks_again(time):
    game, prompt = start(deadline_hours=None)
    confirmation = answer(prompt, "resign").to(ANN)
    time.wait(days=8)
    assert answer(confirmation, "resign").to(ANN, "Please confirm")
    assert leave_of(game, 0) is None


@pytest.mark.slow
def test_a_game_with_no_person_left_plays_out_and_the_result_says_why():
    game = invite(None, options=[Option.SHORT_DECK])
    collect()
    resign(Player.objects.enrol(ANN), game.id)
    sent = collect()
    assert store.load(game.id).status is Status.FINISHED
    assert "You: resigned, so the bot played on as the insects" in sent.to(ANN, "Result").text
    assert len(sent) == 1


def test_a_player_who_resigned_has_no_say_in_abandoning():
    game, prompt = start()
    resign(Player.objects.enrol(BEN), game.id)
    assert "the others decide" in answer(collect().to(BEN), "abandon").to(BEN).text
    confirmed(prompt, "abandon")
    assert store.load(game.id).status is Status.ABANDONED


def test_a_substitute_gets_the_prompt_a_new_clock_and_nothing_private(time):
    game, prompt = start()
    answer(prompt, "memo: my plan\nauto follow pass")
    assert Memo.objects.count() == Order.objects.count() == 1
    time.wait(hours=24)
    sent = confirmed(prompt, f"substitute {CAT.upper()}")
    assert sent.to(ANN, "Your seat has been handed over")
    assert "cat: has taken over the insects" in sent.to(BEN).text
    assert "You now play the insects" in sent.to(CAT, "Your move").text
    assert "Please answer by Tue 29 Dec, 17:00 UTC" in sent.prompt.text
    assert not Memo.objects.exists()
    assert not Order.objects.exists()
    assert Clock.objects.get().player.email == CAT
    answer(sent.prompt, "place domination 1")
    assert moves(game) == ["place domination 1"]


def test_a_closed_account_neither_moves_nor_is_given_a_seat():
    game, prompt = start()
    for address in (ANN, CAT):
        close_account(Player.objects.enrol(address))
    assert not answer(prompt, "place domination 1")
    assert moves(game) == []
    with pytest.raises(WrongMoment, match="just now"):
        hand_over(Player.objects.enrol(BEN), game.id, CAT)


def test_old_tokens_stay_dead_when_the_seat_comes_back():
    game, old = start()
    substitutes = confirmed(old, f"substitute {CAT}").prompt
    new = confirmed(substitutes, f"substitute {ANN}").prompt
    for words in ("place initiative", "status"):
        refusal = answer(old, words).to(ANN)
        assert "no longer counts" in refusal.text
        assert "EARTH" not in refusal.text
    answer(new, "place domination 1")
    assert moves(game) == ["place domination 1"]


def test_the_creator_hands_over_another_seat_only_while_the_bot_keeps_it():
    game, prompt = start()
    assert "only if their player" in answer(prompt, f"substitute {CAT} birds").to(ANN).text
    resign(Player.objects.enrol(BEN), game.id)
    assert "substitute ADDRESS birds" in collect().to(ANN).text
    sent = confirmed(prompt, f"substitute {CAT} birds")
    assert sent.to(BEN, "handed over")
    assert sent.to(CAT, "A seat has been handed to you")
    assert answer(prompt, "place domination 1").prompt.to == CAT


def test_a_bot_that_is_thinking_does_not_move_for_a_substitute(monkeypatch):
    game, _ = start()
    ann = Player.objects.enrol(ANN)
    resign(ann, game.id)

    def think(*_):
        hand_over(ann, game.id, CAT)
        return "place initiative"

    monkeypatch.setattr("games.play.bots._think", think)
    move_bots()
    assert moves(game) == []
    assert collect().prompt.to == CAT
