"""Time under a test's control."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from games.models import Clock, Heartbeat
from games.tasks import heartbeat
from notifications.tasks import run_clocks

from .post import collect

FRIDAY = datetime(2026, 12, 25, 17, 0, tzinfo=UTC)


class Time:
    def __init__(self, machine):
        self._machine = machine

    def passes(self, **length):
        """With the service up all along, though no task is run."""
        self.shift(**length)
        Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now()})

    def passes_while_down(self, **length):
        heartbeat()
        self.shift(**length)

    def shift(self, **length):
        self._machine.move_to(timezone.now() + timedelta(**length), tick=False)

    def wait(self, **length):
        """Then sweep, and return the mail that is sent."""
        self.passes(**length)
        run_clocks()
        return collect()

    def wait_for_a_clock(self):
        due = Clock.objects.exclude(due_at=None).earliest("due_at").due_at
        return self.wait(seconds=max(0, (due - timezone.now()).total_seconds()))

    def miss_a_deadline(self):
        sent = self.wait_for_a_clock()
        sent += self.wait_for_a_clock()
        return sent
