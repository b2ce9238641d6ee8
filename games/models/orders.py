"""Orders that have not fired. They are secret, so they stay out of the log."""

from django.db import models

from .game import Seat


class Order(models.Model):
    """A queued order or a standing one. They share a table so that one query finds both."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    text = models.TextField()
    # The kind of decision that a standing order answers; blank for a queued one.
    standing_for = models.CharField(max_length=24, blank=True, default="")
    # The turn, phase and decision that a queued order is meant for.
    meant_for = models.JSONField(default=dict)
    # The seq of the position that its owner was looking at.
    seen = models.PositiveIntegerField(default=0)
    # For a move left over, the submission that it came with.
    submission = models.PositiveIntegerField(null=True, default=None)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["seat", "standing_for"],
                condition=~models.Q(standing_for=""),
                name="one_policy_a_decision",
            )
        ]
