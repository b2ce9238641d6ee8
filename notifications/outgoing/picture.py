"""The board that goes with a letter."""

import logging
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress

from games.background.outages import DATABASE_OUTAGE
from games.picture.raster import png_meanwhile
from games.picture.store import board_png, keep_png, kept_png, scene_after
from notifications.models import Letter

from .contents import View
from .html import without_picture

logger = logging.getLogger(__name__)


@contextmanager
def drawing_meanwhile(view: View | None) -> Iterator[None]:
    """While a prompt is written. If this fails, `picture_of` tries again and reports it."""
    if not (view and view.decision == view.situation.seq):
        yield
        return
    game_id, seq, png = view.hosted.game.id, view.situation.seq, None
    with ThreadPoolExecutor(1, "drawing") as helper:
        with suppress(Exception):
            png = None if kept_png(game_id, seq) else _begin(view, helper)
        yield
    if png and not png.exception():
        keep_png(game_id, seq, png.result())


def _begin(view: View, helper: Executor) -> Future[bytes]:
    return png_meanwhile(scene_after(view.entries, view.situation.state).sheet(), helper)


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
