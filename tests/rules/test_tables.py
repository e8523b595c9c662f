from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.rules.base import Refusal
from gmscreen.rules.editions import ruleset
from tests.support import FOURTH, THROWS

RANGES = {
    **dict.fromkeys(("hit", "head", "miss", "unarmed", "spell", "location"), (3, 18)),
    "fright": (4, 40),
    "reaction": (0, 19),
}


@pytest.mark.parametrize("name", RANGES)
def test_rows_leave_no_gap_and_each_has_a_text(name):
    table, (low, high) = FOURTH.table(name), RANGES[name]
    totals = [total for row in table.rows for total in range(row.rolls[0], row.rolls[1] + 1)]
    assert totals == list(range(low, high + 1))
    assert all(table.result(total).text for total in totals)


@given(st.sampled_from(list(RANGES)), st.integers(-25, 40))
def test_row_odds_match_a_count(name, modifier):
    table = FOURTH.table(name)
    landed = [table.index(roll + modifier) for roll in THROWS]
    counted = [Fraction(landed.count(index), 216) for index in range(len(table.rows))]
    assert [table.chance(row, modifier) for row in table.rows] == counted


@pytest.mark.parametrize(
    ("modifier", "in_216"),
    [
        (0, [0, 1, 19, 61, 79, 46, 10, 0]),
        (3, [0, 0, 1, 19, 61, 79, 46, 10]),
        (-6, [20, 61, 79, 46, 10, 0, 0, 0]),
        (16, [0, 0, 0, 0, 0, 0, 0, 216]),
        (-18, [216, 0, 0, 0, 0, 0, 0, 0]),
    ],
)
def test_reaction_odds(modifier, in_216):
    table = FOURTH.table("reaction")
    assert [216 * table.chance(row, modifier) for row in table.rows] == in_216


def test_spell_failures_that_share_a_result():
    groups = [(3,), (4,), (5, 6), (7,), (8,), (9,), (10, 11), (12,), (13,), (14,), (15, 16), (17,), (18,)]
    texts = [{FOURTH.table("spell").result(total).text for total in group} for group in groups]
    assert all(len(text) == 1 for text in texts)
    assert len(set.union(*texts)) == len(groups)


def test_an_unknown_edition_is_refused():
    with pytest.raises(Refusal):
        ruleset(2)
