from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.play.creating import create_game
from games.web.forms.games import NewGameForm

from .base import SignedInView, refusals_beside


class NewGameView(SignedInView):
    def get(self, request: HttpRequest) -> HttpResponse:
        return render(request, "web/new_game.html", {"form": NewGameForm()})

    def post(self, request: HttpRequest) -> HttpResponse:
        form = NewGameForm(request.POST)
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
                )
                return redirect("game", hosted.game.id)
        return render(request, "web/new_game.html", {"form": form}, status=400)
