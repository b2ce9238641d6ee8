"""The shapes that clients put between a reply and the mail that it answers, in any language."""

import re
from collections.abc import Sequence

# No attribution or label is longer, and the patterns are never run on more.
LONGEST = 400

_DASHES = "\N{EN DASH}\N{EM DASH}\N{HORIZONTAL BAR}\N{BOX DRAWINGS LIGHT HORIZONTAL}"
_DASHES += "\N{BOX DRAWINGS HEAVY HORIZONTAL}"
_STROKE = f"[-_={_DASHES}]"
# HTML loses the space of "-- " (RFC 3676 4.3), and phones turn the two hyphens into a dash.
_SEPARATOR = re.compile(rf"--|__|[{_DASHES}]{{1,2}}|(?:[-_=*~{_DASHES}] ?){{3,}}+")
_TITLED_RULE = re.compile(rf"{_STROKE}{{3}}.*{_STROKE}{{3}}")

# One to three words and a colon, perhaps starred as bold. French puts a space before the colon.
_LABEL_WORD = r"""[^\s\d:@<>,!?"'\u201c\u201e\u00ab]{1,20}"""
_LABEL = re.compile(rf"{_LABEL_WORD}(?: {_LABEL_WORD}){{0,2}} ?:(?!//|-?[()])")

_ADDRESS = re.compile(r"\w@\w")
_BRACKETED_ADDRESS = re.compile(r"[<(\[] ?[^\s<>()\[\]@]+@[^\s<>()\[\]@]+ ?[>)\]<]")
_LEADING_ADDRESS = re.compile(r"[^\s@]+@\w")
_CLOCK = re.compile(r"\d[:h]\d\d")
_DATE = re.compile(r"(?<!\d)20\d\d(?!\d)|(?<!\d)\d\d?[./-]\d\d?[./-]\d\d")
# A name and a verb follow the date, as in "2026, Glacier Post wrote:".
_AUTHOR_LAST = re.compile(r"\d(?: [A-Z]{2,4})?,? [^\d\s]+ [^\d]+:$")
_DATE_THEN_AUTHOR = re.compile(r"20\d\d, [^\d\s]+ [^\d]+:$")


def is_separator(text: str) -> bool:
    """A signature's dashes, or a rule line."""
    return bool(_SEPARATOR.fullmatch(text))


def is_titled_rule(text: str) -> bool:
    """As in "----- Original Message -----"."""
    return bool(_TITLED_RULE.fullmatch(text))


def is_labelled(text: str) -> bool:
    return bool(_LABEL.match(text))


def is_header_block(fields: Sequence[str]) -> bool:
    """People write "Note:" and "PS:" too, so the fewer the fields, the more they must show."""
    if len(fields) < 2:
        return False
    text = " ".join(field[:LONGEST] for field in fields)
    has_clock, has_date = bool(_CLOCK.search(text)), bool(_DATE.search(text))
    if _ADDRESS.search(text) or (has_clock and has_date):
        return True
    return len(fields) >= 3 and (has_clock or has_date or "[" in text)


def may_open_attribution(text: str) -> bool:
    return len(text) <= LONGEST and any(mark.search(text) for mark in (_ADDRESS, _CLOCK, _DATE))


def is_attribution(text: str, *, above_command: bool) -> bool:
    """Whether this says who wrote a mail and when, unlike "My moves for 25 Dec:"."""
    if len(text) > LONGEST or not text.endswith(":"):
        return False
    is_timed = bool(_CLOCK.search(text) and _DATE.search(text))
    if _BRACKETED_ADDRESS.search(text) or _LEADING_ADDRESS.match(text):
        return True
    if _ADDRESS.search(text):
        return bool(_CLOCK.search(text) or _DATE.search(text))
    if above_command:
        return is_timed and bool(_AUTHOR_LAST.search(text))
    return is_timed or bool(_DATE_THEN_AUTHOR.search(text))


def is_bare_attribution(text: str) -> bool:
    """An author's address with a date and a time needs no colon to be one."""
    marks = (_BRACKETED_ADDRESS, _CLOCK, _DATE)
    return len(text) <= LONGEST and all(mark.search(text) for mark in marks)
