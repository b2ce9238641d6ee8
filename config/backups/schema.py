"""The tables as some set of migrations left them, which need not be today's."""

from collections.abc import Collection

from django.db import connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState
from django.db.models import Field, Model

Name = tuple[str, str]
"""A migration's app and name."""
Tables = dict[str, type[Model]]


def applied() -> list[Name]:
    return sorted(MigrationExecutor(connection).recorder.applied_migrations())


def unknown(names: Collection[Name]) -> list[str]:
    """Those that only another release has."""
    known = MigrationExecutor(connection).loader.disk_migrations
    return [f"{app}.{name}" for app, name in names if (app, name) not in known]


def tables_after(names: Collection[Name]) -> Tables:
    state = ProjectState()
    for migration, _ in _plan(MigrationExecutor(connection), names):
        migration.mutate_state(state, preserve=False)
    return _tables(state)


def create(names: Collection[Name]) -> Tables:
    """In a database that has no tables."""
    executor = MigrationExecutor(connection)
    return _tables(executor.migrate(None, plan=_plan(executor, names)))


def columns_of(model: type[Model]) -> "dict[str, Field[object, object]]":
    return {str(field.column): field for field in model._meta.concrete_fields}


def _plan(executor: MigrationExecutor, names: Collection[Name]) -> list[tuple[Migration, bool]]:
    whole = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    return [(each, back) for each, back in whole if (each.app_label, each.name) in names]


def _tables(state: ProjectState) -> Tables:
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}
