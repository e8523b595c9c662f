import pytest

from gmscreen.rules.base import Refusal
from tests.support import owed, play


@pytest.mark.parametrize(
    ("dice", "side", "waits"),
    [
        ("app", "foe", False),
        ("app", "ally", False),
        ("app", "pc", True),
        ("table", "foe", True),
        ("table", "pc", True),
    ],
)
def test_whose_rolls_wait(game, dice, side, waits):
    play(game, f"option dice {dice}; add Orc {side}; hit orc 6")
    assert owed(game) == ["knockdown 10"] * waits


@pytest.mark.parametrize(
    ("script", "left"),
    [
        ("", ["death 10", "death 10", "knockdown 10"]),
        ("answer orc =9", ["death 10", "knockdown 10"]),
        ("answer orc knockdown =9", ["death 10", "death 10"]),
        ("answer orc knockdown", ["death 10", "death 10"]),
        ("answer orc every =9 =9 =9", []),
        ("answer orc every =16", []),
        ("answer orc =11", ["death 10"]),
        ("skip orc death", ["death 10", "knockdown 10"]),
        ("skip orc death every", ["knockdown 10"]),
        ('trait orc "Hard to Kill" 2', ["death 12", "death 12", "knockdown 10"]),
        ("mark orc dead", []),
    ],
)
def test_answering_and_skipping(game, script, left):
    play(game, "add Orc pc; hit orc 30 burn", script)
    assert owed(game) == left


def test_spare_totals_answer_what_follows_in_order(game):
    play(game, "add Orc; hit orc 5d burn =30 =9 =9")
    assert owed(game) == ["knockdown 10"]


def test_a_roll_leaves_with_its_subject(game):
    play(game, "add Orc; hit orc 6; remove orc")
    assert game.campaign.owed == ()


@pytest.mark.parametrize("line", ["answer orc death", "skip orc stun", "answer orc =19", "answer orc 5 cut"])
def test_a_refused_answer_leaves_the_roll_owed(game, line):
    play(game, "add Orc; hit orc 6")
    with pytest.raises(Refusal):
        play(game, line)
    assert owed(game) == ["knockdown 10"]
