"""Addresses that take no mail. Writing on to them would get all our mail taken for spam."""

from django.db import transaction
from django.db.models import F, Max
from django.utils import timezone

from engine.briefing.sections import Section
from games.accounts.models import Player
from games.leagues import invitations
from games.log.hosted import HostedGame
from games.log.lifecycle import Status
from games.models import NoticeKind
from games.models.statements import read_row
from games.play.joining import note_bounce
from games.write.notices import ask_again_everywhere, notify, to_remarks
from notifications.models import BouncingAddress, Letter

MAX_BOUNCES = 3


def is_stopped(address: str) -> bool:
    return read_row(BouncingAddress, address=address, stopped=True) is not None


@transaction.atomic
def count_bounce(letter: Letter, error: str, *, is_hearsay: bool = False) -> None:
    """A letter counts once, however many reports of it come.

    Anybody who has seen a letter can invent a report of it. So a report that came by mail counts
    against the address only if its letter was written after the last bounce that counted.
    """
    first = Letter.objects.filter(pk=letter.pk, undeliverable_at=None)
    if not first.update(undeliverable_at=timezone.now(), due_at=None, error=error):
        return
    tell_creator(letter)
    BouncingAddress.objects.get_or_create(address=letter.address)
    address = BouncingAddress.objects.filter(address=letter.address)
    newest = letter.player.letters.aggregate(newest=Max("pk"))["newest"]
    counting = address.filter(newest_letter__lt=letter.pk) if is_hearsay else address
    counting.update(bounces=F("bounces") + 1, newest_letter=newest)
    if address.filter(stopped=False, bounces__gte=MAX_BOUNCES).update(stopped=True):
        _tell_tables(letter.player)


def tell_creator(letter: Letter) -> None:
    """Of a letter that will never arrive, if it is an invitation."""
    if letter.game_id and letter.kind == NoticeKind.INVITATION and not letter.revoked:
        note_bounce(letter.game_id, letter.player)
    elif letter.league and letter.kind == NoticeKind.LEAGUE_INVITATION:
        invitations.note_bounce(letter.league, letter.player)


def resume(player: Player) -> None:
    """The player has written, so the count starts again and what awaits them is sent again."""
    if bouncing := read_row(BouncingAddress, address=player.email):
        bouncing.delete()
        if bouncing.stopped:
            ask_again_everywhere(player)


def _tell_tables(player: Player) -> None:
    seats = player.seats.filter(game__status__in=(Status.INVITING, Status.PLAYING))
    news = Section(
        "A player gets no mail",
        [
            f"Our mail to {player.shown_name} keeps coming back, so we have stopped sending it. "
            "If you can reach them another way, ask them to write to us: any mail from them "
            "starts it again."
        ],
    )
    for seat in seats.select_related("game"):
        others = (each for each in HostedGame(seat.game).players if each != player)
        notify(NoticeKind.ANSWER, others, seat.game, remarks=to_remarks([news]))
