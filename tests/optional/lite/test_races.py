"""Traits that a racial template replaces."""

import pytest

from gmscreen.game import Game
from tests.support import play, show

SET_UP = """option edition 3; add Orc; trait orc Alertness 5; trait orc Combat Reflexes; \
template Alpha with "Alertness 1, Combat Reflexes" cost 20; template Beta with "Alertness 2" cost 10"""


@pytest.mark.parametrize(
    ("script", "level"),
    [
        ("race orc alpha", 1),
        ("race orc alpha; race orc alpha off", 5),
        ("race orc alpha; race orc alpha; race orc alpha off", 5),
        ("race orc alpha; race orc beta; race orc beta off", 1),
        ("race orc alpha; race orc beta; race orc alpha off", 2),
        ("race orc alpha; race orc beta; race orc beta off; race orc alpha off", 5),
        ("race orc alpha; race orc beta; race orc alpha off; race orc beta off", 5),
        ("race orc alpha; trait orc Alertness 3; race orc alpha off", 3),
    ],
)
def test_taking_a_race_off_gives_back_what_it_replaced(game, script, level):
    play(game, SET_UP, script)
    assert sorted(show(game)["traits"]) == [f"Alertness {level}", "Combat Reflexes"]


def test_it_is_remembered_in_the_file(tmp_path):
    game = Game(tmp_path / "races.gmscreen")
    play(game, SET_UP)
    before = game.campaign.combatants
    play(game, "race orc alpha")
    game.close()
    game = Game(tmp_path / "races.gmscreen")
    play(game, "race orc alpha off")
    assert game.campaign.combatants == before
    game.close()
