import pytest
from msgspec.structs import replace

from engine.game import fold
from engine.orders import Ask, Fire, HandToBot, HeldBack, Order, consult, read_auto, read_queue
from engine.orders.promise import Trial
from engine.referee import check
from engine.rules.events import Cause, SpeciesMoved, TileGlaciated
from engine.rules.names import Animal, Phase, Terrain
from tests.engine.positions import before_reset, position, taking

BIRDS, MAMMALS = Animal.BIRDS, Animal.MAMMALS


def verdict(game, *texts, auto=None, since=()):
    """`since` is played on the game after the orders are given."""
    then, animal = game.state.copy(), game.state.asked.animal
    for _, events in since:
        fold(events, game.state)
    orders = [
        Order(animal, str(read_queue(text)), 1, Phase.EXECUTION, number)
        for number, text in enumerate(texts)
    ]
    policies = dict([read_auto(auto)] if auto else [])
    return consult(game.state, orders, policies, lambda order: then)


def scoring(decision="dominate"):
    return position(
        f"birds: {decision}",
        birds={"C3": 2, "D4": 1},
        mammals={"C3": 1, "C4": 3},
        elements={"C3w": "seed", "C3se": "sun"},
    )


def moved(animal, start, end, count):
    return animal, [SpeciesMoved(animal, start, end, count, Cause.MIGRATION)]


def frozen(by):
    return by, [TileGlaciated(by, "C3", Terrain.JUNGLE, Cause.GLACIATION)]


def test_the_first_order_of_the_kind_fires_with_its_first_legal_alternative():
    texts = ("adapt sun", "dominate A1 or jungle or D4", "dominate C4")
    fire = verdict(scoring(), *texts, auto="dominate pass")
    assert (fire.move, fire.order.number) == ("dominate C3", 1)


def test_an_order_with_no_legal_alternative_is_held_back_and_no_other_is_tried():
    held = verdict(scoring(), "dominate A1 or A2", "dominate C3", auto="dominate bot")
    assert held.why.startswith("None of its moves is legal now.")
    assert "A2" in held.why


def test_a_stored_order_without_promises_keeps_those_of_the_board_that_was_seen():
    held = verdict(scoring(), "dominate C3", since=[moved(MAMMALS, "C4", "C3", 2)])
    assert held.why == "If you played 'dominate C3' now, you would score 3 and not 6."


def test_a_terrain_names_the_tile_that_it_stands_for():
    since = [moved(MAMMALS, "C4", "C3", 2)]
    assert isinstance(verdict(scoring(), "dominate jungle", since=since), HeldBack)


@pytest.mark.parametrize(
    ("text", "since"),
    [
        ("dominate C3 anyway", [frozen(MAMMALS)]),
        ("dominate D4 or C3", [frozen(MAMMALS)]),
        ("dominate C3", [moved(MAMMALS, "C3", "C4", 1)]),
        ("dominate C3", [moved(MAMMALS, "C4", "C3", 2), moved(MAMMALS, "C3", "C4", 2)]),
    ],
    ids=["anyway", "unused alternative", "nothing that matters", "reverted"],
)
def test_an_order_that_does_no_less_fires(text, since):
    assert isinstance(verdict(scoring(), text, since=since), Fire)


def test_it_makes_no_difference_who_spoilt_an_order():
    assert "score 1 and not 6" in verdict(scoring(), "dominate C3", since=[frozen(BIRDS)]).why


def test_a_second_choice_stands_in_only_if_it_does_as_much_as_the_first_still_would():
    def after(since):
        game = position("birds: dominate", birds={"C3": 2, "D3": 1}, mammals={"C4": 3})
        return verdict(game, "dominate C3 or D3", since=since)

    assert after([frozen(MAMMALS)]).move == "dominate D3"
    assert isinstance(after([moved(MAMMALS, "C4", "C3", 3)]), HeldBack)


def test_a_pass_does_not_stand_in_for_a_move_that_still_gains():
    held = verdict(scoring(), "dominate C3 or pass", since=[frozen(MAMMALS)])
    assert isinstance(held, HeldBack)


def test_an_order_is_held_back_if_the_card_would_go_to_a_rival():
    game = position(
        "birds: dominate",
        birds={"C3": 2},
        mammals={"C4": 1},
        elements={"C3w": "meat"},
        cards=["blight"],
    )
    held = verdict(game, "dominate C3", since=[moved(MAMMALS, "C4", "C3", 1)])
    assert "the mammals would take a card" in held.why


def test_an_order_is_held_back_if_its_species_would_now_starve():
    game = position("birds: migrate", birds={"C3": 2}, elements={"C3w": "seed", "C4e": "seed"})
    seen = game.state.copy()
    game.state.elements = {
        at: disk for at, disk in seen.elements.items() if at in seen.disks_on("C3")
    }
    order = Order(BIRDS, "migrate C3-C4", 1, Phase.EXECUTION)
    held = consult(game.state, [order], {}, lambda _: seen)
    assert "1 more of your species would be endangered" in held.why


def test_taking_a_rivals_dominance_is_part_of_a_promise():
    game = position(
        "birds: migrate",
        birds={"C4": 2},
        mammals={"C3": 3},
        elements={"C3w": "meat", "C3e": "seed"},
    )
    assert Trial(game.state, check(game.state, "migrate C4-C3")).effect.hurts == (MAMMALS,)


def test_an_order_that_would_hurt_a_rival_less_is_held_back():
    def competing():
        return position(
            "birds: compete",
            birds={"C3": 2},
            mammals={"C3": 1, "C4": 3},
            elements={"C3w": "meat"},
        )

    assert isinstance(verdict(competing(), "compete C3 mammals"), Fire)
    held = verdict(competing(), "compete C3 mammals", since=[moved(MAMMALS, "C4", "C3", 1)])
    assert held.why.endswith("it would do less harm to the mammals.")


def test_of_two_moves_that_hurt_one_rival_the_more_harmful_is_worth_more():
    game = position("birds: compete", birds={"C3": 2}, mammals={"C3": 1}, elements={"C3w": "meat"})
    effect = Trial(game.state, check(game.state, "compete C3 mammals")).effect
    assert (effect.harm, effect.worth - replace(effect, harm=1).worth) == (2, 1)


def test_a_move_that_could_not_be_tried_does_not_fire_for_nothing():
    def untried(text):
        order = Order(BIRDS, text, 1, Phase.EXECUTION, promises=(None,))
        return consult(scoring().state, [order], {}, None)

    assert "gain you nothing" in untried("dominate E3").why
    assert untried("dominate C3").move == "dominate C3"


def test_orders_for_pawns_answer_neither_initiative_nor_a_card():
    assert verdict(position("birds: initiative"), "place domination") == Ask()
    assert verdict(position("birds: initiative"), "initiative domination").move.startswith("place")
    assert verdict(taking("instinct").play("take instinct"), "place domination") == Ask()
    assert verdict(taking("ice-sheet").play("take ice-sheet"), "glaciate C3") == Ask()


@pytest.mark.parametrize(("animal", "covered"), [("birds", False), ("reptiles", True)])
def test_protection_is_automatic_only_when_every_threat_can_be_covered(animal, covered):
    threats = {"added": {animal: "grub water"}, "boxes": {"regression": "grub water"}}
    assert isinstance(verdict(position(f"{animal}: protect", **threats)), Fire) is covered


def test_the_only_card_and_the_only_tile_to_save_need_no_asking():
    assert verdict(taking("omnivore")).move == "take omnivore"
    assert verdict(taking("omnivore"), auto="take ask") == Ask()
    assert verdict(position("birds: take", cards=["omnivore", "blight"])) == Ask()
    assert verdict(before_reset(mammals={"C3": 2}).play("pass")).move == "save C3"
    assert verdict(before_reset(mammals={"C3": 2, "C4": 1}).play("pass")) == Ask()


@pytest.mark.parametrize(("disk", "passes"), [("sun", True), ("seed", False)])
def test_follow_safe_passes_only_where_the_species_would_starve(disk, passes):
    game = position("birds: wander", birds={"C3": 2}, elements={"B2e": disk})
    game.play(f"wander {game.state.stacks[0].face} B2")
    assert isinstance(verdict(game, auto="follow safe"), Fire) is passes


def test_a_standing_pass_is_not_tried_where_the_rules_forbid_it():
    assert verdict(scoring(), auto="dominate pass").move == "pass"
    assert verdict(scoring(), auto="dominate bot") == HandToBot()
    assert verdict(taking("ice-sheet").play("take ice-sheet"), auto="glaciate pass") == Ask()
