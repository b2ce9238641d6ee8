"""Carry out a mail's commands, all or none."""

from collections.abc import Callable, Sequence
from typing import Any

from django.db import transaction

from engine.briefing.sections import Item, Line
from games.errors import MoveRefused, Refused

from . import asking, moving, seating
from .answers import MAX_LINES_SHOWN, shortened
from .grammar import Command, Play, Script
from .grammar.asking import Help, Status
from .grammar.seating import Decline, Invite, Join
from .visit import Visit

_HANDLERS: dict[type[Command], Callable[[Visit, Any], None]] = {
    Join: seating.join,
    Decline: seating.decline,
    Invite: seating.invite,
    Status: asking.status,
    Help: asking.explain,
}


def run(visit: Visit, script: Script) -> list[Line]:
    """Returns why the mail was refused, or nothing if it was carried out."""
    if script.mistakes:
        shown = script.mistakes[:MAX_LINES_SHOWN]
        return [Item(f"You wrote {shortened(line)}", why) for line, why in shown]
    try:
        with transaction.atomic():
            _carry_out(visit, script.commands)
    except MoveRefused as refusal:
        return [Item(f"You wrote {shortened(refusal.move)}", str(refusal))]
    except Refused as refusal:
        return [str(refusal)]
    return []


def _carry_out(visit: Visit, commands: Sequence[Command]) -> None:
    moves = [command for command in commands if isinstance(command, Play)]
    for command in commands:
        if not isinstance(command, Play):
            _HANDLERS[type(command)](visit, command)
        elif command is moves[0]:
            moving.play(visit, moves)
