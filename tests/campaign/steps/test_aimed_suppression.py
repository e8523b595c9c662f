"""Aim counts in suppression fire, up to its cap (B409)."""

import pytest

from gmscreen.rules.base import Refusal
from tests.support import play

CAST = "add Ada dx 14; add Orc; add Elf; weapon ada Gun 12 2d pi acc 3 range 500/1000 rof 10"


@pytest.mark.parametrize(
    ("words", "skill"), [("range 100", 4), ("range 100 aim 1", 7), ("range 10 aim 1", 8)]
)
def test_aim_is_added_before_the_cap(game, words, skill):
    assert play(game, CAST, f"attack ada orc gun suppression {words} =12")["target"] == skill


def test_it_holds_for_all_who_enter_and_for_that_turn_only(game):
    def skill(foe):
        return play(game, f"attack ada {foe} gun suppression range 100 =12")["target"]

    play(game, CAST, "start; maneuver ada aim; next; next; next")
    assert skill("orc") == 7
    play(game, "next")
    assert skill("elf") == 7
    play(game, "next; next")
    assert skill("orc") == 4


def test_it_cannot_be_aimed_at_a_location(game):
    with pytest.raises(Refusal, match="random location"):
        play(game, CAST, "attack ada orc gun suppression skull range 10 =12")
