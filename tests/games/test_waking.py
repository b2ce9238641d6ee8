import threading

from games.background import waking
from tests.end_to_end.harness.waiting import until


class Task:
    name = "a task of this test"

    def __init__(self):
        self.messages = 0
        self.publishing, self.may_end = threading.Event(), threading.Event()

    def delay(self):
        self.messages += 1
        self.publishing.set()
        self.may_end.wait()


def test_a_burst_of_wake_ups_is_one_message_at_once_and_one_after_the_last(
    db, settings, django_capture_on_commit_callbacks
):
    settings.REDIS_URL = "redis://127.0.0.1/0"
    task = Task()
    with django_capture_on_commit_callbacks() as commits:
        for _ in range(20):
            waking.wake(task)
    first = threading.Thread(target=commits[0])
    first.start()
    task.publishing.wait()
    for commit in commits[1:]:
        commit()
    during = task.messages
    task.may_end.set()
    until(lambda: task.messages > 1 and task.name not in waking._woken_in_pause, "the last pause")
    assert (during, task.messages) == (1, 2)
