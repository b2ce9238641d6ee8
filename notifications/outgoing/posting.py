from contextlib import closing

from games.background.jobs import work_off
from games.models import Notice

from .courier import Courier
from .grouping import RIDERS
from .picture import Easel
from .sending import Run
from .writing import write


def post_due_mail() -> int:
    """Write the notices up, and send the letters. Returns how many letters were due."""
    due, easel = 0, Easel()
    with closing(Courier()) as courier:
        run = Run(courier, easel)
        # No game waits for a receipt, so prompts have left before one is written.
        for notices in (Notice.objects.exclude(kind__in=RIDERS), Notice.objects.all()):
            work_off(notices, lambda notice: write(notice, easel))
            due += run.send_due_letters()
    easel.clear()
    return due
