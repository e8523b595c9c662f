from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.optional.guns.arsenal import guns
from gmscreen.optional.guns.conversion import average, converted
from gmscreen.rules.base import Refusal
from gmscreen.rules.damage import Damage
from gmscreen.rules.dice import Dice
from tests.support import play, show


@pytest.mark.parametrize(
    ("listed", "new"),
    [
        *(("3d", "1d+2(2)"), ("4d", "2d(2)"), ("4d+1", "2d+1(2)"), ("4d+2", "2d+1(2)"), ("5d", "2d+2(2)")),
        *(("5d+1", "3d-1(2)"), ("6d", "3d(2)"), ("7d", "3d+2(2)"), ("9d+1", "5d-1(2)"), ("13d+1", "7d-1(2)")),
        *(
            ("4d(3)", "3d(4)"),
            ("6d+2 gauss", "5d(4)"),
            ("7d hardcore", "3d+2(4)"),
            ("7d(2) pi-", "3d+2(4) pi-"),
        ),
        *(("7d hollow-point", "3d+2"), ("6dx2", "6d(2)"), ("6dx10", "6dx5(2)"), ("1d", "1d-2(2)")),
    ],
)
def test_conversion(game, listed, new):
    assert play(game, f"survivable {listed}") == {"damage": new}


@given(st.integers(2, 200), st.integers(-1, 3), st.sampled_from([1.0, 3.0]))
def test_the_average_is_within_half_a_point(count, adds, divisor):
    dice, share = Dice(count, adds), Fraction(3, 4) if divisor == 3 else Fraction(1, 2)
    assert abs(average(converted(Damage(dice, "pi", divisor)).dice) - average(dice) * share) <= 0.5


@pytest.mark.parametrize("text", ["9", "sw+1", "5d(3) hardcore"])
def test_what_is_no_gun_is_refused(game, text):
    with pytest.raises(Refusal):
        play(game, f"survivable {text}")


def test_a_marked_gun_is_converted_only_while_the_option_is_on(game):
    play(
        game,
        "add Ada; add Orc hp 40 dr 6; weapon ada Rifle 14 7d pi range 900/4000; option survivable-guns on",
    )
    play(game, "velocity ada rifle; attack ada orc range 2 =10 =17 =12")
    assert show(game)["hp"] == 40 - (14 - 3)
    assert str(game.campaign.find(1).sheet.weapons[0].damage) == "7d pi"
    play(game, "heal orc; option survivable-guns off; attack ada orc range 2 =10 =17 =20")
    assert show(game)["hp"] == 40 - (20 - 6)


@pytest.mark.parametrize("name", guns())
def test_every_revised_gun_can_be_given_and_is_not_converted_twice(game, name):
    play(game, f"option survivable-guns on; add Ada dx 12; issue ada {name}")
    (gun,) = game.campaign.find(1).sheet.weapons
    assert (gun.skill, gun.firearm, gun.damage.divisor) == (8, True, 4 if "Gauss" in name else 2)
    with pytest.raises(Refusal, match="already converted"):
        play(game, f'velocity ada "{name}"')


@pytest.mark.parametrize(("gun", "skill"), [("Battle Rifle", 15), ("SAW", 13), ("HMG", 6)])
def test_a_gun_goes_by_the_sheets_skill(game, gun, skill):
    play(game, f'option survivable-guns on; add Ada; skill ada "Guns (Rifle)" 15; issue ada {gun}')
    assert game.campaign.find(1).sheet.weapons[0].skill == skill
