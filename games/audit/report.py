"""What an audit finds."""

from dataclasses import dataclass, field

from games.log.format import canonical_json

Head = tuple[int, str]
"""An event's seq and hash, as a mail prints them."""

WHOLE_FILE = 0
_LONGEST_SHOWN = 160


@dataclass(frozen=True)
class Problem:
    seq: int
    """The place of the first bad event, or 0 if the fault lies outside the events."""
    sentence: str

    def __str__(self) -> str:
        return f"Event {self.seq} is bad. {self.sentence}" if self.seq else self.sentence


@dataclass(frozen=True)
class Report:
    problem: Problem | None = None
    checked: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    scores: list[str] = field(default_factory=list)
    """The standings, and who won."""

    @property
    def ok(self) -> bool:
        return self.problem is None


class Fault(Exception):
    """Ends an audit. It is about the event that the audit has come to."""


def require(condition: object, sentence: str) -> None:
    if not condition:
        raise Fault(sentence)


def shown(value: object) -> str:
    """A value from the file, short and safe to print."""
    text = canonical_json(value)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}..."
