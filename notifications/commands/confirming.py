"""The reply to a mail that asked an address to confirm itself.

That mail may have gone to a stranger, so its token can do this one thing and no other.
"""

from collections.abc import Sequence

from engine.briefing.sections import Item, Line, Section
from games.accounts import other_addresses
from games.accounts.models import Player
from games.errors import Refused
from games.models import Notice, NoticeKind
from games.play.notices import leave
from notifications import remarks

from .grammar import read_script
from .grammar.account import Address, AddressAction
from .grammar.base import words


def agrees(lines: Sequence[str], address: str) -> bool:
    """It takes a word, or `Who is this?` would hand the address to whoever asked for it."""
    meant = (Address(AddressAction.CONFIRM), Address(AddressAction.ADD, address))
    if any(command in meant for command in read_script(lines).commands):
        return True
    return any(words(line.lower()) in (["confirm"], ["confirmed"], ["yes"]) for line in lines)


def confirm(player: Player, address: str) -> Line | None:
    """Why the address was not added, if it was not."""
    try:
        other_addresses.confirm(player, address)
    except Refused as refusal:
        return Item(address, str(refusal))
    tell(
        player, Item(address, "confirmed. Replies from it count, and invitations to it reach you.")
    )
    return None


def tell(player: Player, line: Line) -> None:
    said = remarks.stored([Section("Your addresses", [line])])
    leave([Notice(kind=NoticeKind.ANSWER, player=player, remarks=said)])
