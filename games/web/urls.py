from django.urls import include, path

from .manual import PAGES
from .views import account, front, my_games, new_game, settings, sign_in, tokens

urlpatterns = [
    path("", include("games.web.game.urls")),
    path("", include("games.web.history.urls")),
    path("", front.FrontView.as_view(), name="front"),
    *(path(name, front.ManualView.as_view(), {"name": name}, name=name) for name in PAGES),
    path("sign-in", sign_in.SignInView.as_view(), name="sign-in"),
    path("sign-in/sent", sign_in.SentView.as_view(), name="sign-in-sent"),
    path("sign-in/<slug:secret>", sign_in.LinkView.as_view(), name="sign-in-link"),
    path("sign-out", sign_in.SignOutView.as_view(), name="sign-out"),
    path("games", my_games.MyGamesView.as_view(), name="my-games"),
    path("games/new", new_game.NewGameView.as_view(), name="new-game"),
    path("settings", settings.SettingsView.as_view(), name="settings"),
    path("settings/away", settings.AwayView.as_view(), name="away"),
    path("settings/back", settings.BackView.as_view(), name="back"),
    path("settings/add-address", settings.AddAddressView.as_view(), name="add-address"),
    path("settings/remove-address", settings.RemoveAddressView.as_view(), name="remove-address"),
    path("settings/tokens", tokens.TokensView.as_view(), name="tokens"),
    path("settings/tokens/<int:number>/revoke", tokens.RevokeView.as_view(), name="revoke-token"),
    path("settings/download", account.DownloadView.as_view(), name="download-account"),
    path("settings/erase", account.EraseView.as_view(), name="erase-account"),
]
