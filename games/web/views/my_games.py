from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from engine.briefing import decision_title
from games.accounts.models import Player
from games.clocks.absence import away_until
from games.clocks.wording import moment_in_words
from games.log.seats import Status
from games.models import Clock
from games.play.hosted import HostedGame
from games.play.listing import games_of
from games.web.forms.games import PageForm

from .base import SignedInView


@dataclass(frozen=True)
class Listed:
    hosted: HostedGame
    seat: int
    due: str

    @property
    def news(self) -> str:
        situation = self.hosted.situation
        if situation.asked and situation.asked_seat is not None:
            if self.hosted.awaits(self.seat):
                return f"Your move: {decision_title(situation.asked)}"
            return f"Waiting for the {situation.asked.animal}"
        if situation.status is not Status.INVITING:
            winner = situation.state.winner
            return f"The {' and '.join(winner)} won" if winner else "Abandoned"
        if not situation.seats[self.seat].joined:
            return "You are invited"
        return "Fill the open seat" if situation.awaits(self.seat) else "Waiting for the guests"

    @property
    def table(self) -> list[tuple[str, str]]:
        """Each seat's player and animals."""
        return [
            ("You" if number == self.seat else self.hosted.name_in(number), ", ".join(seat.animals))
            for number, seat in enumerate(self.hosted.situation.seats)
        ]


class MyGamesView(SignedInView):
    """The first page has both lists, and a later page goes on with one of them."""

    def get(self, request: HttpRequest) -> HttpResponse:
        form = PageForm(request.GET)
        if not form.is_valid():
            raise Http404
        waiting, others = form.cleaned_data["waiting"], form.cleaned_data["others"]
        away = away_until(self.player.pk)
        context = {
            "waiting": None if others else _page(self.player, True, waiting),
            "others": None if waiting else _page(self.player, False, others),
            "later": waiting or others,
            "away": away and moment_in_words(away, self.player.time_zone),
        }
        return render(request, "web/games.html", context)


def _page(player: Player, waiting: bool, cursor: int | None) -> dict[str, object]:
    games, following = games_of(player, awaited=waiting, cursor=cursor)
    clocks = Clock.objects.filter(player=player, game__in=[each.game for each in games])
    due = {clock.game_id: moment_in_words(clock.expires_at, player.time_zone) for clock in clocks}
    listed = [Listed(h, h.seat_of(player).number, due.get(h.game.id, "")) for h in games]
    return {"games": listed, "next": following}
