"""Find our own mail in a reply by its first line, however that was wrapped."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from .lines import Line

SENTINEL = "Type your reply above this line."

# The first line is a game's name and a short sentence.
_LONGEST_LEAD_IN = 300
_NAME_AND_TURN = re.compile(r".,turn\d+:")
_BRACKETED = re.compile(r"\[([^\[\]]+)\]")


def above_our_mail(lines: Sequence[Line], subject: str) -> list[Line]:
    """The lines above the first copy of our mail that is not marked as a quotation."""
    kept = list(lines)
    squeezed = [_squeeze(line.text) for line in lines]
    ends = list(accumulate(map(len, squeezed)))
    for match in re.finditer(re.escape(_squeeze(SENTINEL.rstrip("."))), "".join(squeezed)):
        first, last = bisect_right(ends, match.start()), bisect_right(ends, match.end() - 1)
        if not lines[first].quoted:
            return kept[: _start_of_first_line(lines, first, last, subject)]
        # A client that wraps after quoting leaves the overflow without a mark.
        kept[first : last + 1] = [line._replace(quoted=True) for line in lines[first : last + 1]]
    return kept


def _start_of_first_line(lines: Sequence[Line], first: int, last: int, subject: str) -> int:
    """Where the line began whose sentinel runs from `first` to `last`.

    It opens with the game's name, which may look like a move, and a real move may be right above.
    """
    tails = _tails(lines, first)
    names = [_squeeze(name) for name in _BRACKETED.findall(subject)]
    openings = tuple(name + mark for name in names for mark in ",:")
    for index, tail in tails.items():
        if tail.startswith(openings):
            return index
    # The subject was changed, so go by shape: a line was wrapped if the next word did not fit.
    start = next((index for index, tail in tails.items() if _NAME_AND_TURN.search(tail)), first)
    width = max(len(line.text) for line in lines[start : last + 1])
    while start - 1 in tails and _runs_on(lines[start - 1].text, lines[start].text, width):
        start -= 1
    return start


def _tails(lines: Sequence[Line], first: int) -> dict[int, str]:
    """For each line of the paragraph, from `first` upwards, the text from there to `first`."""
    tails = {first: _squeeze(lines[first].text)}
    index = first
    while index and lines[index - 1].is_unquoted_text and len(tails[index]) < _LONGEST_LEAD_IN:
        index -= 1
        tails[index] = _squeeze(lines[index].text) + tails[index + 1]
    return tails


def _runs_on(above: str, below: str, width: int) -> bool:
    next_word = below.partition(" ")[0]
    return above.endswith((",", ":")) or len(above) + 1 + len(next_word) > width


def _squeeze(text: str) -> str:
    """Without spaces, and without the marks that stand for bold and italics in a plain part."""
    return text.casefold().replace(" ", "").replace("*", "").replace("_", "")
