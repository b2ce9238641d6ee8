"""Times that depend on the post and on people's plans, and so stay out of the log."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from games.accounts.models import Player
from games.background.jobs import Job

from .game import Game


class Stage(models.TextChoices):
    ASKING = "asking", "the prompt is in the post"
    RUNNING = "running", "the player has been asked"
    WARNING = "warning", "the reminder is in the post"
    WARNED = "warned", "the player has been reminded"
    EXPIRED = "expired", "the bot has been asked"


class Clock(Job):
    """The time that a player has for one answer. It is deleted once the answer is given."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    # Null for an invitation.
    decision = models.PositiveIntegerField(null=True)
    allowance = models.DurationField()
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.ASKING)
    staged_at = models.DateTimeField(default=timezone.now)
    # It lies ahead while the player is away.
    running_from = models.DateTimeField()
    # Until the prompt has left, this is only the earliest that it can be.
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_clock_each")]

    @property
    def fifth(self) -> timedelta:
        """What is left when the reminder goes out."""
        return self.allowance / 5


class Absence(models.Model):
    """Kept for a year after its end, to count against the limit."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    begun_at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(db_index=True)


class Heartbeat(models.Model):
    """One row: when background work last ran, and when the mail listener last did."""

    at = models.DateTimeField(default=timezone.now)
    listened_at = models.DateTimeField(null=True)
