from django.db import models


class MoveTiming(models.Model):
    """One bucket of a histogram that every process adds to."""

    channel = models.CharField(max_length=10)
    # Its upper bound, as Prometheus writes it.
    bucket = models.CharField(max_length=10)
    moves = models.PositiveBigIntegerField(default=0)
    seconds = models.FloatField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["channel", "bucket"], name="one_row_a_bucket")
        ]
