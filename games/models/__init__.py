from .game import Game, Invitation, Seat
from .log import Event, Snapshot
from .requests import IdempotencyKey
from .work import BotTurn, Notice, NoticeKind

__all__ = [
    "BotTurn",
    "Event",
    "Game",
    "IdempotencyKey",
    "Invitation",
    "Notice",
    "NoticeKind",
    "Seat",
    "Snapshot",
]
