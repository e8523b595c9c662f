import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from msgspec.structs import replace

from gmscreen.game import Game
from gmscreen.rules.base import Refusal
from gmscreen.store.campaign_file import FORMAT, CampaignFile
from gmscreen.store.encoding import Script
from gmscreen.store.errors import Damaged, FileTrouble, Stale

RUN = [sys.executable, "-m", "gmscreen", "run", "--json", "--campaign"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files and limits")


def sql(script):
    def execute(path):
        with closing(sqlite3.connect(path)) as db:
            db.executescript(script)

    return execute


def rewritten(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def foreign(path):
    path.unlink()
    sql("CREATE TABLE recipes (name)")(path)


def foreign_with_a_write_ahead_log(path):
    """As another program leaves its database after a crash."""
    source = path.parent.with_name("other.db")
    with closing(sqlite3.connect(source)) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)")
        for ending in ("", "-wal"):
            shutil.copy(f"{source}{ending}", f"{path}{ending}")


def names(game):
    return sorted(who.name for who in game.campaign.combatants)


SPOILED = {
    "text": rewritten(lambda data: b"Dear diary\n" * 100),
    "one byte": rewritten(lambda data: b"\n"),
    "emptied": rewritten(lambda data: b""),
    "header only": rewritten(lambda data: data[:100]),
    "half": rewritten(lambda data: data[: len(data) // 2]),
    "last page cut": rewritten(lambda data: data[:-2000]),
    "page zeroed": rewritten(lambda data: data[:4096] + bytes(4096) + data[8192:]),
    "foreign": foreign,
    "foreign with a log": foreign_with_a_write_ahead_log,
    "no table": sql("DROP TABLE steps"),
    "no position": sql("DELETE FROM position"),
    "no scene": sql("DELETE FROM records WHERE key = 'scene'"),
    "no combatant": sql("DELETE FROM records WHERE key = 'combatant/1'"),
    "unknown record": sql("INSERT INTO records VALUES ('dragon/1', '{}')"),
    "broken record": sql("UPDATE records SET value = x'7bff' WHERE key = 'scene'"),
    "number for a record": sql("UPDATE records SET value = 7 WHERE key = 'scene'"),
    "roll owed by nobody": rewritten(lambda data: data.replace(b'"subject":1', b'"subject":9')),
    "broken log": sql("UPDATE steps SET entries = x'7b'"),
}


@pytest.mark.parametrize("spoil", SPOILED.values(), ids=SPOILED)
def test_a_damaged_file_is_refused_and_left_alone(path, opened, spoil):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(Damaged, match=path.name):
        opened(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("kind", ["text", "half", "broken log"])
def test_opening_a_damaged_file_keeps_the_present_campaign(path, game, kind):
    SPOILED[kind](path)
    game.run("add Bo")
    with pytest.raises(Damaged):
        game.run(f"open {path}")
    assert (game.path, names(game)) == (None, ["Bo"])


def test_a_newer_file_is_refused_and_left_alone(path, opened):
    sql(f"PRAGMA user_version = {FORMAT + 1}; DROP TABLE position")(path)
    before = path.read_bytes()
    with pytest.raises(FileTrouble, match="newer"):
        opened(path)
    assert path.read_bytes() == before


def test_a_damaged_step_stops_only_its_undo(path, opened):
    sql("UPDATE steps SET changes = x'7b' WHERE id = 2")(path)
    game = opened(path)
    with pytest.raises(Damaged):
        game.run("undo")
    assert game.run("hp ada -1").facts["hp"] == 3


def test_looking_changes_no_byte(path, opened):
    before, game = path.read_bytes(), opened(path)
    for line in ("show all", "order", "log"):
        game.run(line)
    assert path.read_bytes() == before


def test_a_plain_copy_of_the_open_file_is_complete(path, opened):
    game = opened(path)
    game.run("add Bo")
    assert list(path.parent.iterdir()) == [path]
    assert opened(shutil.copy(path, path.with_name("copy"))).campaign == game.campaign


def test_a_record_that_could_not_be_read_back_is_never_written(path):
    before = path.read_bytes()
    with closing(CampaignFile(path)) as file:
        wrong = replace(file.campaign, scene=replace(file.campaign.scene, clock="noon"))
        with pytest.raises(Exception, match="clock"):
            file.commit(wrong, "", (), Script(()))
        assert file.campaign != wrong
    assert path.read_bytes() == before


@pytest.mark.parametrize("answers", [1, 12, 35])
def test_a_kill_loses_no_answered_step(path, opened, answers):
    with subprocess.Popen([*RUN, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        child.stdin.write(b"wait 1s\n" * 400)
        child.stdin.flush()
        heard = [child.stdout.readline() for _ in range(answers)]
        child.kill()
        heard += child.stdout.readlines()
    game, clock = opened(path), json.loads(heard[-1])["clock"]
    reached = game.campaign.scene.clock
    assert clock <= reached <= clock + 1  # a step is committed before it is answered
    assert len(game.log(1000)) == 2 + reached
    assert [owed.kind for owed in game.campaign.owed] == ["knockdown"]
    game.run("undo")
    assert game.campaign.scene.clock == reached - 1


@pytest.mark.parametrize(
    ("hinder", "relieve", "word"),
    [
        ("max_page_count = 1", "max_page_count = 100000", "full"),
        ("query_only = 1", "query_only = 0", "read-only"),
    ],
)
def test_a_step_that_cannot_be_written_is_not_taken(path, opened, hinder, relieve, word):
    game, before = opened(path), path.read_bytes()
    game._file._db.execute(f"PRAGMA {hinder}")
    with pytest.raises(FileTrouble, match=word):
        game.run("add Rat x200")
    assert (names(game), len(game.recent), path.read_bytes()) == (["Ada"], 2, before)
    game._file._db.execute(f"PRAGMA {relieve}")
    game.run("add Bo")
    assert names(opened(path)) == ["Ada", "Bo"]


def run_with_room(size, path, *lines):
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"
    code = f"{limit}; from gmscreen.__main__ import main; main()"
    done = subprocess.run([sys.executable, "-B", "-c", code, *RUN[3:], path, *lines], capture_output=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


@posix_only
def test_a_disk_that_fills_during_the_write(path, opened):
    failed, went_on = run_with_room(path.stat().st_size + 8192, path, "add Rat x999", "add Bo")
    assert "full" in failed["error"]
    assert went_on["ok"]
    assert names(opened(path)) == ["Ada", "Bo"]


@posix_only
@pytest.mark.parametrize("verb", ["save-copy", "new"])
def test_a_full_disk_leaves_no_half_made_file(path, verb):
    (failed,) = run_with_room(5000, path, f"{verb} {path.with_name('other.gmscreen')}")
    assert "full" in failed["error"]
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("line", ["add Cy", "undo", "redo", "reroll"])
def test_a_second_writer_is_never_overwritten(path, opened, line):
    first, second = opened(path), opened(path)
    changes = []
    first.listeners.append(changes.append)
    second.run("add Bo")
    with pytest.raises(Stale, match="Another program"):
        first.run(line)
    assert (first.campaign, first.recent, len(changes)) == (second.campaign, second.recent, 1)
    first.run("add Cy")
    assert names(opened(path)) == ["Ada", "Bo", "Cy"]


@pytest.mark.parametrize("lock", ["BEGIN IMMEDIATE", "BEGIN; SELECT * FROM records"])
def test_a_locked_file(path, opened, lock):
    game = opened(path)
    game._file._db.execute("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.executescript(lock)
        with pytest.raises(FileTrouble, match="locked"):
            game.run("add Bo")
    game.run("add Cy")
    assert names(game) == names(opened(path)) == ["Ada", "Cy"]


@posix_only
@pytest.mark.parametrize("replaced", [False, True])
def test_a_file_deleted_or_replaced_while_open(path, opened, replaced):
    game, rescued = opened(path), path.with_name("rescued.gmscreen")
    path.unlink()
    if replaced:
        path.write_text("something else")
    for line in ("add Bo", "undo"):
        with pytest.raises(FileTrouble, match="deleted or replaced"):
            game.run(line)
    game.run(f"save-copy {rescued}")
    game.run(f"open {rescued}")
    assert game.run("hp ada -1").facts["hp"] == 3
    assert path.read_text() == "something else" if replaced else not path.exists()


@pytest.mark.parametrize("steps_there", [1, 2])
def test_a_copy_that_was_played_elsewhere_and_copied_back(path, opened, steps_there):
    """After as many steps, two copies share the counter by which SQLite trusts its cache."""
    elsewhere = shutil.copy(path, path.with_name("laptop.gmscreen"))
    game = opened(path)
    game.run("add Bo")
    with closing(Game(elsewhere)) as other:
        for _ in range(steps_there):
            other.run("add Cy")
    shutil.copyfile(elsewhere, path)
    with pytest.raises(Refusal):
        game.run("hp ada -1")
    assert path.read_bytes() == elsewhere.read_bytes()
