from django.urls import include, path

from .views import front

urlpatterns = [
    path("", include("games.web.game.urls")),
    path("", front.FrontView.as_view(), name="front"),
]
