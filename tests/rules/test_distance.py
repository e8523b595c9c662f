import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.rules.base import Refusal
from gmscreen.rules.distance import read_distance
from tests.support import FOURTH

ROWS = [2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500, 2000, 3000, 5000]


@pytest.mark.parametrize(("penalty", "yards"), [*enumerate(ROWS)])
def test_between_rows_the_larger_counts(penalty, yards):
    found = [FOURTH.range_modifier(each) for each in (yards - 0.5, yards, yards + 0.5)]
    assert found == [-penalty, -penalty, -penalty - 1]


@pytest.mark.parametrize("yards", [0, 0.1, 1, 1.5])
def test_closeness_gives_no_bonus(yards):
    assert FOURTH.range_modifier(yards) == 0


@given(st.integers(2, 10**9))
def test_ten_times_as_far_is_six_worse(yards):
    assert FOURTH.range_modifier(10 * yards) == FOURTH.range_modifier(yards) - 6


@pytest.mark.parametrize(
    ("text", "yards"),
    [
        ("0", 0),
        ("17", 17),
        ("2.5 yd", 2.5),
        ("1,500", 1500),
        ("6ft", 2),
        ("18in", 0.5),
        ("1mi", 1760),
        ("20m", 20),
        ("2km", 2000),
        ("", None),
        ("-3", None),
        ("3lb", None),
        ("1,50", None),
    ],
)
def test_reading(text, yards):
    assert read_distance(text) == yards


def test_an_absurd_distance_is_refused():
    with pytest.raises(Refusal):
        read_distance("999999999999999mi")
