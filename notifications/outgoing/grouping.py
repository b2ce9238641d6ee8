"""Which notices share a mail, and which wait a moment for company."""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from engine.names import Phase
from games import prepared
from games.log import store
from games.models import Notice, NoticeKind

from .contents import SHARING, View

# These need no mail of their own while a turn's summary goes out anyway.
RIDERS = (NoticeKind.RECEIPT, NoticeKind.AHEAD)
_PATIENT = (*RIDERS, NoticeKind.EXPIRED, NoticeKind.ANSWER, NoticeKind.STARTED, NoticeKind.SUMMARY)
_GROUPED = (*SHARING, NoticeKind.SUMMARY)
_PATIENCE = timedelta(seconds=30)


def group_of(notice: Notice) -> list[Notice]:
    if notice.kind not in _GROUPED:
        return [notice]
    due = _for_one_reader(notice.player_id, notice.game_id)
    if _ride_in_summary(due):
        return due
    if notice.kind == NoticeKind.SUMMARY:
        return [notice]
    return [each for each in due if each.kind != NoticeKind.SUMMARY]


@prepared.reading
def _for_one_reader(player_id: int, game_id: UUID | None) -> QuerySet[Notice]:
    same = Notice.objects.filter(player=player_id, game=game_id, kind__in=_GROUPED)
    return same.select_related("player", "game").order_by("pk")


def can_wait_for_bots(group: Sequence[Notice], view: View | None) -> bool:
    """Bots answer within moments, and then the receipt can go with the next prompt."""
    if not view or any(each.kind not in _PATIENT for each in group):
        return False
    fresh = timezone.now() - group[0].created_at < _PATIENCE
    return fresh and view.hosted.left_to_bot


def _ride_in_summary(due: Sequence[Notice]) -> bool:
    """Only during the next Planning, while the summary's board is still the board."""
    summary = next((each for each in due if each.kind == NoticeKind.SUMMARY), None)
    if not (summary and summary.game_id and summary.player.summaries):
        return False
    now = store.load(summary.game_id)
    overtaken = [e for e in due if e.kind == NoticeKind.PROMPT and e.seq != now.decision]
    others = [each for each in due if each.kind not in RIDERS and each not in overtaken]
    return others == [summary] and now.live and now.state.phase is Phase.PLANNING
