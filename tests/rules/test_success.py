from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.rules.success import Modifier, SuccessRoll, Target, chance
from tests.support import THROWS

LETTERS = {"critical success": "S", "success": "s", "failure": "f", "critical failure": "F"}


# A letter for each roll from 3 to 18; capitals are criticals (B347-348).
@pytest.mark.parametrize(
    ("score", "outcomes"),
    [
        (-7, "SSFFFFFFFFFFFFFF"),
        (1, "SSffffffFFFFFFFF"),
        (3, "SSffffffffFFFFFF"),
        (4, "SSfffffffffFFFFF"),
        (5, "SSsfffffffffFFFF"),
        (6, "SSssfffffffffFFF"),
        (7, "SSsssfffffffffFF"),
        (10, "SSssssssffffffFF"),
        (14, "SSssssssssssffFF"),
        (15, "SSSssssssssssfFF"),
        (16, "SSSSssssssssssfF"),
        (17, "SSSSssssssssssfF"),
        (30, "SSSSssssssssssfF"),
    ],
)
def test_outcomes(score, outcomes):
    assert "".join(LETTERS[SuccessRoll(score, roll).outcome] for roll in range(3, 19)) == outcomes


@pytest.mark.parametrize(
    ("score", "roll", "margin"),
    [(13, 8, 5), (13, 13, 0), (13, 14, -1), (25, 10, 15), (20, 17, -1), (18, 18, -1), (2, 4, 0)],
)
def test_margins(score, roll, margin):
    assert SuccessRoll(score, roll).margin == margin


@pytest.mark.parametrize(
    ("score", "in_216"),
    [*enumerate([4, 4, 4, 10, 20, 35, 56, 81, 108, 135, 160, 181, 196, 206, 212, 212, 212], 2)],
)
def test_chance_of_success(score, in_216):
    assert chance(score) == Fraction(in_216, 216)


@given(st.integers(-10, 30), st.sampled_from(list(LETTERS)))
def test_chance_of_each_outcome_matches_a_count(score, outcome):
    count = sum(SuccessRoll(score, roll).outcome == outcome for roll in THROWS)
    assert Target("", score).chance_of(outcome) == Fraction(count, 216)


@pytest.mark.parametrize(("modifiers", "score"), [((), 13), ((-2,), 13), ((-3,), 12), ((4, -8), 11)])
def test_a_cap_comes_after_the_modifiers(modifiers, score):
    assert Target("Will", 15, cap=Modifier(13)).plus(*map(Modifier, modifiers)).score == score
