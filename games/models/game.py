"""What stays out of the log because it is personal or secret, and the caches for lists."""

import uuid

from django.db import models
from django.utils import timezone

from games.accounts.models import Player

MAX_NAME_LENGTH = 60


class Game(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    seed = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    # Anybody who has its link may watch.
    public = models.BooleanField(default=False)
    openings = models.PositiveSmallIntegerField(default=0)
    # A cache of the log.
    status = models.CharField(max_length=16, default="inviting")

    def __str__(self) -> str:
        return self.name


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="seats", db_index=False
    )
    # A cache of the log: the game cannot go on until this seat's player joins or moves.
    awaited = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["game", "player"], name="one_seat_a_player"),
        ]
        # A page of a player's games is a range of one of these, however many games there are.
        indexes = [
            models.Index(fields=["player", "id"], name="seats_of_a_player"),
            models.Index(
                fields=["player", "id"], name="awaited_seats", condition=models.Q(awaited=True)
            ),
        ]


class Invitation(models.Model):
    """An invitation that has not been accepted, kept for a day to count against the limits."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    sender = models.ForeignKey(Player, models.CASCADE, related_name="+")
    guest = models.ForeignKey(Player, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
