"""Pick out the lines that a person typed from those that their client added."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from . import landmarks
from .landmarks import Answered
from .limits import MAX_TYPED_LINES, require_within
from .lines import Line

_ATTRIBUTION_LINES = 3
_HEADER_BLOCK_LINES = 6


def typed_lines(
    lines: Sequence[Line], answered: Answered, is_command: Callable[[str], bool]
) -> tuple[str, ...]:
    return tuple(_Scanner(lines, answered, is_command).scan())


class _Scanner:
    """One pass from the top, looking a few lines ahead."""

    def __init__(
        self, lines: Sequence[Line], answered: Answered, is_command: Callable[[str], bool]
    ) -> None:
        self._lines = [line for line in lines if line.text]
        self._answered = answered
        self._is_command = cache(is_command)

    def scan(self) -> Iterator[str]:
        index = 0
        introduced = False
        weighed = 0
        while index < len(self._lines):
            text, quoted = self._lines[index]
            weighed += not quoted
            require_within(MAX_TYPED_LINES, weighed, "it has {} lines that are not quoted")
            if quoted:
                index += 1  # People answer below and between quotations.
                introduced = False
            elif landmarks.is_separator(text) or self._opens_header_block(index):
                return
            elif length := self._attribution_length(index):
                index += length
                introduced = True
            elif introduced:
                return  # The mail that was introduced follows with nothing to mark it.
            else:
                yield text
                index += 1

    def _opens_header_block(self, index: int) -> bool:
        if not landmarks.is_labelled(self._lines[index].text):
            return False
        fields: list[str] = []
        continued = False
        for text in self._prose_from(index, _HEADER_BLOCK_LINES):
            if landmarks.is_labelled(text):
                fields.append(text)
                continued = False
            elif continued or landmarks.is_attribution(text, self._answered):
                break
            else:  # A long value wraps, and Lotus Notes puts each below its label.
                fields[-1] += " " + text[: landmarks.LONGEST]
                continued = True
        return landmarks.is_header_block(fields, self._answered)

    def _attribution_length(self, index: int) -> int:
        """How many lines from here introduce another mail; 0 if they do not."""
        opening = self._lines[index].text
        if landmarks.is_titled_rule(opening):
            return 1
        if not landmarks.may_open_attribution(opening, self._answered):
            return 0
        pieces = list(self._prose_from(index, _ATTRIBUTION_LINES))
        for length, piece in enumerate(pieces, 1):
            text = " ".join(pieces[:length])
            # The capital that opens a second line is no sign of a name.
            is_exact = (length == 1 or "@" in text) and landmarks.names_author(text)
            if landmarks.is_attribution(text, self._answered) and (
                is_exact or not self._holds_command(index + length)
            ):
                return length
            if landmarks.ends_sentence(piece):
                break
        return int(bool(pieces) and landmarks.is_bare_attribution(opening, self._answered))

    def _prose_from(self, index: int, count: int) -> Iterator[str]:
        for text, quoted in self._lines[index : index + count]:
            if quoted or self._is_command(text):
                return
            yield text

    def _holds_command(self, index: int) -> bool:
        following = self._lines[index : index + 1]
        return any(not quoted and self._is_command(text) for text, quoted in following)
