"""Trouble with the disk is named, changes nothing, and ends when its cause does."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime

import pytest

from gmscreen.game import Game
from gmscreen.store.backups import INTERVAL
from gmscreen.store.bestiary import Bestiary
from gmscreen.store.errors import Damaged, FileTrouble

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files and limits")
RUN = [sys.executable, "-B", "-m", "gmscreen", "run", "--json", "--campaign"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
CUTS = [0, 50, 4096, -4096, -2000, -512, -1]
STEPS = ["hp ada -1", "undo", "redo", "reroll"]


@pytest.fixture
def fight(tmp_path, opened):
    """With a step to undo, one to redo, a roll to change, and Ada in the bestiary."""
    (tmp_path / "games").mkdir()
    game = opened(tmp_path / "games" / "ford.gmscreen")
    for line in ("add Ada pc", "add Rat x30", "bestiary-add ada", "roll 3d", "add Bo", "undo"):
        game.run(line)
        game.backups.wait()
    return game


def state(game):
    return game.campaign, game.recent


def refused(game, lines, cause):
    before = state(game)
    for line in lines:
        with pytest.raises(FileTrouble, match=cause):
            game.run(line)
        assert state(game) == before


def plays_on(game):
    assert game.run("hp ada -3").facts["hp"] == 7
    with closing(Game(game.path)) as reopened:
        assert state(reopened) == state(game)


def shelves_again(game):
    game.run("bestiary-add rat1")
    assert {"ada", "rat"} <= Bestiary(game.bestiary.path).index().keys() == game.bestiary.index().keys()


def ask(child, line):
    print(line, file=child.stdin, flush=True)
    return json.loads(child.stdout.readline())


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_disk_that_fills_and_is_cleared_under_the_command_line(fight, opened):
    import resource

    files = (fight.path, fight.bestiary.path)
    before, unlimited = [file.read_bytes() for file in files], resource.getrlimit(resource.RLIMIT_FSIZE)
    with subprocess.Popen([*RUN, fight.path], **PIPES) as child:
        shown = ask(child, "show all")
        for room in (0, 600, 5000):
            resource.prlimit(child.pid, resource.RLIMIT_FSIZE, (room, unlimited[1]))
            for line in (*STEPS, "bestiary-add rat1", "bestiary-remove Ada"):
                assert "disk is full" in ask(child, line)["error"]
            assert ask(child, "show all") == shown
            assert [file.read_bytes() for file in files] == before
        resource.prlimit(child.pid, resource.RLIMIT_FSIZE, unlimited)
        assert all(ask(child, line)["ok"] for line in ("redo", "bestiary-add bo"))
    assert opened(fight.path).undo_label == "Added Bo"
    assert fight.bestiary.get("Bo")


def limited(room):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))


@pytest.mark.parametrize("room", [0, 5000])
def test_a_campaign_begun_on_a_full_disk_can_be_begun_again(tmp_path, opened, room):
    path = tmp_path / "new.gmscreen"
    done = subprocess.run([*RUN, path, "add Ada"], capture_output=True, preexec_fn=limited(room))
    assert "disk is full" in json.loads(done.stdout)["error"]
    assert opened(path).run("add Ada").facts["names"] == ["Ada"]


def test_play_stops_when_its_answers_cannot_be_written(tmp_path):
    with (tmp_path / "answers").open("w") as answers:
        done = subprocess.run(
            [*RUN[:-1], "roll"], stdout=answers, stderr=subprocess.PIPE, text=True, preexec_fn=limited(0)
        )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "output failed" in done.stderr


# Permissions do not bind root, so these two stand in for them at the connection.


@contextmanager
def read_only_files():
    """SQLite falls back on this mode for a file that it may not write."""
    connect = sqlite3.connect
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            sqlite3, "connect", lambda path, **how: connect(f"{path.as_uri()}?mode=ro", uri=True, **how)
        )
        yield


@contextmanager
def read_only_folders():
    """The first write of a transaction fails, for want of a journal."""
    connect, barred = sqlite3.connect, ["UPDATE", "INSERT", "DELETE"]

    def allowed(statement):
        if statement.split()[0] in barred:
            error = sqlite3.OperationalError("attempt to write a readonly database")
            error.sqlite_errorname = "SQLITE_READONLY_DIRECTORY"
            raise error
        return statement

    class Connection(sqlite3.Connection):
        def execute(self, statement, *values):
            return super().execute(allowed(statement), *values)

        def executemany(self, statement, rows):
            return super().executemany(allowed(statement), rows)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite3, "connect", lambda path, **how: connect(path, factory=Connection, **how))
        yield
    barred.clear()


@pytest.mark.parametrize("read_only", [read_only_files, read_only_folders])
def test_play_goes_on_once_writing_is_allowed(fight, opened, read_only):
    files = (fight.path, fight.bestiary.path)
    before = [file.read_bytes() for file in files]
    with read_only():
        game = opened(fight.path)
        refused(game, STEPS, "read-only. Save a Copy")
        refused(game, ["bestiary-remove Ada", "bestiary-add rat1"], "read-only. Allow writing")
    assert [file.read_bytes() for file in files] == before
    plays_on(game)
    shelves_again(game)


@pytest.mark.parametrize("cut", CUTS)
def test_a_campaign_cut_short_while_open(fight, opened, tmp_path, cut):
    whole, backups = fight.path.read_bytes(), fight.backups.listed()
    fight.path.write_bytes(whole[:cut])
    refused(fight, STEPS, "damaged.*Save a Copy")
    with pytest.raises(Damaged):
        opened(fight.path)
    fight.backups.make()
    assert fight.backups.listed() == backups
    assert f"{fight.path} is damaged" in fight.backups.trouble

    fight.run("save-copy rescued")
    rescued = opened(tmp_path / "rescued.gmscreen")
    assert rescued.campaign == fight.campaign
    plays_on(rescued)

    assert fight.path.read_bytes() == whole[:cut]
    fight.path.write_bytes(whole)
    plays_on(fight)


def test_a_copy_is_sound_though_the_damage_lies_where_no_step_has_looked(fight, opened, tmp_path):
    whole = fight.path.read_bytes()
    fight.path.write_bytes(whole[:4096] + bytes(4096) + whole[8192:])
    fight.run("save-copy rescued")
    assert opened(tmp_path / "rescued.gmscreen").campaign == fight.campaign


@pytest.mark.parametrize("cut", CUTS)
def test_a_bestiary_cut_short_while_open(fight, cut):
    path = fight.bestiary.path
    whole = path.read_bytes()
    path.write_bytes(whole[:cut])
    refused(fight, ["bestiary-add rat1", "bestiary-remove Ada", "bestiary"], "not a gmscreen bestiary")
    assert "bestiary cannot be opened" in fight.run("add Cy").text
    assert path.read_bytes() == whole[:cut]
    path.write_bytes(whole)
    shelves_again(fight)


def test_another_programs_database_is_not_made_a_bestiary(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "bestiary.sqlite")) as db:
        db.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(Damaged):
        Bestiary(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("put_back", [shutil.move, shutil.copy])
def test_files_taken_away_and_put_back(fight, tmp_path, put_back):
    away = {file: file.rename(tmp_path / file.name) for file in (fight.path, fight.bestiary.path)}
    refused(fight, STEPS, "moved, deleted or replaced.*Save a Copy")
    refused(fight, ["bestiary-add rat1"], "moved, deleted or replaced.*Put it back")
    for file, moved in away.items():
        assert not file.exists()
        put_back(moved, file)
    plays_on(fight)
    shelves_again(fight)


def test_an_older_copy_in_its_place_is_neither_written_nor_taken_up(fight, opened, tmp_path):
    older = fight.backups.listed()[0].path
    shutil.copy(older, tmp_path / "older").replace(fight.path)
    refused(fight, STEPS, "replaced")
    fight.run("save-copy rescued")
    assert state(opened(tmp_path / "rescued.gmscreen")) == state(fight)
    assert fight.path.read_bytes() == older.read_bytes()


def test_two_writers_at_once_keep_every_answered_step_and_no_other(fight, opened):
    with ExitStack() as stack:
        children = [stack.enter_context(subprocess.Popen([*RUN, fight.path], **PIPES)) for _ in range(2)]
        assert all(ask(child, "order")["ok"] for child in children)
        for child in children:
            print("wait 1s\n" * 40, file=child.stdin, flush=True)
        replies = [json.loads(line) for child in children for line in child.communicate()[0].splitlines()]
    clocks = sorted(reply["clock"] for reply in replies if reply["ok"])
    assert clocks == list(range(1, opened(fight.path).campaign.scene.clock + 1))
    errors = [reply["error"] for reply in replies if not reply["ok"]]
    assert errors
    assert all("another program" in error.lower() for error in errors)


def test_a_backup_does_not_unlock_the_step_under_way(fight):
    other = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    with fight._file._transaction():
        fight.backups.make()
        done = subprocess.run([sys.executable, "-c", other, fight.path], capture_output=True, text=True)
    assert "locked" in done.stderr
    assert not fight.backups.trouble


def test_two_programs_that_begin_a_bestiary_at_once_share_it(fight, tmp_path):
    path, ada = tmp_path / "shared.sqlite", fight.bestiary.get("Ada")

    def overtaken():
        Bestiary(path, lambda: [ada])
        return []

    assert Bestiary(path, overtaken).get("Ada") == ada


def test_what_a_killed_backup_left_is_cleared_away(fight):
    old, running = (
        fight.backups.folder / f"{when:%Y-%m-%d %H.%M.%S.%f}.partial"
        for when in (datetime.now() - 2 * INTERVAL, datetime.now())
    )
    for path in (old, old.with_suffix(".partial-journal"), running):
        path.touch()
    fight.backups.make()
    assert list(fight.backups.folder.glob("*.partial*")) == [running]
