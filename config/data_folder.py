"""The folder that holds the SQLite database and the generated secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

DEFAULT = "~/.local/share/glacierpost"
KEY_FILE = "secret-key"


def prepare(path: str) -> Path:
    folder = Path(path).expanduser().resolve()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (os.path.isdir(folder) and os.access(folder, os.W_OK)):
        raise ImproperlyConfigured(
            f"GLACIERPOST_DATA must name a folder that can be written to; {folder} is not one."
        )
    return folder


def secret_key(folder: Path) -> str:
    path = folder / KEY_FILE
    if not path.exists():
        # Linking a finished file means that processes which start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()


def replace_secret_key(folder: Path, key: str) -> None:
    """The one that was there is kept, in case the folder also serves another database."""
    path = folder / KEY_FILE
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
        draft.write(key)
        draft.flush()
        os.fsync(draft.fileno())
    if path.exists() and secret_key(folder) != key:
        path.replace(folder / f"{KEY_FILE}.before-restore")
    os.replace(draft.name, path)
