"""The first page, a player's games and the form for a new one."""

from uuid import UUID

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString

from games.accounts.models import Player
from games.club.fellows import fellows_of
from games.log.lifecycle import Wish
from games.models.statements import read_last_change, read_unseen
from games.play.absences import away_until
from games.play.agreements import wishes_to_abandon
from games.play.coaching import learn
from games.play.listing import Listed, games_of, waiting_for
from games.play.lobby import create_game
from games.text import moment_in_words, time_left

from .base import PageView, SignedInView, head_answer, refusals_beside
from .forms import NewGameForm, PageForm
from .game.news import news_of
from .game.table import icon
from .manual import chapter

# Nothing is written when a pause or an absence runs out. Every zone's day ends on a quarter hour.
_FRESH_SECONDS = 15 * 60


class FrontView(PageView):
    def get(self, request: HttpRequest) -> HttpResponse:
        context = {"open": settings.OPEN_SIGNUP, "local_inbox": settings.LOCAL_INBOX}
        return render(request, "web/front.html", context)


class ManualView(PageView):
    def get(self, request: HttpRequest, name: str) -> HttpResponse:
        return render(request, "web/manual.html", {"chapter": chapter(name)})


class MyGamesView(SignedInView):
    """The first page has both lists, and a later page goes on with one of them."""

    def get(self, request: HttpRequest) -> HttpResponse:
        form = PageForm(request.GET)
        if not form.is_valid():
            raise Http404
        waiting, others = form.cleaned_data["waiting"], form.cleaned_data["others"]
        away = away_until(self.player.pk)
        cursors = ({} if others else {True: waiting}) | ({} if waiting else {False: others})
        lists = _lists(self.player, cursors)
        context = {
            "waiting": lists.get(True),
            "others": lists.get(False),
            "later": waiting or others,
            "head": _head(self.player),
            "awaited": len(waiting_for(self.player)),
            "away": away and moment_in_words(away, self.player.time_zone),
        }
        return render(request, "web/games.html", context)


class MyHeadView(SignedInView):
    def get(self, request: HttpRequest) -> HttpResponse:
        return head_answer(request, _head(self.player), self.player.pk)


def _head(player: Player) -> str:
    return f"{read_last_change(player.pk)}.{int(timezone.now().timestamp()) // _FRESH_SECONDS}"


def _lists(player: Player, cursors: dict[bool, int | None]) -> dict[bool, dict[str, object]]:
    """By whether their games wait for the player. What the rows need is asked once for both."""
    pages = {
        awaited: games_of(player, awaited=awaited, by_urgency=True, cursor=cursor)
        for awaited, cursor in cursors.items()
    }
    every = [listed for games, _ in pages.values() for listed in games]
    to_abandon = wishes_to_abandon([listed.hosted for listed in every])
    played = [one.hosted.game.id for one in every if one.seat is not None]
    unseen = {game: talk.lines for game, talk in read_unseen(player.pk, played).items()}
    return {
        awaited: {"games": [_row(player, one, to_abandon, unseen) for one in games], "next": more}
        for awaited, (games, more) in pages.items()
    }


def _row(
    player: Player, listed: Listed, to_abandon: dict[UUID, list[Wish]], unseen: dict[UUID, int]
) -> dict[str, object]:
    hosted, due = listed.hosted, listed.due
    game, situation = hosted.game, hosted.situation
    news = news_of(hosted, player, to_abandon[game.id])
    return {
        "id": game.id,
        "title": hosted.title_for(player),
        "public": game.public,
        "picture": situation.begun
        and f"{reverse('game-earth', args=[game.id])}?seq={situation.seq}",
        "stage": f"Turn {situation.state.turn}" if situation.decision else situation.status.title(),
        "state": listed.news,
        "scores": _scores(listed) if situation.begun else (),
        "table": () if situation.begun else listed.table,
        "news": news if any(news) else None,
        "unseen": unseen.get(game.id, 0),
        "due": due
        and not news.paused_until
        and f"{time_left(due, timezone.now())}, until {moment_in_words(due, player.time_zone)}",
        "created": f"{listed.handle}, created {moment_in_words(game.created_at, player.time_zone)}",
    }


def _scores(listed: Listed) -> list[tuple[SafeString, int, str]]:
    situation = listed.hosted.situation
    return [
        (icon(animal), situation.state.animals[animal].vp, name)
        for (name, _), seat in zip(listed.table, situation.seats, strict=True)
        for animal in seat.animals
    ]


class LearnView(SignedInView):
    def get(self, request: HttpRequest) -> HttpResponse:
        return render(request, "web/learn.html")

    def post(self, request: HttpRequest) -> HttpResponse:
        return redirect("game", learn(self.player).game.id)


class NewGameView(SignedInView):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self._page(NewGameForm())

    def post(self, request: HttpRequest) -> HttpResponse:
        form = NewGameForm(request.POST, self.player)
        if form.is_valid():
            with refusals_beside(form):
                hosted = create_game(
                    self.player,
                    form.cleaned_data["name"],
                    form.seats(self.player),
                    options=form.cleaned_data["options"],
                    animals_each=form.cleaned_data["animals_each"],
                    deadline_hours=form.cleaned_data["deadline"] or None,
                    public=form.cleaned_data["public"],
                    hints=not form.cleaned_data["no_hints"],
                    organiser=form.cleaned_data["organiser"],
                    listed=not form.cleaned_data["by_link"],
                )
                return redirect("game", hosted.game.id)
        return self._page(form, status=400)

    def _page(self, form: NewGameForm, status: int = 200) -> HttpResponse:
        context = {"form": form, "fellows": fellows_of(self.player)}
        return render(self.request, "web/new_game.html", context, status=status)
