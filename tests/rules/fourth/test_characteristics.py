import pytest
from msgspec.structs import asdict

from gmscreen.campaign.records import Campaign
from gmscreen.rules.damage import parse_damage
from tests.support import FOURTH, character, picked

# From ST 1 to 40 (B16).
THRUSTS = """1d-6 1d-6 1d-5 1d-5 1d-4 1d-4 1d-3 1d-3 1d-2 1d-2 1d-1 1d-1 1d 1d 1d+1 1d+1 1d+2 1d+2 2d-1 2d-1
    2d 2d 2d+1 2d+1 2d+2 2d+2 3d-1 3d-1 3d 3d 3d+1 3d+1 3d+2 3d+2 4d-1 4d-1 4d 4d 4d+1 4d+1"""
SWINGS = """1d-5 1d-5 1d-4 1d-4 1d-3 1d-3 1d-2 1d-2 1d-1 1d 1d+1 1d+2 2d-1 2d 2d+1 2d+2 3d-1 3d 3d+1 3d+2
    4d-1 4d 4d+1 4d+2 5d-1 5d 5d+1 5d+1 5d+2 5d+2 6d-1 6d-1 6d 6d 6d+1 6d+1 6d+2 6d+2 7d-1 7d-1"""


def test_damage_to_st_40():
    rows = [tuple(map(str, Campaign().rules.thrust_and_swing(st))) for st in range(1, 41)]
    assert rows == list(zip(THRUSTS.split(), SWINGS.split(), strict=True))


@pytest.mark.parametrize(
    ("st", "thrust", "swing"),
    [
        (44, "4d+1", "7d-1"),
        (45, "5d", "7d+1"),
        (50, "5d+2", "8d-1"),
        (55, "6d", "8d+1"),
        (60, "7d-1", "9d"),
        (65, "7d+1", "9d+2"),
        (70, "8d", "10d"),
        (75, "8d+2", "10d+2"),
        (80, "9d", "11d"),
        (85, "9d+2", "11d+2"),
        (90, "10d", "12d"),
        (95, "10d+2", "12d+2"),
        (100, "11d", "13d"),
        (109, "11d", "13d"),
        (110, "12d", "14d"),
        (255, "26d", "28d"),
    ],
)
def test_damage_above_st_40(st, thrust, swing):
    assert tuple(map(str, Campaign().rules.thrust_and_swing(st))) == (thrust, swing)


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        (character(), {"speed": 5, "move": 5, "dodge": 8, "parry": None, "block": None, "states": ()}),
        (character(st=14, iq=8, ht=11), {"max_hp": 14, "max_fp": 11, "will": 8, "per": 8}),
        (character(hp=9, fp=15, will=13, per=7), {"max_hp": 9, "max_fp": 15, "will": 13, "per": 7}),
        (character(dx=14, ht=13), {"speed": 6.75, "move": 6, "dodge": 9}),
        (character(speed=7.25), {"move": 7, "dodge": 10}),
        (character(move=9), {"speed": 5, "move": 9, "dodge": 8}),
        (character(move=0, enc=1), {"move": 0}),
        (character(speed=7, enc=1), {"move": 5, "dodge": 9, "speed": 7}),
        (character(speed=7, enc=2), {"move": 4, "dodge": 8}),
        (character(speed=7, enc=3), {"move": 2, "dodge": 7}),
        (character(speed=7, enc=4), {"move": 1, "dodge": 6}),
        (character(speed=1, enc=4), {"move": 1, "dodge": 1}),
        (character("Combat Reflexes", parry=9, block=8), {"dodge": 9, "parry": 10, "block": 9}),
        (character("Combat Reflexes"), {"parry": None, "block": None}),
        (character(("Enhanced Dodge", 2), parry=9), {"dodge": 10, "parry": 9}),
        (character("Enhanced Parry", parry=9, block=8), {"dodge": 8, "parry": 10, "block": 8}),
        (character("Enhanced Block", parry=9, block=8), {"dodge": 8, "parry": 9, "block": 9}),
        (character("Machine"), {"fp": None, "max_fp": None, "states": ()}),
        (character(hp=15, hp_lost=10), {"move": 5, "states": ()}),
        (character(hp=15, hp_lost=11), {"move": 3, "dodge": 4, "st": 10, "states": ("reeling",)}),
        (character(hp_lost=6), {"states": ()}),
        (character(hp_lost=7, parry=9), {"speed": 5, "parry": 9, "states": ("reeling",)}),
        (character(fp=9, fp_lost=6), {"st": 10, "states": ()}),
        (character(st=13, fp_lost=7), {"st": 7, "max_hp": 13, "move": 3, "dodge": 4, "states": ("tired",)}),
        (character(fp_lost=9), {"states": ("tired",)}),
        (character(fp_lost=10), {"states": ("tired", "exhausted")}),
        (character(speed=6, hp_lost=7, fp_lost=7), {"move": 2, "dodge": 3}),
        # Halving comes before encumbrance.
        (character(speed=7, hp_lost=7, enc=2), {"move": 2, "dodge": 3}),
    ],
)
def test_statistics(who, expected):
    assert picked(asdict(FOURTH.statistics(who)), expected) == expected


def test_tiredness_spares_damage():
    assert str(FOURTH.wielded(character(st=17, fp_lost=9), parse_damage("thr")).dice) == "1d+2"
