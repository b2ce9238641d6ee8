from engine.projection import projected_scores
from tests.engine.positions import before_reset, taking

EARTH = {
    "tiles": {"C3": "sea", "D2": "wetland", "D3": "tundra", "E3": "forest"},
    "elements": {"C3w": "seed", "D2ne": "seed", "D3sw": "meat"},
    "birds": {"C3": 2, "D2": 1},
    "mammals": {"D3": 1},
    "reptiles": {"E3": 5},
    "vp": {"reptiles": 10},
}


def test_it_adds_ice_age_extinction_survival_and_the_final_scoring():
    game = before_reset(**EARTH)
    before = game.state.copy()
    assert projected_scores(game.state) == {"mammals": 1 + 1 + 1, "reptiles": 10, "birds": 3 + 17}
    assert game.state == before


def test_it_is_what_the_rules_give_when_the_game_does_end_now():
    for options in ((), ("no-final-scoring",)):
        game = taking("ice-age", spaces={"domination 5": "birds"}, options=options, **EARTH)
        projected = projected_scores(game.state)
        assert projected_scores(game.play("take ice-age").state) == projected
        assert game.play("pass").state.winner
        assert {name: each.vp for name, each in game.state.animals.items()} == projected
        assert projected_scores(game.state) == projected
