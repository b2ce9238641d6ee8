"""Reading typed lines as commands. No game, database or settings are consulted."""

from .base import Command, Play
from .script import MAX_COMMANDS, OPENING_WORDS, Script, is_command, read_script

__all__ = [
    "MAX_COMMANDS",
    "OPENING_WORDS",
    "Command",
    "Play",
    "Script",
    "is_command",
    "read_script",
]
