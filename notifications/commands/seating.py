"""Filling a game's seats by mail, and giving it up."""

from engine.briefing.sections import Item
from games.errors import InvalidRequest
from games.play import abandoning, seating
from games.play.creating import SeatRequest
from games.play.hosted import HostedGame

from .answers import shortened
from .grammar.seating import Abandon, Decline, Invite, Join
from .visit import Visit


def join(visit: Visit, command: Join) -> None:
    before = HostedGame.of(visit.player, visit.game).situation.seq
    hosted = seating.join(visit.player, visit.game, command.animals, name=command.name or None)
    visit.changed |= hosted.situation.seq > before
    name = shortened(visit.player.shown_name)
    visit.noted(Item("You have joined as", name) if command.name else "You have joined.")


def decline(visit: Visit, _: Decline) -> None:
    hosted = seating.decline(visit.player, visit.game)
    visit.did(Item("You have declined, and will hear no more of", shortened(hosted.game.name)))


def invite(visit: Visit, command: Invite) -> None:
    if visit.game_id is None:
        raise InvalidRequest("To start a game, write 'new NAME' above the guests, with its name.")
    seating.invite(visit.player, visit.game, SeatRequest(command.address, command.animals))
    visit.did(invited(command))


def invited(command: Invite) -> Item:
    return Item("You have invited", f"{command.address or 'the bot'}.")


def abandon(visit: Visit, _: Abandon) -> None:
    if abandoning.abandon(visit.player, visit.game).situation.live:
        visit.noted(
            f"You agree to abandon the game. That holds for {abandoning.LIFETIME.days} days."
        )
    else:
        visit.changed = True  # The result says the rest.
