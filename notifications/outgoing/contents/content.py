from dataclasses import dataclass, field

from engine.briefing.sections import Item, Section
from games.models import Game, NoticeKind


class Link(Item, frozen=True):
    """An item whose text is the address of one of our pages."""


@dataclass(frozen=True)
class Content:
    kind: NoticeKind
    game: Game | None
    topic: str
    """The subject, between the game's name and the token."""
    headline: str
    body: list[Section]
    remarks: list[Section] = field(default_factory=list)
    """What answers the reader's own mail or move. It stands first."""
    reminders: list[Section] = field(default_factory=list)
    """What each mail repeats above the board for as long as it holds."""
    decision: int | None = None
    position: int | None = None
    """The seq of the board whose picture goes with the body's first section."""
    heard: int = 0
    """The id of the last line of table talk that it brings."""

    @property
    def title(self) -> str:
        return self.game.name if self.game else "Glacier Post"

    @property
    def sections(self) -> list[Section]:
        return [
            section for section in (*self.remarks, *self.reminders, *self.body) if section.lines
        ]
