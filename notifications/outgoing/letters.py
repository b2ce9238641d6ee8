"""Notices become letters. Those that belong together share one, and some wait for company."""

import uuid
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.accounts.models import Player
from games.jobs import LONGEST_PAUSE
from games.log.timeline import Timeline
from games.models import Game, Notice, NoticeKind
from games.models.statements import read_row, read_rows
from games.play.reviews import is_being_worked_out
from games.write.notices import to_remarks
from notifications import addressing
from notifications.models import HeldCommands, Letter, new_token

from . import digests, rendering, threads
from .contents import KINDS, Content, Perspective, Urgency, content_of, is_wanted
from .contents.receipts import is_routine, longest_wait, waiting_for_a_ride
from .quotas import has_room
from .rendering import Reply, html
from .subscriptions import are_unwanted, unsubscribe_url

_LONGEST_WAIT_FOR_BOTS = timedelta(minutes=2)
_PAUSE = timedelta(seconds=1)
_PAUSE_FOR_A_REVIEW = timedelta(seconds=20)


class Written(NamedTuple):
    letter: Letter
    past: Timeline | None
    """Its game's, which its picture is drawn from."""


def write(
    notice: Notice,
    is_taken: Callable[[Letter], bool] = lambda _: False,
    before_a_prompt: Callable[[UUID, Timeline], object] = lambda *_: None,
) -> Written | None:
    """A letter that `is_taken` is stored with a lease, and returned for the caller to send."""
    # Before the game is loaded: a prompt that is newer than the game would be dropped as stale.
    if notice not in (pending := _pending_beside(notice)):
        return None
    if notice.kind == NoticeKind.REVIEW and is_being_worked_out(notice.game_id):
        notice.change(due_at=timezone.now() + _PAUSE_FOR_A_REVIEW, attempts=0, error="")
        return None
    view = Perspective.for_reader_of(pending[0])
    group = _group(notice, pending, view)
    if until := wait_until(group, view):
        _put_off(notice, group, view, until)
        return None
    # The move that ended the wait for the bots may have brought a prompt, to go in the same mail.
    may_have_grown = view and notice.kind != NoticeKind.PROMPT
    if may_have_grown and _group(notice, _pending_beside(notice), view) != group:
        notice.change(due_at=timezone.now(), attempts=0)
        return None
    has_reader = not are_unwanted(group)
    if has_reader and view and notice.kind == NoticeKind.PROMPT and is_wanted(notice, view):
        before_a_prompt(view.hosted.game.id, view.entries)
    # Outside the transaction, which on SQLite would hold up every move.
    content = content_of(group, view) if has_reader else None
    letter = _letter(group, content) if content else None
    if letter and is_taken(letter):
        letter.due_at = timezone.now() + timedelta(seconds=settings.LEASE_SECONDS)
        letter.attempts = letter.unfinished = 1
    if not _swap(group, letter):
        # Another worker wrote some of them up first. What is left of the group starts again.
        notice.change(due_at=timezone.now())
        return None
    return Written(letter, view.entries if view else None) if letter and letter.attempts else None


@transaction.atomic
def _swap(group: Sequence[Notice], letter: Letter | None) -> bool:
    deleted, _ = Notice.objects.filter(pk__in=[each.pk for each in group]).delete()
    if deleted < len(group):
        transaction.set_rollback(True)
        return False
    if letter:
        letter.save()
        if letter.parts:
            digests.take_over_prompts(letter)
        if letter.kind == NoticeKind.CONFIRMING:
            held = [each.seq for each in group if each.kind == letter.kind]
            HeldCommands.objects.filter(pk__in=held).update(token=letter.token)
    return True


def put_off_if_routine(pk: int) -> bool:
    """Nearly every move leaves such a receipt, which so needs no lease and no look at its game."""
    due = waiting_for_a_ride().filter(pk=pk, due_at__lte=timezone.now(), attempts=0)
    return bool(due.update(due_at=F("created_at") + longest_wait()))


def _put_off(
    notice: Notice, group: Sequence[Notice], view: Perspective | None, until: datetime
) -> None:
    """One with nothing left to tell does not wait: a clock would take it for a late prompt."""
    if notice.remarks or is_wanted(notice, view):
        notice.change(due_at=until, attempts=0, error="")
    else:
        notice.delete()
    # A quick game leaves these by the hundred, and each would load all the others again.
    riders = [each for each in group if each.pk != notice.pk and each.attempts == 0]
    decision, now = view.situation.decision if view else None, timezone.now()
    if stale := [each.pk for each in riders if _is_stale(each, decision) and not each.remarks]:
        Notice.objects.filter(pk__in=stale).delete()
    if due := [e.pk for e in riders if is_routine(e) and e.due_at and e.due_at <= now]:
        Notice.objects.filter(pk__in=due, attempts=0).update(due_at=until)


def _letter(group: Sequence[Notice], content: Content) -> Letter:
    notice = group[0]
    token = new_token()
    subject = rendering.subject(content, token)
    way_out = unsubscribe_url(notice.player, content.game) if content.game else ""
    return Letter(
        kind=content.kind,
        player=notice.player,
        address=notice.address or notice.player.email,
        game=content.game,
        league=notice.league,
        decision=content.decision,
        choices=content.choices,
        steps=msgspec.to_builtins(content.steps),
        token=token,
        # Not made from the token: Message-IDs stand in the logs of every server on the way.
        message_id=f"<{uuid.uuid4().hex}@{addressing.domain()}>",
        subject=subject,
        text=rendering.text(content, way_out),
        html=html(content, Reply(addressing.reply_address(token), subject), way_out),
        position=content.position,
        board_at=content.board_at,
        routine=all(is_routine(each) for each in group if not KINDS[each.kind].adds_no_remark),
        thread=threads.joined([each.thread for each in group]),
        heard=content.heard,
        solicited=any(each.solicited for each in group),
        parts=msgspec.to_builtins(content.parts),
        remarks=to_remarks([*content.remarks, *content.receipts]),
    )


def _pending_beside(notice: Notice) -> list[Notice]:
    """Its reader's notices of the same game, oldest first. Nothing is to wait with a review."""
    if notice.game_id is None or notice.kind == NoticeKind.REVIEW:
        return [notice]
    stored = read_rows(Notice, player=notice.player_id, game=notice.game_id)
    player, game = read_row(Player, id=notice.player_id), read_row(Game, id=notice.game_id)
    if not (player and game):
        return []
    pending = [each for each in reversed(stored) if each.kind != NoticeKind.REVIEW]
    for each in pending:
        each.player, each.game = player, game
    return pending


def _group(notice: Notice, pending: Sequence[Notice], view: Perspective | None) -> list[Notice]:
    """Those that go into one mail with this one. Receipts join any."""
    decision = view.situation.decision if view else None
    riders = {each for each in pending if _rides(each, decision)}
    others = [each for each in pending if each not in riders]
    lead = others[0] if others and notice in riders else notice
    has_board = any(each.kind in (NoticeKind.PROMPT, NoticeKind.RESULT) for each in others)
    return [each for each in pending if each in riders or _share(lead, each, has_board)]


def _rides(notice: Notice, decision: int | None) -> bool:
    return _is_stale(notice, decision) or notice.kind == NoticeKind.RECEIPT


def _is_stale(notice: Notice, decision: int | None) -> bool:
    return notice.kind == NoticeKind.PROMPT and notice.seq != decision


def _share(lead: Notice, other: Notice, has_board: bool) -> bool:
    kinds = {lead.kind, other.kind}
    if lead == other or any(KINDS[kind].rank is None for kind in kinds):
        return lead == other
    # A summary gives way only to a mail with a later board.
    first = min(kinds, key=lambda kind: KINDS[kind].rank or 0)
    return has_board or NoticeKind.SUMMARY not in kinds or first == NoticeKind.SUMMARY


def wait_until(group: Sequence[Notice], view: Perspective | None) -> datetime | None:
    """None if the mail is to be written now."""
    if view is None or view.situation.decision is None:
        return None
    now = timezone.now()
    wanted = [each for each in group if is_wanted(each, view)]
    if digests.can_wait(wanted, view):
        return now + LONGEST_PAUSE
    if wanted and all(map(is_routine, wanted)):
        riders = waiting_for_a_ride().filter(pk__in=[each.pk for each in wanted])
        if riders.count() == len(wanted):
            return wanted[0].created_at + longest_wait()
    # Under a daily limit, what can wait does, and so may yet ride on a prompt.
    is_extra = wanted and all(KINDS[each.kind].urgency is Urgency.EXTRA for each in wanted)
    if is_extra and not has_room(Urgency.EXTRA):
        return now + LONGEST_PAUSE
    # Bots answer within moments, and then all of it can go with the reader's next prompt.
    plays_on = not view.situation.seats[view.seat.number].bot
    patient = plays_on and all(KINDS[each.kind].waits_for_bots for each in wanted)
    waited = min(now - each.created_at for each in group)
    if patient and waited < _LONGEST_WAIT_FOR_BOTS and view.hosted.left_to_bot:
        return now + max(_PAUSE, waited / 4)
    return None
