"""No line of our mail may read as a command, however it is quoted back and wrapped."""

import re

from engine.names import Animal
from notifications.commands.grammar import OPENING_WORDS

TIE = "\u00a0"
BULLET = "\u2022" + TIE

_OPENING = rf"(?:{'|'.join(sorted(OPENING_WORDS))})\b"
_ANIMAL = rf"(?:{'|'.join(animal[:3] for animal in Animal)})[a-z]*[:,]?\s+"
_COMMAND = rf"(?:{_ANIMAL})?{_OPENING}"
_SPACE_BEFORE_COMMAND = re.compile(rf" +(?=[\"'\u201c\u2018]?{_COMMAND})", re.IGNORECASE)
_COMMAND_FIRST = re.compile(_COMMAND, re.IGNORECASE)


def tied(line: str) -> str:
    """With every word that could open a command held back from the start of a line."""
    line = _SPACE_BEFORE_COMMAND.sub(TIE, line)
    return BULLET + line if _COMMAND_FIRST.match(line) else line
