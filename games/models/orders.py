"""Orders that have not fired. They are secret, so they stay out of the log."""

from django.db import models

from .game import Seat


class Order(models.Model):
    """A queued order or a standing one. They share a table so that one query finds both."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    # The engine's order: its text, what it is meant for, and the seq that its owner had seen.
    queued = models.JSONField(null=True, default=None)
    # For a move left over, the submission that it came with.
    submission = models.PositiveIntegerField(null=True, default=None)
    # A standing order's kind of decision, and what to do with it. Blank for a queued one.
    standing_for = models.CharField(max_length=24, blank=True, default="")
    policy = models.CharField(max_length=16, blank=True, default="")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["seat", "standing_for"],
                condition=~models.Q(standing_for=""),
                name="one_policy_a_decision",
            )
        ]
