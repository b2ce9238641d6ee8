"""The parts that moves list, and what it means to repeat one."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from engine.errors import MalformedMove
from engine.moves import Batch, Flight, Journey, Target
from engine.notation.reader import Part, Reader
from engine.notation.words import MAX_COUNT

Counted = TypeVar("Counted", Batch, Journey, Flight)


def batch(reader: Reader) -> Batch:
    return Batch(reader.tile(), reader.count())


def batch_or_none(reader: Reader) -> Batch:
    return Batch(reader.tile(), reader.count(may_be_zero=True))


def journey(reader: Reader) -> Journey:
    start = reader.tile()
    reader.arrow()
    end = reader.tile()
    if reader.accept_arrow():
        raise MalformedMove("Write only where a species starts and where it ends.")
    return Journey(start, end, reader.count())


def target(reader: Reader) -> Target:
    return Target(reader.tile(), reader.animal_if_any())


def added_up(parts: Sequence[Counted]) -> tuple[Counted, ...]:
    """Joins a part to the one before it if they differ only in count.

    Repeats further apart stay where they are, and the rules add them up: hibernating species are
    the last to leave a tile, so the order of `D3-D4, D3-E3, D3-D4` decides where they end up.
    """
    joined: list[Counted] = []
    for part in parts:
        if joined and replace(joined[-1], count=part.count) == part:
            if (count := joined[-1].count + part.count) > MAX_COUNT:
                raise MalformedMove(f"The counts add up to {count}: none is above {MAX_COUNT}.")
            joined[-1] = replace(part, count=count)
        else:
            joined.append(part)
    return tuple(joined)


def unrepeated(parts: Sequence[Part]) -> tuple[Part, ...]:
    if len(set(parts)) < len(parts):
        twice = next(part for part in parts if parts.count(part) > 1)
        raise MalformedMove(f"{twice} is named twice.")
    return tuple(parts)


def at_most_one(parts: Sequence[Part], kind: str) -> Part | None:
    if len(parts) > 1:
        raise MalformedMove(f"Name only one {kind}.")
    return parts[0] if parts else None


def exactly_one(parts: Sequence[Part], kind: str) -> Part:
    part = at_most_one(parts, kind)
    if part is None:
        raise MalformedMove(f"The {kind} is missing.")
    return part
