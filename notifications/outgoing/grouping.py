"""Which notices share a mail, and which wait a moment for company."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from engine.names import Phase
from games.log import store
from games.models import Notice, NoticeKind
from games.play.hosted import HostedGame

from .contents import SHARING

# These need no mail of their own while a turn's summary goes out anyway.
_RIDERS = (NoticeKind.RECEIPT, NoticeKind.AHEAD)
_PATIENT = (*_RIDERS, NoticeKind.EXPIRED, NoticeKind.ANSWER, NoticeKind.STARTED, NoticeKind.SUMMARY)
_PATIENCE = timedelta(seconds=30)


def group_of(notice: Notice) -> list[Notice]:
    kinds = (*SHARING, NoticeKind.SUMMARY)
    if notice.kind not in kinds:
        return [notice]
    same = Notice.objects.filter(player=notice.player_id, game=notice.game_id, kind__in=kinds)
    due = list(same.select_related("player", "game").order_by("pk"))
    if _ride_in_summary(due):
        return due
    if notice.kind == NoticeKind.SUMMARY:
        return [notice]
    return [each for each in due if each.kind != NoticeKind.SUMMARY]


def can_wait_for_bots(group: Sequence[Notice]) -> bool:
    """Bots answer within moments, and then the receipt can go with the next prompt."""
    if not group or not group[0].game or any(each.kind not in _PATIENT for each in group):
        return False
    fresh = timezone.now() - group[0].created_at < _PATIENCE
    return fresh and HostedGame(group[0].game).left_to_bot


def _ride_in_summary(due: Sequence[Notice]) -> bool:
    """Only during the next Planning, while the summary's board is still the board."""
    summary = next((each for each in due if each.kind == NoticeKind.SUMMARY), None)
    if not (summary and summary.game_id and summary.player.summaries):
        return False
    now = store.load(summary.game_id)
    overtaken = [e for e in due if e.kind == NoticeKind.PROMPT and e.seq != now.decision]
    others = [each for each in due if each.kind not in _RIDERS and each not in overtaken]
    return others == [summary] and now.live and now.state.phase is Phase.PLANNING
