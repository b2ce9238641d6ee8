"""A reply typed in the browser goes in as real mail, by the same door as any other."""

from email.message import EmailMessage
from email.utils import make_msgid

from notifications import addressing
from notifications.incoming.receiving import receive
from notifications.models import Letter


def reply(letter: Letter, text: str) -> None:
    message = EmailMessage()
    message["From"] = letter.address
    message["To"] = addressing.reply_address(letter.token)
    message["Subject"] = f"Re: {letter.subject}"
    message["Message-ID"] = make_msgid(domain=addressing.domain())
    message["In-Reply-To"] = letter.message_id
    message.set_content(text)
    receive(message.as_bytes())
