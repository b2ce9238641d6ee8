"""Mending seats and running a table, through each door."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from engine.rules.names import Animal
from games.club.fellows import rematch
from games.models import Clock, Game, Invitation, Seat
from games.play import agreements
from games.play.absences import go_away
from games.play.audits import inspect
from games.play.joining import join
from games.play.lobby import SeatRequest, create_game
from games.play.silence import silences
from games.players.privacy import erase_account
from tests.browser import signed_in
from tests.games.clients import Caller
from tests.games.tables import person
from tests.notifications.delivery.test_bounces import bounce
from tests.notifications.post import ANN, BEN, CAT, answer, collect, confirmed

pytestmark = [pytest.mark.django_db, pytest.mark.storage]
TYPO = "cta@example.org"


def table(*, second=CAT, begun=True, **options):
    """Ann organises, and Ben is asked first."""
    seats = [SeatRequest(BEN, (Animal.INSECTS,)), SeatRequest(second, (Animal.BIRDS,))]
    game = create_game(person("ann"), "Cup", seats, organiser=True, **options).game
    for name in ("ben", "cat") if begun else ():
        join(person(name), game.id)
    return game.id, f"/games/{game.id}", collect()


def waiting():
    return [each["name"] for each in Caller("ann").every("/games?waiting=me")]


def test_only_who_typed_an_address_sees_it_until_it_is_erased(ann):
    game, path, sent = table(public=True)
    assert BEN in sent.to(ANN).text
    assert BEN in signed_in(person("ann")).get(path).text
    assert [seat["email"] for seat in ann.get(path).json()["seats"]] == [BEN, CAT]
    cat = Caller("cat")
    assert BEN not in cat.get(path).text + signed_in(person("cat")).get(path).text
    assert BEN not in sent.to(CAT).text
    assert cat.get(path).json()["needs_name"]
    assert "set name NAME" in sent.to(CAT).text
    signed_in(person("cat")).post(f"{path}/name", {"text": "Cat"})
    assert not cat.get(path).json()["needs_name"]
    erase_account(person("ben"))
    assert BEN not in ann.get(path).text
    erase_account(person("ann"))
    assert not Seat.objects.filter(game=game).exclude(typed_address="")


def test_a_bounced_invitation_is_told_and_corrected_by_mail():
    game, _, sent = table(second=TYPO, begun=False)
    told = bounce(sent.to(TYPO)).to(ANN, "did not arrive")
    assert (TYPO in told.text, waiting()) == (True, ["Cup"])
    assert "birds" in confirmed(told, f"correct {TYPO} to {CAT}").to(CAT, "Invitation").text
    assert "no longer counts" in answer(sent.to(TYPO), "join").to(TYPO).text
    assert (Invitation.objects.count(), waiting()) == (3, [])
    answer(told, f"uninvite {CAT}")
    assert (waiting(), inspect(game)) == (["Cup"], None)


def test_correcting_counts_against_the_limit(ann, monkeypatch):
    monkeypatch.setattr("games.play.lobby.MAX_FROM_A_SENDER", 3)
    _, path, _ = table(begun=False)
    bodies = [{"seat": 1, "instead": {"email": f"x{n}@example.org"}} for n in range(2)]
    assert [ann.post(f"{path}/uninvite", each).status_code for each in bodies] == [200, 429]
    assert Caller("ben").post(f"{path}/uninvite", {"seat": 1}).status_code == 403


@pytest.mark.slow
def test_silence_leaves_out_pauses_absences_and_outages(ann, time):
    game, path, _ = table(deadline_hours=None)
    time.passes(days=3)
    ann.post(f"{path}/pause", {"until": "in 2 weeks"})
    time.passes(days=5)
    ann.post(f"{path}/resume")
    until = go_away(person("ben"), "in 2 days")
    time.passes(seconds=(until - timezone.now()).total_seconds())
    time.passes_while_down(days=6)
    assert silences(person("ann"), game)[0].seconds == 3 * 86400
    body = {"email": "dan@example.org", "animal": "insects"}
    assert ann.post(f"{path}/substitute", body).status_code == 403


@pytest.mark.slow
def test_a_silent_player_is_replaced_by_the_bot_and_then_by_a_person(ann, time, hasty_bot):
    game, path, _ = table(deadline_hours=None)
    told = time.wait(days=7).to(ANN, "A player is silent")
    assert (waiting(), time.wait(hours=2)) == (["Cup"], [])
    sent = confirmed(told, "substitute bot insects")
    assert "organiser" in sent.to(BEN).text
    assert waiting() == []
    ann.post(f"{path}/substitute", {"email": "dan@example.org", "animal": "insects"})
    assert "set name NAME" in collect().to("dan@example.org").text
    assert inspect(game) is None


def test_an_organisers_question_has_the_same_answer_by_mail_and_through_the_api():
    _, path, sent = table()
    question = "Who dominates the savannah?"
    (sentence,) = Caller("ann").post(f"{path}/questions", {"text": question}).json()["answers"]
    assert "savannah" in sentence and sentence in answer(sent.to(ANN), question).to(ANN).text


@pytest.mark.slow
def test_an_organiser_runs_the_table_by_mail(time):
    game, path, sent = table()
    own = sent.to(ANN)
    Caller("ben").post(f"{path}/chat", {"text": "Between us"})
    assert "Between us" not in answer(own, "say: Play on, please").to(ANN).text
    assert "Play on, please" in time.wait(seconds=1).to(CAT).text
    page = signed_in(person("ann")).get(path).text
    assert ("Play on, please" in page, "Between us" in page) == (True, False)
    assert re.search(r"\d\d:\d\d</span><br>Play on, please", page)
    time.passes(days=2)
    assert "1 day" in confirmed(own, "deadline 1 day").to(CAT).text
    assert Clock.objects.get().expires_at == timezone.now() + timedelta(days=1)
    assert "organiser has paused" in confirmed(own, "pause until 5 Jan").to(CAT).text
    assert confirmed(own, "resume").to(CAT, "The pause is over")
    assert Clock.objects.get().expires_at == timezone.now() + timedelta(days=1)
    assert "called the game off" in confirmed(own, "abandon").to(CAT).text
    assert inspect(game) is None


@pytest.mark.slow
def test_a_rematch_keeps_its_organiser_and_a_fellow_substitutes_by_name():
    game, _, _ = table()
    agreements.abandon(person("ann"), game)
    new = rematch(person("ben"), game)
    assert (new.game.organiser, new.situation.present) == (person("ann"), [0])
    assert [new.address_for(1, person(name)) for name in ("ann", "ben")] == [CAT, ""]
    assert collect().to(ANN, "rematch")
    solo = create_game(
        person("ben"), "Solo", [SeatRequest(BEN, (Animal.INSECTS,)), SeatRequest(None)]
    )
    assert CAT not in confirmed(collect().to(BEN, "Solo"), "substitute Cat").to(BEN, "handed").text
    assert Seat.objects.get(game=solo.game, player=person("cat")).typed_address == ""


@pytest.mark.parametrize("command", ["pause until 5 Jan", "abandon"])
@pytest.mark.slow
def test_a_request_is_withdrawn(time, command):
    game, path, sent = table()
    motion = command.split()[0]
    confirmed(sent.to(BEN), command)
    assert answer(sent.to(BEN), f"withdraw {motion}").to(CAT, "withdrawn")
    assert Caller("ben").get(f"{path}/{motion}").json()["agreed"] == []
    assert Caller("ben").send("DELETE", f"{path}/{motion}").status_code == 409
    assert inspect(game) is None


@pytest.mark.slow
def test_a_pause_ends_by_consent(time):
    game, path, _ = table()
    agreements.pause(person("ann"), game, "5 Jan")
    signed_in(person("ben")).post(f"{path}/resume")
    assert Game.objects.get().paused_until
    answer(collect().to(CAT, "Resume"), "yes")
    assert (Game.objects.get().paused_until, inspect(game)) == (None, None)


def test_invitations_are_mended_on_the_web():
    game, path, _ = table(second=TYPO, begun=False)
    page = signed_in(person("ann"))
    page.post(f"{path}/uninvite", {"seat": 1, "text": CAT, "correct": ""})
    assert "birds" in collect().to(CAT, "Invitation").text
    join(person("ben"), game)
    signed_in(person("ben")).post(f"{path}/decline")
    page.post(f"{path}/uninvite", {"seat": 1})
    assert not Seat.objects.filter(game=game).exclude(player=None)
    assert (waiting(), inspect(game)) == (["Cup"], None)


@pytest.mark.slow
def test_a_table_is_run_on_the_web(ann, time):
    game, path, _ = table()
    page, ben = signed_in(person("ann")), signed_in(person("ben"))
    agreements.pause(person("ben"), game, "5 Jan")
    ben.post(f"{path}/withdraw", {"motion": "pause"})
    assert ann.get(f"{path}/pause").json()["agreed"] == []
    page.post(f"{path}/deadline", {"hours": 0})
    assert ann.get(path).json()["deadline_hours"] is None
    time.wait(seconds=1)
    time.wait(days=8)
    assert "Give it to the bot" in page.get(f"{path}/ask/substitute").text
    page.post(f"{path}/substitute", {"text": "dan@example.org", "animal": "insects"})
    assert Seat.objects.get(game=game, number=0).player == person("dan")
    assert inspect(game) is None


@pytest.mark.slow
def test_nobody_is_silent_before_their_prompt_has_left(time):
    seats = [SeatRequest(BEN, (Animal.INSECTS,)), SeatRequest(CAT, (Animal.BIRDS,))]
    game = create_game(person("ann"), "Cup", seats, organiser=True, deadline_hours=None).game.id
    for name in ("ben", "cat"):
        join(person(name), game)
    time.passes(days=8)
    collect()
    time.passes(days=1)
    assert silences(person("ann"), game)[0].seconds == 86400
