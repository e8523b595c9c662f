import pytest

from gmscreen.rules.base import Refusal
from tests.support import play, show


@pytest.mark.parametrize(
    ("script", "names"),
    [
        ("add Orc", ["Orc"]),
        ("add Orc x3", ["Orc 1", "Orc 2", "Orc 3"]),
        ("add Orc; add orc", ["orc 2"]),
        ("add Orc x2; add Orc", ["Orc 3"]),
        ("add Orc x3; remove orc1; add Orc x2", ["Orc 4", "Orc 5"]),
        ("add Orc x2; duplicate orc1", ["Orc 3"]),
        ("add Orca; add Orc", ["Orc"]),
        ('add "  Old   Tom "', ["Old Tom"]),
    ],
)
def test_names(game, script, names):
    assert play(game, script)["names"] == names


def test_a_duplicate_has_the_sheet_and_none_of_the_wounds(game):
    fresh = play(game, "add Orc ally st 14 dr 2; trait orc Fit; skill orc Axe 12; show orc")
    play(game, "hit orc 12; mark orc drunk; duplicate orc")
    assert show(game, "orc2") == fresh | {"name": "Orc 2"}


@pytest.mark.parametrize(
    "line",
    [
        "add Elf x0",
        "add Elf x1000",
        "add Elf hp 0",
        "add Elf enc 5",
        "add Elf st 1.5",
        f"add {'n' * 81}",
        "rename orc ADA",
    ],
)
def test_refusals(game, line):
    play(game, "add Orc; add Ada")
    before = game.campaign
    with pytest.raises(Refusal):
        play(game, line)
    assert game.campaign == before


def test_the_sample_fight_starts_on_an_empty_tracker_only(game):
    assert play(game, "sample")["round"] == 1
    with pytest.raises(Refusal):
        play(game, "sample")
