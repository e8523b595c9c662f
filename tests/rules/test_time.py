import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.rules.base import Refusal
from gmscreen.rules.time import LONGEST, clock_face, parse_time, spoken


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("4s", 4),
        ("2 turns", 2),
        ("15MIN", 900),
        ("1.5h", 5400),
        ("2h 5min", 7500),
        ("1,200s", 1200),
        ("3days", 259_200),
        ("1week", 604_800),
    ],
)
def test_spellings(text, seconds):
    assert parse_time(text) == seconds


@pytest.mark.parametrize("text", ["", "12", "soon", "2d", "0s", "0.5s", "-3s", "101years", "3 yards"])
def test_what_is_not_a_time(text):
    with pytest.raises(Refusal):
        parse_time(text)


@given(st.integers(1, LONGEST))
def test_a_spoken_time_reads_back(seconds):
    assert parse_time(spoken(seconds)) == seconds


@pytest.mark.parametrize(
    ("seconds", "face"), [(0, "Day 1, 00:00:00"), (86_399, "Day 1, 23:59:59"), (90_061, "Day 2, 01:01:01")]
)
def test_clock_face(seconds, face):
    assert clock_face(seconds) == face
