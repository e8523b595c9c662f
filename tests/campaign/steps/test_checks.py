import pytest

from gmscreen.rules.base import Refusal
from tests.support import conditions, owed, picked, play

ORC = "add Orc st 13 parry 9; skill orc Stealth 12"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("roll 2d-4 =3", {"total": -1}),
        ("roll 3dx2 +1 =10", {"total": 21}),
        ("check 11 +3 -1 =9", {"target": 13, "roll": 9, "margin": 4, "outcome": "success"}),
        ("check 14 +1 =5", {"outcome": "critical success"}),
        ("check 16 -1 =17", {"outcome": "critical failure"}),
        ("check orc stealth -2 =11", {"target": 10, "margin": -1, "outcome": "failure"}),
        ("fp orc -7; check orc st =9", {"target": 7}),
        ("trait orc Fit; check orc ht =9", {"target": 11}),
        ("hp orc -9; posture orc kneeling; check orc parry =9", {"target": 7}),
        ("hp orc -9; set orc db 2; check orc dodge =9", {"target": 6}),
        # Only a defense may be tried below 3 (B345).
        ("check orc dodge -7 =4", {"target": 1, "outcome": "critical success"}),
    ],
)
def test_rolls(game, script, expected):
    assert picked(play(game, ORC, script), expected) == expected


@pytest.mark.parametrize(
    "script",
    [
        "roll 5",
        "check 5 -3",
        "check orc dx -8",
        "check 10 =2",
        "check orc block",
        "check orc consciousness",
        "mark orc unconscious; check orc dodge",
        "mark orc dead; check orc ht",
    ],
)
def test_refusals(game, script):
    with pytest.raises(Refusal):
        play(game, ORC, script)


def test_a_players_check_waits_unless_it_is_secret(game):
    assert "roll" in play(game, "add Ada pc per 13; check ada per secret")
    assert "roll" not in play(game, "check ada per -2")
    assert owed(game, "ada") == ["check 11"]
    assert play(game, "answer ada =8")["margin"] == 3


def test_one_who_cannot_roll_does_not_stop_the_rest(game):
    play(game, "add Ada pc block 9; add Bea pc; check pcs block")
    assert (owed(game, "ada"), owed(game, "bea")) == (["defense 9"], [])


def test_a_health_roll_called_by_name_has_its_effects(game):
    play(game, "add Orc; check orc knockdown -2 =9")
    assert conditions(game) == {"stunned"}
