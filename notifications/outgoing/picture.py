"""The board that goes with a letter."""

import logging
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress

from games.background.outages import DATABASE_OUTAGE
from games.picture.raster import png_meanwhile
from games.picture.store import board_png, keep_png, kept_png, scene_after
from notifications.models import Letter

from .contents import View
from .html import without_picture

logger = logging.getLogger(__name__)

# They last: new threads go round all of malloc's arenas, and leave a picture's memory in each.
_helpers = ThreadPoolExecutor(2, "drawing")


@contextmanager
def drawing_meanwhile(view: View | None) -> Iterator[None]:
    """While a prompt is written. If this fails, `picture_of` tries again and reports it."""
    png = _begin(view) if view and view.decision == view.situation.seq else None
    yield
    if view and png and not png.exception():
        keep_png(view.hosted.game.id, view.situation.seq, png.result())


def _begin(view: View) -> Future[bytes] | None:
    with suppress(Exception):
        if not kept_png(view.hosted.game.id, view.situation.seq):
            return png_meanwhile(scene_after(view.entries, view.situation.state).sheet(), _helpers)
    return None


def picture_of(letter: Letter) -> bytes | None:
    """The words are complete without it, so one that cannot be drawn is left out, for good."""
    if letter.game_id is None or letter.position is None:
        return None
    try:
        return board_png(letter.game_id, letter.position)
    except DATABASE_OUTAGE:
        raise
    except Exception:
        logger.exception("Letter %s goes without its picture", letter.pk)
        letter.change(position=None, html=without_picture(letter.html))
        return None
