"""Swap notices for the letter that tells them. Those that belong together share one."""

import uuid
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.log import store
from games.models import Notice, NoticeKind
from notifications import addressing, remarks
from notifications.models import Letter, new_token
from notifications.unsubscribing.links import unsubscribe_url
from notifications.unsubscribing.subscriptions import are_unwanted

from . import rendering
from .contents import SHARING, Content, content_of
from .html import html
from .mailto import Reply

_PATIENT = (NoticeKind.ANSWER, NoticeKind.STARTED, NoticeKind.RECEIPT)
_PATIENCE = timedelta(seconds=30)
_PAUSE = timedelta(seconds=1)


def write(notice: Notice) -> None:
    group = _group_of(notice)
    if _can_wait_for_bots(group):
        notice.change(due_at=timezone.now() + _PAUSE, attempts=0)
        return
    # Outside the transaction, which on SQLite would hold up every move.
    content = content_of(group) if group and not are_unwanted(group) else None
    letter = _letter(notice, content) if content else None
    with transaction.atomic():
        deleted, _ = Notice.objects.filter(pk__in=[each.pk for each in group]).delete()
        if deleted == len(group):
            if letter:
                letter.save()
            return
        transaction.set_rollback(True)
    # Another worker wrote some of them up first. What is left of the group starts again.
    notice.change(due_at=timezone.now())


def _group_of(notice: Notice) -> list[Notice]:
    if notice.kind not in SHARING:
        return [notice]
    same = Notice.objects.filter(player=notice.player_id, game=notice.game_id, kind__in=SHARING)
    return list(same.select_related("player", "game").order_by("pk"))


def _can_wait_for_bots(group: Sequence[Notice]) -> bool:
    """Bots answer within moments, and then the receipt can go with the next prompt."""
    if not group or not group[0].game_id or any(each.kind not in _PATIENT for each in group):
        return False
    situation = store.load(group[0].game_id)
    seat = situation.asked_seat
    fresh = timezone.now() - group[0].created_at < _PATIENCE
    return fresh and seat is not None and situation.seats[seat].bot


def _letter(notice: Notice, content: Content) -> Letter:
    token = new_token()
    subject = rendering.subject(content, token)
    way_out = unsubscribe_url(notice.player, content.game) if content.game else ""
    return Letter(
        kind=content.kind,
        player=notice.player,
        address=notice.address or notice.player.email,
        game=content.game,
        decision=content.decision,
        token=token,
        # Not made from the token: Message-IDs stand in the logs of every server on the way.
        message_id=f"<{uuid.uuid4().hex}@{addressing.domain()}>",
        subject=subject,
        text=rendering.text(content, way_out),
        html=html(content, Reply(addressing.reply_address(token), subject), way_out),
        position=content.position,
        heard=content.heard,
        remarks=remarks.stored(content.remarks),
    )
