import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.rules.damage import parse_damage
from gmscreen.rules.effects import Mark, of_kind
from gmscreen.rules.wounds import Blow
from tests.support import FOURTH, character


def wound(who, text, location="torso"):
    damage = parse_damage(text)
    return FOURTH.wound(who, Blow(damage, damage.dice.adds, location))


@pytest.mark.parametrize(
    ("armor", "damage", "location", "dr", "injury"),
    [
        (4, "4 cut", "torso", 4, 0),
        (4, "5 cut", "torso", 4, 1),
        (4, "7 cut", "torso", 4, 4),
        (4, "5 pi-", "torso", 4, 1),
        (7, "10(2) cr", "torso", 3, 7),
        (8, "10(3) cr", "torso", 2, 8),
        (14, "10(5) cr", "torso", 2, 8),
        (9, "10(10) cr", "torso", 0, 10),
        (250, "10(100) cr", "torso", 2, 8),
        (250, "10(inf) cr", "torso", 0, 10),
        (3, "10(0.5) cr", "torso", 6, 4),
        (3, "20(0.2) cr", "torso", 15, 5),
        (3, "40(0.1) cr", "torso", 30, 10),
        (0, "10(0.5) cr", "torso", 1, 9),
        (0, "10(0.1) cr", "torso", 1, 9),
        (0, "2 cr", "skull", 2, 0),
        (0, "3 cr", "skull", 2, 4),
        (3, "10(2) cr", "skull", 2, 32),
        (0, "10(0.5) cr", "skull", 4, 24),
        (0, "3 tox", "skull", 0, 3),
    ],
)
def test_dr_and_divisors(armor, damage, location, dr, injury):
    result = wound(character(dr=armor), damage, location)
    assert (result.dr, result.injury) == (dr, injury)


@pytest.mark.parametrize(("damage", "basic"), [("0 cr", 0), ("1-4 cr", 0), ("0 cut", 1), ("1-4 pi", 1)])
def test_least_basic_damage(damage, basic):
    assert wound(character(), damage).basic_damage == basic


@pytest.mark.parametrize(
    ("traits", "damage", "injury"),
    [
        (["Vulnerability (Cutting)"], "5 cut", 9),  # 3 × 1.5 × 2, rounded once
        (["Vulnerability (Cutting)"], "2 cut", 0),
        (["Vulnerability (Burning)", "Diffuse"], "9 burn", 2),
        ([("Damage Reduction", 2)], "9 cut", 5),
        ([("Damage Reduction", 4)], "3 cr", 1),
        (["Homogenous"], "3 pi-", 1),
        (["Diffuse"], "3 cr", 1),
    ],
)
def test_traits_that_scale_injury(traits, damage, injury):
    assert wound(character(*traits, dr=2), damage).injury == injury


@pytest.mark.parametrize(
    ("trait", "hp", "location", "cripples_at"),
    [
        ("", 10, "left arm", 6),
        ("", 11, "right leg", 6),
        ("", 12, "left leg", 7),
        ("", 10, "left hand", 4),
        ("", 12, "right foot", 5),
        ("", 14, "right hand", 5),
        ("Homogenous", 10, "left arm", 6),
        (("Extra Arms", 2), 12, "left arm", 4),
        (("Extra Arms", 2), 12, "left hand", 3),
        (("Extra Arms", 2), 12, "left leg", 7),
        (("Extra Legs", 6), 18, "left leg", 4),
        (("Extra Legs", 6), 18, "left foot", 3),
        (("Extra Legs", 6), 18, "left arm", 10),
    ],
)
def test_crippling_and_dismemberment(trait, hp, location, cripples_at):
    def result(amount):
        done = wound(character(trait, hp=hp), f"{amount} cr", location)
        return done.injury, done.major, [mark.condition for mark in of_kind(Mark, done.effects)]

    crippled = (cripples_at, True, [f"crippled {location}"])
    assert result(cripples_at - 1) == (cripples_at - 1, False, [])
    assert result(cripples_at) == result(2 * cripples_at - 1) == crippled
    assert result(2 * cripples_at) == (cripples_at, True, [f"crippled {location}", f"destroyed {location}"])


@pytest.mark.parametrize(
    ("trait", "hp", "damage", "injury", "blinded"),
    [
        ("", 40, "1 pi", 4, False),
        ("", 39, "1 pi", 4, True),
        ("", 10, "6 pi", 24, True),
        ("No Brain", 10, "1 pi", 1, False),
        ("No Brain", 10, "2 pi", 2, True),
        ("No Eyes", 10, "4 pi", 4, False),
        ("Diffuse", 5, "4 pi", 1, False),
    ],
)
def test_an_eye_is_blinded_with_no_cap(trait, hp, damage, injury, blinded):
    done = wound(character(trait, hp=hp), damage, "left eye")
    assert (done.injury, Mark("crippled left eye") in done.effects) == (injury, blinded)


@given(
    st.sampled_from(["", "Unliving", "Homogenous", "Diffuse", "No Brain", "Damage Reduction"]),
    st.sampled_from(FOURTH.body.locations),
    st.sampled_from(["pi-", "pi", "pi+", "pi++", "imp", "tbb"]),
    st.integers(1, 40),
    st.integers(0, 12),
    st.integers(1, 40),
)
def test_whatever_penetrates_injures_and_more_is_never_less(trait, location, damage_type, hp, dr, amount):
    who = character(trait, hp=hp, dr=dr)
    less, more = (wound(who, f"{amount + extra} {damage_type}", location) for extra in (0, 1))
    assert (less.injury > 0) == (amount > less.dr)
    assert less.injury <= more.injury
