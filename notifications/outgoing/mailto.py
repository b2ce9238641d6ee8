"""Links that open a reply with a move typed (RFC 6068)."""

import re
from dataclasses import dataclass
from urllib.parse import quote, urlencode

# What the player must fill in is written in capitals, as in "say: TEXT". Tiles have a digit.
_BLANK = re.compile(r"\[|\b(?:[A-Z]{3,}|N)\b")


def has_blank(move: str) -> bool:
    return bool(_BLANK.search(move))


@dataclass(frozen=True)
class Reply:
    address: str
    subject: str

    def link(self, move: str) -> str:
        """A move with a blank is typed up to it. A whole one ends its line, above any signature."""
        body = _BLANK.split(move)[0] if has_blank(move) else f"{move}\n"
        body = body.replace("\n", "\r\n")
        # Some clients read "+" as a space and some do not, so neither is ever written as one.
        fields = urlencode({"subject": f"Re: {self.subject}", "body": body}, quote_via=quote)
        return f"mailto:{quote(self.address, safe='@')}?{fields}"
