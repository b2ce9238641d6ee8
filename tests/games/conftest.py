import pytest

from .clients import Caller
from .tables import started_game


@pytest.fixture
def ann(db):
    return Caller("ann")


@pytest.fixture
def bob(db):
    return Caller("bob")


@pytest.fixture
def stranger(db):
    return Caller("zed")


@pytest.fixture
def table(db):
    """Ann's mammals against Bob's reptiles, who are asked to place a pawn."""
    return started_game()
