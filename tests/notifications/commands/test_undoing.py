import pytest

from games.log import store
from tests.notifications.post import ANN, BEN, answer, start

pytestmark = pytest.mark.django_db


def spaces(game):
    return store.load(game.id).state.spaces


@pytest.mark.parametrize("replied_to", ["prompt", "receipt"])
def test_undo_counts_in_reply_to_the_prompt_or_the_receipt(replied_to):
    game, prompt = start()
    sent = answer(prompt, "place domination 1")
    undone = answer(prompt if replied_to == "prompt" else sent.to(ANN), "Undo")
    assert spaces(game) == {}
    assert undone.prompt.to == ANN
    assert "took it back" in undone.to(BEN).text
    assert "older mail" in answer(sent.prompt, "place domination 2").to(BEN).text


def test_a_new_move_may_follow_and_a_repeat_of_the_mail_does_not_take_that_back():
    game, prompt = start()
    receipt = answer(prompt, "place domination 1").to(ANN)
    assert answer(receipt, "undo\nplace initiative").prompt.to == BEN
    assert "counts only in reply" in answer(receipt, "undo").to(ANN, "Not played").text
    assert spaces(game) == {"initiative": "insects"}
