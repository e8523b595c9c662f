import pytest

from gmscreen.rules.character import Armor, Sheet
from tests.support import FOURTH

ARMORED = Sheet(
    dr=1,
    armor=(
        Armor(6, "torso"),
        Armor(2, "torso", "cr"),
        Armor(3, "arm"),
        Armor(5, "left arm"),
        Armor(7, "", "pi"),
        Armor(8, "", "pi+"),
        Armor(9, "", "burn"),
        Armor(4, "left eye"),
    ),
)


@pytest.mark.parametrize(
    ("location", "damage_type", "dr"),
    [
        ("neck", "cut", 1),
        ("torso", "cut", 6),
        ("torso", "cr", 2),
        ("torso", "pi", 6),
        ("vitals", "imp", 6),
        ("groin", "cut", 1),
        ("right arm", "cut", 3),
        ("left arm", "cut", 5),
        ("left hand", "cut", 1),
        ("neck", "pi-", 7),
        ("neck", "pi+", 8),
        ("neck", "tbb", 9),
        ("right eye", "pi", 0),
        ("left eye", "pi", 4),
    ],
)
def test_the_most_particular_armor_wins(location, damage_type, dr):
    assert FOURTH.body.armor(ARMORED, location, damage_type).dr == dr
