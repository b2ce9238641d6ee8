from collections.abc import Collection
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.db import models
from django.utils import timezone

from games.text import may_hold_address

from .addresses import MAX_LENGTH, clean_address
from .names import passes_for_a_label

MAX_NAME_LENGTH = 40
# What an erased account is called, and one that is about to be. Nobody can choose it.
FORMER_PLAYER = "Former player"


class PlayerManager(BaseUserManager["Player"]):
    def with_address(self, address: str) -> "Player | None":
        main = self.filter(email=address).first()
        return main or self.filter(other_addresses__address=address).first()

    def enrol(self, address: str) -> "Player":
        """The player at this address, created if need be."""
        address = clean_address(address)
        return (
            self.with_address(address)
            or self.get_or_create(email=address, defaults={"password": make_password(None)})[0]
        )

    def enrol_all(self, addresses: Collection[str]) -> "dict[str, Player]":
        """Like `enrol` for each of these clean addresses, in a few statements."""
        others = OtherAddress.objects.filter(address__in=addresses).select_related("player")
        found = {each.address: each.player for each in others}
        players = self.only("email")
        found |= {each.email: each for each in players.filter(email__in=addresses)}
        # In a fixed order, so that two lists of the same people cannot deadlock.
        new = sorted(set(addresses) - set(found))
        self.bulk_create(
            [Player(email=each, password=make_password(None)) for each in new],
            ignore_conflicts=True,
        )
        return found | {each.email: each for each in players.filter(email__in=new)}

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(email=(username or "").strip().lower())

    def create_superuser(self, email: str, password: str | None = None) -> "Player":
        """For Django's `createsuperuser`."""
        player = self.enrol(email)
        player.is_operator = True
        player.set_password(password)
        player.save(update_fields=["is_operator", "password"])
        return player


class Detail(models.TextChoices):
    """How much a game's mail tells."""

    SHORT = "short"
    FULL = "full"


class Player(AbstractBaseUser):
    email = models.EmailField(max_length=MAX_LENGTH, unique=True)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    receipts = models.BooleanField(default=True)
    # Even a plain receipt goes at once, instead of waiting for the next mail.
    each_receipt = models.BooleanField(default=False)
    summaries = models.BooleanField(default=True)
    detail = models.CharField(max_length=5, choices=Detail, default=Detail.SHORT)
    # They agree to be ranked, and to their page being seen by every player.
    listed = models.BooleanField(default=False, db_default=False)
    # The hour of their day at which one mail brings all their prompts, and when that is next.
    digest_hour = models.PositiveSmallIntegerField(null=True)
    digest_at = models.DateTimeField(null=True, db_index=True)
    # They have played, joined or signed in, and so want our mail. Until then they get little.
    has_agreed = models.BooleanField(default=False, db_default=False)
    # They share a table with people who do not know their address, so none of it is shown.
    meets_strangers = models.BooleanField(default=False, db_default=False)
    # Spares each move a query for the hooks of those who have none.
    has_hooks = models.BooleanField(default=False, db_default=False)
    is_operator = models.BooleanField("operator", default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "email"

    @property
    def shown_name(self) -> str:
        """What the other players see."""
        return f"Player #{self.pk}" if self.is_numbered else self.name or self._local_part

    @property
    def is_closed(self) -> bool:
        """It waits to be erased, and can do nothing more."""
        return self.name == FORMER_PLAYER

    @property
    def is_numbered(self) -> bool:
        """They have no name, and the start of their address cannot stand in for one."""
        return not self.name and (self.meets_strangers or passes_for_a_label(self._local_part))

    @property
    def _local_part(self) -> str:
        return self.email.partition("@")[0]

    @property
    def public_name(self) -> str:
        """What strangers may see. Empty if there is no name, or it could be an address."""
        return "" if may_hold_address(self.name) else self.name

    # Django's admin asks these three. There is one kind of operator, so there are no groups.
    @property
    def is_staff(self) -> bool:
        return self.is_operator

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_operator

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_operator

    def owns(self, address: str) -> bool:
        return address == self.email or Player.objects.with_address(address) == self

    def agree(self) -> None:
        if not self.has_agreed:
            self.has_agreed = True
            Player.objects.filter(pk=self.pk).update(has_agreed=True)


class PendingErasure(models.Model):
    """An erasure that has begun, with what it looks for, since it deletes where that came from."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    name = models.TextField(blank=True)
    games = models.JSONField(default=list)
    talk = models.JSONField(default=list)


class OtherAddress(models.Model):
    """A confirmed address beside the main one, which alone gets the player's mail."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="other_addresses")
    address = models.EmailField(max_length=MAX_LENGTH, unique=True)


class AddressRequest(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    address = models.EmailField(max_length=MAX_LENGTH, db_index=True)
    open = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)


class ApiToken(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="api_tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)


class SignInLink(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    # Not a digest: the letter that carries it is stored too.
    secret = models.CharField(max_length=40, unique=True)
    destination = models.TextField(blank=True)
    signs_up = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
