"""Handing a seat to another person."""

from uuid import UUID

from django.dispatch import Signal

from engine.names import Animal
from games.accounts.models import Player
from games.errors import InvalidRequest, NotAllowed
from games.log.lifecycle import HandedOver
from games.log.seats import Leave
from games.models import AgreementToAbandon, Memo, Notice, Seat
from games.orders.clearing import clear_orders

from .hosted import HostedGame
from .invitations import count_invitations
from .leaving import ask_the_person, require_playing
from .sitting import sit

# Sent inside the transaction, with `game`, `player` who has lost the seat, and `substitute`.
seat_handed_over = Signal()


def hand_over(
    player: Player, game_id: UUID, address: str, animal: Animal | None = None
) -> HostedGame:
    """The caller's own seat, or the one with that animal."""
    with sit(game_id) as sitting:
        own = sitting.seat_of(player)
        require_playing(sitting)
        seat = _seat_to_hand_over(sitting, own, animal)
        substitute = Player.objects.enrol(address)
        if sitting.find_seat(substitute):
            raise InvalidRequest(f"{address} already has a seat in this game.")
        count_invitations(sitting.game, player, substitute)
        _vacate(seat, substitute)
        seat.player = substitute
        seat.save(update_fields=["player"])
        sitting.record(HandedOver(seat.number, by=own.number))
        ask_the_person(sitting, seat)
    return sitting


def _seat_to_hand_over(hosted: HostedGame, own: Seat, animal: Animal | None) -> Seat:
    situation = hosted.situation
    if animal and not any(animal in seat.animals for seat in situation.seats):
        raise InvalidRequest(f"Nobody plays the {animal} in this game.")
    number = situation.seat_of(animal) if animal else own.number
    leave = situation.seats[number].leave
    if number == own.number and leave is not Leave.RESIGNED:
        return own
    if own.number != situation.created.creator:
        raise NotAllowed(
            "That seat is not yours to give. Only the game's creator could hand it over."
        )
    if leave is None:
        raise NotAllowed(
            f"The {animal} can be handed over only if their player has resigned, or the bot keeps "
            "the seat after missed deadlines."
        )
    return hosted.seats[number]


def _vacate(seat: Seat, substitute: Player) -> None:
    clear_orders(seat)
    if player := seat.player:
        for model in (Memo, AgreementToAbandon, Notice):
            model.objects.filter(game=seat.game, player=player).delete()
        seat_handed_over.send(None, game=seat.game, player=player, substitute=substitute)
