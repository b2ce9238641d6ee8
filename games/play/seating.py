"""Answering an invitation, and filling a seat that was declined."""

from collections.abc import Sequence
from uuid import UUID

from engine.names import Animal
from games.accounts.models import Player
from games.accounts.preferences import change_settings
from games.errors import InvalidRequest, NotAllowed, WrongMoment
from games.log.lifecycle import Declined, Invited, Joined
from games.log.seats import Status

from .creating import SeatRequest
from .hosted import HostedGame
from .invitations import accept_invitation, count_invitations
from .sitting import Sitting, sit
from .starting import check_animals, start_if_full


def join(
    player: Player, game_id: UUID, animals: Sequence[Animal] = (), *, name: str | None = None
) -> HostedGame:
    """Joining twice is harmless. Until play starts it may change the choice of animals."""
    with sit(game_id) as sitting:
        number = sitting.seat_of(player).number
        seat = sitting.situation.seats[number]
        if not sitting.situation.live:
            _require_inviting(sitting, "It is too late to join")
        if name is not None:
            change_settings(player, name=name)
            sitting.seats[number].player = player
        if seat.joined and set(animals) <= set(seat.animals):
            return sitting
        _require_inviting(sitting, "Animals can no longer be chosen")
        animals = tuple(animals or seat.animals)
        _check_choice(sitting, number, animals)
        sitting.record(Joined(number, animals))
        accept_invitation(sitting.game, player)
        start_if_full(sitting)
    return sitting


def decline(player: Player, game_id: UUID) -> HostedGame:
    with sit(game_id) as sitting:
        seat = sitting.seat_of(player)
        _require_inviting(sitting, "It is too late to decline")
        if seat.number == sitting.situation.created.creator:
            raise NotAllowed("You created this game, so you cannot decline it.")
        sitting.record(Declined(seat.number))
        seat.player = None
        seat.save(update_fields=["player"])
    return sitting


def invite(creator: Player, game_id: UUID, request: SeatRequest) -> HostedGame:
    """Offer the first open seat to an address, or give it to the bot."""
    with sit(game_id) as sitting:
        situation = sitting.situation
        if sitting.seat_of(creator).number != situation.created.creator:
            raise NotAllowed("Only the game's creator can fill an open seat.")
        _require_inviting(sitting, "Nobody else can be invited")
        seat = next((seat for seat in sitting.seats if situation.seats[seat.number].open), None)
        if seat is None:
            raise WrongMoment("No seat is open. One opens when its guest declines.")
        _check_choice(sitting, seat.number, request.animals)
        if request.address is not None:
            guest = Player.objects.enrol(request.address)
            if sitting.find_seat(guest):
                raise InvalidRequest(f"{request.address} already has a seat in this game.")
            count_invitations(sitting.game, creator, guest)
            seat.player = guest
            seat.save(update_fields=["player"])
        sitting.record(Invited(seat.number, request.address is None, request.animals))
        start_if_full(sitting)
    return sitting


def _require_inviting(sitting: Sitting, consequence: str) -> None:
    if sitting.situation.status is not Status.INVITING:
        raise WrongMoment(f"{consequence}: this game is {sitting.situation.status}.")


def _check_choice(sitting: Sitting, number: int, animals: Sequence[Animal]) -> None:
    others = [seat.animals for at, seat in enumerate(sitting.situation.seats) if at != number]
    check_animals([*others, animals], sitting.situation.created.animals_each)
