from .game import Game, Invitation, Seat
from .log import Event, Snapshot
from .pictures import Picture, PictureRequest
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
    "Picture",
    "PictureRequest",
    "Seat",
    "Snapshot",
]
