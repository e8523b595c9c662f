"""Impairment, persistence, the wall and slow recovery, with the article's examples."""

from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.game import Game
from gmscreen.rules.base import Refusal
from tests.support import conditions, loaded_by, owed, picked, play, show

# The FP left at each penalty from −1 to −10, by starting FP.
THRESHOLDS = {
    8: "6 4 3 1 0 -2 -4 -5 -7 -8",
    9: "7 5 3 1 0 -2 -4 -6 -8 -9",
    10: "8 6 4 2 0 -2 -4 -6 -8 -10",
    11: "8 6 4 2 0 -3 -5 -7 -9 -11",
    12: "9 7 4 2 0 -3 -5 -8 -10 -12",
    13: "10 7 5 2 0 -3 -6 -8 -11 -13",
    14: "11 8 5 2 0 -3 -6 -9 -12 -14",
    15: "12 9 6 3 0 -3 -6 -9 -12 -15",
    16: "12 9 6 3 0 -4 -7 -10 -13 -16",
    17: "13 10 6 3 0 -4 -7 -11 -14 -17",
    18: "14 10 7 3 0 -4 -8 -11 -15 -18",
    19: "15 11 7 3 0 -4 -8 -12 -16 -19",
    20: "16 12 8 4 0 -4 -8 -12 -16 -20",
}


@pytest.mark.parametrize("full", THRESHOLDS)
def test_every_threshold_in_play_and_in_the_reference(game, full):
    starts = list(map(int, THRESHOLDS[full].split()))
    row = play(game, "table fp penalty thresholds")["rows"][full - 8]
    assert " ".join(row[1:]).replace("−", "-") == THRESHOLDS[full]
    play(game, f"option impairment on; add Orc st 20 dx 15 hp 99 fp {full}")
    for left in range(full - 1, -full - 1, -1):
        steps, now = sum(left <= start for start in starts), play(game, "fp orc -1; show orc")
        assert (now["dx"], now["st"], now["max_hp"], now["max_fp"]) == (15 - steps, 20 - 2 * steps, 99, full)


@pytest.mark.parametrize(
    ("script", "facts"),
    [
        ("fp orc -8", {"move": 3, "dodge": 6, "conditions": []}),
        ("set orc load 20; fp orc -10", {"st": 5, "enc": 3, "move": 1}),
        ("set orc enc 1; fp orc -2", {"enc": 1}),
        ("set orc enc 1; fp orc -6", {"enc": 2}),
        (
            "set orc speed 6 move 7 dodge 10 will 12; fp orc -2",
            {"speed": 5.5, "move": 6, "dodge": 9, "will": 11},
        ),
        (
            "weapon orc Axe 14 sw+2 cut; fp orc -4",
            {"parry": 9, "attacks": [{"name": "Axe", "skill": 12, "damage": "1d cut"}]},
        ),
        ("skill orc Shield 12; fp orc -2", {"block": 8, "skills": {"Shield": 11}}),
        ("set orc parry 9; fp orc -6", {"parry": 7}),
        ("set orc hp 50; fp orc -16", {"dx": 2, "st": 2}),
        ("set orc hp 50; option stop-at-zero on; fp orc -16", {"dx": 5, "st": 5}),
        ("option fine-st on; set orc st 14 fp 17; fp orc -2", {"st": 13, "dx": 10}),
        ("option fine-st on; set orc st 100 fp 17; fp orc -20", {"st": 41}),
        ("fp orc -8; option impairment off", {"dx": 10, "st": 5, "conditions": ["tired"]}),
    ],
)
def test_impairment(game, script, facts):
    play(game, "option impairment on; add Orc", script)
    assert picked(show(game), facts) == facts


@pytest.mark.parametrize(
    ("line", "target"),
    [
        ("attack orc imp axe =10", 12),
        ("attack orc imp punch =10", 8),
        ("check orc stealth =10", 11),
        ("check orc hearing =10", 8),
        ("defend orc parry =10", 9),
        ("cast orc Light 14 cost 0 =10", 12),
        ("fright orc =5", 8),
    ],
)
def test_impairment_flows_into_every_roll(game, line, target):
    play(
        game,
        "option impairment on; add Orc; add Imp; weapon orc Axe 14 2d cut; skill orc Stealth 13; fp orc -4",
    )
    assert play(game, line)["target"] == target


@pytest.mark.parametrize(("relative", "bonus"), list(enumerate([0, 1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5])))
def test_the_training_bonus(game, relative, bonus):
    play(
        game,
        (
            "option persistence on; add Orc will 6; "
            f"skill orc Running {10 + relative}; exert orc 1 using Running"
        ),
    )
    assert owed(game) == [f"persistence {9 + bonus}"]


def test_the_sprinter_rolls_only_once_impaired(game):
    play(game, "option persistence on; option impairment on; add Orc will 11; skill orc Running 14")
    play(game, "exert orc 1 using Running")
    assert owed(game) == []
    play(game, "exert orc 1 using Running")
    assert owed(game) == ["persistence 16"]
    play(game, "answer orc =17")
    assert "flagging" in conditions(game)


@pytest.mark.parametrize(
    ("script", "rolls"),
    [
        ("set orc will 7; fp orc -1", []),
        ("set orc will 6; fp orc -1", ["persistence 16"]),
        ("set orc will 6; exert orc 1", []),
        ("set orc will 6; exert orc 1; next", ["persistence 16"]),
        ("fright orc =11 =3; clear orc stunned; fp orc -1", ["persistence 15"]),
        ("hp orc -7; fp orc -1", ["persistence 16"]),
        ("option uncapped-injury on; hp orc -7; fp orc -1", ["persistence 13"]),
        ("mark orc severe pain; fp orc -1", ["persistence 16"]),
    ],
)
def test_persistence_in_a_fight(game, script, rolls):
    play(game, "option persistence on; add Orc; weapon orc Axe 12 2d cut; start", script)
    assert owed(game) == rolls


def test_sergeant_collins(game):
    play(
        game,
        (
            "add Orc ht 13 will 20; skill orc Running 14; fp orc -9; "
            "option last-gasp on; exert orc 1 using Running"
        ),
    )
    assert owed(game) == ["wall 16"]
    play(game, "answer orc =17")
    assert show(game)["hp"] == 9


@pytest.mark.parametrize(
    ("script", "hp", "rolls"),
    [
        ("fp orc -1", 10, ["wall 11"]),
        ("option slow-recovery on; fp orc -1", 10, ["wall 15"]),
        ("set orc ht 18; fp orc -5", 10, []),
        ("fp orc -12", 10, ["wall 11"]),
        ("fp orc -22", 8, ["wall 11"]),
        ("fp orc -3; answer orc =12 =11 =12", 8, []),
        ("fp orc -1; fp orc -1; answer orc =12 =12", 8, []),
        ("fp orc -1; answer orc =18 =6", 6, []),
        ("fp orc -1; answer orc =18 =1", 9, []),
        ("option impairment on; fp orc -3; answer orc =11", 10, ["wall 10"]),
        ("option impairment on; option stop-at-zero on; fp orc -13; skip orc; fp orc -1", 10, ["wall 4"]),
    ],
)
def test_hitting_the_wall(game, script, hp, rolls):
    play(game, "option hitting-the-wall on; add Orc", script)
    assert (show(game)["hp"], owed(game)) == (hp, rolls)


@pytest.mark.parametrize(
    ("script", "fp"),
    [
        ("fp orc -5; rest 119min", 5),
        ("fp orc -5; rest 10h", 10),
        ("fp orc -5; rest 1h; wait 5h; rest 1h", 6),
        ("fp orc -8; rest 33h", 9),
        ("fp orc -8; rest 34h", 10),
        ("fp orc -20; rest 289h", 9),
        ("fp orc -20; rest 290h", 10),
        ("trait orc Fit; fp orc -8; rest 17h", 10),
        ("trait orc Very Unfit; fp orc -1; rest 3h", 9),
        ("fp orc -2; rest 1h; fp orc -1; rest 1h", 7),
        ("fp orc -8; rest 10h; fp orc -1; rest 2h", 7),
        ("fp orc -8; rest 10h; fp orc -1; rest 9h", 7),
        ("fp orc -5; rest 4h; fp orc -4; rest 18h", 9),
        ("fp orc -12; rest 100h; fp orc -1; rest 2h", 10),
        ("fp orc -8; rest 10h; option slow-recovery off; option slow-recovery on; rest 7h", 7),
        ('trait orc "Regeneration (FP per hour)" 2; fp orc -8; wait 90min', 5),
        ('trait orc "Regeneration (FP per second)"; fp orc -8; start; next; next', 4),
        ('skill orc "Breath Control" 12; fp orc -3; rest 1h; breathe orc =12; rest 1h; breathe orc =13', 8),
        ("option spell-fp one; cast orc Captivate 12 cost 8 =10", 9),
    ],
)
def test_slow_recovery(game, script, fp):
    play(game, "option slow-recovery on; add Orc hp 40", script)
    assert show(game)["fp"] == fp


def test_thirteen_fp_from_minus_five(game):
    play(game, "option slow-recovery on; add Orc fp 13 hp 20; fp orc -18")
    assert show(game)["fatigue"] == {"mild": 6, "severe": 7, "deep": 5}
    assert play(game, "rest 50h; show orc")["fatigue"] == {"mild": 0, "severe": 0, "deep": 5}
    assert play(game, "rest 18h; show orc")["fp"] == 8
    assert play(game, "rest 28min; show orc")["fp"] == 9


def test_breath_control_is_once_an_interval_from_its_middle(game):
    play(game, 'option slow-recovery on; add Orc; skill orc "Breath Control" 12; fp orc -3; rest 59min')
    with pytest.raises(Refusal, match="1 min more"):
        game.run("breathe orc")
    play(game, "rest 1min; breathe orc =15")
    with pytest.raises(Refusal, match="already tried"):
        game.run("breathe orc")


def test_the_recovery_rates(game):
    rows = {row[0]: row[1:] for row in play(game, "table fp recovery rates")["rows"]}
    assert (rows["8"], rows["10"], rows["13"]) == (
        ("2.5", "10", "30"),
        ("2", "8", "24"),
        ("1.67", "5.71", "18.46"),
    )


@settings(max_examples=30)
@given(st.integers(2, 30), st.lists(st.integers(1, 200_000), min_size=2, max_size=4))
def test_slow_rest_in_pieces_does_what_it_does_whole(full, pieces):
    def after(spans):
        with closing(Game(seed=1)) as game:
            play(game, f"option slow-recovery on; add Orc hp 99 fp {full}; fp orc -{2 * full - 1}")
            return play(game, *(f"rest {span}s" for span in spans), "show orc")

    assert after(pieces) == after([sum(pieces)])


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize(("tiring", "hours"), [(5, 10), (6, 18), (7, 26)])
def test_making_up_sleep_leaves_slow_rest_at_its_pace(game, whole, tiring, hours):
    play(game, f"option slow-recovery on; add Orc; miss orc sleep 3; fp orc -{tiring}")
    assert play(game, "recovery orc")["seconds"] == hours * 3600
    play(game, *([f"rest {hours - 1}h sleep"] if whole else ["rest 1h sleep"] * (hours - 1)))
    assert play(game, "recovery orc")["seconds"] == 3600
    assert play(game, "rest 1h sleep; show orc")["fp"] == 10


def test_making_up_sleep_gives_no_second_try_at_breath_control(game):
    play(game, 'option slow-recovery on; add Orc; skill orc "Breath Control" 12; miss orc sleep; fp orc -7')
    play(game, "rest 7h; rest 7h sleep; breathe orc =15; rest 1h sleep")
    with pytest.raises(Refusal, match="already tried"):
        game.run("breathe orc")


def test_with_the_options_off_none_of_it_is_loaded():
    loaded = loaded_by("add Orc", "fp orc -3", "start", "hit orc 3", "rest 1h", "show orc")
    assert [name for name in loaded if name.startswith("gmscreen.optional")] == []
