"""The log, a page at a time. It holds no seed until the game is over."""

import json

from django.contrib import admin

from games.models import Event

from .base import ReadOnlyAdmin
from .site import site


@admin.register(Event, site=site)
class EventAdmin(ReadOnlyAdmin):
    list_display = ["seq", "game", "at", "kind", "data"]
    list_select_related = ["game"]
    list_per_page = 100
    ordering = ("game_id", "seq")
    lookups = ("game",)
    fields = ["game", "seq", "kind", "body", "hash"]

    def at(self, event: Event) -> str:
        return str(json.loads(event.body)["at"])

    def data(self, event: Event) -> str:
        return json.dumps(json.loads(event.body)["data"])
