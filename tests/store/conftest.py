from contextlib import closing

import pytest

from gmscreen.game import Game


@pytest.fixture
def path(tmp_path):
    """A closed campaign, alone in its folder, with one backup."""
    path = tmp_path / "games" / "caravan.gmscreen"
    path.parent.mkdir()
    with closing(Game(path, seed=1)) as game:
        game.run("add Ada pc")
        game.backups.wait()
        game.run("hit ada 6")
    return path
