"""A mail's lines as a script, with a move in the player's own words or by its number."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from engine.briefing.prompts import as_choices
from engine.briefing.sections import Item, Key, Line, Offer
from engine.briefing.spoken import with_corners_of
from engine.rules.moves import Move
from engine.rules.state import State
from games.errors import Refused, UnclearMove
from games.help import is_topic
from games.log.timelines import timeline_of
from games.play.moves import undoable
from games.play.own_words import Translation, send_again, translate, translate_plan
from games.write.notices import from_remarks
from notifications.grammar import Script, read_script
from notifications.grammar.line import fault_as_a_move, opens_with
from notifications.grammar.play import Queue, Undo
from notifications.grammar.questions import Preview
from notifications.grammar.script import Piece, pieces_of
from notifications.grammar.table import New
from notifications.models import Letter
from notifications.reading.lines import normalise

from . import table_words
from .context import MAX_LINES_SHOWN, CommandContext, NothingToDo, shortened
from .numbers import with_numbers_spelt_out

_NO_COMMAND = (
    "Your reply held no move or command. Write one on a line of its own, above the quoted mail "
    "and above your signature. To talk to the table, start the line with 'say:', and to have a "
    "word explained, with 'help'."
)
_TOO_LATE = (
    "You replied to an older mail, whose decision has already been made. A number or a move in "
    "your own words counts only in reply to the mail that asks for it."
)
_UNDO = "'undo' takes it back, unless somebody has moved since or something was drawn."
_NOT_TAKEN = "No order was made of it. Say it another way, or ask for 'plan' and pick by number."
_FOOTER = re.compile(r"[0-9]:[0-9a-f]{32}|Chad Jensen")
_WORDS_OF_A_COPIED_LINE = 6
_MOST_LINES_COPIED = 2
_LONGEST_QUESTION = 500
_MOST_TOPICS = 2


@dataclass(frozen=True)
class _Question:
    """What the words answer."""

    state: State
    numbered: Sequence[str]
    ranked: bool
    after_undo: bool = False
    proposed: bool = False
    """The mail asked whether its first choice was meant."""

    def offers(self, moves: Sequence[Move]) -> list[Line]:
        """A refusal voids the mail's `undo` too, so that must be sent again with the move."""
        choices = as_choices(self.state, moves, ranked=self.ranked) if moves else []
        return [Offer(f"undo\n{c.move}", c.effect) if self.after_undo else c for c in choices]


def script_of(context: CommandContext, lines: Sequence[str]) -> Script:
    script = read_script(lines)
    question = _question(context, script)
    reasons: list[Line] = []
    if context.letter and not _holds_a_copy(lines, context.letter):
        if about_the_table := table_words.script_in(context, lines):
            return about_the_table
        if spelt_out := _numbers_spelt_out(context.letter, question, lines):
            lines, script, context.by_number = spelt_out, read_script(spelt_out), True
        if question:
            script, reasons = _translated(context, question, lines)
        elif not context.decision:
            script, reasons = _planned(context, script, lines)
    if script.commands or script.mistakes:
        return script
    why = _TOO_LATE if context.decision and not question and script.prose else _NO_COMMAND
    is_a_question_back = any(map(_proposes, reasons))
    opening = [] if is_a_question_back else [why]
    reasons = [*opening, *_topics_asked_about(script.prose), *(reasons or _if_a_move(script.prose))]
    raise NothingToDo(reasons, script.prose, was_meant=False)


def _numbers_spelt_out(
    letter: Letter, question: _Question | None, lines: Sequence[str]
) -> list[str] | None:
    asking = question.state if question and question.numbered else None
    try:
        return with_numbers_spelt_out(lines, letter, asking)
    except Refused as refusal:
        raise NothingToDo([Item("The reason", str(refusal))], [], was_meant=True) from refusal


def _question(context: CommandContext, script: Script) -> _Question | None:
    """None unless the mail answers the pending decision, or takes a move back first."""
    starts_a_game = any(isinstance(command, New) for command in script.commands)
    if starts_a_game or not (context.letter and context.game_id):
        return None
    try:
        hosted = context.hosted()
        situation, seat = hosted.situation, hosted.seat_of(context.player).number
        if script.commands[:1] == [Undo()]:
            first, state = undoable(situation, timeline_of(hosted), seat)
            numbered = context.letter.choices if context.decision == first.number else []
            return _Question(state, numbered, hosted.game.hints, after_undo=True)
    except Refused:
        return None  # Running the commands meets the same refusal, and reports it.
    if context.decision and context.decision == situation.decision and hosted.awaits(seat):
        letter = context.letter
        said = (line for section in from_remarks(letter.remarks) for line in section.lines)
        proposed = any(map(_proposes, said))
        return _Question(situation.state, letter.choices, hosted.game.hints, proposed=proposed)
    return None


def _proposes(line: Line) -> bool:
    return isinstance(line, Item) and line.key is Key.PROPOSED


def _holds_a_copy(lines: Sequence[str], letter: Letter) -> bool:
    """Our own mail, quoted with no mark, can wrap into lines such as `D2` or `Glaciation`."""
    long = [line for line in lines if len(line.split()) >= _WORDS_OF_A_COPIED_LINE]
    ours = normalise(letter.text) if len(long) > _MOST_LINES_COPIED else ""
    copied = [line for line in long if line in ours]
    return len(copied) > _MOST_LINES_COPIED or bool(_FOOTER.search(" ".join(lines)))


def _translated(
    context: CommandContext, question: _Question, lines: Sequence[str]
) -> tuple[Script, list[Line]]:
    pieces = pieces_of([_previewed(question, line) for line in lines])
    try:
        read = translate(
            question.state,
            [piece.move for piece in pieces],
            question.numbered,
            ranked=question.ranked,
            proposed=question.proposed,
        )
    except UnclearMove as unclear:
        raise NothingToDo(_asked_back(question, unclear), [], was_meant=True) from unclear
    script = _script(context, pieces, read)
    if read.words and not read.chosen:
        context.read_as = Item(f"That is how {shortened(read.words)} was read", _UNDO)
    if read.guesses and not script.commands:
        # The notation's complaint at a sentence would only hide the question.
        script = Script(prose=[*script.prose, *(line for line, _ in script.mistakes)])
    return script, [*_did_you_mean(question, read.guesses), *send_again(read.untaken)]


def _planned(
    context: CommandContext, script: Script, lines: Sequence[str]
) -> tuple[Script, list[Line]]:
    """In reply to a mail that asked nothing, the words are orders for the board that it showed."""
    if not (context.game_id and context.position) or any(
        isinstance(c, New) for c in script.commands
    ):
        return script, []
    pieces = pieces_of(lines)
    if not any(piece.move for piece in pieces):
        return script, []
    try:
        hosted = context.hosted()
        seat = hosted.seat_of(context.player).number
    except Refused:
        return script, []
    seen = hosted.situation if hosted.situation.begun else None
    if seen and context.position < seen.seq:
        seen = timeline_of(hosted).rest_at(context.position)
    if seen is None or not seen.begun:
        return script, []
    read = translate_plan(seen.state, [piece.move for piece in pieces], seen.seats[seat].animals)
    return _script(context, pieces, read), _not_taken(read)


def _script(context: CommandContext, pieces: Sequence[Piece], read: Translation) -> Script:
    script = read_script(
        row
        for piece, line in zip(pieces, read.lines, strict=True)
        # Empty lines keep the move from being joined to its neighbours as if it were wrapped.
        for row in (piece.rows if line == piece.move else ("", line, ""))
    )
    script.commands += [Queue(wish) for wish in read.orders]
    script.prose += read.talk
    context.at_once |= bool(read.words) and not read.chosen
    if read.untaken and script.commands:
        context.tell("Not planned", *_not_taken(read))
    return script


def _not_taken(read: Translation) -> list[Line]:
    return [Item(shortened(words), _NOT_TAKEN) for words in read.untaken[:MAX_LINES_SHOWN]]


def _did_you_mean(question: _Question, moves: Sequence[Move]) -> list[Line]:
    if not (offers := question.offers(moves)):
        return []
    if question.after_undo:
        return ["Tap one of these, or say it another way:", *offers]
    first = with_corners_of(question.state.tiles, str(moves[0]))
    other = "with the number of another, " if len(moves) > 1 else ""
    how = f"Reply 'yes' to play it, {other}or say it another way."
    return [Item("Did you mean", f"{shortened(first)}? {how}", Key.PROPOSED), *offers]


def _previewed(question: _Question, line: str) -> str:
    """`preview the wetland`, as `preview glaciate D2`."""
    if question.after_undo or not opens_with(line, Preview):
        return line
    try:
        read = translate(
            question.state, [line[len(Preview.verb) :].lstrip(": ")], question.numbered
        )
    except UnclearMove:
        return line
    return f"{Preview.verb} {read.lines[0]}" if read.words else line


def _asked_back(question: _Question, unclear: UnclearMove) -> list[Line]:
    wrote = Item(f"You wrote {shortened(unclear.words)}", str(unclear))
    if not unclear.candidates:
        return [wrote]  # A refusal with no choices of its own gets the prompt's.
    more = [f"{unclear.more} more fit too. Say more, or reply 'more'."] if unclear.more else []
    return [wrote, *_did_you_mean(question, unclear.candidates), *more]


def _topics_asked_about(prose: Sequence[str]) -> list[Line]:
    questions = " ".join(line for line in prose[:MAX_LINES_SHOWN] if "?" in line)
    words = re.findall(r"[a-z]{6,30}", questions[:_LONGEST_QUESTION].lower())
    topics = [*dict.fromkeys(filter(is_topic, words))][:_MOST_TOPICS]
    return [Offer(f"help {topic}", "explains that word.") for topic in topics]


def _if_a_move(prose: Sequence[str]) -> list[Line]:
    for line in prose[:MAX_LINES_SHOWN]:
        if fault := fault_as_a_move(line):
            return [Item(f"If you meant {shortened(line)} as a move", fault)]
    return []
