"""What the log knows of a game's stage and of each seat."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Self

import msgspec

from engine.names import Animal


class Status(StrEnum):
    INVITING = "inviting"
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Leave(StrEnum):
    """Why the bot plays a person's seat."""

    SILENT = "silent"
    RESIGNED = "resigned"


class SeatState(msgspec.Struct):
    animals: list[Animal]
    bot: bool = False
    joined: bool = False
    open: bool = False
    """Declined, and not yet offered to anybody else."""
    leave: Leave | None = None

    @classmethod
    def offered(cls, bot: bool, animals: Iterable[Animal]) -> Self:
        return cls(list(animals), bot=bot, joined=bot)
