"""Ready means that a move would be accepted, which takes the database and nothing else."""

from functools import cache

from django.db import Error, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe


@require_safe
@never_cache
def alive(request: HttpRequest) -> JsonResponse:
    """It asks nothing of the database, whose outage no restart of ours would mend."""
    return JsonResponse({"status": "alive"})


@require_safe
@never_cache
def ready(request: HttpRequest) -> JsonResponse:
    try:
        applied = set(MigrationRecorder(connection).migration_qs.values_list("app", "name"))
    except Error:
        return JsonResponse({"status": "the database does not answer"}, status=503)
    if not applied >= _newest_migrations():
        return JsonResponse({"status": "the database is not migrated"}, status=503)
    return JsonResponse({"status": "ready"})


@cache
def _newest_migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.leaf_nodes())
