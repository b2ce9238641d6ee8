"""A mail's lines, sorted into commands, mistakes and prose."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from engine.errors import MoveError
from engine.notation import parse_move, tries_to_be_move, within_one_edit
from engine.notation.parser import OPENINGS

from .asking import Help, Status
from .base import Command, Mistake, Play
from .seating import Decline, Invite, Join

MAX_COMMANDS = 50

COMMANDS: dict[str, type[Command]] = {
    command.verb: command for command in (Join, Decline, Invite, Status, Help)
}
# The words that a command can start with.
OPENING_WORDS = frozenset(opening.partition("-")[0] for opening in (*OPENINGS, *COMMANDS))

_MARKS = "\"'`\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"
_WHOLLY_QUOTED = re.compile(rf"[{_MARKS}]([^{_MARKS}]*)[{_MARKS}]\.?")
_VERB = re.compile(r"([a-z]+)\b(?![-'\u2019@])(.*)", re.ASCII | re.IGNORECASE | re.DOTALL)


@dataclass
class Script:
    commands: list[Command] = field(default_factory=list)
    mistakes: list[tuple[str, str]] = field(default_factory=list)
    """Each line that tried to be a command, and what is wrong with it."""
    prose: list[str] = field(default_factory=list)


def read_script(lines: Iterable[str]) -> Script:
    script = Script()
    for line in lines:
        try:
            command = read_line(line)
        except Mistake as mistake:
            script.mistakes.append((line, str(mistake)))
        else:
            if command is None:
                script.prose.append(line)
            else:
                script.commands.append(command)
        if len(script.commands) + len(script.mistakes) > MAX_COMMANDS:
            script.mistakes = [(line, f"A mail may hold at most {MAX_COMMANDS} commands.")]
            break
    return script


def is_command(line: str) -> bool:
    """Whether the line is a command, or plainly tries to be one."""
    try:
        return read_line(line) is not None
    except Mistake:
        return True


def read_line(line: str) -> Command | None:
    """None for prose."""
    line = line.strip()
    if quoted := _WHOLLY_QUOTED.fullmatch(line):
        line = quoted[1].strip()
    if not line or line[0] in _MARKS:
        return None
    verb, rest = match.groups() if (match := _VERB.fullmatch(line)) else ("", "")
    if kind := COMMANDS.get(verb.lower()):
        return kind.read(rest)
    try:
        return Play(parse_move(line), line)
    except MoveError as error:
        if tries_to_be_move(line):
            raise Mistake(str(error)) from error
    _refuse_misspelling(verb, rest)
    return None


def _refuse_misspelling(verb: str, rest: str) -> None:
    """A lone word proves nothing: John is one edit from join."""
    for near in within_one_edit(verb, COMMANDS):
        try:
            command = COMMANDS[near].read(rest)
        except Mistake:
            continue
        if command is not None and any(command.details()):
            raise Mistake(f"There is no command {verb}. Did you mean {command}?")
