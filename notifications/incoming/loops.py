"""A responder that does not mark its mail would answer our answers for ever."""

from datetime import timedelta

from django.utils import timezone

from games.accounts.models import Player
from notifications.models import IncomingMail, Outcome

WINDOW = timedelta(days=1)
# Answers to mail that changed nothing, counted since the player's last mail that did.
MAX_ANSWERS = {Outcome.UNREADABLE: 5, Outcome.ANSWERED: 40}


def may_answer(player: Player, outcome: Outcome) -> bool:
    return answers_left(player, outcome) > 0


def answers_left(player: Player, outcome: Outcome) -> int:
    recent = IncomingMail.objects.filter(player=player, created_at__gt=timezone.now() - WINDOW)
    acted = recent.filter(outcome=Outcome.ACTED).order_by("-pk").values_list("pk", flat=True)
    since = recent.filter(pk__gt=acted.first() or 0, outcome=outcome)
    return MAX_ANSWERS[outcome] - since.count()
