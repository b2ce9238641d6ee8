"""A web request that finds no picture has the background worker draw it."""

import time
from uuid import UUID

from django.dispatch import Signal

from games.background.jobs import work_off
from games.models import PictureRequest

from .store import board_png, kept_png, resting_seq

PATIENCE_SECONDS = 2.0
_POLL_SECONDS = 0.04

picture_requested = Signal()


def awaited_png(game_id: UUID, seq: int) -> bytes:
    seq = resting_seq(game_id, seq)
    if png := kept_png(game_id, seq):
        return png
    request = PictureRequest(game_id=game_id, seq=seq)
    PictureRequest.objects.bulk_create([request], ignore_conflicts=True)
    picture_requested.send(None)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
        if png := kept_png(game_id, seq):
            return png
    # The worker is down or busy, which is no reason to refuse the reader.
    return board_png(game_id, seq)


def draw_requested() -> int:
    return work_off(PictureRequest.objects.all(), _draw)


def _draw(request: PictureRequest) -> None:
    # Nothing is tried again: a reader who still has no picture draws it, or asks anew.
    request.delete()
    board_png(request.game_id, request.seq)
