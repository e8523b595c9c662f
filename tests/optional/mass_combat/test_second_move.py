"""The move that a Command Point buys. Foot has 2 MP; clear costs 1, and woods 2."""

import pytest

from gmscreen.rules.base import Refusal
from tests.support import play


@pytest.fixture
def led(war):
    play(war, "commander with Rifles2 leadership 12 strategy 12; battle pitched initiative Red day")
    return war


def march(game, *paths):
    return play(game, *(f"march Rifles1 {path}" for path in paths))["left"]


@pytest.mark.parametrize(
    ("paths", "left"),
    [
        (["clear cp"], 3),
        (["clear cp", "clear x3"], 0),
        (["clear", "clear cp", "woods"], 0),
        (["clear x2", "clear cp"], 1),
        (["clear cp", "woods"], 0),
        (["clear woods cp"], 0),
    ],
)
def test_it_does_not_matter_when_the_cp_is_spent(led, paths, left):
    assert march(led, *paths) == left


@pytest.mark.parametrize("paths", [["clear cp", "clear x4"], ["clear cp", "woods clear"]])
def test_it_goes_no_further_than_two_moves(led, paths):
    with pytest.raises(Refusal, match="That costs"):
        march(led, *paths)


def test_nothing_is_carried_into_the_next_turn(led):
    march(led, "clear cp")
    play(led, "phase turn; phase turn")
    assert march(led, "clear") == 1
