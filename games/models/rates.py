from django.db import models


class RateCount(models.Model):
    """How often one caller has done one thing. The key is a digest of both."""

    key = models.CharField(max_length=64, primary_key=True)
    total = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)
