"""Reading a game's log."""

from collections.abc import Sequence
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response

from engine.position import position
from games.api.answers import EventPage, Export, Steps
from games.api.bodies import LogQuery
from games.api.openapi import operation
from games.api.wire import read_query
from games.errors import NoPosition
from games.history.chronicle import Sieve, sifted_seqs
from games.history.reading import read_sieve
from games.log import documents, store
from games.log.situation import at_rest
from games.log.telling import latest_steps
from games.rates.allowed import HISTORIES
from games.rates.callers import caller_of
from games.rates.counting import count

from .base import SpectatorView
from .questions import AFTER, FILTERS, QuestionView, SievedQuery


class EventsView(QuestionView):
    # A script may follow its game here after each move. Only a filter reads the whole log.
    cost = None

    @operation("list_events", EventPage, refusals=(400, 404), parameters=[AFTER, *FILTERS])
    def get(self, request: Request, id: UUID) -> Response:
        """The log, oldest first. An event is listed if it passes every filter that is given."""
        query = read_query(request, SievedQuery)
        situation = self.hosted(id).situation
        sieve = read_sieve(situation, query.turn, query.animal, query.kind, query.tile)
        seqs: Sequence[int] = range(1, situation.seq + 1)
        if sieve != Sieve():
            count(HISTORIES, caller_of(request))
            seqs = sifted_seqs(store.entries(id, upto=situation.seq), sieve)
        shown, following = self.page_of(seqs, lambda seq: seq)
        stretch = store.events(id, after=shown[0] - 1, upto=shown[-1]) if shown else []
        return Response({"results": [stretch[seq - shown[0]] for seq in shown], "next": following})


class LogView(SpectatorView):
    cost = HISTORIES

    @operation(
        "tell_log",
        Steps,
        refusals=(400, 404),
        parameters=[OpenApiParameter("count", int, description="How many steps.")],
    )
    def get(self, request: Request, id: UUID) -> Response:
        """The latest steps of the game, in sentences."""
        steps = read_query(request, LogQuery).count
        return Response(Steps(latest_steps(store.entries(self.hosted(id).game.id), steps)))


class PositionView(SpectatorView):
    cost = HISTORIES

    @operation("get_position", dict, refusals=(404,))
    def get(self, request: Request, id: UUID, seq: int) -> Response:
        """The latest position at rest, at or before this event."""
        situation = at_rest(store.entries(id, upto=self.hosted(id).seq_or_newest(seq)))
        if situation is None:
            raise NoPosition(seq)
        return Response(position(situation.state))


class ExportView(SpectatorView):
    cost = HISTORIES

    @operation("export_game", Export, refusals=(404,))
    def get(self, request: Request, id: UUID) -> Response:
        """The whole log, which is a game's lasting form."""
        return Response(documents.export(self.hosted(id).game.id))


class RecordView(SpectatorView):
    cost = HISTORIES

    @operation("get_record", str, media_type="text/plain", refusals=(404, 409))
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """The moves as text. It has no seed line until the game is over."""
        record = documents.record(self.hosted(id).game.id)
        return HttpResponse(record, content_type="text/plain; charset=utf-8")
