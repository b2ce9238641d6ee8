"""A mail's lines, sorted into commands, mistakes and prose."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .base import Command, End, Mistake, Play, words
from .clocks import Deadline
from .leaving import Resign
from .line import opens_with, read_line
from .seating import Abandon, Decline, Invite, New
from .undoing import Undo

MAX_COMMANDS = 50

# A line of this length was probably broken by the mail app, and not by its writer.
_WRAPPED_LENGTHS = range(60, 81)
_SENTENCE_ENDS = tuple(".!?:)")


@dataclass
class Script:
    commands: list[Command] = field(default_factory=list)
    mistakes: list[tuple[str, str]] = field(default_factory=list)
    """Each line that tried to be a command, and what is wrong with it."""
    prose: list[str] = field(default_factory=list)
    sound: int = 0
    """How many of the commands stand above the first mistake."""


def read_script(lines: Iterable[str]) -> Script:
    lines = list(lines)
    script = _sorted(lines, may_start_a_game=False)
    invites = any(isinstance(command, Invite) for command in script.commands)
    if invites or any(opens_with(line, Invite) for line, _ in script.mistakes):
        return _sorted(lines, may_start_a_game=True)
    return script


def is_command(line: str) -> bool:
    """Whether the line, by itself, is a command or plainly tries to be one."""
    try:
        return not _describes_a_game(line) and read_line(line) is not None
    except Mistake:
        return True


def _describes_a_game(line: str) -> bool:
    """Such a line is prose in any other mail: `New York`, `Deadline tomorrow`."""
    return opens_with(line, New) or opens_with(line, Deadline)


def _sorted(lines: list[str], *, may_start_a_game: bool) -> Script:
    script = Script()
    above = ""
    for line in lines:
        command = None
        try:
            if may_start_a_game or not _describes_a_game(line):
                command = _read_below(above, line)
        except Mistake as mistake:
            script.mistakes.append((line, str(mistake)))
        else:
            if isinstance(command, End):
                break
            if command is None:
                script.prose.append(line)
            else:
                script.commands.append(command)
                script.sound += not script.mistakes
        if len(script.commands) + len(script.mistakes) > MAX_COMMANDS:
            script.mistakes = [(line, f"A mail may hold at most {MAX_COMMANDS} commands.")]
            break
        above = "" if isinstance(command, Play | Invite | Deadline) else line.strip()
    return script


def _read_below(above: str, line: str) -> Command | None:
    """A lone word may be only the end of the sentence above, and must then do no harm."""
    command = read_line(line)
    unfinished = len(above) in _WRAPPED_LENGTHS and not above.endswith(_SENTENCE_ENDS)
    if not (unfinished and line.islower() and len(words(line)) == 1):
        return command
    if isinstance(command, Abandon | Decline | Resign | Undo | Play):
        raise Mistake(
            "This word may be just the end of the sentence above it. If you mean it, send it "
            "again as the first line."
        )
    return None if isinstance(command, End) else command
