import shutil
from datetime import datetime, timedelta

import pytest

from gmscreen.rules.base import Refusal
from gmscreen.store.backups import DAYS_KEPT, INTERVAL, LATEST_KEPT, Backups
from gmscreen.store.errors import Damaged

each_damage = pytest.mark.parametrize(
    "spoil",
    [lambda data: b"junk" * 500, lambda data: data[:4096] + bytes(4096) + data[8192:], lambda data: b""],
    ids=["junk", "page zeroed", "emptied"],
)


def dated(backups, when):
    return backups.folder / f"{when:%Y-%m-%d %H.%M.%S.%f}.gmscreen"


@pytest.mark.parametrize(
    ("age", "count"),
    [(INTERVAL / 2, 1), (INTERVAL, 2), (-timedelta(days=1), 2)],
    ids=["new", "old", "future"],
)
def test_a_backup_is_made_when_one_is_due(path, opened, age, count):
    backups = Backups(path)
    backups.listed()[0].path.rename(dated(backups, datetime.now() - age))
    game = opened(path)
    for _ in range(3):
        game.run("roll")
    game.backups.wait()
    assert len(backups.listed()) == count


@pytest.mark.parametrize(("line", "count"), [("show ada", 1), ("add Bo", 2)])
def test_closing_backs_up_only_what_has_changed(path, opened, line, count):
    game = opened(path)
    game.run(line)
    game.close(back_up=True)
    assert len(game.backups.listed()) == count


def test_rotation_keeps_the_latest_and_the_last_of_each_day(path):
    backups = Backups(path)
    backups.listed()[0].path.unlink()
    days = [[datetime(2020, 1, day, hour) for hour in range(12)] for day in range(1, 16)]
    for day in days:
        for when in day:
            dated(backups, when).touch()
    (stranger := backups.folder / "mine.gmscreen").touch()
    backups.make()
    _, *older = (backup.made for backup in backups.listed())
    expected = {*days[-1][1 - LATEST_KEPT :], *(day[-1] for day in days[1 - DAYS_KEPT :])}
    assert older == sorted(expected, reverse=True)
    assert stranger.exists()


def test_namesakes_in_other_folders_keep_their_own_backups(path, tmp_path):
    assert Backups(tmp_path / path.name).listed() == []


@each_damage
def test_damage_is_never_backed_up(path, spoil):
    backups = Backups(path)
    before = list(backups.folder.iterdir())
    path.write_bytes(spoil(path.read_bytes()))
    backups.make()
    assert list(backups.folder.iterdir()) == before
    assert "damaged" in backups.trouble


def test_an_unusable_backup_folder_is_named_and_play_goes_on(path, opened, home):
    shutil.rmtree(home / "backups")
    (home / "backups").touch()
    game = opened(path)
    assert game.run("add Bo").facts["names"] == ["Bo"]
    game.backups.wait()
    assert str(home / "backups") in game.backups.trouble


def test_restore_opens_a_new_file_and_leaves_the_campaign(path, opened):
    before, restored = path.read_bytes(), set()
    for _ in range(2):
        game = opened(path)
        assert len(game.run("backups").facts["backups"]) == 1
        game.run("restore 1")
        assert game.run("show ada").facts["hp"] == 10
        assert game.undo_label == "Added Ada"
        restored.add(game.path)
    assert set(path.parent.iterdir()) == {path, *restored}
    assert len(restored) == 2
    assert path.read_bytes() == before


@pytest.mark.parametrize("number", [0, 2])
def test_restore_of_no_such_backup(path, opened, number):
    with pytest.raises(Refusal, match="1 backup"):
        opened(path).run(f"restore {number}")


@each_damage
def test_a_damaged_backup_is_not_restored(path, opened, spoil):
    game = opened(path)
    backup = game.backups.listed()[0].path
    backup.write_bytes(spoil(backup.read_bytes()))
    with pytest.raises(Damaged):
        game.run("restore 1")
    assert [game.path] == list(path.parent.iterdir()) == [path]


def test_a_campaign_whose_folder_is_gone_is_restored_to_the_data_folder(path, opened, home):
    shutil.rmtree(path.parent)
    backups = Backups(path)
    restored = backups.restore(backups.listed()[0])
    assert restored.parent == home
    assert opened(restored).run("show ada").facts["name"] == "Ada"
