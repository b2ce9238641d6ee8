"""Reads how mail goes out and comes in. An error never repeats a password or a key."""

import json
import os
import ssl
from importlib.util import find_spec
from typing import Any
from urllib.parse import unquote

from django.core.exceptions import ImproperlyConfigured
from environ import Env

from notifications.incoming.doors.imap_account import Account, Security

from .environment import checked_url, malformed, seconds, text

TIMEOUT_SECONDS = 20
_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
_IMAP_PORTS = {Security.TLS: 993, Security.STARTTLS: 143, Security.NONE: 143}


def outgoing() -> dict[str, Any]:
    """Django's EMAIL_ settings, or none of them if no mail server is named."""
    form = "smtp://host:port, smtp+tls://user:password@host or anymail://mailgun"
    url = checked_url("EMAIL_URL", {*_SMTP_PORTS, "anymail"}, form)
    if url is None:
        return {}
    if not url.hostname or url.path.strip("/"):
        raise malformed("EMAIL_URL", form)
    if url.scheme == "anymail":
        return _provider(url.netloc.lower().replace("-", "_"))
    # django-environ leaves out the port, and smtplib would then try STARTTLS on port 25.
    return {**Env.email_url_config(url.geturl()), "EMAIL_PORT": url.port or _SMTP_PORTS[url.scheme]}


def _provider(name: str) -> dict[str, Any]:
    if not (name.isidentifier() and find_spec(f"anymail.backends.{name}")):
        raise malformed("EMAIL_URL", "anymail://mailgun, naming a provider that Anymail knows")
    return {"EMAIL_BACKEND": f"anymail.backends.{name}.EmailBackend", "MAIL_PROVIDER": name}


def anymail() -> dict[str, Any]:
    names = [name for name in os.environ if name.startswith("ANYMAIL_") and text(name)]
    options = {name.removeprefix("ANYMAIL_"): _option(name) for name in names}
    user, _, password = text("ANYMAIL_WEBHOOK_SECRET").partition(":")
    if "WEBHOOK_SECRET" in options and not (user and password):
        raise malformed("ANYMAIL_WEBHOOK_SECRET", "two random words with a colon between them")
    return options | {"REQUESTS_TIMEOUT": seconds("ANYMAIL_REQUESTS_TIMEOUT", TIMEOUT_SECONDS)}


def _option(name: str) -> Any:
    value = text(name)
    if value.lower() in ("true", "false"):
        return value.lower() == "true"
    try:
        return json.loads(value) if value.startswith("{") else value
    except ValueError:
        raise malformed(name, "a JSON object") from None


def mailbox() -> Account | None:
    form = "imaps://user:password@host or imap+tls://user:password@host/folder"
    url = checked_url("IMAP_URL", list(Security), form)
    if url is None:
        return None
    user, password = unquote(url.username or ""), unquote(url.password or "")
    folder = unquote(url.path.strip("/")) or "INBOX"
    whole = url.hostname and user and password and not (url.query or url.fragment)
    if not whole or not f"{user}{password}{folder}".isprintable():
        raise malformed("IMAP_URL", form)
    security = Security(url.scheme)
    port = url.port or _IMAP_PORTS[security]
    return Account(security, url.hostname or "", port, user, password, folder)


def listener_tls() -> ssl.SSLContext | None:
    certificate, key = text("GLACIERPOST_SMTP_CERT"), text("GLACIERPOST_SMTP_KEY")
    if not (certificate or key):
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key or None, password="")
    except OSError as error:
        raise ImproperlyConfigured(
            "GLACIERPOST_SMTP_CERT must name a PEM certificate chain, and GLACIERPOST_SMTP_KEY "
            f"its unencrypted key: {error}"
        ) from None
    return context
