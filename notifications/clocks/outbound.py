"""A clock goes on once its prompt or reminder has left, or has proved undeliverable."""

from datetime import timedelta

from django.utils import timezone

from games.clocks.running import AWAITED_MAIL, told
from games.models import Clock, Notice
from notifications.models import Letter

# About as long as mail servers try before they return a mail.
LONGEST_IN_THE_POST = timedelta(days=5)


def note_departure(letter: Letter) -> None:
    """This only saves waiting for the sweep, which would find the same."""
    stages = [stage for stage, kinds in AWAITED_MAIL.items() if letter.kind in kinds]
    if letter.game_id and stages:
        clocks = Clock.objects.filter(game=letter.game_id, player=letter.player_id)
        if clock := clocks.filter(decision=letter.decision, stage__in=stages).first():
            told(clock)


def is_in_the_post(clock: Clock) -> bool:
    if timezone.now() - clock.staged_at > LONGEST_IN_THE_POST:
        return False
    awaited = {"game": clock.game_id, "player": clock.player_id}
    kinds = AWAITED_MAIL[clock.stage]
    # Notices first: one may turn into its letter between the two looks.
    return any(
        model.objects.filter(**awaited, kind__in=kinds, due_at__isnull=False).exists()
        for model in (Notice, Letter)
    )
