"""A person's addresses and name, and how to take them out of other people's texts."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import quote, unquote

from django.db.models import Q
from django.utils.html import escape

from .models import FORMER_PLAYER

NO_ADDRESS = "erased@address.invalid"
# A link that opens a reply repeats the subject, and with it the game's name.
_LINKED_SUBJECT = re.compile(r"(?<=\?subject=)[\w%.~-]+")


@dataclass(frozen=True)
class Traces:
    addresses: tuple[str, ...]
    names: tuple[str, ...] = ()

    def in_column(self, column: str) -> Q:
        """Rows that may hold an address."""
        spellings = _spellings(self.addresses)
        return Q(*((f"{column}__icontains", each) for each in spellings), _connector=Q.OR)

    def has_address(self, text: str) -> bool:
        return bool(self._address.search(text))

    def scrub(self, text: str) -> str:
        return self._scrub(text, self.names)

    def scrub_html(self, html: str) -> str:
        """A name is left alone inside a tag or an entity, where it is only a likeness."""
        html = _LINKED_SUBJECT.sub(lambda it: quote(self.scrub(unquote(it[0])), safe=""), html)
        return self._scrub(html, map(escape, self.names), r"(?<![&#])", r"(?![^<>]*>)")

    def scrub_json(self, value: Any, is_prose: Callable[[str], bool], key: str = "") -> Any:
        """Addresses go everywhere, and names only under the keys that hold prose."""
        match value:
            case dict():
                return {at: self.scrub_json(each, is_prose, at) for at, each in value.items()}
            case list():
                return [self.scrub_json(each, is_prose, key) for each in value]
            case str():
                return self._scrub(value, self.names if is_prose(key) else ())
        return value

    def _scrub(self, text: str, names: Iterable[str], before: str = "", after: str = "") -> str:
        text = self._address.sub(NO_ADDRESS, text)
        # Mail ties words together with no-break spaces.
        spaced = "|".join(r"\s+".join(map(re.escape, name.split())) for name in names)
        if not spaced:
            return text
        # A whole word, which is no part of another's address or of a link.
        word = rf"(?<![\w@/])(?<!\w\.){before}(?:{spaced})(?![\w@]|[.+-][\w.+-]*@|\.\w){after}"
        return re.sub(word, FORMER_PLAYER, text)

    @cached_property
    def _address(self) -> re.Pattern[str]:
        either = "|".join(map(re.escape, _spellings(self.addresses)))
        start = r"(?:(?<![\w+-])(?<!\w\.)|(?<=%[0-9a-f]{2}))"
        return re.compile(rf"{start}(?:{either})(?![\w-]|\.\w)", re.IGNORECASE)


def _spellings(addresses: Iterable[str]) -> list[str]:
    """As typed, in a page, and in a link."""
    return sorted({s for each in addresses for s in (each, escape(each), quote(each, safe=""))})
