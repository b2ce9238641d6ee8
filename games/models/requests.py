from django.db import models
from django.utils import timezone

from games.accounts.models import Player

MAX_KEY_LENGTH = 255


class IdempotencyKey(models.Model):
    """A request that was granted, with the answer that a repeat of it gets."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=MAX_KEY_LENGTH)
    request_digest = models.CharField(max_length=64)
    answer = models.TextField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "key"], name="one_answer_a_key")]
