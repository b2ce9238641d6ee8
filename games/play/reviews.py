"""The review of a game that is over. It is worked out in spare time, a moment at a time."""

import time
from uuid import UUID

import msgspec
from django.utils import timezone

from engine import review as engine
from games import stopping
from games.accounts.models import Player
from games.errors import WrongMoment
from games.history.decisions import decisions, made_by_others
from games.jobs import Queue, SpareTime, by_owner
from games.log import store
from games.log.hosted import HostedGame
from games.log.situation import fold
from games.models import BotTurn, Notice, NoticeKind, Review
from games.write.notices import ask_for_review, notify

from .bots import first_person, is_prompting

# After so long the notes are stored, so a crash loses no more.
_SECONDS_AT_A_TIME = 2.0
# Asking the database whether other work waits costs more than judging most decisions.
_SECONDS_BETWEEN_LOOKS = 0.05
# Each stretch of work counts as a try.
_SOUND = {"attempts": 0, "unfinished": 0, "error": ""}


def review_of(hosted: HostedGame) -> engine.Review | None:
    """None while it is being worked out, which this starts if nothing else has."""
    if hosted.situation.live:
        raise WrongMoment("A game is reviewed once it is over.")
    if not hosted.situation.begun:
        raise WrongMoment("This game never began, so there is nothing to review.")
    findings = ask_for_review(hosted.game).findings
    return None if findings is None else msgspec.convert(findings, engine.Review)


def mail_when_ready(hosted: HostedGame, player: Player, thread: list[str]) -> None:
    """Once, however often it is asked for meanwhile. The notice waits for the review."""
    if not Notice.objects.filter(kind=NoticeKind.REVIEW, player=player, game=hosted.game).exists():
        notify(NoticeKind.REVIEW, [player], hosted.game, solicited=True, thread=thread)


def is_being_worked_out(game_id: UUID | None) -> bool:
    return Review.objects.filter(game=game_id, findings__isnull=True).exists()


def work_on_reviews() -> int:
    """People take turns, each with their oldest review. Counts the stretches of work."""
    reviews = Review.objects.annotate(person=first_person())
    queue = Queue(reviews, _work_on, ["person"], by_owner)
    spare_time = SpareTime(queue, _is_busy)
    while not stopping.is_set() and spare_time.step():
        pass
    return queue.done


def _is_busy() -> bool:
    return is_prompting() or BotTurn.objects.filter(error="").exists()


def _work_on(review: Review) -> None:
    entries = store.entries(review.game_id)
    game, notes = decisions(entries), msgspec.convert(review.notes, engine.Notes)
    next_look = time.monotonic()
    until = next_look + _SECONDS_AT_A_TIME
    for _ in engine.work_on(game, notes, made_by_others(entries)):
        if (now := time.monotonic()) < next_look:
            continue
        next_look = now + _SECONDS_BETWEEN_LOOKS
        if now >= until or stopping.is_set() or _is_busy():
            # It keeps its place in the queue.
            due_at = min(review.created_at, timezone.now())
            review.change_unless_done(notes=msgspec.to_builtins(notes), due_at=due_at, **_SOUND)
            return
    findings = engine.review_from(game, fold(entries).state, notes)
    review.change(findings=msgspec.to_builtins(findings), notes={}, due_at=None, **_SOUND)
