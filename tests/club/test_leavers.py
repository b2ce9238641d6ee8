"""Nobody gains by leaving, and every door tells the same result."""

import json
from functools import cache
from importlib import import_module
from io import StringIO
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db.models import Exists, OuterRef

from engine import game as engine
from engine.rules.chance import SeededChance
from games import models
from games.audit import verify
from games.club.ratings import rating_of, record_of
from games.history.sentences import latest_steps
from games.log import store
from games.log.lifecycle import BotKept
from games.models import Game, Result
from games.picture.store import scene_at
from games.play import joining
from games.play.audits import inspect
from games.play.bots import play_due_turns
from games.play.listing import Listed
from games.play.seats import hand_over, offer_kept_seat, resign
from games.players.privacy import erase_account, export_account
from games.tasks import keep_club
from games.write.transaction import change_game
from notifications.models import Letter, Revocation
from tests.browser import signed_in
from tests.engine import test_conformance as conformance
from tests.games.tables import person, play, recorded_game, reloaded
from tests.notifications.post import collect

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


@pytest.fixture(autouse=True)
def _as_if_the_seed_were_secret(monkeypatch):
    """So that a recorded game, whose end is known, counts."""
    monkeypatch.setattr("games.log.situation.Situation.is_rated", True)
    monkeypatch.setattr("games.play.bots.planned_move", lambda *_: shortest().moves[-1])


@cache
def records():
    return sorted(map(conformance.record_of, conformance.GAMES), key=lambda one: len(one.moves))


def shortest():
    return next(record for record in records() if [*map(len, record.seats)] == [1, 1])


class Ending:
    """A game of two that lacks its last move. `leader` will score most, and `other` least."""

    def __init__(self):
        self.record = shortest()
        hosted = recorded_game(self.record, -1)
        self.id, self.hosted, state = hosted.game.id, hosted, hosted.situation.state
        engine.play(end := state.copy(), self.record.moves[-1], SeededChance(self.record.seed))
        self.ahead = end.seats.index(end.winner)
        self.leader, self.other = hosted.players[self.ahead], hosted.players[1 - self.ahead]
        self.creator = hosted.creator

    def animal_of(self, player):
        return self.record.seats[self.hosted.players.index(player)][0]

    def finish(self):
        if not play_due_turns():
            play(self.hosted, self.record.moves[-1])
        self.end = reloaded(self.hosted)
        assert self.end.situation.state.winner == self.record.seats[self.ahead]
        return self.end


def hands_over(game, player):
    hand_over(player, game.id, "cat@example.org")


def is_handed_on_twice(game, player):
    hands_over(game, player)
    hand_over(person("cat"), game.id, "dan@example.org")


def hands_over_and_gets_it_back(game, player):
    hands_over(game, player)
    hand_over(person("cat"), game.id, player.email)


def resigns(game, player):
    resign(player, game.id)


def falls_silent(game, player):
    with change_game(game.id) as change:
        change.record(BotKept(change.seat_of(player).number))


def then_replaced(leave):
    def way(game, player):
        leave(game, player)
        hand_over(game.creator, game.id, "cat@example.org", game.animal_of(player))

    return way


def then_taken_from_the_list(leave):
    def way(game, player):
        leave(game, player)
        offer_kept_seat(game.creator, game.id)
        joining.join(person("cat"), game.id, name="Cat")

    return way


WAYS = {
    "handed over": (hands_over, "handed_over"),
    "handed on twice": (is_handed_on_twice, "handed_over"),
    "handed back": (hands_over_and_gets_it_back, "handed_over"),
    "resigned": (resigns, "resigned"),
    "resigned, replaced": (then_replaced(resigns), "resigned"),
    "resigned, taken": (then_taken_from_the_list(resigns), "resigned"),
    "silent": (falls_silent, "silent"),
    "silent, replaced": (then_replaced(falls_silent), "handed_over"),
    "silent, taken": (then_taken_from_the_list(falls_silent), "handed_over"),
}


def ratings():
    return list(Result.objects.order_by("seat").values_list("mu", "sigma", "rating"))


def assert_rebuilding_changes_nothing():
    before = ratings()
    call_command("rebuild", stdout=StringIO())
    assert ratings() == before


@pytest.mark.parametrize("way", WAYS)
def test_a_loser_does_not_escape(way):
    game, (leave, left) = Ending(), WAYS[way]
    leave(game, game.other)
    game.finish()
    assert rating_of(game.other) < 1000 < rating_of(game.leader)
    assert rating_of(person("cat")) == rating_of(person("dan")) == 1000
    record = record_of(game.other.pk, game.other)
    first = record.games[-1]
    assert (record.finished, first.place, first.left, first.rating) == (1, 2, left, record.rating)
    assert_rebuilding_changes_nothing()


@pytest.mark.parametrize("way", ["handed over", "handed back", "silent", "silent, replaced"])
def test_a_leaver_whose_seat_wins_gains_nothing(way):
    game, (leave, _) = Ending(), WAYS[way]
    leave(game, game.leader)
    holder = game.finish().seats[game.ahead].player
    assert rating_of(game.other) < rating_of(game.leader) == 1000
    record = record_of(game.leader.pk, game.leader)
    assert (record.games[-1].place, record.games[-1].rating) == (1, 1000)
    assert [(each.games, each.wins) for each in record.animals] == [(1, holder == game.leader)]


@pytest.mark.storage
def test_a_leader_who_resigns_is_last_though_the_substitute_wins():
    game = Ending()
    then_replaced(resigns)(game, game.leader)
    game.finish()
    assert rating_of(game.leader) < 1000 < rating_of(game.other)
    (own,), (cats,) = (record_of(one.pk, one).games for one in (game.leader, person("cat")))
    assert (own.place, own.won, cats.place, cats.won, cats.rating) == (2, False, 1, True, None)
    told = f"An earlier player of the {game.animal_of(game.leader)} resigned, and ranks last."
    assert told in collect().to(game.other.email, "Result").text
    exports = [json.loads(export_account(one)) for one in (game.leader, person("cat"))]
    assert exports[0]["former_seats"][0]["rating"] == own.rating
    assert exports[1]["seats"][0]["result"]["rating"] is None


def told_everywhere(game):
    """What each door says of the end."""
    client, hosted = signed_in(game.other), reloaded(game.hosted)
    assert inspect(game.id) is None
    return [
        collect().to(game.other.email, "Result").subject,
        Listed(hosted, game.other).news,
        client.get(f"/games/{game.id}").text,
        client.get(f"/games/{game.id}/history").text,
        latest_steps(store.entries(game.id), 1)[0],
        verify(store.export(game.id)).scores[-1],
        scene_at(game.id, hosted.situation.seq).svg(),
    ]


def test_every_door_gives_the_win_to_the_best_who_stayed(ann):
    game = Ending()
    resigns(game, game.leader)
    seq, (gone, stayed) = (
        game.finish().situation.seq,
        map(game.animal_of, (game.leader, game.other)),
    )
    assert rating_of(game.leader) < 1000 < rating_of(game.other)
    told = told_everywhere(game)
    for text in told[:-1]:
        assert f"{stayed} win" in text or f"{stayed} won" in text
    assert [text for text in told if f"{gone} win" in text or f"{gone} won" in text] == []
    assert "Last, having resigned" in told[2]
    assert f"<b>Winner</b> {game.other.shown_name}" in told[3]
    assert f"<b>Resigned</b> {game.leader.shown_name}" in told[3]
    assert "The chances to win" not in told[3]
    assert scene_at(game.id, seq).state == store.load(game.id).state
    assert ann.sees(game.hosted)["position"]["winner"] == [stayed]
    assert ann.get(f"/games/{game.id}/positions/{seq}").json()["winner"] == [stayed]


def test_two_who_both_resign_gain_nothing_and_nobody_wins():
    game = Ending()
    for player in (game.leader, game.other):
        resigns(game, player)
    game.finish()
    for player in (game.leader, game.other):
        record = record_of(player.pk, player)
        assert (record.rating, record.games[0].place, record.animals[0].wins) == (1000, 2, 0)
    assert all("nobody w" in text.lower() for text in told_everywhere(game)[:-1])


@pytest.mark.storage
def test_erasing_a_leaver_unties_their_games():
    for _ in range(2):
        game = Ending()
        hands_over(game, game.other)
        game.finish()
    # Games that end in the same second are rated in the order of their ids.
    first, second = Result.objects.filter(substitute=False).order_by("finished_at", "seat__game")
    assert second.rating > first.rating
    erase_account(game.other)
    assert Result.objects.filter(substitute=True, rating__isnull=False).count() == 0
    assert Result.objects.get(pk=second.pk).rating != second.rating
    assert_rebuilding_changes_nothing()


def test_a_leader_who_erases_their_account_has_resigned():
    game = Ending()
    erase_account(game.leader)
    game.finish()
    assert record_of(game.other.pk, game.other).games[0].won
    assert f"{game.animal_of(game.other)} won" in Listed(game.end, game.other).news


def test_a_record_gives_each_animal_its_own_score():
    several = (record for record in records() if len(record.seats[0]) > 1)
    state, ann = recorded_game(next(several)).situation.state, person("ann")
    scores = {each.animal: each.mean_score for each in record_of(ann.pk, ann).animals}
    assert len(set(scores.values())) > 1
    assert scores == {animal: state.animals[animal].vp for animal in scores}


def find_departures():
    """Runs that migration. In its day, each letter had a column that said if it was revoked."""
    same = {"player": OuterRef("player"), "game": OuterRef("game")}
    revoked = Exists(Revocation.objects.filter(**same, last_letter__gte=OuterRef("pk")))
    letters = SimpleNamespace(objects=Letter.objects.alias(revoked=revoked))
    then = SimpleNamespace(
        get_model=lambda app, name: letters if name == "Letter" else apps.get_model(app, name)
    )
    import_module("notifications.migrations.0010_earlier_departures").find_departures(then, None)


@pytest.mark.parametrize("way", ["handed over", "resigned, replaced", "handed back"])
@pytest.mark.storage
def test_an_upgrade_finds_who_left_and_rates_them(way):
    game, (leave, _) = Ending(), WAYS[way]
    collect()
    leave(game, game.other)
    collect()
    game.finish()
    right = ratings(), record_of(game.other.pk, game.other).games[-1]
    # As the release before left it.
    models.Departure.objects.all().delete()
    Result.objects.filter(substitute=True).update(mu=None, sigma=None, rating=None)
    Result.objects.update(starter=None, starter_left="", left="", scores=[])

    import_module("games.migrations.0015_results_again").have_results_made_again(apps, None)
    find_departures()
    assert rating_of(game.leader) > 1000 == rating_of(game.other)
    assert not models.Review.objects.exists()
    keep_club()
    assert (ratings(), record_of(game.other.pk, game.other).games[-1]) == right
    assert not Game.objects.filter(lacks_results=True).exists()


@pytest.mark.storage
def test_an_upgrade_tells_several_leavers_apart_by_their_prompts():
    hosted = recorded_game(shortest(), 0)
    for name in ("cat", "dan", "eve", "fay"):
        collect()
        hosted = reloaded(hosted)
        asked = hosted.seats[hosted.situation.asked_seat].player
        hand_over(asked, hosted.game.id, person(name).email)
        if name == "dan":
            play(hosted, shortest().moves[0])
    departures = models.Departure.objects.values_list("seat__number", "number", "player")
    right = set(departures.all())
    models.Departure.objects.all().delete()
    find_departures()
    assert (set(departures.all()), len(right)) == (right, 4)
