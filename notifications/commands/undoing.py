"""Taking a move back by mail."""

from games.log.lifecycle import SeatMoved
from games.play import undoing

from .grammar.undoing import Undo
from .visit import Visit


def undo(visit: Visit, _: Undo) -> None:
    def is_meant(move: SeatMoved) -> bool:
        """The mail replied to asked for this move, or was written after it."""
        return visit.decision == move.number or (visit.position or 0) >= move.submission

    situation = undoing.undo(visit.player, visit.game, is_meant).situation
    visit.did("Your last submission is taken back.")
    # A move further down the same mail answers the question that is asked again.
    visit.decision, visit.position = situation.decision, situation.seq
