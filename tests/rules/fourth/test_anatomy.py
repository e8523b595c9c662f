import pytest

from gmscreen.rules.base import Refusal
from gmscreen.rules.damage import parse_damage
from gmscreen.rules.wounds import Blow
from tests.support import FOURTH, character

# The injury from 30 penetrating damage of each type; None where the type cannot reach (B379-380, B398-400).
TYPES = ("pi-", "pi", "pi+", "pi++", "imp", "cut", "cr", "cor", "burn", "tbb", "tox")
TORSO = (15, 30, 45, 60, 60, 45, 30, 30, 30, 30, 30)
LIMB = (15, 30, 30, 30, 30, 45, 30, 30, 30, 30, 30)
FACE = (15, 30, 45, 60, 60, 45, 30, 45, 30, 30, 30)
NECK = (15, 30, 45, 60, 60, 60, 45, 45, 30, 30, 30)
VITALS = (90, 90, 90, 90, 90, None, None, None, None, 60, None)
BRAIN = (120, 120, 120, 120, 120, 120, 120, 120, 120, 120, 30)
HOMOGENOUS = (3, 6, 10, 15, 15, 45, 30, 30, 30, 30, 30)
DIFFUSE = (1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2)

LIVING = {"torso": TORSO, "groin": TORSO, "face": FACE, "neck": NECK, "vitals": VITALS}
LIVING |= dict.fromkeys(("skull", "eye"), BRAIN) | dict.fromkeys(("arm", "leg", "hand", "foot"), LIMB)
UNLIVING = {
    place: row if row in (BRAIN, VITALS) else (6, 10, 15, 30, 30, *row[5:]) for place, row in LIVING.items()
}
BODIES = {
    "": LIVING,
    "Unliving": UNLIVING,
    "Machine": UNLIVING,
    "Homogenous": dict.fromkeys(LIVING, HOMOGENOUS),
    "Diffuse": dict.fromkeys(LIVING, DIFFUSE),
    "No Blood": LIVING,
    "No Brain": LIVING | {"skull": FACE, "eye": FACE},
    "No Vitals": LIVING | {"vitals": TORSO},
    "No Neck": LIVING | {"neck": TORSO},
    "No Eyes": LIVING | {"eye": FACE},
    "No Head": {"skull": TORSO, "face": TORSO, "neck": NECK, "vitals": VITALS},
    "Injury Tolerance (Unliving; No Brain; No Vitals)": UNLIVING
    | {"skull": UNLIVING["face"], "eye": UNLIVING["face"], "vitals": UNLIVING["torso"]},
}


@pytest.mark.parametrize(("trait", "location"), [(trait, at) for trait in BODIES for at in BODIES[trait]])
def test_wounding_multipliers(trait, location):
    def injury(damage_type):
        try:
            blow = Blow(parse_damage(f"30(inf) {damage_type}"), 30, location)
            return FOURTH.wound(character(trait, hp=1000), blow).injury
        except Refusal:
            return None

    assert tuple(map(injury, TYPES)) == BODIES[trait][location]


@pytest.mark.parametrize(
    ("location", "penalty", "with_shield"),
    [
        ("torso", 0, 0),
        ("vitals", -3, -3),
        ("groin", -3, -3),
        ("neck", -5, -5),
        ("face", -5, -5),
        ("skull", -7, -7),
        ("left eye", -9, -9),
        ("right arm", -2, -2),
        ("left arm", -2, -4),
        ("right hand", -4, -4),
        ("left hand", -4, -8),
        ("left leg", -2, -2),
        ("left foot", -4, -4),
    ],
)
def test_penalties_to_hit(location, penalty, with_shield):
    assert FOURTH.exposure(character(), location, "imp").penalty == penalty
    assert FOURTH.exposure(character(db=2), location, "imp").penalty == with_shield


@pytest.mark.parametrize(
    ("trait", "location", "damage_type", "dr"),
    [
        ("", "skull", "cr", 5),
        ("", "skull", "tox", 3),
        ("", "face", "cr", 3),
        ("", "eye", "imp", 0),
        ("Unliving", "skull", "cr", 5),
        ("No Brain", "skull", "cr", 3),
        ("Homogenous", "skull", "cr", 3),
        ("No Eyes", "eye", "imp", 3),
    ],
)
def test_dr_of_the_head(trait, location, damage_type, dr):
    assert FOURTH.exposure(character(trait, dr=3), location, damage_type).dr == dr


@pytest.mark.parametrize(
    ("trait", "location", "damage_type", "table"),
    [
        ("", "skull", "cr", "head"),
        ("", "face", "cut", "head"),
        ("", "left eye", "imp", "head"),
        ("", "skull", "tox", "hit"),
        ("", "neck", "cut", "hit"),
        ("", "vitals", "imp", "hit"),
        ("No Head", "face", "cr", "hit"),
    ],
)
def test_which_critical_table(trait, location, damage_type, table):
    assert FOURTH.critical_table(character(trait), location, damage_type) == table
