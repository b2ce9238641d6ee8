"""Find what could be one of our tokens. Whether it is one is for the caller to look up."""

import re

TOKEN_LENGTH = 20

_TOKEN = f"([a-z2-7]{{{TOKEN_LENGTH}}})"
_IN_ADDRESS = re.compile(rf"\+{_TOKEN}@", re.ASCII | re.IGNORECASE)
_IN_SUBJECT = re.compile(rf"\[{_TOKEN}\]", re.ASCII | re.IGNORECASE)


def in_addresses(text: str) -> list[str]:
    """The last `+` segment of each local part (RFC 5233), where it has a token's shape."""
    return [token.lower() for token in _IN_ADDRESS.findall(text)]


def in_subject(text: str) -> list[str]:
    return [token.lower() for token in _IN_SUBJECT.findall(text)]
