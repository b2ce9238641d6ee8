"""The stored mail's share in exporting an account, erasing one, and losing a seat."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.dispatch import receiver

from games.accounts.models import Player
from games.models import Game, Notice, Seat
from games.play.seats import seat_lost
from games.players import privacy
from games.players.privacy import Erasure, Traces, delete_in_steps, in_steps
from notifications.faults import without_secrets
from notifications.models import (
    BouncingAddress,
    HeldCommands,
    IncomingMail,
    Letter,
    Outcome,
    Revocation,
    Unsubscription,
)
from notifications.reading import headers
from notifications.reading.body import readable

from .redaction import Redaction

# One mail may have megabytes.
_MAILS_A_STEP = 5


@receiver(privacy.account_exported)
def stored_mail(player: Player, secrets: bool, **_: object) -> dict[str, Any]:
    letters = player.letters.defer("html").order_by("pk")
    incoming = IncomingMail.objects.filter(player=player).order_by("pk")
    unsubscribed = Unsubscription.objects.filter(player=player)
    return {
        "unsubscribed_games": list(unsubscribed.values_list("game", flat=True)),
        "mail_to_you": [_letter(letter, secrets) for letter in letters.iterator()],
        "mail_from_you": [_incoming(mail, secrets) for mail in incoming.iterator(100)],
    }


def _letter(letter: Letter, text: bool) -> dict[str, Any]:
    return {
        "kind": letter.kind,
        "game": letter.game_id,
        "to": letter.address,
        "written_at": letter.created_at,
        "sent_at": letter.sent_at,
        "subject": without_secrets(letter.subject),
        "text": without_secrets(letter.text) if text else None,
    }


def _incoming(mail: IncomingMail, text: bool) -> dict[str, Any]:
    return {
        "received_at": mail.created_at,
        "outcome": mail.outcome,
        "text": without_secrets(readable(bytes(mail.raw))) if text else None,
    }


@receiver(privacy.past_games_wanted)
def games_written_about(player: Player, **_: object) -> set[UUID]:
    return set(player.letters.exclude(game=None).values_list("game", flat=True))


@receiver(privacy.account_erased)
def erase_mail(erasure: Erasure, **_: object) -> None:
    player, traces, company = erasure.player, erasure.traces, _company(erasure)
    nearby = Redaction(traces, erasure.names, erasure.talk, erasure.only_their_talk)
    elsewhere = Redaction(traces)
    new = Q(created_at__gte=erasure.since)
    near = Q(game__in=erasure.games) | Q(game=None, player__in=company)

    # Notices first: one that is written up meanwhile is then found as a letter.
    _redact(Notice.objects.filter(near), nearby)
    _redact(Notice.objects.exclude(near), elsewhere)
    letters, columns = (
        Letter.objects.filter(new).exclude(player=player),
        ("subject", "text", "html"),
    )
    _redact(letters.filter(near), nearby, *columns)
    naming = traces.in_column("subject") | traces.in_column("text") | traces.in_column("error")
    _redact(letters.exclude(near).filter(naming), elsewhere, *columns)

    own_tokens = set(player.letters.values_list("token", flat=True))
    delete_in_steps(IncomingMail.objects.filter(player=player, mailbox_digest=None))
    for step in in_steps(IncomingMail.objects.filter(new | Q(player=player)), _MAILS_A_STEP):
        for mail in step:
            if _is_theirs(mail, erasure, own_tokens):
                _forget(mail)
            elif mail.outcome:
                _redact_incoming(mail, nearby if mail.player_id in company else elsewhere)

    HeldCommands.objects.filter(traces.in_column("commands")).delete()

    # Last, since they show where else to look.
    delete_in_steps(Letter.objects.filter(Q(player=player) | Q(address__in=traces.addresses)))
    BouncingAddress.objects.filter(address__in=traces.addresses).delete()


def _company(erasure: Erasure) -> set[int]:
    """Everybody who sits or once sat at one of their tables, or had mail of their leagues."""
    seated = Seat.objects.filter(game__in=erasure.games).exclude(player=None)
    leagues = erasure.player.letters.exclude(league=None).values("league")
    told = Letter.objects.filter(Q(game__in=erasure.games) | Q(league__in=leagues))
    return {pk for rows in (seated, told) for pk in rows.values_list("player", flat=True)}


def _redact(jobs: QuerySet[Any], redaction: Redaction, *texts: str) -> None:
    cleaners: dict[str, Callable[[Any], Any]] = {"remarks": redaction.of_remarks}
    cleaners |= dict.fromkeys(("error", *texts), redaction.of_text)
    rows = jobs.model._default_manager
    for step in in_steps(jobs):
        changes = [
            (row["pk"], column, clean)
            for row in step.values("pk", *cleaners)
            for column, cleaner in cleaners.items()
            if row[column] and (clean := cleaner(row[column])) != row[column]
        ]
        if changes:
            with transaction.atomic():
                for pk, column, clean in changes:
                    # Not if it has been emptied meanwhile.
                    emptied = Q(**{column: [] if column == "remarks" else ""})
                    rows.filter(~emptied, pk=pk).update(**{column: clean})


def _is_theirs(mail: IncomingMail, erasure: Erasure, own_tokens: set[str]) -> bool:
    """They wrote it, or it brings a letter to them back."""
    if mail.player_id:
        return mail.player_id == erasure.player.pk
    text = _with_envelope(mail)
    is_returned = mail.outcome == Outcome.BOUNCE and erasure.traces.has_address(text)
    return is_returned or _is_from(text, erasure.traces, own_tokens)


def _forget(mail: IncomingMail) -> None:
    """The digest keeps a mail that still lies in an IMAP folder from being fetched again."""
    if mail.mailbox_digest is None:
        IncomingMail.objects.filter(pk=mail.pk).delete()
        return
    mail.change(
        raw=b"",
        error="",
        envelope_sender=None,
        envelope_recipients=[],
        player=None,
        fingerprint=None,
        due_at=None,
        outcome=Outcome.STRANGER,
    )


def _redact_incoming(mail: IncomingMail, redaction: Redaction) -> None:
    clean = {
        "raw": redaction.of_mail(bytes(mail.raw)),
        "error": redaction.of_text(mail.error),
        "envelope_sender": mail.envelope_sender and redaction.of_text(mail.envelope_sender),
        "envelope_recipients": [redaction.of_text(each) for each in mail.envelope_recipients],
    }
    if changed := {column: new for column, new in clean.items() if new != getattr(mail, column)}:
        mail.change(**changed)


def _with_envelope(mail: IncomingMail) -> str:
    envelope = f"From: {mail.envelope_sender or ''}\nTo: {' '.join(mail.envelope_recipients)}\n"
    return envelope + readable(bytes(mail.raw))


def _is_from(text: str, traces: Traces, own_tokens: set[str]) -> bool:
    header = text.replace("\r\n", "\n").partition("\n\n")[0]
    senders = " ".join(line for line in header.splitlines() if line.lower().startswith("from:"))
    answered = {*headers.in_addresses(header), *headers.in_subject(header)}
    return traces.has_address(senders) or bool(answered & own_tokens)


@receiver(seat_lost)
def revoke(game: Game, player: Player, **_: object) -> None:
    last = Letter.objects.aggregate(last=Max("pk"))["last"] or 0
    Revocation.objects.update_or_create({"last_letter": last}, game=game, player=player)
    unsent = Letter.objects.filter(due_at__isnull=False).values("pk")
    Letter.objects.filter(pk__in=unsent, game=game, player=player).delete()
