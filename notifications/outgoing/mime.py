"""A mail of the shape alternative(text, related(html, png)), whichever backend sends it."""

import copy
from email.mime.image import MIMEImage
from typing import Any

from django.core.mail import EmailMultiAlternatives, SafeMIMEMultipart

_LONGEST_LINE = 998  # RFC 5322 2.1.1


class IllustratedMail(EmailMultiAlternatives):
    """Providers' backends read `alternatives` and `attachments`; SMTP sends `message()`."""

    def show(self, png: bytes, content_id: str) -> None:
        image = MIMEImage(png, "png")
        image.add_header("Content-ID", f"<{content_id}>")
        image.add_header("Content-Disposition", "inline", filename="board.png")
        self.attach(image)

    def message(self, **options: Any) -> Any:
        images = [each for each in self.attachments if isinstance(each, MIMEImage)]
        bare = copy.copy(self)
        bare.attachments = [each for each in self.attachments if each not in images]
        message: Any = EmailMultiAlternatives.message(bare, **options)
        # Folded, List-Unsubscribe would begin with an empty line.
        message.policy = message.policy.clone(max_line_length=_LONGEST_LINE)
        if images:
            versions = next(p for p in message.walk() if p.get_content_subtype() == "alternative")
            parts = [versions.get_payload().pop(), *images]
            versions.attach(SafeMIMEMultipart("related", _subparts=parts, type="text/html"))
        # Left alone they are random, and a retry would differ.
        stem = self.extra_headers["Message-ID"].strip("<").partition("@")[0]
        for number, part in enumerate(message.walk()):
            if part.is_multipart():
                part.set_boundary(f"=_{number}_{stem}")
        return message
