from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.rules import contests, editions
from tests.support import THROWS

WAYS = Counter(THROWS)
SCORES = st.integers(-3, 24)


def made(score, roll):
    return roll <= 4 or (roll <= score and roll < 17)


def standing(score, roll):
    """Success beats failure, and then the margin decides (B348)."""
    return (True, max(score - roll, 0)) if made(score, roll) else (False, min(score - roll, -1))


def winners(first, second, rank):
    counts = [0, 0, 0]
    for one, other in product(WAYS, repeat=2):
        a, b = rank(first, one), rank(second, other)
        counts[0 if a == b else 1 if a > b else 2] += WAYS[one] * WAYS[other]
    return counts


@given(SCORES, SCORES)
def test_quick_odds_match_a_count(first, second):
    counted = tuple(Fraction(count, 216**2) for count in winners(first, second, standing))
    assert contests.quick_odds(first, second) == counted


@given(SCORES, SCORES)
def test_regular_odds_match_a_count_of_deciding_exchanges(first, second):
    _, wins, losses = winners(first, second, made)
    share = Fraction(wins, wins + losses)
    assert contests.regular_odds(first, second) == (0, share, 1 - share)


@pytest.mark.parametrize(
    ("scores", "moved"),
    [
        ((6, 6), (10, 10)),
        ((3, 5), (10, 12)),
        ((7, 4), (7, 4)),
        ((13, 19), (13, 19)),
        ((14, 14), (10, 10)),
        ((19, 16), (13, 10)),
        ((20, 30), (10, 20)),
        ((21, 30), (10, 14)),
        ((75, 50), (15, 10)),
    ],
)
def test_extreme_scores_move_towards_10(scores, moved):
    assert editions.plain(4).regular_scores(*scores) == moved
