import io
from functools import cache

import pytest
from PIL import Image

from engine.choices import choices
from engine.preview import preview
from tests.notifications.waiting import FRIDAY, Time


@pytest.fixture
def real_pictures():
    """Asks for the board to be drawn, which is most of the cost of a mail."""


@pytest.fixture(autouse=True)
def _blank_pictures(request, monkeypatch):
    if "real_pictures" not in request.fixturenames:
        monkeypatch.setattr("notifications.outgoing.picture.board_png", lambda *_: _blank())


@cache
def _blank():
    png = io.BytesIO()
    Image.new("P", (1, 1)).save(png, "png")
    return png.getvalue()


@pytest.fixture
def time(time_machine):
    time_machine.move_to(FRIDAY, tick=False)
    return Time(time_machine)


@pytest.fixture
def hasty_bot(monkeypatch):
    """Domination takes the cards, and the last card ends the game."""

    def hasten(state, random):
        moves = choices(state).moves
        if state.asked.decision == "dominate":
            return next((move for move in moves if takes_a_card(state, move)), moves[0])
        hasty = [move for move in moves if str(move).startswith(("place domination", "pass"))]
        return random.choice(hasty or moves)

    def takes_a_card(state, move):
        asked = preview(state, move).state.asked
        return asked and asked.decision == "take"

    monkeypatch.setattr("games.play.bots.planned_move", hasten)
