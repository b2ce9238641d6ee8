"""What a release wrote, every later one must open. Mend the product, and never these files."""

import gzip
import json
import tarfile
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from games.accounts.models import Player
from games.log.hosted import HostedGame
from games.log.lifecycle import LOG_FORMAT
from games.models import Game, Notice, Result
from games.play.audits import inspect
from games.tasks import heartbeat, keep_club
from notifications.models import IncomingMail, Letter
from tests.games.clients import Caller
from tests.games.tables import play, play_random
from tests.installed import Site
from tests.notifications.post import ANN, CAT, answer, collect, deliver, moves

from .playing_on import assert_all_that_players_hold_still_works


@pytest.fixture(params=range(1, LOG_FORMAT + 1))
def files(request):
    return Path(__file__).parent / str(request.param)


@pytest.fixture
def held(files):
    return json.loads((files / "held.json").read_text())


@pytest.fixture
def player_export(files, tmp_path):
    path = tmp_path / "export.json"
    path.write_bytes(gzip.decompress((files / "player-export.json.gz").read_bytes()))
    return str(path)


@pytest.fixture(autouse=True)
def _a_month_later(files, time_machine):
    newest = json.loads((files / "operator-export.json").read_text())["events"][-1]
    time_machine.move_to(datetime.fromisoformat(newest["at"]) + timedelta(days=30))


def test_stored_games_are_restored_and_verify_and_play_goes_on(
    files, held, tmp_path, own_databases
):
    site = Site(tmp_path)
    assert "Verified 2 games." in site.run("restore", files / "backup.zip")
    with site.entered():
        heartbeat()
        assert_all_that_players_hold_still_works(held)
        running = play_random(HostedGame(Game.objects.get(id=held["game"])), 10)
        assert inspect(running.game.id) is None
        assert Game.objects.get(id=held["finished"]["game"]).status == "finished"
        keep_club()
        assert Result.objects.filter(seat__game=held["finished"]["game"], place=1).count() == 1


def unpacked(files, tmp_path, time_machine):
    held = json.loads((files / "data-folder.json").read_text())
    time_machine.move_to(datetime.fromisoformat(held["stopped_at"]) + timedelta(hours=1))
    with tarfile.open(files / "data-folder.tar.gz") as archive:
        for member in archive:
            # These were packed from a test's folder, where the database had another name.
            name = member.name.replace("db.sqlite3", "glacierpost.sqlite3")
            (tmp_path / name).write_bytes(archive.extractfile(member).read())
    return held, Site(tmp_path)


@pytest.mark.slow
def test_notices_and_letters_that_had_no_keys_are_delivered_as_they_were_meant(
    tmp_path, own_databases, time_machine
):
    held, site = unpacked(Path(__file__).parent / "caba860", tmp_path, time_machine)
    assert "6 games" in site.run("verify-all")
    with site.entered():
        assert Player.objects.get(email=CAT).name == ""
        assert Letter.objects.get(sent_at=None, kind="prompt").board_at is not None
        heartbeat()
        sent = collect()
        assert "Queued as order 3" in sent.to(ANN, "[Ordering]").text
        assert "CHOICES, BY RULE OF THUMB" in sent.to(ANN, "[Asking]").text
        assert sent.to(ANN, "[Unsent Letter] Your move")

        deliver(held["confirm_address"].encode())
        assert Player.objects.get(email=ANN).owns("ann@work.example")
        assert deliver(held["resign"].encode()).to(ANN, "You have resigned")
        assert answer(sent.to(ANN, "[Resigning Later]"), "resign").to(ANN, "You have resigned")
        assert_all_that_players_hold_still_works(held)
    assert "6 games" in site.run("verify-all")


@pytest.mark.slow
def test_a_data_folder_is_upgraded_in_place_and_its_waiting_work_is_done(
    files, tmp_path, own_databases, time_machine
):
    held, site = unpacked(files, tmp_path, time_machine)
    # Like every command, it migrates first.
    assert "3 games" in site.run("verify-all")
    with site.entered():
        unsent = Letter.objects.get(sent_at=None, kind="prompt")
        assert Notice.objects.filter(game__name="Waiting Notice", kind="prompt").exists()
        assert IncomingMail.objects.filter(outcome="").count() == 1

        heartbeat()
        sent = collect()
        assert sent.to(ANN, "[Unsent Letter] Your move")["Message-ID"] == unsent.message_id
        assert any("Frozen Lake" in mail.text for mail in sent.all_to(ANN))
        assert not Letter.objects.filter(sent_at=None).exists()
        assert collect() == []

        assert_all_that_players_hold_still_works(held)
        for name in ("Unsent Letter", "Waiting Notice"):
            answer(sent.to(ANN, f"[{name}] Your move"), "place domination 1")
            assert moves(Game.objects.get(name=name))[0] == "place domination 1"
    assert "3 games" in site.run("verify-all")


@pytest.mark.django_db
def test_an_operators_export_verifies_and_is_played_on_with_its_orders(files, held):
    export = str(files / "operator-export.json")
    assert "verifies" in call_command("verify", export, head=held["head"])
    call_command("import-game", export)
    hosted = HostedGame(Game.objects.get())
    assert play(hosted, "place domination 1").hosted.situation.asked == hosted.situation.asked
    assert inspect(hosted.game.id) is None


@pytest.mark.django_db
def test_a_players_export_verifies_and_its_record_plays_to_the_same_end(
    files, held, player_export, capsys
):
    assert "verifies" in call_command("verify", player_export, head=held["finished"]["head"])
    call_command("import-game", player_export)
    game = Caller("zed").get(f"/games/{held['finished']['game']}").json()
    capsys.readouterr()
    call_command("replay", str(files / "record.txt"), "--json")
    assert game["status"] == "finished"
    assert json.loads(capsys.readouterr().out) == game["position"]


def test_letters_that_were_revoked_one_by_one_stay_so(tmp_path, own_databases):
    site, before = Site(tmp_path), ("notifications", "0017_leagues")
    site.run("migrate", *before)
    site.run("migrate", "games")
    with site.entered():
        old = MigrationLoader(connection).project_state(before).apps
        reader = {"player_id": Player.objects.enrol(ANN).pk, "game_id": Game.objects.create().pk}
        for number, revoked in enumerate((True, True, False)):
            old.get_model("notifications", "Letter").objects.create(
                **reader, token=number, message_id=number, revoked=revoked
            )
    site.run("migrate")
    with site.entered():
        assert [each.revoked for each in Letter.objects.order_by("pk")] == [True, True, False]
