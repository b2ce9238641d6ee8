from django.urls import URLPattern, URLResolver, include, path

urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("games.api.urls")),
    path("", include("games.web.urls")),
    path("", include("notifications.inbox.urls")),
    path("", include("notifications.incoming.doors.urls")),
    path("", include("notifications.unsubscribing.urls")),
]
handler400 = "games.api.doorstep.bad_request"
