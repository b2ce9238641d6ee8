"""The notices that answer a mail."""

from collections.abc import Sequence

from engine.briefing.sections import Item, Line, Section
from games.models import Notice, NoticeKind
from games.play.notices import leave
from notifications import remarks

from .visit import Visit

MAX_LINES_SHOWN = 5
_LONGEST_SHOWN = 120


def answer(visit: Visit, prose: Sequence[str] = ()) -> None:
    lines = [*visit.receipt, *_skipped(prose)]
    sections = [*([Section("Your reply", lines)] if lines else []), *visit.answer]
    kind = visit.answer_kind if visit.answer else NoticeKind.RECEIPT
    notices = [_notice(visit, kind, sections)] if sections else []
    if visit.prompt_again:
        notices.append(_notice(visit, NoticeKind.PROMPT, [], visit.prompt_again))
    leave(notices)


def refuse(visit: Visit, reasons: Sequence[Line], prose: Sequence[str] = ()) -> None:
    section = Section("Nothing was played or changed", [*reasons, *_skipped(prose)])
    leave([_notice(visit, NoticeKind.REFUSAL, [section])])


def shortened(line: str) -> str:
    """A player's own words, in marks that no command is read through."""
    return f"\u2039{line if len(line) <= _LONGEST_SHOWN else line[:_LONGEST_SHOWN] + '...'}\u203a"


def _skipped(prose: Sequence[str]) -> list[Line]:
    if not prose:
        return []
    more = len(prose) - MAX_LINES_SHOWN
    shown = ", ".join(map(shortened, prose[:MAX_LINES_SHOWN]))
    return [Item("Skipped as no command", shown + (f" and {more} more." if more > 0 else "."))]


def _notice(visit: Visit, kind: NoticeKind, sections: list[Section], seq: int = 0) -> Notice:
    return Notice(
        kind=kind,
        player=visit.player,
        game_id=visit.game_id,
        seq=seq,
        solicited=True,
        remarks=remarks.stored(sections),
    )
