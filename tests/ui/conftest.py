from functools import partial

import pytest
from PySide6.QtWidgets import QApplication

from gmscreen.game import Game
from gmscreen.ui import app
from tests.ui.driver import GM


@pytest.fixture
def open_screen(qtbot, tmp_path, monkeypatch):
    """Opens the real window on a campaign file, as often as a test asks."""
    monkeypatch.setattr(app, "carry_on_after_faults", lambda desk: None)  # so that a fault fails the test
    monkeypatch.setattr(app, "Game", partial(Game, seed=1))
    QApplication.setStyle("fusion")
    opened = []

    def start(path=tmp_path / "test.gmscreen"):
        window = app.build_window(path and str(path))
        window.showNormal()
        window.resize(1366, 768)
        window.activateWindow()
        qtbot.waitUntil(lambda: window.filled and window.isActiveWindow())
        opened.append(GM(window))
        return opened[-1]

    yield start
    for gm in opened:
        gm.quit()


@pytest.fixture
def gm(open_screen):
    return open_screen()


@pytest.fixture
def fight(gm):
    """Ada, a PC, is to act; then the Orc, who is selected, and the Goblin. Every owed roll waits."""
    gm.given(
        "option dice table",
        "add Ada pc speed 7 will 12",
        "add Orc speed 6 hp 12 ht 12 dr 2",
        "add Goblin speed 5",
        "start",
    )
    gm.select("Orc")
    return gm
