"""What IMAP_URL says. The settings import this, so it imports no Django."""

from dataclasses import dataclass, field
from enum import StrEnum


class Security(StrEnum):
    TLS = "imaps"
    STARTTLS = "imap+tls"
    NONE = "imap"


@dataclass(frozen=True)
class Account:
    security: Security
    host: str
    port: int
    user: str
    password: str = field(repr=False)
    folder: str

    def __str__(self) -> str:
        return f"{self.folder} of {self.user} on {self.host}"
