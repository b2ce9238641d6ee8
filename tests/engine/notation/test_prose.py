import pytest

from engine.notation import tries_to_be_move, within_one_edit


@pytest.mark.parametrize(
    "line",
    [
        "place dominaton 1",
        "plce domination 1",
        "palce domination",
        "adapt",
        "adapt snu",
        "adapt sun thanks",
        "birds: adpt sun",
        "migrate D3-Z9",
        "migrate from D3 to D4",
        "mass exodos D3-D4",
        "take bio",
        "take cold snpa",
        "folow all",
        "dominate D4 and then I am off to bed",
        "place domination 1 because I want that card",
    ],
)
def test_a_verb_followed_by_words_of_the_game_tries_to_be_a_move(line):
    assert tries_to_be_move(line)


@pytest.mark.parametrize(
    "line",
    [
        "",
        "Hi all",
        "Take care,",
        "Place Montjardin 5",
        "Pass on my regards",
        "Save the date",
        "Save for later",
        "Follow me",
        "Thanks",
        "Dave",
        "Jake",
        "Bass",
        "Have fun",
        "Have 2",
        "Take all the time you need",
        "Evolution is a cruel card",
        "Birds are winning",
    ],
)
def test_other_lines_are_prose(line):
    assert not tries_to_be_move(line)


def test_one_edit_is_a_letter_added_lost_changed_or_swapped():
    for word in ("status", "statuss", "staus", "stetus", "Sattus"):
        assert within_one_edit(word, ["status", "help"]) == ["status"]
    assert within_one_edit("stats!!", ["status"]) == []
