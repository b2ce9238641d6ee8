"""What has happened, in sentences."""

from collections.abc import Collection, Sequence

from engine.briefing.sections import Item, Line, Section
from engine.briefing.spoken import with_corners_of
from engine.events import PhaseBegan
from games.log.lifecycle import BY_HAND, Channel, SeatMoved
from games.log.telling import steps_from

from .view import View

MAX_PASSAGES = 80

_THROUGH = {
    Channel.MAIL: "by mail",
    Channel.API: "through the API",
    Channel.WEB: "on the web",
    Channel.ORDER: "by your order",
    Channel.BOT: "for you by the bot",
}


def last_move(view: View) -> int:
    """The seq of the reader's last submission, or 0."""
    return max((move.submission for move in view.own_moves if move.channel in BY_HAND), default=0)


def since_last_move(view: View, talk: Sequence[Line]) -> Section:
    """It opens with that move, so that the reader sees what it did."""
    own = last_move(view)
    first = own or next(e.seq for e in view.entries if type(e.data) is PhaseBegan) + 1
    lines: list[Line] = [*steps_from(view.entries, first)]
    if len(lines) > MAX_PASSAGES:
        lines[:-MAX_PASSAGES] = [f"({len(lines) - MAX_PASSAGES} earlier steps are left out.)"]
    return Section("Since your last move" if own else "So far", [*lines, *talk])


def receipts(view: View, submissions: Collection[int]) -> list[Section]:
    earth = view.situation.state.tiles
    lines: list[Line] = [
        Item(f"Played {_THROUGH[move.channel]}", f"{with_corners_of(earth, _named(move))}.")
        for move in view.own_moves
        if move.submission in submissions
    ]
    return [Section("Moves for your seat", lines)] if lines else []


def _named(move: SeatMoved) -> str:
    """Its reader did not see the question that a pass answered."""
    return f"pass {move.decision}" if move.move == "pass" else move.move
