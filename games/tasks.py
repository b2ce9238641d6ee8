from celery import shared_task
from django.dispatch import receiver

from .club.ratings import rate_older_games
from .club.tables import close_unfilled_tables
from .jobs import wake
from .leagues import news, rounds
from .play.bots import play_due_turns
from .play.host_clock import mend_times_ahead
from .play.outages import is_up, note_heartbeat
from .play.reviews import work_on_reviews
from .players.privacy import account_closed, finish_erasures
from .upkeep.retention import EXPIRIES, expire_all
from .write.hook_calls import calls_enqueued
from .write.notices import bot_asked, review_asked


@shared_task
def move_bots() -> int:
    return play_due_turns()


@shared_task
def review_games() -> int:
    return work_on_reviews()


@shared_task
def call_hooks() -> int:
    # Every command loads this module, and only a worker needs the HTTP client.
    from .hooks.calling import call_due_hooks

    return call_due_hooks()


@shared_task
def run_leagues() -> None:
    rounds.run_leagues()


@shared_task
def heartbeat() -> None:
    note_heartbeat()


@shared_task
def expire() -> int:
    mend_times_ahead()
    finish_erasures()
    return expire_all(EXPIRIES)


@shared_task
def keep_club() -> None:
    if is_up():
        close_unfilled_tables()
    rate_older_games()


@receiver(bot_asked)
def _wake_bots(**_: object) -> None:
    wake(move_bots)


@receiver(review_asked)
def _wake_reviewer(**_: object) -> None:
    wake(review_games)


@receiver(calls_enqueued)
def _wake_hooks(**_: object) -> None:
    wake(call_hooks)


@receiver(account_closed)
def _wake_erasing(**_: object) -> None:
    wake(expire)


@receiver(news.work_left)
def _wake_leagues(**_: object) -> None:
    wake(run_leagues)
