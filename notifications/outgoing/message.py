"""A letter as a mail message."""

import json
from email.utils import format_datetime, formataddr

from django.conf import settings
from django.core.mail import EmailMessage

from games.log import documents
from games.models import NoticeKind
from notifications import addressing
from notifications.models import Letter

_REPLIES = (NoticeKind.ANSWER, NoticeKind.REFUSAL)


def message_of(letter: Letter) -> EmailMessage:
    message = EmailMessage(
        subject=letter.subject,
        body=letter.text,
        from_email=formataddr(("Glacier Post", settings.SERVICE_ADDRESS)),
        to=[letter.address],
        reply_to=[addressing.reply_address(letter.token)],
        headers=_headers(letter),
    )
    if letter.kind == NoticeKind.RESULT and letter.game_id:
        export = json.dumps(documents.export(letter.game_id), separators=(",", ":"))
        if record := documents.record(letter.game_id):
            message.attach("record.txt", record, "text/plain")
        message.attach("export.json", export.encode(), "application/json")
    return message


def _headers(letter: Letter) -> dict[str, str]:
    headers = {
        "Message-ID": letter.message_id,
        "Date": format_datetime(letter.created_at),
        # RFC 3834, and Exchange's own way of saying it: responders must not answer.
        "Auto-Submitted": "auto-replied" if letter.kind in _REPLIES else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",
    }
    if letter.game_id:
        headers["List-Id"] = f"<{letter.game_id}.{addressing.domain()}>"
    return headers
