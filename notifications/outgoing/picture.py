"""The board that goes with a letter."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from uuid import UUID

from games.background.outages import DATABASE_OUTAGE
from games.picture.raster import png_meanwhile
from games.picture.store import board_png, keep_png, kept_png, scene_after
from notifications.models import Letter

from .contents import View
from .html import without_picture

logger = logging.getLogger(__name__)

# They last: new threads go round all of malloc's arenas, and leave a picture's memory in each.
_helpers = ThreadPoolExecutor(2, "drawing")


class Easel:
    """Holds the last prompt's picture, which is compressed while its letter is written and stored.

    If that fails, `picture_of` tries again and reports it.
    """

    def __init__(self) -> None:
        self._drawing: tuple[UUID, int, Future[bytes]] | None = None

    def begin(self, view: View) -> None:
        self.clear()
        game_id, seq = view.hosted.game.id, view.situation.seq
        with suppress(Exception):
            if view.decision == seq and not kept_png(game_id, seq):
                sheet = scene_after(view.entries, view.situation.state).sheet()
                self._drawing = game_id, seq, png_meanwhile(sheet, _helpers)

    def clear(self) -> None:
        """Wait for the picture, and store it."""
        if self._drawing:
            (game_id, seq, png), self._drawing = self._drawing, None
            if not png.exception():
                keep_png(game_id, seq, png.result())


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
