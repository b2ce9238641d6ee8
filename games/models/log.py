from django.db import models

from .game import Game


class Event(models.Model):
    """One fact. Database triggers refuse every UPDATE and DELETE."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    kind = models.CharField(max_length=40)
    # The exact text that was hashed. A JSON column would be free to spell it differently.
    body = models.TextField()
    hash = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_event_a_seq")]


class Snapshot(models.Model):
    """A cache of the fold, which can be dropped at any time."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    # A digest of the body and of the shape it was written in. One that differs is ignored.
    seal = models.CharField(max_length=64)
    body = models.TextField()
