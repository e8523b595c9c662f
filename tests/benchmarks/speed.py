"""Time the start and the actions of play. Run it on Linux:  .venv/bin/python tests/benchmarks/speed.py"""

import argparse
import compileall
import gc
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import gmscreen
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
IN_THE_TERMINAL = (
    "next",
    "hit orc7 2d cut random",
    "fright orc9 -3",
    "show orc7",
    "undo",
    "wait 10min",
    "hit foes 1d",
    "attack orc1 orc2 neck",
    "find fumble",
    "blast 6d cr ex [2d] all at 4",
)


def make_campaign(path, fighters, steps):
    game, random = Game(path, seed=1), Random(1)
    for line in ("add Hero x4 pc dx 13 hp 400", f"add Orc x{fighters - 4} st 12 ht 12 hp 400 dr 2", "start"):
        game.run(line)
    game.run("weapon all Sword 16 sw+1 cut")
    for _ in range(steps // 2):
        game.run(f"hit orc{random.randint(1, fighters - 4)} 1d cut")
        game.run("next" if random.random() < 0.98 else "heal all")
    game.close()


def show(name, seconds):
    times = sorted(1000 * each for each in seconds)
    print(
        f"  {name:44} median {statistics.median(times):6.1f} ms   95% {times[int(len(times) * 0.95)]:6.1f} ms"
    )


def time_start(path, repeats):
    results = {"bare": [], str(path): []}
    for _ in range(repeats):
        for which, found in results.items():
            began = time.time()
            output = subprocess.check_output(
                [sys.executable, Path(__file__).with_name("first_paint.py"), which]
            )
            ready, whole, memory = map(float, output.split())
            found.append((1000 * (ready - began), 1000 * (whole - began), memory / 1024))
    bare, ours = (
        [statistics.median(column) for column in zip(*found, strict=True)] for found in results.values()
    )
    for name, figure, against in zip(
        ("tracker painted, ms", "every panel painted, ms", "memory, MB"), ours, bare, strict=True
    ):
        print(f"  {name:44} {figure:.0f} against a bare window's {against:.0f}: {figure / against:.2f}x")


def press(key, *modifiers):
    QTest.keyClick(QApplication.focusWidget(), key, *modifiers)
    for _ in range(3):  # a layout may ask for a paint, which comes on a later pass
        QApplication.processEvents()


def time_window(path, repeats):
    window = app.build_window(str(path))
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    window.finish()
    gc.freeze()
    desk, random = window.desk, Random(2)
    for name, (typed, *key) in IN_THE_WINDOW.items():
        seconds = []
        for _ in range(repeats):
            acting = desk.campaign.scene.fight.turn
            desk.select((random.choice([who for who in desk.campaign.side("foe") if who != acting]),))
            desk.game.run("heal all")
            for letter in typed:
                press(ENTER if letter == "\r" else letter, *[SHIFT] * letter.isupper())
            QApplication.processEvents()
            began = time.perf_counter()
            press(*key)
            seconds.append(time.perf_counter() - began)
            assert window.notices.notice.tone != "refused", window.notices.notice
            press(Qt.Key.Key_Escape)
        show(name, seconds)
    time_search(desk)
    window.close()
    desk.game.close()


def time_search(desk):
    """Every key of phrases drawn from the reference, and then with house tables of nine times its rows."""
    random, topics = Random(3), library(desk.campaign).values()
    rows = [" ".join(cells) for topic in topics for cells in topic.rows]
    words = re.findall(r"[a-z]{3,}", " ".join(rows))
    for tables in (0, 9 * len(rows) // 100):
        for number in range(tables):
            cells = tuple((str(at), " ".join(random.sample(words, 10)), "") for at in range(1, 101))
            desk.game.do(SetHouseTable(HouseTable(f"{OWN}t{number}", f"Table {number}", cells, "1d100")))
        began = time.perf_counter()
        press("/")
        show(f"search of {len(rows) + 100 * tables} rows: the first key", [time.perf_counter() - began])
        seconds = []
        for _ in range(40):
            press(Qt.Key.Key_Escape)
            press("/")
            for letter in " ".join(random.sample(words, 2)):
                began = time.perf_counter()
                press(letter)
                seconds.append(time.perf_counter() - began)
        press(Qt.Key.Key_Escape)
        show("and each key after", seconds)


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


def time_terminal(path, repeats):
    command = [sys.executable, "-m", "gmscreen", "run", "--json", "--campaign", path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as program:

        def answer(line):
            began = time.perf_counter()
            print(line, file=program.stdin, flush=True)
            assert json.loads(program.stdout.readline())["ok"], line
            return time.perf_counter() - began

        show("gmscreen run: start and first answer", [answer("order")])
        for line in IN_THE_TERMINAL:
            show(f"gmscreen run: {line}", [(answer("heal all"), answer(line))[1] for _ in range(repeats)])
        show(
            "the commit alone (a step of nothing)",
            [answer("option dice app") for _ in range(repeats)],
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fighters", type=int, default=30)
    parser.add_argument("--steps", type=int, default=500, help="already in the log")
    parser.add_argument("--repeats", type=int, default=40)
    options = parser.parse_args()
    compileall.compile_dir(Path(gmscreen.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        os.environ.pop("GMSCREEN_HOME", None)
        if not os.environ.get("DISPLAY"):
            screen = {"name": "laptop", "x": 0, "y": 0, "width": 1366, "height": 768, "logicalDpi": 96}
            Path(folder, "screen.json").write_text(json.dumps({"screens": [screen]}))
            os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={folder}/screen.json"
        path = Path(folder, "benchmark.gmscreen")
        make_campaign(path, options.fighters, options.steps)
        print(f"{options.fighters} fighters, {options.steps} steps in the log")
        time_start(path, 21)
        application = QApplication(["benchmark", "-style", "fusion"])
        time_month(options.repeats)
        time_terminal(path, options.repeats)
        time_window(path, options.repeats)
        application.shutdown()


if __name__ == "__main__":
    main()
