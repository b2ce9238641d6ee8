from functools import cache
from random import Random

import pytest

from engine.bots import USUAL_BUDGET, Factor, advise, greedy_move, planned_move, random_move
from engine.bots.planner import lookahead
from engine.briefing.hint import hinted
from engine.errors import IllegalMove
from engine.events import Asked
from engine.game import check, play
from engine.names import Animal, DecisionKind, Option, Phase
from tests.engine.positions import CHANCE, new_game, position, taking

TABLES = {
    "mammals birds": (),
    "reptiles arachnids insects": (Option.NO_FINAL_SCORING,),
    "mammals reptiles birds amphibians insects": (),
    "mammals reptiles birds amphibians arachnids insects": (Option.SHORT_DECK,),
    "mammals+birds+arachnids reptiles+amphibians+insects": (),
    "mammals+insects reptiles+arachnids birds+amphibians": (),
}


@cache
def positions():
    """The first position of each kind in some random games, and two kinds that they miss."""
    found = {}
    for seats, options in TABLES.items():
        state, rng = new_game(seats, options).state, Random(seats)
        while state.asked:
            kind = seats, state.asked.decision, state.asked.card, state.last_turn
            found.setdefault(kind, state.copy())
            play(state, random_move(state, rng), CHANCE)
    rare = [
        taking("metamorphosis", added={"birds": "sun"}).play("take metamorphosis"),
        taking("predator", birds={"C3": 1}, mammals={"C3": 1}, insects={"C3": 2}).play(
            "take predator"
        ),
    ]
    return [*found.values(), *(game.state for game in rare)]


def plays(game):
    return str(planned_move(game.state, Random(1)))


@pytest.mark.parametrize("budget", [2, 9, USUAL_BUDGET])
def test_every_kind_of_decision_gets_a_legal_move_within_the_budget(budget, monkeypatch):
    appraise, appraised = lookahead.appraise, []
    monkeypatch.setattr(lookahead, "appraise", lambda *a: appraised.append(1) or appraise(*a))
    assert {state.asked.decision for state in positions()} == set(DecisionKind)
    for state in positions():
        before = state.copy()
        appraised.clear()
        advice = advise(state, Random(1), budget)
        assert check(state, advice.move) == advice.move
        assert len(appraised) == advice.positions <= budget
        assert state == before


def test_it_plays_alike_from_one_seed_however_the_maps_are_ordered():
    for state in positions()[::3]:
        twin = state.copy()
        for name in ("animals", "tiles", "elements", "spaces", "bag"):
            setattr(twin, name, dict(reversed(getattr(twin, name).items())))
        assert advise(state, Random(1)) == advise(twin, Random(1))


def test_every_hint_is_a_legal_move_with_one_to_three_sentences():
    for state in positions():
        offer = hinted(state, advise(state, Random(1), 16))
        check(state, offer.move)
        assert 1 <= offer.effect.count(".") <= 3


def test_it_refuses_a_budget_that_allows_no_thought():
    with pytest.raises(ValueError, match="at least 2"):
        planned_move(new_game().state, Random(1), budget=1)


def test_it_beats_the_greedy_bot_and_has_no_move_once_the_game_is_over():
    state, rng = new_game("birds amphibians").state, Random(1)
    while state.asked:
        bot = planned_move if state.asked.animal is Animal.BIRDS else greedy_move
        play(state, bot(state, rng), CHANCE)
    assert state.winner == (Animal.BIRDS,)
    with pytest.raises(IllegalMove, match="over"):
        planned_move(state, rng)


@pytest.mark.parametrize(("rival", "card"), [(20, "ice-age"), (90, "biodiversity")])
def test_it_ends_the_game_only_when_it_is_ahead(rival, card):
    game = position(
        "birds: take",
        cards=["ice-age", "biodiversity"],
        vp={"birds": 50, "mammals": rival},
        elements={"C3w": "seed"},
        birds={"C3": 2},
        mammals={"C3": 1},
    )
    game.state.deck = ()
    assert plays(game) == f"take {card}"


def test_it_spreads_over_the_tundra_for_survival():
    game = position(
        "birds: migrate",
        tiles={"D3": "mountain", "D2": "tundra", "E3": "tundra", "E4": "tundra"},
        elements={"D3ne": "seed", "D3e": "seed"},
        birds={"D3": 4},
    )
    advice = advise(game.state, Random(1))
    assert {part.end for part in advice.move.parts} == {"D2", "E3", "E4"}
    assert advice.reasons[0].factor is Factor.SURVIVAL


def test_it_does_not_adapt_what_regression_is_about_to_take():
    game = position(
        "birds: adapt",
        boxes={"adaptation": "sun water", "regression": "sun"},
        elements={"C3w": "sun", "C3e": "sun", "C3nw": "water"},
        birds={"C3": 3},
    )
    assert plays(game) == "adapt water"


def test_the_reptiles_spend_their_free_protection_on_the_element_that_feeds_them():
    game = position(
        "reptiles: protect",
        boxes={"regression": "grass water"},
        added={"reptiles": "grass water"},
        elements={"C3w": "water"},
        reptiles={"C3": 3},
    )
    game.state.asked = Asked(Animal.REPTILES, DecisionKind.PROTECT)
    assert plays(game) == "protect water"


def test_it_places_a_pawn_to_save_the_element_that_it_lives_on():
    game = position(
        "birds: adapt",
        spaces={},
        boxes={"regression": "sun"},
        added={"birds": "sun"},
        elements={"D2e": "sun", "C3w": "sun"},
        birds={"D2": 4, "E3": 4, "C3": 4},
    )
    game.state.phase, game.state.asked = Phase.PLANNING, new_game().state.asked
    advice = advise(game.state, Random(1))
    assert (str(advice.move), str(advice.intent)) == ("place regression 1", "protect sun")
