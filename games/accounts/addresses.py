"""One spelling for each mail address."""

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from games.errors import InvalidRequest

MAX_LENGTH = 254


def clean_address(text: str) -> str:
    address = text.strip().lower()
    try:
        validate_email(address)
    except ValidationError:
        raise InvalidRequest(f'"{text[:80]}" is not a mail address.') from None
    if len(address) > MAX_LENGTH or not address.isascii() or '"' in address:
        raise InvalidRequest(
            f'"{text[:80]}" cannot be mailed: an address has at most {MAX_LENGTH} ASCII '
            "characters and no quotation marks."
        )
    return address
