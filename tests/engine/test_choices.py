import json

from engine.choices import choices, suggestions, variations
from engine.game import check
from tests.engine.positions import position, taking


def test_a_short_list_is_complete_with_pass_last():
    game = position("mammals: migrate", tiles={"D2": "sea", "D3": "sea"}, mammals={"D2": 2})
    assert choices(game.state).complete
    assert game.moves == ["migrate D2-D3 x1", "migrate D2-D3 x2", "pass"]


def test_a_long_list_gives_ready_made_moves_and_plain_parts():
    state = position("birds: migrate", space="migration 7", birds={"D3": 5, "D2": 5}).state
    offered = choices(state)
    assert not offered.complete
    assert offered.moves == suggestions(state) == [check(state, move) for move in offered.moves]
    assert json.loads(json.dumps(offered.parts))["species"] == {"D2": 5, "D3": 5}


def test_every_split_of_an_exodus_is_listed_once():
    game = taking(
        "mass-exodus",
        tiles={"D2": "sea", "D3": "sea", "D4": "sea"},
        birds={"D3": 2},
        mammals={"D3": 1},
    )
    splits = [move for move in game.play("take mass-exodus").moves if "D3:" in move]
    assert len(splits) == len(set(splits)) == 3 * 2


def test_variations_are_the_legal_moves_one_part_away():
    tiles = {"D2": "sea", "D3": "sea", "D4": "sea"}
    state = position("mammals: migrate", tiles=tiles, mammals={"D3": 2}).state
    assert {str(move) for move in variations(state, "migrate D3-D2")} == {
        "migrate D3-D2 x2",
        "migrate D3-D2 x1, D3-D4 x1",
        "migrate D3-D4 x1",
    }
