"""Time every feature in the window and the terminal, at ordinary size and ten times that. For Linux."""

import argparse
import compileall
import gc
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from math import ceil
from pathlib import Path
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import gmscreen
from gmscreen.__main__ import YOUNG_OBJECTS
from gmscreen.campaign.steps.house import SetHouseTable
from gmscreen.game import Game
from gmscreen.reference.library import library
from gmscreen.rules.tables import OWN, HouseTable
from gmscreen.ui import app

CTRL = Qt.KeyboardModifier.ControlModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier
ENTER = Qt.Key.Key_Return

# What is typed first, untimed, and then the key whose step and painting are timed.
IN_THE_WINDOW = {
    "next turn": ("", Qt.Key.Key_Space),
    "select a row": ("", Qt.Key.Key_Down),
    "a key of a blow, with its preview": ("h9c", Qt.Key.Key_N),
    "a blow": ("h9cn", ENTER),
    "a critical blow with dice, at random": ("h2d+1i?!", ENTER),
    "FP off": ("f1", ENTER),
    "a reaction": ("r2", ENTER),
    "a Fright Check": ("t-4", ENTER),
    "an attack, from its panel": ("A", ENTER),
    "the same again": ("", Qt.Key.Key_G),
    "its defense and damage": ("go", ENTER),
    "a key of a search": ("/stun", Qt.Key.Key_N),
    "opening what it found": ("/prone", ENTER),
    "a key of a range": ("y1", Qt.Key.Key_7),
    "an hour’s rest, from its panel": ("R1h", ENTER),
    "undo": ("h3r\r", Qt.Key.Key_Z, CTRL),
    "reroll": ("h2dc\r", Qt.Key.Key_R, CTRL),
}
ARMIES = "element Rifles x{0} for Red ts 80 fire wt 1 tl 7; element Pikes x{0} for Blue ts 30 tl 2"
# Typed in both. For each group: the lines that set it up, the panel in front, and the lines that are timed.
TYPED = (
    (
        "",
        "details",
        "next; hit orc7 2d cut random; attack orc1 orc2 neck; fright orc9 -3; show orc7; find fumble",
    ),
    (
        "",
        "critical",
        "crit hit; cast orc1 Spark 14 cost 1; blast 6d cr ex [2d] orc1,orc2,orc3,orc4 at 4; add Rat",
    ),
    ("", "party", "party hearing; contest orc1 st vs orc2 st; react orc1 +2"),
    (
        "end; heal all; hp orc3 -9; fp pcs -4",
        "recovery",
        "aid orc3 14; rest 1h; fall orc4 5yd; hike pcs 2h",
    ),
    ("fp all -1; end", "recovery", "rest 1h"),  # which changes everyone
    ("display window", "location", "next; hit orc7 2d cut; hide orc7"),
    (
        "option last-gasp on; option martial-arts on",
        "points",
        "next; attack orc1 orc2; fp orc7 -3; move orc1 2",
    ),
    (
        f"option mass-combat on; {ARMIES}; battle pitched initiative Red day",
        "battle",
        "fire Rifles1..4 at Pikes3; march Rifles2 woods; assault Rifles1..3 at Pikes1..4; phase turn",
    ),
    ("option abstract-wealth on", "wealth", "buy orc1 $300 tl 8"),
    (
        "option languages on; speaks all English native",
        "languages",
        "understands Dutch; translate orc1 Dutch into English",
    ),
    ("option survivable-guns on", "guns", "survivable 5d+1; issue orc1 SAW"),
    ("option knacks on; knack orc1 Hypnotic Gaze", "knacks", "knack-roll orc1 Hypnotic Gaze at orc2"),
    ("option niches on; skill orc1 Stealth 12; niche hero1 Stealth", "niches", "check orc1 stealth"),
    (
        "option edition 3",
        "build",
        "next; hit orc7 2d cut; attack orc1 orc2; fright orc9 -3; arm orc1 Machete",
    ),
)
SIZES = {"ordinary": (20, 500), "large": (200, 50_000)}  # fighters, and entries in the log
FRAME = 16
PASSES = 4  # the sizes take turns, since a machine's speed drifts
results, current = {}, [None]


def make_campaign(path, fighters, entries):
    game, random = Game(path, seed=1), Random(1)
    for line in ("add Hero x4 pc dx 13 hp 400", f"add Orc x{fighters - 4} st 12 ht 12 hp 400 dr 2", "start"):
        game.run(line)
    for line in ("weapon all Sword 16 sw+1 cut", "option tl 8"):
        game.run(line)
    while entries > 0:
        victims = ",".join(f"orc{n}" for n in random.sample(range(1, fighters - 3), 4))
        for line in (f"hit {victims} 1d cut", "next" if random.random() < 0.98 else "heal all"):
            entries -= len(game.run(line).entries)
    game.run("heal all")
    game.close()


def show(name, seconds):
    """The first of several is left out, since it also loads the feature."""
    results.setdefault(name, {}).setdefault(current[0], []).extend(
        1000 * each for each in seconds[1:] or seconds
    )


def percentile(ms):
    return sorted(ms)[int((len(ms) - 1) * 0.95)]


def report(sizes=SIZES):
    print(f"{'ms, as median and 95th percentile':72}" + "".join(f"{size:>14}" for size in sizes) + "   ratio")
    for name, by_size in results.items():
        figures = [(statistics.median(ms), percentile(ms)) for ms in by_size.values()]
        ratio = f"{figures[1][0] / figures[0][0]:7.1f}x" if len(figures) > 1 else ""
        print(f"{name[:72]:72}" + "".join(f"{median:8.1f}{high:6.1f}" for median, high in figures) + ratio)
    for where in ("window", "terminal"):
        timed = [each for name, each in results.items() if name.startswith(where) and "first" not in name]
        quick = [sum(percentile(each[size]) <= FRAME for each in timed) for size in next(iter(timed), ())]
        if timed:
            print(f"{where}: of {len(timed)}, within a frame at the 95th percentile: {quick}")


def time_typed(where, untimed, timed, fighters, repeats, front=None):
    """Each is undone again, so that all are timed on the same campaign."""

    def once(line):
        seconds = timed(line)
        if is_step(line):
            untimed("undo")
        return seconds

    for setup, panel, lines in TYPED:
        if "display" in setup and not front:
            continue
        steps = sum(untimed(line) for line in setup.format(2 * fighters).split("; ") if line)
        if front:
            front(panel)
        for line in lines.split("; "):
            seconds = [once(line) for _ in range(repeats)]
            show(
                f"{where}: {setup.partition(';')[0].removeprefix('option ') + ': ' if setup else ''}{line}",
                seconds,
            )
        for _ in range(steps):
            untimed("undo")
        if "display" in setup:
            untimed("display off")


def is_step(line):
    return line.split()[0] not in ("show", "find", "display", "understands", "survivable")


def time_start(paths, repeats):
    """Each is set against the bare window that was started just before it."""

    def start(which):
        began = time.time()
        output = subprocess.check_output([sys.executable, Path(__file__).with_name("first_paint.py"), which])
        ready, whole, memory = map(float, output.split())
        return 1000 * (ready - began), 1000 * (whole - began), memory / 1024

    for path in paths:
        pairs = [(start("bare"), start(path)) for _ in range(repeats)]
        for at, name in enumerate(("ready for keys, ms", "every panel painted, ms", "memory, MB")):
            figures = ((bare[at], ours[at], ours[at] / bare[at]) for bare, ours in pairs)
            bare, ours, ratio = map(statistics.median, zip(*figures, strict=True))
            print(f"{path.stem:9} {name:24} {ours:4.0f}, against a bare window's {bare:.0f}: {ratio:.2f}x")


def count_wakings(path, seconds=5):
    """Context switches of all its threads, once it has settled with the tracker in focus."""

    def switches():
        statuses = (each.read_text() for each in Path(f"/proc/{program.pid}/task").glob("*/status"))
        return sum(int(count) for text in statuses for count in re.findall(r"ctxt_switches:\s+(\d+)", text))

    with subprocess.Popen([sys.executable, "-m", "gmscreen", path]) as program:
        time.sleep(3)
        before = switches()
        time.sleep(seconds)
        wakings = switches() - before
        program.terminate()
    print(f"An idle window woke {wakings} times in {seconds} s")


def press(key, *modifiers):
    QTest.keyClick(QApplication.focusWidget(), key, *modifiers)
    for _ in range(3):  # a layout may ask for a paint, which comes on a later pass
        QApplication.processEvents()


def time_key(key, *modifiers):
    began = time.perf_counter()
    press(key, *modifiers)
    return time.perf_counter() - began


def time_window(path, fighters, repeats):
    window = app.build_window(str(path))
    sys.excepthook = sys.__excepthook__
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    while not window.filled:
        QApplication.processEvents()
    gc.freeze()  # both as in a real start
    gc.set_threshold(YOUNG_OBJECTS)
    desk, random = window.desk, Random(2)

    def keyed(typed, *key):
        acting = desk.campaign.scene.fight.turn
        desk.select((random.choice([who for who in desk.campaign.side("foe") if who != acting]),))
        desk.game.run("heal all")
        for letter in typed:
            press(ENTER if letter == "\r" else letter, *[SHIFT] * letter.isupper())
        QApplication.processEvents()
        seconds = time_key(*key)
        assert window.notices.notice.tone != "refused", window.notices.notice
        press(Qt.Key.Key_Escape)
        return seconds

    for name, keys in IN_THE_WINDOW.items():
        show(f"window: {name}", [keyed(*keys) for _ in range(repeats)])
    desk.game.run("heal all")

    previews = []

    def untimed(line):
        desk.game.run(line)
        QApplication.processEvents()
        return is_step(line)

    def timed(line):
        window.command_bar.take_keys(line[:-1])
        QApplication.processEvents()
        previews.append(time_key(line[-1]))
        seconds = time_key(ENTER)
        assert window.notices.notice.tone != "refused", (line, window.notices.notice)
        return seconds

    def front(panel):
        for name, dock in window.docks.docks.items():
            dock.setHidden(dock.spec.closed and name != panel)
        window.docks["initiative"].raise_()
        window.docks[panel].show()
        window.docks[panel].raise_()
        window.activateWindow()
        QTest.qWait(100)

    time_typed("window", untimed, timed, fighters, repeats, front)
    show("window: the last key of each of those lines, with its preview", previews)
    front("location")
    desk.go_home()
    time_search(desk, 9 * (fighters > 100))
    window.close()
    desk.game.close()


def time_search(desk, more):
    """Every key of phrases drawn from the reference, with house tables of `more` times its rows."""
    random, topics = Random(3), library(desk.campaign).values()
    rows = [" ".join(cells) for topic in topics for cells in topic.rows]
    words = re.findall(r"[a-z]{3,}", " ".join(rows))
    for number in range(more * len(rows) // 100):
        cells = tuple((str(at), " ".join(random.sample(words, 10)), "") for at in range(1, 101))
        desk.game.do(SetHouseTable(HouseTable(f"{OWN}t{number}", f"Table {number}", cells, "1d100")))

    def search():
        press("/")
        seconds = [time_key(letter) for letter in " ".join(random.sample(words, 2))]
        press(Qt.Key.Key_Escape)
        return seconds

    seconds = [each for _ in range(10) for each in search()]
    show("window: a key of a search, among house tables", seconds)


def time_month(repeats):
    """Thirty wounded and weary NPCs rest for a month, with every roll made."""
    for options in ("option dice app", "option last-gasp on"):
        game, seconds = Game(seed=1), []
        for line in ("add Orc x30 hp 19", "option bleeding on", options):
            game.run(line)
        for _ in range(repeats):
            for line in ("heal all", "hit all 9 cut", "fp all -8"):
                game.run(line)
            began = time.perf_counter()
            game.run("rest 1month")
            seconds.append(time.perf_counter() - began)
        show(f"a month for 30, {options}", seconds)


def time_terminal(path, fighters, repeats):
    command = [sys.executable, "-m", "gmscreen", "run", "--json", "--campaign", path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as program:

        def answer(line):
            began = time.perf_counter()
            print(line, file=program.stdin, flush=True)
            assert json.loads(program.stdout.readline())["ok"], line
            return time.perf_counter() - began

        show("terminal: start and first answer", [answer("order")])
        time_typed(
            "terminal",
            lambda line: answer(line) and is_step(line),
            answer,
            fighters,
            repeats,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=44)
    parser.add_argument("--only", choices=("start", "terminal", "window"))
    parser.add_argument("--keep", type=Path, help="a folder in which the campaigns are made once and kept")
    options = parser.parse_args()
    compileall.compile_dir(Path(gmscreen.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        os.environ.pop("GMSCREEN_HOME", None)
        if not os.environ.get("DISPLAY"):
            screen = {"name": "laptop", "x": 0, "y": 0, "width": 1366, "height": 768, "logicalDpi": 96}
            Path(folder, "screen.json").write_text(json.dumps({"screens": [screen]}))
            os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={folder}/screen.json"
        paths = {Path(folder, f"{size}.gmscreen"): figures for size, figures in SIZES.items()}
        for path, figures in paths.items():
            made = (options.keep or path.parent) / f"made-{path.name}"
            if not made.exists():
                make_campaign(made, *figures)
            shutil.copy(made, path)
        if options.only in (None, "start"):
            time_start(paths, 41)
            count_wakings(next(iter(paths)))
        application = QApplication(["benchmark", "-style", "fusion"])
        for path, (fighters, _) in [*paths.items()] * PASSES:
            current[0] = path
            shutil.copy((options.keep or path.parent) / f"made-{path.name}", path)
            os.sync()  # or the steps would wait for that copy to reach the disk
            if options.only in (None, "terminal"):
                time_terminal(path, fighters, ceil(options.repeats / PASSES))
            if options.only in (None, "window"):
                Path(folder, "gmscreen", "settings.json").unlink(missing_ok=True)
                time_window(path, fighters, ceil(options.repeats / PASSES))
        if options.only is None:
            time_month(options.repeats)
        report()
        application.shutdown()


if __name__ == "__main__":
    main()
