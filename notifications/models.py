import base64
import secrets
from datetime import timedelta
from functools import cached_property

from django.db import models
from django.utils import timezone

from games.accounts.models import Player
from games.jobs import MOST_UNFINISHED, UNSETTLED, Job
from games.models import Game
from games.models.statements import read_row

from .reading import TOKEN_LENGTH

# Not told by `due_at`, whose index SQLite would then prefer, and read from end to end.
SETTLED = models.Q(sent_at__isnull=False) | models.Q(undeliverable_at__isnull=False)
# What expiry has yet to empty. Each has an index, so it never looks at a row twice.
SETTLED_WITH_BODY = SETTLED & ~models.Q(text="")
HANDLED_WITH_BODY = ~models.Q(outcome="") & ~models.Q(raw=b"")


def new_token() -> str:
    """Base 32, because some mail servers change an address's case."""
    return base64.b32encode(secrets.token_bytes(TOKEN_LENGTH)).decode().lower()[:TOKEN_LENGTH]


class Letter(Job):
    """A mail of ours. It is stored whole before it is sent, so that a retry is the same mail."""

    kind = models.CharField(max_length=20)
    player = models.ForeignKey(Player, models.CASCADE, related_name="letters")
    address = models.EmailField()
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    # The id of the league that a reply is about.
    league = models.UUIDField(null=True)
    # What a move in a reply answers.
    decision = models.PositiveIntegerField(null=True)
    # The moves that it numbers from 1. They outlive its body, as a reply to it still counts.
    choices = models.JSONField(default=list)
    # The orders that the numbers after those stand for, each with what it was shown to do.
    steps = models.JSONField(default=list, db_default=[])
    # For a digest: what it asks in each game, by the game's handle.
    parts = models.JSONField(null=True)
    token = models.CharField(max_length=TOKEN_LENGTH, unique=True, default=new_token)
    message_id = models.CharField(max_length=320, unique=True)
    subject = models.TextField()
    text = models.TextField()
    html = models.TextField(default="")
    # The seq of the position whose picture goes with it.
    position = models.PositiveIntegerField(null=True, default=None)
    # Which of its sections tells that picture in words.
    board_at = models.PositiveSmallIntegerField(null=True)
    # Kept apart from the text, so that they are still told if the prompt is overtaken.
    remarks = models.JSONField(default=list)
    # Those remarks are only receipts, which could wait for a later mail.
    routine = models.BooleanField(default=False)
    # The Message-IDs that lead up to the mail that it answers, and last that mail's own.
    thread = models.JSONField(default=list)
    # The id of the last line of table talk that it brings.
    heard = models.PositiveBigIntegerField(default=0)
    sent_at = models.DateTimeField(null=True, db_index=True)
    # How many of its attempts are known not to have delivered it.
    turned_away = models.PositiveIntegerField(default=0)
    # When it was refused for good, came back, or was held because its address takes no mail.
    undeliverable_at = models.DateTimeField(null=True)
    # When it came back through our own or our relay's fault.
    returned_at = models.DateTimeField(null=True)
    # When a reply showed it to other people, so that its token opens nothing either.
    exposed_at = models.DateTimeField(null=True)
    # It answers its reader's own mail or request.
    solicited = models.BooleanField(default=False, db_default=False)
    # What a provider calls it in its reports.
    provider_id = models.CharField(max_length=320, blank=True, db_index=True)

    class Meta:
        indexes = [
            models.Index(fields=["id"], name="unsettled_letters", condition=UNSETTLED),
            models.Index(fields=["created_at"], name="letters_by_age"),
            models.Index(fields=["created_at"], name="full_letters", condition=SETTLED_WITH_BODY),
            models.Index(fields=["game", "player", "heard"], name="letters_by_talk"),
            models.Index(fields=["game", "player", "position"], name="letters_by_board"),
        ]

    @cached_property
    def revoked(self) -> bool:
        """Its reader's seat was handed over, so its token opens nothing."""
        ended = read_row(Revocation, player=self.player_id, game=self.game_id)
        return ended is not None and ended.last_letter >= self.pk

    @property
    def may_have_arrived(self) -> bool:
        """By an attempt before the present one, whose confirmation was lost."""
        return self.attempts - 1 > self.turned_away


class Revocation(models.Model):
    """Ends a player's letters of a game up to one of them. Marking each would rewrite them all."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    last_letter = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="revoked_once")]


class HeldCommands(models.Model):
    """Commands of one mail that wait for their player to confirm them."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    commands = models.JSONField()
    # That of the letter which asks for the confirmation, once it is written.
    token = models.CharField(max_length=TOKEN_LENGTH, null=True, unique=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    DAYS_KEPT = 7


class Unsubscription(models.Model):
    """This player gets no mail from this game but the answers to their own."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="unsubscribed_once")]


class Outcome(models.TextChoices):
    ACTED = "acted", "changed something"
    ANSWERED = "answered", "was answered, and changed nothing"
    UNREADABLE = "unreadable", "held no command that could be used"
    UNPROVEN = "unproven", "was not shown to come from its player"
    AUTOMATIC = "automatic", "was written by a machine"
    BOUNCE = "bounce", "reported that a letter of ours will never arrive"
    REPEATED = "repeated", "had been delivered before"
    STRANGER = "stranger", "had no token and came from no player"


class Door(models.TextChoices):
    INBOX = "inbox", "the local inbox"
    LISTENER = "listener", "the SMTP listener"
    IMAP = "imap", "IMAP"
    WEBHOOK = "webhook", "the provider's webhook"


class IncomingMail(Job):
    """A mail as it arrived. One that keeps crashing its handler is given up on, and kept."""

    raw = models.BinaryField()
    door = models.CharField(max_length=10, choices=Door, default=Door.INBOX)
    # Only its header was fetched.
    oversized = models.BooleanField(default=False)
    mailbox_digest = models.CharField(max_length=64, null=True, unique=True)
    # Null where the door has no envelope; empty for a null return path.
    envelope_sender = models.TextField(null=True)
    envelope_recipients = models.JSONField(default=list)
    fingerprint = models.CharField(max_length=64, null=True, unique=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+", db_index=False)
    outcome = models.CharField(max_length=20, choices=Outcome, blank=True)
    # A digest of its typed words, which shows a responder that repeats itself.
    gist = models.CharField(max_length=16, blank=True, default="", db_default="")
    # The limit on answers that it was the last within, or that it got none.
    limit = models.CharField(max_length=10, blank=True, default="", db_default="")
    # Unlike its attempts, these leave out those that a kill or an outage cut short.
    crashes = models.PositiveIntegerField(default=0)

    MAX_CRASHES = 10

    class Meta:
        indexes = [
            models.Index(fields=["player", "created_at"]),
            models.Index(fields=["id"], name="unsettled_incoming", condition=UNSETTLED),
            models.Index(fields=["created_at"], name="incoming_by_age"),
            models.Index(fields=["created_at"], name="full_incoming", condition=HANDLED_WITH_BODY),
        ]

    def set_aside(self, error: str) -> None:
        """For good, since deadlines wait for any mail that is still to be read."""
        self.change_unless_done(error=error, due_at=None, unfinished=MOST_UNFINISHED - 1)

    def crash(self, error: str) -> None:
        self.change_unless_done(crashes=models.F("crashes") + 1)
        if self.crashes + 1 < self.MAX_CRASHES:
            self.fail(error)
        else:
            self.change_unless_done(error=error, due_at=None)


class Mailbox(Job):
    """How far an IMAP folder has been read. It is due whenever it should be looked at again."""

    name = models.TextField(unique=True)
    uid_validity = models.BigIntegerField(default=0)
    last_uid = models.BigIntegerField(default=0)
    # Mail that arrived before this day is never looked at.
    since = models.DateTimeField(default=timezone.now)
    # All that had arrived by then is stored.
    polled_at = models.DateTimeField(null=True)


class WithheldMail(Job):
    """A mail that the IMAP server did not hand over. It may be private, so none of it is kept."""

    mailbox = models.ForeignKey(Mailbox, models.CASCADE, related_name="withheld", db_index=False)
    uid_validity = models.BigIntegerField()
    uid = models.BigIntegerField()
    # When it arrived, or else when the last look began that did not find it.
    not_before = models.DateTimeField()

    HOLDS_CLOCKS = timedelta(hours=3)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["mailbox", "uid_validity", "uid"], name="withheld_once")
        ]
        indexes = [models.Index(fields=["created_at"], name="withheld_by_age")]

    def fail(self, error: str) -> None:
        """Once no clock waits for it, it is tried seldom, since each try may cost a login."""
        if timezone.now() - self.created_at < self.HOLDS_CLOCKS:
            super().fail(error)
        else:
            self.change(error=error, due_at=timezone.now() + self.HOLDS_CLOCKS)


class BouncingAddress(models.Model):
    """Hard bounces since its player last wrote."""

    address = models.EmailField(unique=True)
    bounces = models.PositiveIntegerField(default=0)
    stopped = models.BooleanField(default=False)
    # The id of the newest letter to it when the last bounce was counted.
    newest_letter = models.PositiveBigIntegerField(default=0, db_default=0)
