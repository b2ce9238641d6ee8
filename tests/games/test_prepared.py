from datetime import timedelta

import pytest
from django.utils import timezone

from games import prepared
from games.models import Clock, Notice, NoticeKind, Seat
from tests.games.tables import person, started_game

pytestmark = pytest.mark.django_db


def clocks(game_id, player_ids, decision, before):
    others = Clock.objects.filter(game=game_id, created_at__lt=before)
    return others.exclude(player__id__in=player_ids, decision=decision).select_related("player")


def fields(row):
    return {field.name: getattr(row, field.attname) for field in row._meta.fields}


def test_a_prepared_reading_finds_what_the_orm_does_whatever_came_before():
    read, found = prepared.reading(clocks), 0
    for hosted in (started_game(), started_game(3)):
        ids = [player.pk for player in hosted.players]
        for player_ids in ([], ids[:1], ids[-1:], ids):
            for decision in (None, 1, hosted.situation.decision):
                for days in (-1, 1):
                    given = (hosted.game.id, player_ids, decision, timezone.now() + timedelta(days))
                    ours, theirs = (
                        [(fields(clock), fields(clock.player)) for clock in rows]
                        for rows in (read(*given), clocks(*given))
                    )
                    assert ours == theirs
                    found += len(ours)
    assert found == 20


def test_an_empty_seat_is_read_with_no_player():
    read = prepared.reading(lambda game: Seat.objects.filter(game=game).select_related("player"))
    seats = read(started_game(1, bots=1).game.id)
    assert [seat.player for seat in seats] == [person("ann"), None]


def test_many_rows_are_inserted_in_order_and_their_text_stays_text():
    ann, remarks = person("ann"), ["%s 100% '; --"]
    notices = [
        Notice(kind=NoticeKind.ANSWER, player=ann, seq=n, remarks=remarks) for n in range(120)
    ]
    assert prepared.insert(notices) == 120
    stored = Notice.objects.order_by("pk").values_list("seq", "remarks")
    assert list(stored) == [(n, remarks) for n in range(120)]
