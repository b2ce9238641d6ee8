"""The mail that carries a sign-in link."""

from django.conf import settings
from django.urls import reverse

from engine.briefing.sections import Line, Section
from games.accounts.signing_in import MINUTES, open_links
from games.models import Notice, NoticeKind

from .content import Content, Link
from .game import CREDIT


def sign_in(notice: Notice) -> Content | None:
    """None if the link has lapsed before it could be mailed."""
    link = open_links().filter(pk=notice.seq, player=notice.player).first()
    if link is None:
        return None
    lines: list[Line] = [
        Link("To sign in, open", settings.SITE_URL + reverse("sign-in-link", args=[link.secret])),
        f"The link works once, within {MINUTES} minutes. Whoever opens it can act as you, so do "
        "not forward this mail.",
        "If you did not ask for it, do nothing.",
    ]
    return Content(
        kind=NoticeKind.SIGN_IN,
        game=None,
        topic="Your sign-in link",
        headline="Glacier Post: your sign-in link.",
        body=[Section("", lines), Section("Glacier Post", [CREDIT])],
    )
