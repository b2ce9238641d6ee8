"""A player's games: the newest first, or the most urgent, and told apart."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Case, OrderBy, OuterRef, Q, QuerySet, Subquery, When

from engine.briefing import decision_title
from engine.briefing.result import who_won
from engine.rules.decisions.wording import listed
from games.accounts.models import Player
from games.log.hosted import HostedGame
from games.log.lifecycle import Status
from games.models import Clock, Seat, statements
from games.text import HANDLE_LENGTH

PAGE_SIZE = 20
_OVER = (Status.FINISHED, Status.ABANDONED)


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
    seats = seats_of(player, under_way=False).filter(game__id__startswith=handle.removeprefix("#"))
    return [HostedGame(seat.game) for seat in seats.select_related("game").order_by("pk")]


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
    seats, start, count = _chosen(player, awaited, under_way, by_urgency), 0, count or PAGE_SIZE
    if cursor and by_urgency:
        # If the cursor's game has been answered meanwhile, this is the first page again.
        ids = list(seats.values_list("pk", flat=True))
        start = ids.index(cursor) + 1 if cursor in ids else 0
    elif cursor is not None and not by_urgency:
        seats = seats.filter(pk__lt=cursor)
    rows = seats.values_list("pk", "game", "player", "number", named=True)
    found = list(rows[start : start + count + 1])
    games = HostedGame.many([seat.game for seat in found[:count]])
    page = [
        Listed(hosted, seat.number if seat.player == player.pk else None, player)
        for seat, hosted in zip(found, games, strict=False)
    ]
    return page, found[count - 1].pk if len(found) > count else None


def waiting_for(player: Player) -> dict[UUID, str]:
    """The names of the games that wait for them, the most urgent first."""
    seats = _chosen(player, awaited=True, under_way=False, by_urgency=True)
    return dict(seats.values_list("game", "game__name"))


def _chosen(
    player: Player, awaited: bool | None, under_way: bool, by_urgency: bool
) -> QuerySet[Seat]:
    organised = _organised(player)
    seats = _seats(player, organised, under_way).order_by("-pk")
    waits, others = Q(player=player, awaited=True), Q(awaited=False) | ~Q(player=player)
    if to_mend := [game for game, is_waiting in organised.items() if is_waiting]:
        waits, others = waits | Q(game__in=to_mend), others & ~Q(game__in=to_mend)
    if awaited is not None:
        seats = seats.filter(waits if awaited else others)
    if not by_urgency:
        return seats
    due = Clock.objects.filter(game=OuterRef("game"), player=player).values("expires_at")
    order: list[OrderBy | str] = [Subquery(due).asc(nulls_last=True)]
    if awaited is None:
        order.insert(0, Case(When(waits, then=1), default=0).desc())
    if not awaited:
        seats = seats.alias(is_over=Q(game__status__in=_OVER))
        order.append("is_over")
    return seats.order_by(*order, "-pk")


def count_waiting(player: Player, but: UUID | None = None) -> int:
    """How many games wait for them, as a player or as the organiser."""
    return sum(game != but for game in statements.read_waiting(player.pk))


def seats_of(player: Player, under_way: bool) -> QuerySet[Seat]:
    return _seats(player, _organised(player), under_way)


def _organised(player: Player) -> dict[UUID, bool]:
    """Each with whether it waits for them."""
    return dict(player.organised.values_list("pk", "awaits_organiser"))


def _seats(player: Player, organised: Collection[UUID], under_way: bool) -> QuerySet[Seat]:
    """The first seat of a game stands in for its organiser, who has none."""
    seats = player.seats.all()
    if organised:
        seats = Seat.objects.filter(Q(player=player) | Q(game__in=list(organised), number=0))
    live = (Status.INVITING, Status.PLAYING)
    return seats.filter(game__status__in=live) if under_way else seats
