from fractions import Fraction

import pytest

from gmscreen.rules.wording import fold, listed, percent


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (Fraction(0), "0%"),
        (Fraction(1, 5000), "under 0.1%"),
        (Fraction(4, 216), "1.9%"),
        (Fraction(160, 216), "74.1%"),
        (Fraction(4999, 5000), "over 99.9%"),
        (Fraction(1), "100%"),
    ],
)
def test_a_possibility_never_rounds_to_a_certainty(chance, text):
    assert percent(chance) == text


@pytest.mark.parametrize(
    ("one", "other"), [("Fast-Talk", "fast talk"), ("Renée", "RENEE"), ("Orc 2", "orc2"), ("D’Arc", "d'arc")]
)
def test_names_that_compare_alike(one, other):
    assert fold(one) == fold(other)


@pytest.mark.parametrize(
    ("names", "text"),
    [("", ""), ("a", "a"), ("ab", "a and b"), ("abc", "a, b and c"), ("abcde", "a, b and 3 more")],
)
def test_lists(names, text):
    assert listed(names, most=3) == text
