"""The shapes that clients put between a reply and the mail that it answers, in any language."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

# No attribution or label is longer, and the patterns are never run on more.
LONGEST = 400
# Enough of a subject to know it by, and short enough to escape wrapping.
_ECHO_LENGTH = 40

_DASHES = "\N{EN DASH}\N{EM DASH}\N{HORIZONTAL BAR}\N{BOX DRAWINGS LIGHT HORIZONTAL}"
_DASHES += "\N{BOX DRAWINGS HEAVY HORIZONTAL}"
_STROKE = f"[-_={_DASHES}]"
# HTML loses the space of "-- " (RFC 3676 4.3), and phones turn the two hyphens into a dash.
_SEPARATOR = re.compile(rf"--|__|[{_DASHES}]{{1,2}}|(?:[-_=*~{_DASHES}] ?){{3,}}+")
# Some plain parts glue the next line on. GroupWise draws the rule with ">".
_TITLED_RULE = re.compile(rf"{_STROKE}{{3}}.*{_STROKE}{{3}}|>>> .* >>>$")

# One to three words and a colon, perhaps starred as bold. French puts a space before the colon.
_LABEL_WORD = r"""[^\s\d:@<>,!?"'\u201c\u201e\u00ab]{1,20}"""
_LABEL = re.compile(rf"{_LABEL_WORD}(?: {_LABEL_WORD}){{0,2}} ?:(?!//|-?[()])")

_ADDRESS = re.compile(r"\w@\w")
# Outlook writes a typed address as "ann@example.org<mailto:ann@example.org>".
_BRACKETED_ADDRESS = re.compile(r"(?:<(?!mailto:)|[(\[]) ?[^\s<>()\[\]@]+@[^\s<>()\[\]@]+ ?[>)\]<]")
_ADDRESS_AND_VERB = re.compile(r"[^\s@]+@\S+(?: \S+){0,2} ?:")
_CLOCK = re.compile(r"\d[:h]\d\d")
_DATE = re.compile(r"(?<!\d)20\d\d(?!\d)|(?<!\d)\d\d?[./-]\d\d?[./-]\d\d")
_AFTER_LAST_NUMBER = re.compile(r"\d(\D*)$")
# Unlike the "p.m." of a time.
_SENTENCE_END = re.compile(r"(?:\w\w\.|[!?])(?: |$)")


@dataclass(frozen=True)
class Answered:
    """What a reply's own header tells of the mail that it answers."""

    authors: tuple[str, ...]
    """The display names in To."""
    subject: str

    def is_named_in(self, text: str) -> bool:
        return any(author in text for author in self.authors)

    def is_echoed_in(self, text: str) -> bool:
        """Our subjects open with the game in brackets, after whatever stands for "Re:"."""
        echo = "".join(self.subject.partition("[")[1:])[:_ECHO_LENGTH]
        return bool(echo.partition("] ")[2]) and echo in text


def is_separator(text: str) -> bool:
    """A signature's dashes, or a rule line."""
    return bool(_SEPARATOR.fullmatch(text))


def is_titled_rule(text: str) -> bool:
    """As in "----- Original Message -----"."""
    return bool(_TITLED_RULE.match(text))


def is_labelled(text: str) -> bool:
    return bool(_LABEL.match(text))


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-3:]))


def is_header_block(fields: Sequence[str], answered: Answered) -> bool:
    """People write "Note:" and "PS:" too, so the fewer the fields, the more they must show."""
    values = [value for field in fields if (value := field[:LONGEST].partition(":")[2].strip("* "))]
    text = " ".join(values)
    if len(values) >= 3 and (_ADDRESS.search(text) or _is_timed(text)):
        return True
    return len(values) >= 2 and any(
        _BRACKETED_ADDRESS.search(value)
        or (_ADDRESS.search(value) and " " not in value)
        or value in answered.authors
        or (_is_timed(value) and not _AFTER_LAST_NUMBER.findall(value)[0].islower())
        for value in values
    )


def may_open_attribution(text: str, answered: Answered) -> bool:
    return len(text) <= LONGEST and (
        any(mark.search(text) for mark in (_ADDRESS, _CLOCK, _DATE))
        or answered.is_named_in(text)
        or answered.is_echoed_in(text)
    )


def is_attribution(text: str, answered: Answered) -> bool:
    """Whether this could say who wrote a mail and when, unlike "My moves for 25 Dec:"."""
    if len(text) > LONGEST or not text.endswith(":"):
        return False
    is_dated = _CLOCK.search(text) or _DATE.search(text)
    return bool(
        names_author(text)
        or answered.is_named_in(text)
        or _is_timed(text)
        or (is_dated and (_ADDRESS.search(text) or _ends_in_name(text)))
    )


def names_author(text: str) -> bool:
    """Whether an attribution is too exact to be a person's own heading for their moves."""
    return bool(
        _BRACKETED_ADDRESS.search(text)
        or _ADDRESS_AND_VERB.fullmatch(text)
        or (_is_timed(text) and (_ADDRESS.search(text) or _ends_in_name(text)))
    )


def is_bare_attribution(text: str, answered: Answered) -> bool:
    """An author with a date and a time needs no colon, and nor does a copy of the subject."""
    has_author = _BRACKETED_ADDRESS.search(text) or answered.is_named_in(text)
    return bool(has_author and _is_timed(text)) or answered.is_echoed_in(text)


def _is_timed(text: str) -> bool:
    return bool(_CLOCK.search(text) and _DATE.search(text))


def _ends_in_name(text: str) -> bool:
    """As in "09:14, Glacier Post wrote:", and not "18:00 CET, so here goes:"."""
    tail = "".join(_AFTER_LAST_NUMBER.findall(text))
    words = re.findall(r"\w\w+", tail)
    # A script without capitals cannot show that a word is no name.
    has_name = any(not word.islower() and not word.isupper() for word in words)
    return len(words) >= 2 and has_name and not _SENTENCE_END.search(f"00{tail}")
