"""The plain SQL reads and writes what the ORM would."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.forms import model_to_dict
from django.utils import timezone

from games.accounts.models import Player
from games.errors import NoSuchGame
from games.log import store
from games.log.hosted import HostedGame
from games.log.lifecycle import Status
from games.models import (
    Absence,
    Clock,
    Event,
    Game,
    Notice,
    Order,
    Seat,
    Snapshot,
    Stage,
    statements,
)
from games.play.submissions import give
from games.play.talk import mark_seen, say, unseen_talk
from games.players.access import holder_of, issue_token
from tests.games.tables import invited_game, person, play, reloaded, started_game

pytestmark = pytest.mark.django_db
ODD = "'); DROP TABLE games_game; -- %s %(x)s ? \N{SNOWFLAKE}"


def typed(rows):
    """With the types, since 1 equals True."""
    return [
        {f.name: (type(v := getattr(row, f.attname)), v) for f in row._meta.concrete_fields}
        for row in rows
    ]


def test_a_game_s_rows_are_those_of_the_orm():
    game, now = started_game(people=2, bots=1).game, timezone.now()
    Game.objects.update(name=ODD, public=True, rematch_of=game, nudged_at=now)
    Seat.objects.update(time_left=timedelta(days=-1, microseconds=1), offered_at=now)
    Player.objects.update(last_login=now, digest_hour=0)
    Clock.objects.create(
        game=game, player=person("bob"), allowance=timedelta(3), running_from=now, expires_at=now
    )
    stored = statements.read_game(game.id)
    assert typed([stored.game]) == typed(Game.objects.all())
    assert typed(stored.seats) == typed(Seat.objects.all())
    assert typed(seat.player for seat in stored.seats[:2]) == typed(Player.objects.order_by("pk"))
    assert stored.seats[2].player is None
    assert typed(stored.clocks) == typed([Clock.objects.get()])


def test_orders_and_a_token_s_holder_are_those_of_the_orm(table):
    give(ann := person("ann"), table.game.id, ["queue place adaptation", "auto follow safe"])
    seats, stored = [seat.pk for seat in table.seats], typed(Order.objects.order_by("-pk"))
    assert typed(statements.read_rows(Order, seat=seats)) == stored
    assert typed(statements.read_rows(Order, 1, seat=seats[0])) == stored[:1]
    assert Order.objects.count() == 2
    for nobody in (seats[1:], [], None):
        assert statements.read_rows(Order, seat=nobody) == []
    assert typed([holder_of(issue_token(ann))]) == typed([Player.objects.get(pk=ann.pk)])
    assert holder_of(ODD) is None


def test_rows_are_found_by_all_the_fields_that_are_named(table):
    Game.objects.update(name=ODD)
    assert typed(statements.read_rows(Game, id=table.game.id, name=ODD)) == typed(
        Game.objects.all()
    )
    assert statements.read_rows(Game, id=table.game.id, name=ODD[1:]) == []
    assert statements.read_rows(Game, id=[uuid4()], name=ODD) == []


def test_the_heads_of_any_number_of_games_are_read(table):
    ids = [*(uuid4() for _ in range(1500)), table.game.id]
    assert statements.read_heads(ids) == {table.game.id: statements.read_game(table.game.id).head}
    assert set(statements.read_unseen(person("ann").pk, ids).values()) == {(0, 0)}


def test_a_player_s_games_are_listed_by_age_or_by_urgency():
    ann, now = person("ann"), timezone.now()
    late, soon, untimed, over, others, mended, run = (started_game().game for _ in range(7))
    Seat.objects.update(awaited=False)
    Seat.objects.filter(player=ann, game__in=[late, soon, untimed]).update(awaited=True)
    Clock.objects.all().delete()
    for game, days in ((late, 2), (soon, 1)):
        due = now + timedelta(days)
        Clock.objects.create(
            game=game, player=ann, allowance=timedelta(3), running_from=now, expires_at=due
        )
    Seat.objects.filter(player=ann, game__in=[mended, run]).update(player=person("cal"))
    Game.objects.filter(pk__in=[mended.pk, run.pk]).update(organiser=ann)
    Game.objects.filter(pk=mended.pk).update(awaits_organiser=True)
    Game.objects.filter(pk=over.pk).update(status=Status.FINISHED)

    def listed(**which):
        return [Game(id=each.id) for each in statements.read_own_games(ann.pk, **which)]

    assert listed() == [run, mended, others, over, untimed, soon, late]
    assert listed(by_urgency=True) == [soon, late, mended, untimed, run, others, over]
    assert listed(awaited=True, most=3) == [mended, untimed, soon]
    assert listed(awaited=False, under_way=True) == [run, others]
    first, second, third, *_ = statements.read_own_games(ann.pk)
    assert (first.seat, second.seat, third.seat) == (None, None, 0)
    assert listed(before=second.cursor, most=2) == [others, over]
    store.mark_changed(run.pk)
    assert statements.read_last_change(ann.pk) == Snapshot.objects.get(game=run).changed_at
    assert statements.read_last_change(person("nobody").pk) is None


@pytest.mark.parametrize("status", Status)
def test_a_game_is_under_way_until_it_is_over(table, status):
    Game.objects.update(status=status)
    under_way = statements.read_own_games(person("ann").pk, under_way=True)
    assert bool(under_way) == (status in (Status.INVITING, Status.PLAYING))


def test_unseen_talk_is_what_others_said_since_the_mark(table):
    ann, bob, game = person("ann"), person("bob"), table.game.id
    first, second, third, _ = (say(who, game, "Hello").pk for who in (bob, bob, bob, ann))
    assert unseen_talk(ann, game) == (3, third)
    mark_seen(ann, game, first)
    assert statements.read_unseen(ann.pk, [game], upto=second) == {game: (1, second)}
    mark_seen(ann, game, 10**30)
    assert (unseen_talk(ann, game).lines, unseen_talk(bob, game).lines) == (0, 1)


def test_any_number_of_notices_are_stored_as_the_orm_would(table):
    Notice.objects.all().delete()
    ann, now = person("ann"), timezone.now()
    fields = {"kind": "answer", "remarks": [{"text": ODD}], "created_at": now, "due_at": now}
    kinds = [{"game": table.game, "solicited": True}, {"league": uuid4(), "due_at": None}]
    notices = [Notice(player=ann, seq=seq, **fields | kinds[seq % 2]) for seq in range(150)]
    statements.insert(notices)
    stored = [model_to_dict(each, exclude=["id"]) for each in Notice.objects.order_by("seq")]
    assert stored == [model_to_dict(each, exclude=["id"]) for each in notices]
    assert Notice.objects.filter(game=table.game, due_at=now, solicited=True).count() == 75


def test_any_number_of_events_are_given_their_ids():
    game = Game.objects.create()
    events = [Event(game=game, seq=seq, kind="x", body=ODD, hash="y") for seq in range(1, 451)]
    statements.insert_events(events)
    assert typed(events) == typed(Event.objects.order_by("seq"))


def test_a_stretch_of_the_log_may_have_any_ends(table):
    whole = store.events(table.game.id)
    assert store.events(table.game.id, after=-(10**30), upto=10**30) == whole
    assert store.events(table.game.id, after=2, upto=4) == whole[2:4]
    assert store.events(table.game.id, upto=0) == store.events(table.game.id, after=10**30) == []


def test_only_an_absence_that_is_under_way_stops_a_clock(table):
    now, day = timezone.now(), timedelta(days=1)
    Absence.objects.create(player=person("ann"), until=now - day)
    Absence.objects.create(player=person("bob"), until=now - day)
    Absence.objects.create(player=person("bob"), until=now + day)
    Absence.objects.create(player=person("bob"), until=now + 9 * day, booked=True)
    assert reloaded(table).away_until == {person("bob").pk: now + day}


def test_one_statement_loads_any_games_with_all_that_a_door_shows(django_assert_num_queries):
    games = [each.game for each in (started_game(), invited_game(3), started_game(1, bots=1))]
    with django_assert_num_queries(1):
        shown = [
            (each.game, len(each.players), len(each.clocks), each.left_to_bot)
            for each in HostedGame.many([game.id for game in games])
        ]
    assert shown == [(games[0], 2, 1, False), (games[1], 3, 2, False), (games[2], 1, 0, True)]
    with django_assert_num_queries(0):
        assert HostedGame.many([]) == []
    with pytest.raises(NoSuchGame):
        HostedGame.seen_by(None, uuid4())


@pytest.mark.parametrize(
    ("stage", "begins_in", "left"),
    [(Stage.ASKING, -5, 72), (Stage.RUNNING, -5, 9), (Stage.RUNNING, 2, 7)],
)
def test_a_move_notes_what_its_own_clock_showed(table, time_machine, stage, begins_in, left):
    time_machine.move_to(timezone.now(), tick=False)
    now, hour = timezone.now(), timedelta(hours=1)
    Seat.objects.update(time_left=hour)
    Clock.objects.update(
        stage=stage, running_from=now + begins_in * hour, expires_at=now + 9 * hour
    )
    play(table, "place domination 1")
    seats = Seat.objects.values_list("awaited", "time_left")
    assert list(seats) == [(True, hour), (False, left * hour)]
    clock = Clock.objects.get()
    assert (clock.player, clock.stage, clock.expires_at) == (
        person("ann"),
        "asking",
        now + 72 * hour,
    )
