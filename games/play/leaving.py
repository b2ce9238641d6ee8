"""Leaving a seat to the bot, and taking it back."""

from uuid import UUID

from django.db import transaction

from games.accounts.models import Player
from games.clocks.absence import end_absence
from games.errors import WrongMoment
from games.log.lifecycle import Resigned, Returned
from games.log.seats import Leave, Status
from games.models import BotTurn, Notice, NoticeKind, Seat
from games.orders.clearing import clear_orders

from .hosted import HostedGame
from .notices import leave
from .sitting import Sitting, sit


def require_playing(hosted: HostedGame) -> None:
    status = hosted.situation.status
    if status is Status.INVITING:
        raise WrongMoment("Play has not begun. To stay out of this game, decline it or abandon it.")
    if status is not Status.PLAYING:
        raise WrongMoment(f"This game is already {status}.")


def check_resigning(hosted: HostedGame, player: Player) -> None:
    number = hosted.seat_of(player).number
    require_playing(hosted)
    if hosted.situation.seats[number].leave is Leave.RESIGNED:
        raise WrongMoment("You have already resigned this game.")


def resign(player: Player, game_id: UUID) -> HostedGame:
    with sit(game_id) as sitting:
        check_resigning(sitting, player)
        seat = sitting.seat_of(player)
        clear_orders(seat)
        sitting.record(Resigned(seat.number))
    return sitting


@transaction.atomic
def come_back(player: Player) -> list[HostedGame]:
    """End an absence, and take back every seat that the bot keeps. Returns those games."""
    seats = player.seats.filter(game__status=Status.PLAYING).select_related("game")
    kept = [
        seat.game_id
        for seat in seats.order_by("game_id")
        if _is_kept_for(HostedGame(seat.game), player)
    ]
    games = [_take_back(player, game_id) for game_id in kept]
    end_absence(player)
    return games


def ask_the_person(sitting: Sitting, seat: Seat) -> None:
    """If the seat that a person has just taken is asked, they answer and the bot does not."""
    situation, game = sitting.situation, sitting.game
    if situation.decision and situation.asked_seat == seat.number and seat.player:
        BotTurn.objects.filter(game=game).delete()
        kind, seq = NoticeKind.PROMPT, situation.decision
        leave([Notice(kind=kind, player=seat.player, game=game, seq=seq)])


def _is_kept_for(hosted: HostedGame, player: Player) -> bool:
    seat, situation = hosted.find_seat(player), hosted.situation
    return bool(seat and situation.live and situation.seats[seat.number].leave is Leave.SILENT)


def _take_back(player: Player, game_id: UUID) -> HostedGame:
    with sit(game_id) as sitting:
        if _is_kept_for(sitting, player):
            seat = sitting.seat_of(player)
            sitting.record(Returned(seat.number))
            ask_the_person(sitting, seat)
    return sitting
