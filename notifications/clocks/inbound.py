"""No deadline passes while a reply that came before it may still be unread."""

import logging
from datetime import datetime

from games.clocks.outages import awaits_listener
from notifications.faults import MailFault
from notifications.incoming.doors.polling import fetch_now, is_fetched_until
from notifications.incoming.handling import handle_stored_mail
from notifications.models import IncomingMail

logger = logging.getLogger(__name__)


class Inbound:
    """For one sweep, which waits only once for a mailbox that is down."""

    def __init__(self) -> None:
        self._mailbox_is_down = False

    def catch_up(self, moment: datetime) -> bool:
        """Handle the mail that had arrived by then, and say whether that was all of it."""
        if awaits_listener(moment) or not (is_fetched_until(moment) or self._fetch()):
            return False
        handle_stored_mail()
        waiting = IncomingMail.objects.filter(due_at__isnull=False, created_at__lte=moment)
        return not waiting.exists()

    def _fetch(self) -> bool:
        if not self._mailbox_is_down:
            try:
                fetch_now()
            except MailFault as fault:
                logger.warning("Deadlines wait for the mailbox (%s): %s", fault.step, fault)
                self._mailbox_is_down = True
        return not self._mailbox_is_down
