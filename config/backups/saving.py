"""Making a backup. It never migrates, so a new release can save a database before it does."""

from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.db.models import BinaryField, Model
from django.utils import timezone

from . import databases, schema
from .archive import FORMAT, BackupError, Manifest, Table, Writer, writing


def save(path: Path) -> Manifest:
    _check_place(path)
    with databases.one_moment():
        migrations, now = schema.applied(), timezone.now()
        if not migrations:
            raise BackupError(
                f"The database {settings.DATABASES['default']['NAME']} has never been used. "
                "Are GLACIERPOST_DATA and DATABASE_URL those of the service?"
            )
        if later := schema.unknown(migrations):
            raise BackupError(f"A newer release has migrated the database ({later[0]}). Use that.")
        models = schema.tables_after(migrations)
        with writing(path) as writer:
            manifest = Manifest(
                format=FORMAT,
                release=version("glacier-post"),
                made_at=now,
                migrations=migrations,
                secret_key=settings.SECRET_KEY,
                address=settings.SERVICE_ADDRESS,
                url=settings.SITE_URL,
                tables={name: _save_table(writer, model) for name, model in models.items()},
            )
            writer.add_manifest(manifest)
    return manifest


def _check_place(path: Path) -> None:
    """A slip of the hand must not replace the database, or a device."""
    if path.exists() and not path.is_file():
        raise BackupError(f"{path} is not an ordinary file.")
    if path.is_file():
        with path.open("rb") as file:
            if file.read(2) not in (b"", b"PK"):
                raise BackupError(f"{path} exists, and is not a backup that could be replaced.")


def _save_table(writer: Writer, model: type[Model]) -> Table:
    columns = schema.columns_of(model)
    bulky = any(isinstance(field, BinaryField) for field in columns.values())
    rows = model._base_manager.order_by("pk").values_list(*(f.attname for f in columns.values()))
    count = writer.add_rows(model._meta.db_table, rows.iterator(chunk_size=4 if bulky else 200))
    return Table(list(columns), count, databases.last_id(model))
