"""A restore does not bring back what the data folder knows to have been withdrawn."""

import os
import shutil

import pytest

from games.accounts.models import OtherAddress, Player
from games.hooks.managing import delete_hook
from games.models import Game, Hook, Notice
from games.players import access, other_addresses
from games.players.privacy import close_account, erase_account
from tests.games.tables import person, play, started_game
from tests.installed import Site
from tests.services import throwaway_database


@pytest.fixture
def site(own_databases, migrated_folder, tmp_path):
    return Site(shutil.copytree(migrated_folder, tmp_path / "data"))


def restore(site, file):
    for each in site.folder.glob("glacierpost.sqlite3*"):
        each.unlink()
    return site.run("restore", file)


def test_what_was_erased_revoked_or_moved_stays_so(site, tmp_path):
    with site.entered():
        moved, resumed = started_game().game, started_game().game
        ann, gone = person("ann"), started_game(3).players[2]
        kept, revoked = access.issue_token(ann), access.issue_token(ann)
        hook = Hook.objects.create(player=ann, url="https://example.org/hook")
        other_addresses.add(ann, "old@example.org")
    site.run("operator", ann.email)
    site.run("backup", tmp_path / "backup.zip")
    with site.entered():
        access.revoke_token(ann, ann.api_tokens.latest("pk").pk)
        delete_hook(ann, hook.pk)
        other_addresses.remove(ann, "old@example.org")
        erase_account(gone)
    site.run("operator", ann.email, "--revoke")
    site.run("export-game", moved.id)
    site.run("export-game", resumed.id)
    site.run("resume-game", resumed.id)

    news = restore(site, tmp_path / "backup.zip")

    assert "erased account (1)" in news
    assert "Verified 3 games" in news
    with site.entered():
        assert (access.holder_of(kept), access.holder_of(revoked)) == (ann, None)
        assert not Player.objects.with_address(gone.email)
        assert not (Hook.objects.exists() or OtherAddress.objects.exists())
        assert not person("ann").is_operator
        assert list(Game.objects.exclude(moved_at=None)) == [moved]
        # The erased player's resignation was in the log that is lost.
        assert Notice.objects.filter(remarks__icontains="may have been lost").count() == 2


def test_an_account_that_was_only_closed_is_erased_by_a_restore(site, tmp_path):
    with site.entered():
        ann = person("ann")
    site.run("backup", tmp_path / "before.zip")
    with site.entered():
        close_account(ann)
    restore(site, tmp_path / "before.zip")
    with site.entered():
        assert not Player.objects.exists()


def test_a_new_player_who_is_given_an_erased_ones_id_is_not_erased(site, tmp_path):
    site.run("backup", tmp_path / "empty.zip")
    with site.entered():
        first = person("ann")
        erase_account(first)
    restore(site, tmp_path / "empty.zip")
    with site.entered():
        assert person("ann").pk == first.pk
    site.run("backup", tmp_path / "later.zip")
    restore(site, tmp_path / "later.zip")
    with site.entered():
        assert Player.objects.count() == 1


def test_the_notes_expire(site, tmp_path):
    with site.entered():
        erase_account(person("ann"))
        erase_account(person("bob"))
    old, recent = (site.folder / "withdrawn").iterdir()
    os.utime(old, (0, 0))
    site.run("backup", tmp_path / "backup.zip")
    assert list((site.folder / "withdrawn").iterdir()) == [recent]


@pytest.mark.slow
def test_moves_after_the_backup_are_known_of_in_another_database_too(site, tmp_path):
    with site.entered():
        hosted = started_game()
    site.run("backup", tmp_path / "backup.zip")
    with site.entered():
        play(hosted, "place domination")
    with throwaway_database() as url:
        assert "Play had gone on" in Site(site.folder, url).run("restore", tmp_path / "backup.zip")
