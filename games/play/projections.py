"""The caches that lists are read from."""

from django.db.models import Q

from games import prepared
from games.models import Seat

from .hosted import HostedGame


def project(hosted: HostedGame) -> None:
    game, situation = hosted.game, hosted.situation
    if game.status != situation.status:
        game.status = situation.status
        game.save(update_fields=["status"])
    changed = [seat for seat in hosted.seats if seat.awaited != hosted.awaits(seat.number)]
    for seat in changed:
        seat.awaited = not seat.awaited
    _mark([seat.pk for seat in changed], [seat.pk for seat in changed if seat.awaited])


@prepared.writing
def _mark(seat_ids: list[int], awaited_ids: list[int]) -> prepared.Change:
    awaited = Q(pk__in=awaited_ids) if awaited_ids else False
    return prepared.update(Seat.objects.filter(pk__in=seat_ids), awaited=awaited)
