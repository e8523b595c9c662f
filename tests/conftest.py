import os
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from hypothesis import settings

from gmscreen.game import Game

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ["QT_QPA_PLATFORM"] = "offscreen"
# A child process gets this tree's code too, and not that of another checkout which happens to be installed.
os.environ["PYTHONPATH"] = str(Path(__file__).resolve().parent.parent)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder, or writes into the project."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GMSCREEN_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def game():
    """A scratch campaign in which every owed roll waits."""
    game = Game(seed=1)
    game.run("option dice table")
    yield game
    game.close()


@pytest.fixture
def opened():
    """Opens a campaign file with seeded dice, and closes it after the test."""
    with ExitStack() as stack:
        yield lambda path: stack.enter_context(closing(Game(path, seed=1)))
