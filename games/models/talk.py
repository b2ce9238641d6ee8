"""What people write at a game. It is free text or a passing wish, so it stays out of the log."""

from django.db import models
from django.utils import timezone

from games.accounts.models import Player

from .game import Game

MAX_TEXT_LENGTH = 500


class ChatLine(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    speaker = models.ForeignKey(Player, models.CASCADE, related_name="+")
    text = models.CharField(max_length=MAX_TEXT_LENGTH)
    # The newest event when it was said.
    seq = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)


class Memo(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    text = models.CharField(max_length=MAX_TEXT_LENGTH)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_memo_each")]


class AgreementToAbandon(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    given_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_vote_each")]
