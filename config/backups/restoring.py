"""Restoring a backup: its own schema, its rows, then the later migrations, in one transaction."""

from pathlib import Path

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from config import data_folder
from config.runner.migrating import migration_lock

from . import databases, schema
from .archive import BackupError, Manifest, Reader, reading

# Whatever else is worth keeping belongs to one of these.
_DATA = {
    "games_game": "games",
    "accounts_player": "players",
    "notifications_incomingmail": "incoming mail",
}
_ELSEWHERE = "Restore into a new data folder or an empty database."


def restore(path: Path) -> Manifest:
    with reading(path) as reader:
        manifest = reader.manifest
        if later := schema.unknown(manifest.migrations):
            raise BackupError(
                f"The backup is from a newer release, {manifest.release}: this one lacks its "
                f"migration {later[0]}. Upgrade, and then restore."
            )
        # SQLite can change its schema in a transaction only if the checks were off beforehand.
        with migration_lock(), connection.constraint_checks_disabled(), transaction.atomic():
            _clear_unused_schema()
            _load(reader, schema.create(manifest.migrations))
            call_command("migrate", interactive=False, verbosity=0)
            data_folder.replace_secret_key(settings.DATA_FOLDER, manifest.secret_key)
    return manifest


def _clear_unused_schema() -> None:
    """A service that was started once has left tables, and no data."""
    present, ours = connection.introspection.table_names(), schema.tables_after(schema.applied())
    for table, what in _DATA.items():
        if table in ours and ours[table]._base_manager.exists():
            raise BackupError(f"The database holds {what} already. {_ELSEWHERE}")
    if foreign := set(present) - {*ours, MigrationRecorder.Migration._meta.db_table}:
        raise BackupError(f"The database has a table {min(foreign)}, not ours. {_ELSEWHERE}")
    for table in present:
        databases.drop(table)


def _load(reader: Reader, models: schema.Tables) -> None:
    saved = reader.manifest.tables
    expected = {name: set(schema.columns_of(model)) for name, model in models.items()}
    if not saved or expected != {name: set(table.columns) for name, table in saved.items()}:
        raise BackupError("The backup is damaged: its tables are not those of its migrations.")
    for name, model in models.items():
        try:
            _load_table(reader, model)
        except (ValidationError, ValueError, TypeError, DataError, IntegrityError) as error:
            kind = type(error).__name__
            raise BackupError(f"A row of {name} does not fit its table ({kind}).") from error
    try:
        connection.check_constraints()
    except IntegrityError as error:
        raise BackupError("The backup is damaged: a row refers to one that is missing.") from error


def _load_table(reader: Reader, model: type[Model]) -> None:
    name, columns = model._meta.db_table, schema.columns_of(model)
    table = reader.manifest.tables[name]
    fields = [columns[column] for column in table.columns]
    for batch in reader.batches(name):
        model._base_manager.bulk_create(
            model(**{f.attname: f.to_python(value) for f, value in zip(fields, row, strict=True)})
            for row in batch
        )
    if table.last_id:
        databases.set_last_id(model, table.last_id)
