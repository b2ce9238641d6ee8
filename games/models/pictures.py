from django.db import models
from django.utils import timezone

from games.background.jobs import Job

from .game import Game


class Picture(models.Model):
    """A cache of one position's PNG, which can be dropped at any time."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    # The event that left the game at rest in this position.
    seq = models.PositiveIntegerField()
    png = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_picture_a_seq")]


class PictureRequest(Job):
    """A picture that somebody is waiting for. It is deleted when the picture has been drawn."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    seq = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_request_a_seq")]
