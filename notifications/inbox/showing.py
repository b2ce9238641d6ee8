"""A letter's HTML part inside a page of ours."""

from django.utils.safestring import SafeString, mark_safe

from notifications.models import Letter
from notifications.outgoing.html import PICTURE_SOURCE


def inline_html(letter: Letter, picture_url: str) -> SafeString:
    """It is our own template's output, in which all that people wrote is escaped."""
    body = letter.html.partition("<body")[2].partition(">")[2].rpartition("</body>")[0]
    return mark_safe(body.replace(f'src="{PICTURE_SOURCE}"', f'src="{picture_url}"'))
