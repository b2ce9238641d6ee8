from engine.notation.one_part import ONE_PART_MOVES
from engine.notation.parser import animal_and_move


def test_a_move_that_is_looked_up_is_the_one_that_the_grammar_reads():
    for text, known in ONE_PART_MOVES.items():
        assert animal_and_move(text) is known
        assert animal_and_move(f" {text}") == known, text
