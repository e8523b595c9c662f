"""A campaign of each format, with every feature in it, must go on opening whole."""

import json
import shutil

import pytest

from gmscreen.campaign.records import Campaign
from gmscreen.store.campaign_file import FORMAT
from tests.strain.every_feature import FIXTURES, looks


def within(old, new):
    """A later version may say more."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    return (
        len(old) == len(new) and all(map(within, old, new, strict=True))
        if isinstance(old, list)
        else old == new
    )


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_it_opens_whole_with_all_its_history(number, tmp_path, opened):
    kept = FIXTURES / f"format-{number}.gmscreen"
    game = opened(shutil.copy(kept, tmp_path / "old.gmscreen"))
    assert within(json.loads(kept.with_suffix(".json").read_text()), json.loads(json.dumps(looks(game))))
    last, steps = game.campaign, 0
    assert all((last.owed, last.house, last.encounters, last.portraits, last.ledgers, game.redo_label))
    while game.undo_label:
        game.run("undo")
        steps += 1
    assert game.campaign == Campaign()
    for _ in range(steps):
        game.run("redo")
    assert game.campaign == last
    game.run("answer all")
