from games.background.jobs import work_off
from games.models import Notice

from .sending import send_due_letters
from .writing import write


def post_due_mail() -> int:
    """Write every notice up, then send every letter. Returns how many letters were due."""
    work_off(Notice.objects.all(), write)
    return send_due_letters()
