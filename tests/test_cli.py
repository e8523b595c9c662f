import io
import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

from gmscreen import __version__
from gmscreen.__main__ import main
from gmscreen.commands.words import LONGEST_LINE
from gmscreen.game import Game

RUN = [sys.executable, "-m", "gmscreen", "run"]
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


@pytest.fixture
def gmscreen(monkeypatch, capsys):

    def gmscreen(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["gmscreen", *arguments])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            code = main()
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        replies = [json.loads(line) for line in out.splitlines()] if "--json" in arguments else None
        return SimpleNamespace(code=code, out=out, err=err, replies=replies)

    return gmscreen


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ([], 0),
        (["roll"], 0),
        (["roll", "--seed", "3", "roll"], 0),
        (["frobnicate", "roll"], 1),
        (["--help"], 0),
        (["--seed", "x"], 2),
        (["--frobnicate"], 2),
    ],
)
def test_exit_code(gmscreen, arguments, code):
    assert gmscreen("run", *arguments).code == code


def test_plain_answers_and_errors_have_their_own_streams(gmscreen):
    done = gmscreen("run", "frobnicate", "add Zoë")
    assert "Zoë" in done.out
    assert "frobnicate" in done.err
    assert "frobnicate" not in done.out


def test_json_is_one_object_a_line_and_goes_on_after_an_error(gmscreen):
    done = gmscreen("run", "--json", "add Zoë x2", "hp zoe -1", "show all", "check 12 =9")
    added, failed, shown, checked = done.replies
    assert (added["ok"], added["names"]) == (True, ["Zoë 1", "Zoë 2"])
    assert (failed["ok"], set(failed)) == (False, {"ok", "error"})
    assert [who["hp"] for who in shown["combatants"]] == [10, 10]
    assert set(checked) == {"ok", "text", "target", "roll", "margin", "outcome"}
    assert (done.code, done.err) == (1, "")


@pytest.mark.parametrize(
    "stdin",
    [
        b"add Ada\nshow ada\n",
        b"add Ada\r\nshow ada\r\n",
        b"add Ada\rshow ada",
        b"\xef\xbb\xbfadd Ada\nshow ada",
        b"# The party\n\n  add Ada\t\n \nshow ada\n",
    ],
)
def test_standard_input(gmscreen, stdin):
    done = gmscreen("run", "--json", stdin=stdin)
    assert (done.code, len(done.replies), done.replies[1]["name"]) == (0, 2, "Ada")


@pytest.mark.parametrize(
    ("line", "word"),
    [(b"add Zo\xeb", "UTF-8"), (b"add A\0", "control"), (b"roll " + b"1" * 5 * LONGEST_LINE, "10,000")],
    ids=["latin-1", "nul", "long"],
)
def test_an_unreadable_line_gets_one_refusal(gmscreen, line, word):
    failed, went_on = gmscreen("run", "--json", stdin=line + b"\nroll =7\n").replies
    assert word in failed["error"]
    assert went_on["total"] == 7


def test_arguments_leave_standard_input_unread(gmscreen):
    assert len(gmscreen("run", "--json", "roll", stdin=b"roll\nroll\n").replies) == 1


def test_a_seed_repeats_the_dice(gmscreen):
    first, again, other = (gmscreen("run", "--seed", seed, *["roll 100d"] * 3).out for seed in "001")
    assert first == again != other


def test_a_scratch_campaign_writes_nothing(gmscreen, tmp_path):
    assert gmscreen("run", "--seed", "1", "sample", "hit all 2d", "reroll", "undo", "backups").code == 0
    assert not list(tmp_path.iterdir())


def test_a_campaign_carries_on_from_one_run_to_the_next(gmscreen):
    gmscreen("run", "--campaign", "a.gmscreen", "add Ada", "hp ada -3", "hp ada -1")
    assert gmscreen("run", "--json", "--campaign", "a.gmscreen", "undo", "show ada").replies[1]["hp"] == 7


@pytest.mark.parametrize(
    "campaign", [".", "missing/a", "x" * 300, ""], ids=["folder", "lost", "long", "empty"]
)
def test_an_unusable_campaign_runs_no_line(gmscreen, campaign):
    done = gmscreen("run", "--json", "--campaign", campaign, "add Ada")
    assert done.code
    assert not any(reply["ok"] for reply in done.replies)


def test_a_damaged_campaign_points_to_its_backup(gmscreen, tmp_path, home):
    gmscreen("run", "--campaign", "a.gmscreen", "add Ada")
    (tmp_path / "a.gmscreen").write_text("junk" * 100)
    done = gmscreen("run", "--campaign", "a.gmscreen", "order")
    assert done.code == 1
    assert str(next(home.glob("backups/*/*.gmscreen"))) in done.err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_file_name_that_is_not_utf8(gmscreen):
    gmscreen("run", "--campaign", "caf\udce9.gmscreen", "add Ada")
    assert gmscreen("run", "--json", "--campaign", "caf\udce9.gmscreen", "backups").code == 0


def test_a_failed_backup_is_told_and_fails_no_line(gmscreen, home):
    home.touch()
    done = gmscreen("run", "--campaign", "a.gmscreen", "add Ada")
    assert done.code == 0
    assert "No backup" in done.err


@pytest.mark.parametrize("campaign", [[], ["--campaign", "a.gmscreen"]])
def test_an_unexpected_exception_is_shown_and_play_goes_on(gmscreen, monkeypatch, home, campaign):
    real = Game.run
    monkeypatch.setattr(Game, "run", lambda game, line: 1 / 0 if line == "order" else real(game, line))
    failed, went_on = gmscreen("run", "--json", *campaign, "order", "roll").replies
    assert "ZeroDivisionError" in failed["error"]
    assert went_on["ok"]
    assert (home / "errors.log").exists() == bool(campaign)


def test_each_line_is_answered_before_the_next_is_read(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with subprocess.Popen([*RUN, "--json"], **PIPES) as child:
        child.stdin.write("add Zoë\n".encode())
        child.stdin.flush()
        assert json.loads(child.stdout.readline())["names"] == ["Zoë"]
    assert child.returncode == 0


def test_a_reader_that_has_left_causes_no_traceback(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with subprocess.Popen(RUN, **PIPES) as child:
        child.stdout.close()
        child.stdin.write(b"help\n")
        child.stdin.close()
        assert child.stderr.read() == b""


def test_run_never_imports_qt():
    done = subprocess.run([RUN[0], "-X", "importtime", *RUN[1:], "sample"], capture_output=True, check=True)
    assert b"gmscreen.game" in done.stderr
    assert b"PySide6" not in done.stderr


@pytest.fixture
def windows(monkeypatch):
    """The campaigns that a window was opened on, with no display to begin with."""
    opened = []
    monkeypatch.setattr("gmscreen.__main__.open_window", lambda campaign, *_: opened.append(campaign) or 0)
    monkeypatch.setattr(sys, "platform", "linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    return opened


def test_no_display(gmscreen, windows, tmp_path):
    done = gmscreen("a.gmscreen")
    assert (done.code, windows, list(tmp_path.iterdir())) == (1, [], [])
    assert "gmscreen run" in done.err


@pytest.mark.parametrize(("arguments", "campaign"), [([], None), (["a b"], "a b"), (["--", "-a"], "-a")])
def test_the_window_gets_the_campaign(gmscreen, windows, monkeypatch, arguments, campaign):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    assert (gmscreen(*arguments).code, windows) == (0, [campaign])


@pytest.mark.parametrize(
    ("arguments", "code", "word"),
    [(["--version"], 0, __version__), (["--help"], 0, "run"), (["a", "b"], 2, "usage")],
)
def test_options_need_no_display(gmscreen, windows, arguments, code, word):
    done = gmscreen(*arguments)
    assert (done.code, windows) == (code, [])
    assert word in done.out + done.err
