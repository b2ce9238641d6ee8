"""Commands that ask for something and change nothing."""

from .base import Command


class Status(Command, frozen=True):
    verb = example = "status"
    purpose = "sends your prompt, or the board, again."


class Help(Command, frozen=True):
    verb = example = "help"
    purpose = "lists the commands."
