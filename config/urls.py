from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from games.admin.site import site

urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("games.api.urls")),
    path("", include("config.monitoring.urls")),
    path("admin", RedirectView.as_view(pattern_name="admin:index")),
    path("admin/", site.urls),
    path("", include("games.web.urls")),
    path("", include("notifications.inbox.urls")),
    path("", include("notifications.incoming.doors.urls")),
    path("", include("notifications.unsubscribing.urls")),
]
handler400 = "games.api.doorstep.bad_request"
