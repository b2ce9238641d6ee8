"""Orders as the text of whole commands, which is how a program gives them."""

from collections.abc import Sequence
from uuid import UUID

from engine.errors import MalformedMove, MoveError
from engine.names import DecisionKind
from engine.orders import Policy, Wish, read_auto, read_queue
from games.accounts.models import Player
from games.errors import MoveRefused
from games.play.hosted import HostedGame
from games.play.sitting import sit

from .giving import Giver


def give(
    player: Player, game_id: UUID, lines: Sequence[str], seen: int | None = None
) -> HostedGame:
    """All or none. `seen` is the seq of the position that they are for, if not the newest."""
    with sit(game_id) as sitting:
        giver = Giver(sitting, player)
        orders = [_read(line) for line in lines]
        for order in orders:
            if isinstance(order, tuple):
                giver.set_policy(*order)
        if wishes := [order for order in orders if isinstance(order, Wish)]:
            giver.queue(wishes, sitting.seq_or_newest(seen))
    return sitting


def withdraw(player: Player, game_id: UUID, number: int | None = None) -> HostedGame:
    """The queued order of that number, or all."""
    with sit(game_id) as sitting:
        Giver(sitting, player).unqueue(None if number is None else [number])
    return sitting


def _read(line: str) -> Wish | tuple[DecisionKind, Policy]:
    verb, rest, *_ = *line.replace(":", ": ", 1).split(maxsplit=1), "", ""
    try:
        match verb.lower().removesuffix(":"):
            case "queue":
                return read_queue(rest)
            case "auto":
                return read_auto(rest)
        raise MalformedMove("An order begins with 'queue' or 'auto'.")
    except MoveError as error:
        raise MoveRefused(line, error) from error
