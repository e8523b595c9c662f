import pytest

from gmscreen.rules.base import Refusal
from tests.support import THROWS, play

STEPS = [
    (yards * 10**power, 6 * power + at) for power in range(4) for at, yards in enumerate((2, 3, 5, 7, 10, 15))
]


@pytest.mark.parametrize(("yards", "step"), STEPS)
def test_range_and_size_at_each_step_and_just_past_it(game, yards, step):
    lines = (f"{verb} {each}" for verb in ("range", "size") for each in (yards, yards + 0.5))
    assert [play(game, line)["modifier"] for line in lines] == [-step, -step - 1, step, step + 1]


@pytest.mark.parametrize(
    ("line", "modifier"),
    [
        *(("range 0", 0), ("range 40 speed 30", -9), ("range 51ft", -6), ("size 1ft", -5), ("size 1yd", -2)),
        *(("far 200", 0), ("far 201", -1), ("far 0.5mi", -1), ("far 1mi", -2), ("far 3mi", -3)),
        *(("far 10mi", -4), ("far 30mi", -5), ("far 100mi", -6), ("far 300mi", -7), ("far 1000mi", -8)),
        *(
            ("far 10000mi", -10),
            ("time x1", 0),
            ("time x2", 1),
            ("time x3", 1),
            ("time x4", 2),
            ("time x8", 3),
        ),
        *(("time x15", 4), ("time x30", 5), ("time x99", 5), ("time 90%", -1), ("time 10%", -9)),
        *(("time 10min of 20min", -5), ("tl 8 9", -5), ("tl 8 10", -10), ("tl 8 11", -15), ("tl 8 12", None)),
        *(
            ("tl 8 8", 0),
            ("tl 8 7", -1),
            ("tl 8 6", -3),
            ("tl 8 4", -7),
            ("tl 8 2", -11),
            ("tl 8 12 other", -4),
        ),
    ],
)
def test_modifiers(game, line, modifier):
    assert play(game, line)["modifier"] == modifier


@pytest.mark.parametrize("score", range(3, 21))
def test_odds_agree_with_a_count_of_the_dice(game, score):
    assert play(game, f"odds {score}")["in_216"] == sum(t <= 4 or t <= min(score, 16) for t in THROWS)


def test_strength_throwing_and_cover(game):
    assert game.run("st 13").entries[0].text == "ST 13: thrust 1d, swing 2d-1, Basic Lift 34 lb"
    thrown = play(game, "throw st 10 20lb")
    assert (thrown["yards"], thrown["damage"]) == (6, "1d-1")
    assert play(game, "cover brick 4in") == play(game, "cover brick 10cm")
    with pytest.raises(Refusal):
        game.run("throw st 10 161lb")


def test_metric_is_a_way_of_showing(game):
    play(game, "option units metric")
    assert game.run("range 20").text.startswith("Range 20 m: −6")


def test_a_sent_modifier_counts_once_and_undo_brings_it_back(game):
    play(game, "add Ada pc dx 14", "range 17 use", "mod +1 steady")
    assert play(game, "check ada dx =9")["target"] == 9
    assert play(game, "check ada dx =9")["target"] == 14
    assert play(game, "undo", "undo", "check ada dx =9")["target"] == 9


def test_a_sent_range_counts_once_in_a_shot(game):
    play(
        game, "add Ada pc", "add Orc", "weapon ada Bow 16 1d imp range 10/200", "range 40 use", "range 17 use"
    )
    assert play(game, "attack ada orc =18")["target"] == 10
    assert play(game, "undo", "attack ada orc range 5 =18")["target"] == 14


def test_units_as_people_say_them(game):
    assert [
        play(game, line)["modifier"] for line in ("range 40 speed 60mph", "range 5 speed 36kph", "size 5'10")
    ] == [-9, -5, 0]
    assert play(game, "option units metric", "cover brick 10") == play(game, "cover brick 4in")
