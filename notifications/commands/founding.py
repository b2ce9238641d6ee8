"""Starting a game by mail. The lines that describe it are read together, in any order."""

from collections.abc import Sequence

from engine.briefing.sections import Item
from games.accounts.preferences import change_settings
from games.clocks.allowances import USUAL_HOURS
from games.errors import InvalidRequest
from games.play.creating import SeatRequest, create_game

from .answers import shortened
from .grammar import Command, Play
from .grammar.clocks import Deadline
from .grammar.leaving import Resign, Substitute
from .grammar.seating import Abandon, Decline, Invite, Join, New, Options
from .seating import invited
from .visit import Visit

_USUAL = Deadline(USUAL_HOURS)


def found(visit: Visit, commands: Sequence[Command]) -> list[Command]:
    """Moves the visit to the new game, and returns the commands that are left for it."""
    new, *others = (each for each in commands if isinstance(each, New))
    join, *more = [each for each in commands if isinstance(each, Join)] or [Join()]
    deadline, *rival = {each for each in commands if isinstance(each, Deadline)} or [_USUAL]
    if rival:
        raise InvalidRequest("A game has one deadline, and this mail names more.")
    if others or more:
        raise InvalidRequest(
            "A mail starts one game: only one line may open with the word new, and one with join."
        )
    if any(isinstance(each, Play | Abandon | Decline | Resign | Substitute) for each in commands):
        raise InvalidRequest(
            "A mail that starts a game cannot also move in another, or leave it. Send two mails."
        )
    guests = [each for each in commands if isinstance(each, Invite)]
    seats = [SeatRequest(visit.player.email, join.animals)]
    seats += [SeatRequest(guest.address, guest.animals) for guest in guests]
    options = [one for each in commands if isinstance(each, Options) for one in each.options]
    change_settings(visit.player, name=join.name or None)
    game = create_game(
        visit.player, new.name, seats, options=options, deadline_hours=deadline.hours
    ).game

    visit.game_id, visit.decision, visit.changed = game.id, None, True
    # Told even with receipts off: it is the creator's only way to write to this game.
    visit.tell("Your game", Item("You have created", shortened(game.name)), *map(invited, guests))
    return [
        each for each in commands if not isinstance(each, New | Join | Invite | Options | Deadline)
    ]


def options_alone(visit: Visit, _: Options) -> None:
    raise InvalidRequest("Options can be chosen only in the mail that starts a game.")


def deadline_alone(visit: Visit, _: Deadline) -> None:
    raise InvalidRequest("A deadline can be chosen only in the mail that starts a game.")
