from tests.games.clients import refusal
from tests.games.tables import log_of


def test_a_hint_is_the_same_each_time_changes_nothing_and_can_be_played(table, bob):
    before, url = log_of(table), f"/games/{table.game.id}/hint"
    hint = bob.get(url).json()
    assert hint == bob.get(url).json()
    assert hint["decision"] == table.situation.decision
    assert "The bot reckons" in hint["why"]
    assert log_of(table) == before
    assert bob.move(bob.sees(table), hint["move"]).status_code == 201


def test_nobody_else_gets_it(table, ann, stranger):
    url = f"/games/{table.game.id}/hint"
    assert refusal(ann.get(url)) == (403, "not_your_turn")
    assert refusal(stranger.get(url)) == (404, "no_such_game")
