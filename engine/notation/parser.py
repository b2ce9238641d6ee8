"""A whole move: its animal, its verb or card, and then that verb's grammar."""

from msgspec.structs import replace

from engine.notation.forms import FORMS
from engine.notation.one_part import ONE_PART_MOVES
from engine.notation.reader import Reader
from engine.notation.spelling import did_you_mean
from engine.notation.verbs import GRAMMARS
from engine.notation.vocabulary import ANIMALS, CARDS
from engine.notation.words import COMMA, MAX_MOVE_LENGTH, words_of
from engine.rules.errors import AmbiguousMove, IllegalMove, MalformedMove
from engine.rules.moves import Discard, Glaciate, Move, Pass, Place, Take
from engine.rules.names import Animal, Card

# The move that plays each card that can ask something.
_PLAYS: dict[Card, type[Move]] = {kind.card: kind for kind in GRAMMARS if kind.card} | {
    Card.DISEASE: Discard,
    Card.ICE_SHEET: Glaciate,
    Card.IMMIGRANTS: Discard,
    Card.INSTINCT: Place,
}
_VERBS = {kind.verb: kind for kind in GRAMMARS if kind.card is None}
_EXAMPLES = {str(decision): form for decision, form in FORMS.items()} | {Pass.verb: "pass"}

# The words that can open a move.
OPENINGS: tuple[str, ...] = (*_VERBS, Take.verb, *Card)


def parse_move(text: str) -> Move:
    """Reads one move, or raises a MoveError that says what is wrong with the text."""
    animal, move = animal_and_move(text)
    return move if animal is None else replace(move, animal=animal)


def animal_and_move(text: str) -> tuple[Animal | None, Move]:
    """The same, with any `birds:` before the move kept apart from it."""
    if known := ONE_PART_MOVES.get(text):
        return known
    if len(text) > MAX_MOVE_LENGTH:
        raise MalformedMove(f"A move is at most {MAX_MOVE_LENGTH:,} characters long.")
    words = words_of(text)
    while words and words[-1] == COMMA:
        words.pop()
    reader = Reader(words)
    return reader.animal_if_any(), _move(reader)


def _move(reader: Reader) -> Move:
    if kind := _VERBS.get(reader.word):
        reader.skip()
        return _details(kind, reader)
    if reader.accept(Take.verb):
        return _take(reader.name(CARDS), reader)
    if spelling := reader.accept_from(CARDS.whole):
        take = _take(CARDS.whole[spelling], reader)
        # `blight D3` also answers a Blight already taken, so only the game can tell which it is.
        return take.play if take.play and take.play.card else take
    near = did_you_mean(reader.word, [*OPENINGS, *ANIMALS.names])
    raise reader.missing(
        "a move's verb", near or f" A move is written like '{_EXAMPLES['place']}'."
    )


def _take(card: Card, reader: Reader) -> Take:
    if reader.at_end():
        return Take(card)
    kind = _PLAYS.get(card)
    if kind is None:
        raise IllegalMove(f"The {card} card asks nothing more. Write only 'take {card}'.")
    if reader.accept(Pass.verb):
        return Take(card, _details(Pass, reader))
    reader.accept_from({kind.verb.replace("-", "")})
    return Take(card, _details(kind, reader))


def _details(kind: type[Move], reader: Reader) -> Move:
    try:
        move = GRAMMARS[kind](reader)
        reader.finish()
    except (MalformedMove, AmbiguousMove) as error:
        raise type(error)(f"{error} The move is written like '{_EXAMPLES[kind.verb]}'.") from None
    return move
