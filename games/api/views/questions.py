"""Questions answered from a game's events."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import TypeVar
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.bodies import EventsQuery
from games.api.openapi import operation
from games.api.wire import read_query
from games.history.chronicle import Happening, Sieve, chronicle
from games.history.ledger import Ledger, ledger
from games.history.moves import MadeMove, Undoing, moves_made, undoings
from games.history.reading import read_animal, read_hex
from games.log import store
from games.log.auditing import audit_of
from games.log.format import Entry
from games.play.hosted import HostedGame
from games.rates.allowed import HISTORIES, Rate
from games.rates.callers import caller_of

from .base import SpectatorView

PAGE_SIZE = 500

AFTER = OpenApiParameter("after", int, description="The last seq that you have.")
FILTERS = [
    OpenApiParameter("turn", int, description="Only this turn. The set-up is turn 0."),
    OpenApiParameter("animal", description="Only what this animal did, or was done to it."),
    OpenApiParameter("kind", description="Only events of this kind, like `rank_scored`."),
    OpenApiParameter("tile", description="Only this hex and its corners, like `D4`."),
]

Item = TypeVar("Item")


class SievedQuery(EventsQuery):
    turn: str = ""
    animal: str = ""
    kind: str = ""
    tile: str = ""


class HappeningPage(Struct):
    results: list[Happening]
    next: str | None


class MadeMovePage(Struct):
    results: list[MadeMove]
    next: str | None


class UndoingPage(Struct):
    results: list[Undoing]
    next: str | None


class BadEvent(Struct):
    """`seq` is 0 if the fault lies outside the events."""

    seq: int
    sentence: str


class Audit(Struct):
    ok: bool
    problem: BadEvent | None
    checked: list[str]
    unchecked: list[str]


class QuestionView(SpectatorView):
    cost: Rate | None = HISTORIES

    def page_of(
        self, items: Sequence[Item], seq_of: Callable[[Item], int] = attrgetter("seq")
    ) -> tuple[Sequence[Item], str | None]:
        """The items past `after`, and the URL of the following page under the same filters."""
        start = bisect_right(items, read_query(self.request, EventsQuery).after, key=seq_of)
        shown = items[start : start + PAGE_SIZE]
        if start + PAGE_SIZE >= len(items):
            return shown, None
        given = self.request.query_params
        filters = {each.name: given.get(each.name) for each in FILTERS}
        return shown, self.page_at(after=seq_of(shown[-1]), **filters)

    def listed(self, items: Sequence[Happening | MadeMove | Undoing]) -> Response:
        shown, following = self.page_of(items)
        return Response({"results": shown, "next": following})

    def names(self, hosted: HostedGame) -> list[str]:
        return [hosted.name_for(seat.number, self.viewer) for seat in hosted.seats]


def _entries(hosted: HostedGame) -> list[Entry]:
    return store.entries(hosted.game.id, upto=hosted.situation.seq)


class LedgerView(QuestionView):
    @operation("get_ledger", Ledger, refusals=(404,))
    def get(self, request: Request, id: UUID) -> Response:
        """Every point and its cause. Points that were undone are left out."""
        return Response(ledger(_entries(self.hosted(id))))


class TileHistoryView(QuestionView):
    @operation("tell_tile", HappeningPage, refusals=(400, 404), parameters=[AFTER])
    def get(self, request: Request, id: UUID, tile: str) -> Response:
        """What happened on a hex, and to the disks on its corners."""
        return self.listed(chronicle(_entries(self.hosted(id)), Sieve(tile=read_hex(tile))))


class AnimalHistoryView(QuestionView):
    @operation("tell_animal", HappeningPage, refusals=(400, 404), parameters=[AFTER])
    def get(self, request: Request, id: UUID, animal: str) -> Response:
        """What an animal did, and what was done to it."""
        hosted = self.hosted(id)
        sieve = Sieve(animal=read_animal(hosted.situation, animal))
        return self.listed(chronicle(_entries(hosted), sieve))


class MadeMovesView(QuestionView):
    @operation("list_made_moves", MadeMovePage, refusals=(400, 404), parameters=[AFTER])
    def get(self, request: Request, id: UUID) -> Response:
        """Who moved, when and through which channel."""
        hosted = self.hosted(id)
        return self.listed(moves_made(_entries(hosted), self.names(hosted)))


class UndoingsView(QuestionView):
    @operation("list_undoings", UndoingPage, refusals=(400, 404), parameters=[AFTER])
    def get(self, request: Request, id: UUID) -> Response:
        """Each undo, with the moves and events that it took back."""
        hosted = self.hosted(id)
        return self.listed(undoings(_entries(hosted), self.names(hosted)))


class AuditView(QuestionView):
    @operation("audit_game", Audit, refusals=(404,))
    def get(self, request: Request, id: UUID) -> Response:
        """What `glacierpost verify` finds in the game's export."""
        report = audit_of(self.hosted(id).game.id, caller_of(request))
        bad = BadEvent(report.problem.seq, report.problem.sentence) if report.problem else None
        return Response(Audit(report.ok, bad, report.checked, report.unchecked))
