"""Cutting text into words, so that all that carries no meaning is gone before the grammar runs."""

import re
import unicodedata

MAX_MOVE_LENGTH = 2000
MAX_COUNT = 99

COMMA = ","
DASH = "-"

_SIGNS = {"\N{MULTIPLICATION SIGN}": " x", "\N{MINUS SIGN}": DASH, "\N{VARIATION SELECTOR-16}": ""}
_OTHER_DIGIT = re.compile(r"[^\D0-9]")
_ARROW = re.compile(r"[-=]*>+|-+")
_WORD = re.compile(
    r"""
    \ ? (
      [a-z][a-z]+ [^\W\d_]*                                    # most words, so it is tried first
    | x\ *[0-9]+                                               # a count
    | [a-z][0-9]+ (?: [ .]* [ns]?[ew] (?![a-z0-9]) | )         # a corner of a hex, or the hex
    | [^\W\d_]+
    | [0-9]+
    | \S
    )
    """,
    re.VERBOSE,
)

# These match what is meant as a place or a count, whether or not there is such a one.
LIKE_A_PLACE = re.compile(r"[a-wyz][0-9]+(?:[ns]?[ew])?")
LIKE_A_COUNT = re.compile(r"x[0-9]+")
LIKE_A_NUMBER = re.compile(r"[0-9]+")


def words_of(text: str) -> list[str]:
    """`Migrate: D3 → D4 *2.` gives migrate, d3, -, d4, x2."""
    if not text.isascii():
        text = "".join(map(plain, unicodedata.normalize("NFKC", text)))
    text = " ".join(text.lower().replace(":", " ").replace("*", " x").split()).removesuffix(".")
    if "--" in text or ">" in text:
        text = _ARROW.sub(DASH, text)
    words: list[str] = _WORD.findall(text)
    if " " not in (joined := "".join(words)) and "." not in joined:
        return words
    return [word if len(word) < 3 else word.replace(" ", "").replace(".", "") for word in words]


def ascii_digits(text: str) -> str:
    """With the digits of any script as 0 to 9. All else stays as it was typed."""
    return _OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), text)


def plain(character: str) -> str:
    """Mail apps and phones turn what was typed into dashes and arrows of their own."""
    if character.isascii():
        return character
    category, name = unicodedata.category(character), unicodedata.name(character, "")
    if category == "Cf":
        return ""
    if category == "Nd":
        return ascii_digits(character)
    if category == "Pd":
        return DASH
    # An arrow that points back is not read as one that points forward.
    if "ARROW" in name and "RIGHT" in name and "LEFT" not in name:
        return ">"
    return _SIGNS.get(character, character)
