"""Who gets in: the welcome, sign-in links, API tokens and operators."""

import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.addresses import clean_address
from games.accounts.models import MAX_NAME_LENGTH, ApiToken, Player, SignInLink
from games.errors import InvalidRequest, LimitReached
from games.models import NoticeKind, statements
from games.rates import DAY, lock_quotas, most
from games.text import clean_line
from games.write.notices import notify

MINUTES = 60
MAX_OPEN = 3
MAX_A_DAY = most("SIGN_IN_LINKS", 10)
MAX_SIGN_UPS_A_DAY = most("SIGN_UPS", 200)
MAX_TOKENS = 20


@transaction.atomic
def welcome(address: str) -> Player:
    player = Player.objects.enrol(address)
    notify(NoticeKind.WELCOME, [player])
    return player


@transaction.atomic
def ask_for_link(address: str, destination: str = "") -> None:
    """It tells nobody whether a link was sent, since that would show who has an account."""
    address = clean_address(address)
    known = Player.objects.with_address(address)
    if known.is_closed if known else not _may_sign_up():
        return
    player = known or Player.objects.enrol(address)
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
    # Anybody can ask, so no limit may leave the player without a link that works.
    most_open = MAX_OPEN if _of_a_day().filter(player=player).count() < MAX_A_DAY else 1
    if open_links().filter(player=player).count() >= most_open:
        return
    link = SignInLink.objects.create(
        player=player, secret=secrets.token_hex(20), destination=destination, signs_up=not known
    )
    notify(NoticeKind.SIGN_IN, [player], seq=link.pk, solicited=True)


def open_links() -> QuerySet[SignInLink]:
    since = timezone.now() - timedelta(minutes=MINUTES)
    return SignInLink.objects.filter(created_at__gt=since).select_related("player")


@transaction.atomic
def use_link(secret: str) -> SignInLink | None:
    """The player's other links go with it. Of two requests at once, one gets it."""
    link = open_links().filter(secret=secret).first()
    if link is None or not SignInLink.objects.filter(player=link.player).delete()[0]:
        return None
    link.player.agree()
    return link


def _of_a_day() -> QuerySet[SignInLink]:
    return SignInLink.objects.filter(created_at__gt=timezone.now() - DAY)


def _may_sign_up() -> bool:
    if not settings.OPEN_SIGNUP:
        return False
    lock_quotas(["sign-ups"])
    return _of_a_day().filter(signs_up=True).count() < MAX_SIGN_UPS_A_DAY


def issue_token(player: Player, label: str = "") -> str:
    player.agree()
    token = "gp_" + secrets.token_urlsafe(32)
    ApiToken.objects.create(player=player, digest=_digest(token), label=label)
    return token


@transaction.atomic
def issue_own_token(player: Player, label: str) -> str:
    """At the player's request, and so with a limit that the operator does not have."""
    lock_quotas([f"tokens of {player.pk}"])
    if player.api_tokens.count() >= MAX_TOKENS:
        raise LimitReached(f"You may have {MAX_TOKENS} tokens. Revoke one first.")
    return issue_token(player, clean_line(label, "A token's name", MAX_NAME_LENGTH))


def revoke_token(player: Player, number: int) -> None:
    if not player.api_tokens.filter(pk=number).delete()[0]:
        raise InvalidRequest("You have no such token. It may have been revoked already.")


def holder_of(token: str) -> Player | None:
    return statements.holder_of_token(_digest(token))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def player_at(address: str) -> Player:
    player = Player.objects.with_address(clean_address(address))
    if player is None:
        raise InvalidRequest(f"No player has the address {clean_address(address)}.")
    return player


def appoint(address: str) -> Player:
    player = Player.objects.enrol(address)
    Player.objects.filter(pk=player.pk).update(is_operator=True)
    return player


def dismiss(address: str) -> Player:
    player = player_at(address)
    player.is_operator = False
    if player.has_usable_password():
        player.set_unusable_password()
    player.save(update_fields=["is_operator", "password"])
    return player
