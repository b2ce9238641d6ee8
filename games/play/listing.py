"""A player's games: the newest first, or the most urgent, and told apart."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from uuid import UUID

from engine.briefing import decision_title
from engine.briefing.result import who_won
from engine.rules.decisions.wording import listed
from games.accounts.models import Player
from games.log.hosted import HostedGame
from games.log.lifecycle import Status
from games.models.statements import read_own_games
from games.text import HANDLE_LENGTH

PAGE_SIZE = 20


@dataclass(frozen=True)
class Listed:
    """One game in a player's list."""

    hosted: HostedGame
    seat: int | None
    """None for its organiser."""
    viewer: Player | None = None
    """None for somebody who only looks at the table."""

    @property
    def handle(self) -> str:
        """The start of the game's id, which is also in the address of its page."""
        return f"#{self.hosted.game.id.hex[:HANDLE_LENGTH]}"

    @property
    def is_awaited(self) -> bool:
        if self.seat is None:
            return self.hosted.awaits_organiser and self.hosted.may_run(self.viewer)
        return self.hosted.awaits(self.seat)

    @property
    def due(self) -> datetime | None:
        """When the player's own time runs out, or else that of whoever is asked."""
        if self.seat is None:
            return self.hosted.deadline if self.hosted.may_run(self.viewer) else None
        return self.hosted.deadline_of(self.seat) or self.hosted.deadline

    @property
    def news(self) -> str:
        situation = self.hosted.situation
        if self.hosted.game.moved_at:
            return "Moved to another server"
        if situation.asked and situation.asked_seat is not None:
            number = situation.asked_seat
            if self.is_awaited and self.seat is None:
                return f"The {situation.asked.animal} ({self._name_in(number)}) can be replaced"
            if self.is_awaited:
                return f"Your move: {decision_title(situation.asked)}"
            # The player's own seat is asked without them only if it is left to the bot.
            is_bots = situation.seats[number].bot or number == self.seat
            who = "the bot" if is_bots else self._name_in(number)
            return f"Waiting for the {situation.asked.animal} ({who})"
        if situation.status is not Status.INVITING:
            return who_won(situation.state).capitalize() if situation.state.winner else "Abandoned"
        if self.seat is not None and not situation.seats[self.seat].joined:
            return "You are invited"
        if self.seat == situation.created.creator and situation.has_declined_seat:
            return "Fill the open seat"
        if (bounced := self.hosted.bounced_seats) and self.hosted.may_fill_seats(self.viewer):
            return f"The invitation did not reach {listed(map(self._name_in, bounced))}"
        if situation.on_offer:
            return "Waiting for players"
        awaited = [self._name_in(n) for n in range(len(situation.seats)) if situation.awaits(n)]
        return f"Waiting for {listed(awaited) if awaited else 'the organiser'}"

    @property
    def table(self) -> list[tuple[str, str]]:
        """Each seat's player and animals."""
        return [
            ("You" if number == self.seat else self._name_in(number), ", ".join(seat.animals))
            for number, seat in enumerate(self.hosted.situation.seats)
        ]

    @property
    def fellows(self) -> list[str]:
        numbers = range(len(self.hosted.seats))
        return [self._name_in(number) for number in numbers if number != self.seat]

    def _name_in(self, number: int) -> str:
        return self.hosted.name_for(number, self.viewer)


def called(player: Player, handle: str) -> list[HostedGame]:
    """Of the player's own games, in which two with one handle are very rare."""
    own, start = read_own_games(player.pk), handle.removeprefix("#").lower()
    return HostedGame.many([each.id for each in reversed(own) if each.id.hex.startswith(start)])


def games_of(
    player: Player,
    *,
    awaited: bool | None = None,
    under_way: bool = False,
    by_urgency: bool = False,
    cursor: int | None = None,
    count: int | None = None,
) -> tuple[list[Listed], int | None]:
    """A page, and the cursor of the next if there is one.

    The newest is first. By urgency, those that wait for the player come before it, by deadline,
    and those that are over come last.
    """
    count = count or PAGE_SIZE
    read = partial(
        read_own_games, player.pk, awaited=awaited, under_way=under_way, by_urgency=by_urgency
    )
    if cursor is None:
        found = read(most=count + 1)
    elif by_urgency:
        every = read()
        # If the cursor's game has been answered meanwhile, this is the first page again.
        found = every[next((at for at, one in enumerate(every, 1) if one.cursor == cursor), 0) :]
    else:
        found = read(before=cursor, most=count + 1)
    games = HostedGame.many([each.id for each in found[:count]])
    page = [Listed(hosted, each.seat, player) for each, hosted in zip(found, games, strict=False)]
    return page, found[count - 1].cursor if len(found) > count else None


def waiting_for(player: Player) -> dict[UUID, str]:
    """The names of the games that wait for them or for their organising, the most urgent first."""
    return {each.id: each.name for each in read_own_games(player.pk, awaited=True, by_urgency=True)}


def count_under_way(player: Player) -> int:
    return len(read_own_games(player.pk, under_way=True))
