from .base import Command


class Undo(Command, frozen=True):
    verb = "undo"
