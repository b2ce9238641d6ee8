"""What the people at a table have written: chat, and the reader's memo."""

from dataclasses import dataclass

from engine.briefing.sections import Item, Line, Offer, Section
from games.models import ChatLine, Notice, NoticeKind
from games.play.talk import lines_of, memo_of, newest_line, unseen_talk
from notifications.models import Letter

from .perspective import Perspective
from .record import Kind, define

MAX_LINES_A_MAIL = 12


@dataclass(frozen=True)
class Talk:
    lines: list[Line]
    heard: int
    """The id of the last line of chat that the reader will have had, with this mail."""
    fresh: list[Line]
    """Those of the lines that no mail has brought yet."""


def table_talk(view: Perspective, since: int) -> Talk:
    """All that no mail has brought yet, and as a reminder what was said from event `since` on."""
    game, reader = view.hosted.game, view.reader
    if not newest_line(game.id):
        return Talk([], 0, [])
    heard = _last_heard(view, sent_at__isnull=False)
    others = lines_of(game.id).exclude(speaker=reader)
    unheard = others.filter(pk__gt=heard)
    fresh = list(unheard[:MAX_LINES_A_MAIL])
    again = others.filter(pk__lte=heard, seq__gte=since).reverse()[: MAX_LINES_A_MAIL - len(fresh)]
    lines: list[Line] = [_said(line) for line in [*reversed(list(again)), *fresh]]
    if len(fresh) == MAX_LINES_A_MAIL and (more := unheard.count() - len(fresh)):
        lines.append(Offer("status", f"brings the rest of the talk: {more} more.", lead="Replying"))
    return Talk(lines, fresh[-1].pk if fresh else heard, lines[len(again) :])


def memo(view: Perspective) -> list[Section]:
    text = memo_of(view.reader, view.hosted.game.id) if view.decision else ""
    return [Section("", [Item("Your memo", _marked(text))])] if text else []


def _has_unheard(_: Notice, view: Perspective) -> bool:
    """Whether some talk has reached the reader neither by mail nor on the game's page."""
    return unseen_talk(view.reader, view.hosted.game.id).newest > _last_heard(view)


def _last_heard(view: Perspective, **which: object) -> int:
    letters = Letter.objects.filter(game=view.hosted.game, player=view.reader, **which)
    return letters.order_by("-heard").values_list("heard", flat=True).first() or 0


define(Kind(NoticeKind.TALK, ("Table talk", "there is talk at the table"), is_wanted=_has_unheard))


def _said(line: ChatLine) -> Item:
    role = " (the organiser, who reads no table talk)" if line.is_organisers else ""
    return Item(f"{line.speaker.shown_name} says", _marked(line.text) + role)


def _marked(text: str) -> str:
    return f"\u2039{text}\u203a"
