"""Turns that the bot has not managed to play."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.background.jobs import stuck
from games.models import BotTurn

from .base import JobAdmin
from .site import site


@admin.register(BotTurn, site=site)
class BotTurnAdmin(JobAdmin):
    heading = "Stuck bot turns"
    list_display = fields = ("id", "game", "error", "decision", "attempts", "next_try")

    def get_queryset(self, request: HttpRequest) -> QuerySet[BotTurn]:
        return BotTurn.objects.filter(stuck()).select_related("game")
