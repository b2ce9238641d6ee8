from collections.abc import Sequence
from typing import Any, ClassVar
from uuid import UUID

from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from engine.names import Animal
from games.errors import InvalidRequest, NoSuchGame
from games.history.chronicle import Sieve, chronicle
from games.history.ledger import ledger
from games.history.moves import moves_made, undoings
from games.history.reading import read_sieve
from games.play.hosted import HostedGame
from games.rates.callers import caller_of
from games.web.views.base import PageView

from .history import History
from .position import Position
from .tallies import channels_used, points_by_cause

PAGE_SIZE = 100


class HistoryView(PageView):
    """A stranger is sent to sign in, and comes back to the very link that they followed."""

    tab: ClassVar[str]
    history: History

    def get(self, request: HttpRequest, id: UUID, **_: int) -> HttpResponse:
        try:
            hosted = HostedGame.seen_by(self.visitor, id)
        except NoSuchGame:
            if self.visitor:
                raise
            return redirect_to_login(request.get_full_path())
        self.history = History(hosted, self.visitor, caller_of(request))
        with timezone.override(self.visitor.time_zone if self.visitor else "UTC"):
            return self.answer()

    def answer(self) -> HttpResponse:
        return self.show()

    def show(self, status: int = 200, **context: Any) -> HttpResponse:
        context |= {"history": self.history, "tab": self.tab}
        return render(self.request, f"web/history/{self.tab}.html", context, status=status)

    def page_of(self, rows: Sequence[Any]) -> "Page[Any]":
        return Paginator(rows, PAGE_SIZE).get_page(self.request.GET.get("page"))


class PositionView(HistoryView):
    tab = "position"

    def answer(self) -> HttpResponse:
        history, newest = self.history, self.history.situation.seq
        seq = self.kwargs.get("seq", newest)
        if not 1 <= seq <= newest:
            raise Http404
        if not history.course:
            return self.show()
        if "step" in self.request.GET:
            step = Paginator(history.course, 1).get_page(self.request.GET["step"])[0]
            return redirect("history-at", history.id, step.seq)
        return self.show(position=Position(history, seq))


class SievedView(HistoryView):
    """A long list under a form of filters."""

    filters: ClassVar[tuple[str, ...]] = ("turn", "animal")

    def answer(self) -> HttpResponse:
        typed = {name: self.request.GET.get(name, "") for name in self.filters}
        try:
            sieve = read_sieve(self.history.situation, **typed)
        except InvalidRequest as refusal:
            return self.show(400, refusal=refusal, filters=self.filters)
        return self.show(sieve=sieve, filters=self.filters, **self.found(sieve))

    def found(self, sieve: Sieve) -> dict[str, Any]:
        raise NotImplementedError


def _lets_by(sieve: Sieve, turn: int, animal: Animal) -> bool:
    return sieve.turn in (None, turn) and sieve.animal in (None, animal)


class LedgerView(SievedView):
    tab = "ledger"

    def found(self, sieve: Sieve) -> dict[str, Any]:
        book = ledger(self.history.entries)
        lines = [line for line in book.lines if _lets_by(sieve, line.turn, line.animal)]
        return {"rows": self.page_of(lines), "totals": book.totals, "causes": points_by_cause(book)}


class MovesView(SievedView):
    tab = "moves"

    def found(self, sieve: Sieve) -> dict[str, Any]:
        made = moves_made(self.history.entries, self.history.seat_names)
        moves = [move for move in made if _lets_by(sieve, move.turn, move.animal)]
        return {"rows": self.page_of(moves), "channels": channels_used(made)}


class EventsView(SievedView):
    tab = "events"
    filters = ("turn", "animal", "tile", "kind")

    def found(self, sieve: Sieve) -> dict[str, Any]:
        return {"rows": self.page_of(chronicle(self.history.entries, sieve))}


class UndoneView(HistoryView):
    tab = "undone"

    def answer(self) -> HttpResponse:
        found = undoings(self.history.entries, self.history.seat_names)
        return self.show(rows=self.page_of(found))


class AuditView(HistoryView):
    tab = "audit"
