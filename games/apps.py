from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate

from .log.triggers import restore_triggers


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        post_migrate.connect(restore_triggers, sender=self)
        import_module("games.tasks")
