"""Hand a letter to the mail server. It counts as sent only once the server has taken it."""

import logging
from smtplib import SMTPRecipientsRefused

from django.db import transaction
from django.utils import timezone

from games.log import store
from games.models import Notice, NoticeKind
from games.play.notices import leave
from notifications.models import Letter

from .message import message_of

logger = logging.getLogger(__name__)


def send(letter: Letter) -> None:
    if _is_overtaken(letter):
        _drop(letter)
        return
    try:
        message_of(letter).send()
    except OSError as error:  # This covers smtplib's own errors.
        problem = f"{type(error).__name__}: {error}"
        logger.warning("Letter %s was not sent: %s", letter.pk, problem)
        if _is_final(error):
            letter.change(due_at=None, error=problem)
        else:
            letter.fail(problem)
    else:
        letter.change(due_at=None, sent_at=timezone.now(), error="")


def _is_final(error: OSError) -> bool:
    """Only a recipient that is rejected for good. A wrong password is the operator's to mend."""
    if not isinstance(error, SMTPRecipientsRefused):
        return False
    # Servers also answer RCPT to say that we must log in, may not relay, or are over a quota.
    return all(
        code in (550, 551, 553) and not reply.lstrip().startswith((b"5.7", b"5.4", b"5.2.2"))
        for code, reply in error.recipients.values()
    )


def _is_overtaken(letter: Letter) -> bool:
    if letter.kind != NoticeKind.PROMPT or letter.game_id is None:
        return False
    return store.load(letter.game_id).decision != letter.decision


def _drop(prompt: Letter) -> None:
    with transaction.atomic():
        deleted, _ = Letter.objects.filter(pk=prompt.pk).delete()
        if deleted and prompt.remarks:
            kind, player, game = NoticeKind.ANSWER, prompt.player, prompt.game
            leave([Notice(kind=kind, player=player, game=game, remarks=prompt.remarks)])
