import io
import json

import pytest
from django.core.management import CommandError, call_command

from engine.bots import greedy_move
from games.accounts.models import Player, SignInLink
from games.audit.verification import verify
from games.log.lifecycle import Status
from games.log.store import export
from games.play.bots import play_due_turns
from games.play.joining import invite, join
from games.play.lobby import SeatRequest
from games.play.seats import hand_over, resign
from games.players.access import ask_for_link
from games.players.privacy import Traces, erase_account
from games.tasks import expire
from tests.browser import signed_in
from tests.engine.test_conformance import GAMES, record_of
from tests.games.clients import at_once
from tests.games.tables import (
    asked_player,
    invited_game,
    log_of,
    person,
    play_random,
    recorded_game,
    reloaded,
    started_game,
)

pytestmark = [pytest.mark.django_db, pytest.mark.storage]


@pytest.fixture(autouse=True)
def _hasty_bot(monkeypatch):
    monkeypatch.setattr("games.play.bots.planned_move", greedy_move)


def erased(name, hosted):
    """The game afterwards. Its log has only grown, and still verifies."""
    before = log_of(hosted)
    erase_account(person(name))
    assert not Player.objects.with_address(f"{name}@example.org")
    assert log_of(hosted)[: len(before)] == before
    assert_verifies(hosted)
    return reloaded(hosted)


def assert_verifies(hosted):
    assert verify(export(hosted.game.id)).problem is None


@pytest.mark.parametrize("joined", [False, True])
def test_a_guests_seat_opens_and_the_creator_fills_it(joined):
    hosted = invited_game(3)
    if joined:
        join(person("bob"), hosted.game.id)
    assert erased("bob", hosted).situation.seats[1].open
    invite(person("ann"), hosted.game.id, SeatRequest(None))
    assert join(person("cat"), hosted.game.id).situation.status is Status.PLAYING
    assert_verifies(hosted)


def test_a_game_that_has_not_begun_is_abandoned_with_its_creator():
    assert erased("ann", invited_game()).situation.status is Status.ABANDONED


@pytest.mark.parametrize("name", ["cat", "bob", "ann"], ids=["asked", "waiting", "creator"])
def test_the_bot_plays_their_seat_on(name):
    hosted = started_game(3)
    assert asked_player(hosted) == person("cat")
    number = hosted.seat_of(person(name)).number
    assert erased(name, hosted).name_in(number) == "Former player"
    play_random(hosted, 4)
    moved = [event["data"] for event in log_of(hosted) if event["kind"] == "moved"]
    assert {move["channel"] for move in moved if move["seat"] == number} == {"bot"}
    assert_verifies(hosted)


def test_a_player_who_had_resigned_does_not_resign_again():
    hosted = resign(person("bob"), started_game().game.id)
    assert erased("bob", hosted).situation.seq == hosted.situation.seq


def test_the_creator_can_give_the_seat_to_a_substitute():
    hosted = erased("bob", started_game())
    hand_over(
        person("ann"), hosted.game.id, "cat@example.org", hosted.situation.seats[1].animals[0]
    )
    play_due_turns()
    assert asked_player(reloaded(hosted)) == person("cat")
    assert_verifies(hosted)


def test_a_finished_game_stays_as_it_is_and_can_still_be_read(bob):
    hosted = recorded_game(min(map(record_of, GAMES), key=lambda record: len(record.moves)))
    assert hosted.situation.status is Status.FINISHED
    assert erased("ann", hosted).situation.seq == hosted.situation.seq
    assert [seat["name"] for seat in bob.sees(hosted)["seats"]][:2] == ["Former player", "bob"]
    assert signed_in(person("bob")).get(f"/games/{hosted.game.id}").status_code == 200


def test_erasing_through_the_api_ends_the_token_and_the_session(ann, bob, table):
    browser = signed_in(person("ann"))
    assert ann.post("/me/erase", {"email": "bob@example.org"}).status_code == 400
    assert ann.get("/me").status_code == 200
    assert ann.post("/me/erase", {"email": " Ann@Example.org"}).status_code == 204
    assert ann.get("/me").status_code == 401
    assert browser.get("/games").status_code == 302
    assert bob.sees(table)["seats"][0]["name"] == "Former player"
    ask_for_link("ann@example.org")
    assert not SignInLink.objects.exists()
    expire()
    assert not person("ann").seats.exists()


@pytest.mark.django_db(transaction=True)
def test_erasing_several_times_at_once_resigns_once():
    table, copies = started_game(), [person("bob") for _ in range(4)]
    at_once(len(copies), lambda number: erase_account(copies[number]))
    assert_verifies(table)
    assert [event["kind"] for event in log_of(table)].count("resigned") == 1


def test_the_commands_export_and_erase_and_erasing_asks_first(table, monkeypatch):
    account = json.loads(call_command("export-account", " Ann@Example.org"))
    assert account["seats"][0]["game"] == str(table.game.id)
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    with pytest.raises(CommandError, match="Nothing was erased"):
        call_command("erase-account", "ann@example.org")
    call_command("erase-account", "ann@example.org", "--yes")
    for command in ("export-account", "erase-account"):
        with pytest.raises(CommandError, match="No player has the address"):
            call_command(command, "ann@example.org")


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Ann, ask ANN@example.org.", "Ann, ask erased@address.invalid."),
        ("Anna and joann@example.org", "Anna and joann@example.org"),
        ("ann@example.org.uk", "ann@example.org.uk"),
    ],
)
def test_only_whole_addresses_are_taken_out(text, left):
    assert Traces(("ann@example.org",)).scrub(text) == left
