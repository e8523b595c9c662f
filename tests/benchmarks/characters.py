"""Time a large import and the bestiary's filter:  .venv/bin/python tests/benchmarks/characters.py FOLDER"""

import argparse
import json
import os
import shutil
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from random import Random

from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressDialog
from speed import press, report, show

from gmscreen.commands.requests import ImportCharacters
from gmscreen.ui import app


def time_import(window, sheets, side):
    texts = [path.read_bytes() for path in sheets.iterdir()]
    began = time.perf_counter()
    for text in texts:
        json.loads(text)
    parsing, began, pauses = time.perf_counter() - began, time.perf_counter(), []
    window.desk.do(ImportCharacters((str(sheets),), side))
    while any(dialog.isVisible() for dialog in window.findChildren(QProgressDialog)):
        before = time.perf_counter()
        QApplication.processEvents()
        pauses.append(time.perf_counter() - before)
    taken = time.perf_counter() - began
    print(f"  650 as {side or 'bestiary'}: {1000 * taken:.0f} ms, {taken / parsing:.1f}x json.loads")
    show("pauses while reading", pauses[:-1])
    print(f"  the pause to save them: {1000 * pauses[-1]:.0f} ms")


def time_filter(window):
    bestiary, random = window.desk.game.bestiary, Random(1)
    models = [bestiary.get(key) for key in bestiary.index()]
    bestiary.put(
        [
            replace(random.choice(models), name=f"{random.choice(models).name} {n}", portrait=b"")
            for n in range(5000 - len(models))
        ]
    )
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    window.desk.summoned.emit("bestiary", "")
    seconds = []
    for model in random.sample(models, 30):
        window.desk.summoned.emit("bestiary", "")
        for letter in model.name[:6].encode("ascii", "ignore").decode().lower():
            began = time.perf_counter()
            press(letter)
            seconds.append(time.perf_counter() - began)
    show(f"a key among {len(bestiary.index())} creatures", seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="GCS sheets, which are repeated to make 650")
    samples = sorted(parser.parse_args().folder.glob("*.gcs"))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GMSCREEN_HOME"] = folder
        (sheets := Path(folder, "sheets")).mkdir()
        for number, path in enumerate(islice(cycle(samples), 650)):
            shutil.copy(path, sheets / f"{number}.gcs")
        application = QApplication(["benchmark", "-style", "fusion"])
        window = app.build_window(None)
        while not window.filled:
            QApplication.processEvents()
        time_import(window, sheets, None)
        time_filter(window)
        time_import(window, sheets, "foe")
        report(("",))
        window.close()
        window.desk.game.close()
        application.shutdown()


if __name__ == "__main__":
    main()
