"""Filling a game's seats by mail."""

from games.play import seating
from games.play.creating import SeatRequest

from .grammar.seating import Decline, Invite, Join
from .visit import Visit


def join(visit: Visit, command: Join) -> None:
    seating.join(visit.player, visit.game, command.animals)
    visit.did("You have joined.")


def decline(visit: Visit, _: Decline) -> None:
    hosted = seating.decline(visit.player, visit.game)
    visit.did(f"You have declined, and will hear no more of {hosted.game.name}.")


def invite(visit: Visit, command: Invite) -> None:
    seating.invite(visit.player, visit.game, SeatRequest(command.address, command.animals))
    visit.did(f"You have invited {command.address or 'the bot'}.")
