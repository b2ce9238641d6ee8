"""Answering what a person sent. Every answer goes to the player's own address."""

from collections.abc import Sequence

from engine.briefing.sections import Line
from games.accounts.models import Player
from notifications.commands import answers
from notifications.commands.asking import list_games
from notifications.commands.grammar import read_script
from notifications.commands.running import run
from notifications.commands.visit import Visit
from notifications.models import Letter, Outcome

from .loops import may_answer
from .reading import Reading

_NO_COMMAND = (
    "Your reply held no move or command. Write one on a line of its own, above the quoted mail "
    "and above your signature."
)


def to_letter(letter: Letter, reading: Reading) -> Outcome:
    visit = _visit(letter)
    script = read_script(reading.lines)
    if not (script.commands or script.mistakes):
        return _refuse(visit, Outcome.UNREADABLE, [reading.problem or _NO_COMMAND], script.prose)
    if reasons := run(visit, script):
        return _refuse(_visit(letter), Outcome.ANSWERED, reasons, script.prose)
    if visit.changed or may_answer(visit.player, Outcome.ANSWERED):
        answers.answer(visit, script.prose)
    return Outcome.ACTED if visit.changed else Outcome.ANSWERED


def from_another_address(letter: Letter, sender: str) -> Outcome:
    reason = (
        f"A reply to one of your mails came from {sender or 'no readable address'}, which is not "
        f"your address. If that was you, send it again from {letter.address}."
    )
    return _refuse(_visit(letter), Outcome.UNREADABLE, [reason])


def without_token(player: Player) -> Outcome:
    if may_answer(player, Outcome.UNREADABLE):
        visit = Visit(player, None, None)
        visit.tell(
            "Nothing was played or changed",
            "Your mail was not a reply to one of ours, and anybody can put your address on a mail. "
            "For a move, reply to that game's prompt. For anything else, reply to this mail.",
        )
        list_games(visit)
        answers.answer(visit)
    return Outcome.UNREADABLE


def _visit(letter: Letter) -> Visit:
    return Visit(letter.player, letter.game_id, letter.decision)


def _refuse(
    visit: Visit, outcome: Outcome, reasons: Sequence[Line], prose: Sequence[str] = ()
) -> Outcome:
    if may_answer(visit.player, outcome):
        answers.refuse(visit, reasons, prose)
    return outcome
