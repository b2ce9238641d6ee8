import socket
from datetime import timedelta

import pytest
from django.utils import timezone

from games.errors import TooOften
from games.models import RateCount
from games.rates import sharing
from games.rates.allowed import REQUESTS, Rate
from games.rates.counting import count, forget_callers
from games.tasks import expire
from tests import services
from tests.games.clients import at_once

pytestmark = pytest.mark.django_db
KNOCKS = Rate("knocks", 6, 600)


@pytest.fixture(params=["database", "redis"])
def store(request, settings):
    if request.param == "database":
        yield
        return
    with services.throwaway_redis_prefix() as settings.REDIS_PREFIX:
        settings.REDIS_URL = services.REDIS_URL
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sharing, "PATIENCE_SECONDS", 30)
            sharing._link.cache_clear()
            yield
    assert not RateCount.objects.exists()


def granted(times, rate=KNOCKS, caller="ann"):
    """As a process that has not met the caller yet."""
    forget_callers()
    for done in range(times):
        try:
            count(rate, caller)
        except TooOften:
            return done
    return times


def test_processes_share_a_count_and_callers_do_not(store):
    assert [granted(4), granted(4), granted(4)] == [4, 2, 0]
    assert granted(4, caller="bob") == 4


def test_a_process_lets_less_than_a_batch_too_many_through(store):
    rate = Rate("knocks", 20, 600, batch=5)
    assert [granted(99, rate), granted(99, rate)] == [20, 4]


@pytest.mark.django_db(transaction=True)
def test_additions_at_once_are_all_counted(store):
    totals = at_once(8, lambda _: sharing.add("key", 1, 600)[0])
    assert sorted(totals) == list(range(1, 9))


def test_the_refusal_says_when_to_come_back_and_that_is_true(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    granted(6)
    time_machine.shift(timedelta(seconds=490))
    with pytest.raises(TooOften, match=r"6 in 10 minutes\. Try again in 2 minutes") as refusal:
        count(KNOCKS, "ann")
    time_machine.shift(timedelta(seconds=refusal.value.retry_after - 1))
    with pytest.raises(TooOften, match="in 1 second"):
        count(KNOCKS, "ann")
    time_machine.shift(timedelta(seconds=1))
    count(KNOCKS, "ann")
    assert granted(9) == 5


def test_counts_name_nobody_and_expire(time_machine):
    count(KNOCKS, "192.0.2.1")
    assert "192.0.2.1" not in str(RateCount.objects.values_list().get())
    assert expire() == 0
    time_machine.move_to(timezone.now() + timedelta(seconds=601))
    assert expire() == 1


def test_most_requests_and_a_refused_flood_cost_no_query(django_assert_num_queries):
    assert granted(6) == 6
    with django_assert_num_queries(0):
        for _ in range(REQUESTS.batch - 1):
            count(REQUESTS, "ann")
            with pytest.raises(TooOften):
                count(KNOCKS, "ann")


@pytest.mark.parametrize("silent", [True, False], ids=["silent", "dead"])
def test_a_lost_redis_is_tried_once_and_the_database_counts(silent, settings, caplog, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    sharing._link.cache_clear()
    with socket.socket() as redis:
        redis.bind(("127.0.0.1", 0))
        if silent:
            redis.listen()
        settings.REDIS_URL = f"redis://127.0.0.1:{redis.getsockname()[1]}/0"
        assert [granted(4), granted(4)] == [4, 2]
        assert caplog.text.count("counted in the database") == 1
        time_machine.shift(timedelta(seconds=sharing.REST_SECONDS))
        assert granted(1) == 0
        assert caplog.text.count("counted in the database") == 2
