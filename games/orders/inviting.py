"""Asking ahead: everyone with a decision coming is invited in the same moment."""

from collections.abc import Sequence

from engine.briefing import seats_to_ask_ahead
from engine.events import PhaseBegan, TileLaid
from games.log.format import Entry
from games.log.lifecycle import Abandoned, Finished
from games.models import Notice, NoticeKind
from games.play.hosted import HostedGame


def invitations(hosted: HostedGame, new: Sequence[Entry]) -> list[Notice]:
    """Whether their orders already cover it is settled when the mail is written."""
    situation = hosted.situation
    invited = {
        (situation.seat_of(animal), entry.seq)
        for entry in new
        if situation.decision and isinstance(entry.data, PhaseBegan | TileLaid)
        for animal in seats_to_ask_ahead([entry.data], situation.state)
    }
    return [
        Notice(kind=NoticeKind.AHEAD, player=player, game=hosted.game, seq=seq)
        for number, seq in sorted(invited)
        if (player := hosted.seats[number].player)
        and not (hosted.awaits(number) or situation.seats[number].bot)
    ]


def is_overtaken(entries: Sequence[Entry]) -> bool:
    """Whether these, the entries since an invitation, have ended the phase that it was for."""
    return any(isinstance(entry.data, PhaseBegan | Finished | Abandoned) for entry in entries)
