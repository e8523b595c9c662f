from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.rules.base import Refusal
from gmscreen.rules.dice import Dice, parse_dice


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("3d", Dice(3)),
        ("d", Dice(1)),
        ("4d6", Dice(4)),
        ("d20", Dice(1, sides=20)),
        ("2d+2", Dice(2, 2)),
        (" 2D – 3 ", Dice(2, -3)),
        ("1d−2", Dice(1, -2)),
        ("2d+3-1", Dice(2, 2)),
        ("5dx4", Dice(5, 0, 4)),
        ("5d*4", Dice(5, 0, 4)),
        ("5d×4+7", Dice(5, 7, 4)),
        ("2d+1x3", Dice(2, 3, 3)),
        ("7", Dice(0, 7)),
        ("1000d", Dice(1000)),
    ],
)
def test_spellings(text, dice):
    assert parse_dice(text) == dice


@pytest.mark.parametrize("text", ["", "sword", "0d", "1001d", "2d1", "2d101", "2dx0", "2d+", "2d+1000001"])
def test_what_is_not_dice(text):
    with pytest.raises(Refusal):
        parse_dice(text)


@pytest.mark.parametrize(("text", "faces", "total"), [("2d+3", 5, 8), ("1d-5", 2, -3), ("4dx5+2", 11, 57)])
def test_adds_and_multipliers_follow_the_faces(text, faces, total):
    assert parse_dice(text).total(faces) == total


@pytest.mark.parametrize(("text", "faces"), [("3d", 2), ("3d", 19), ("1d+5", 7), ("2dx3", 13), ("d20", 21)])
def test_impossible_faces(text, faces):
    with pytest.raises(Refusal):
        parse_dice(text).check(faces)


@given(st.builds(Dice, st.integers(1, 99), st.integers(-99, 99), st.integers(1, 20), st.integers(2, 100)))
def test_written_dice_read_back(dice):
    assert parse_dice(str(dice)) == dice


@given(st.integers(1, 4), st.integers(2, 8), st.integers(-3, 35))
def test_odds_match_a_count_of_every_throw(count, sides, faces):
    throws = list(product(range(1, sides + 1), repeat=count))
    counted = Fraction(sum(sum(throw) <= faces for throw in throws), len(throws))
    assert Dice(count, sides=sides).chance_up_to(faces) == counted
