"""What thirst and missed sleep cost (B426-427)."""

import pytest

from tests.support import conditions, play, show


@pytest.mark.parametrize(
    ("script", "fp", "hp"),
    [
        ("mark orc sleepless", 9, 10),
        ("mark orc sleepless; mark orc sleepless", 9, 10),
        ("start; mark orc sleepless; next; next", 9, 10),
        ("mark orc sleepless; wait 239min", 9, 10),
        ("mark orc sleepless; wait 4h", 8, 10),
        ("mark orc sleepless; wait 1day", 3, 10),
        ("mark orc thirsty; wait 1day", 7, 10),
        ("mark orc parched; wait 23h", 8, 10),
        ("mark orc parched; wait 2days", 2, 8),
        ("mark orc thirsty; wait 4h; mark orc parched; wait 4h", 9, 10),
        ("mark orc parched; wait 3days", -2, 5),
        ("trait orc Machine; mark orc parched; wait 3days", None, 10),
    ],
)
def test_the_clock_charges_them(game, script, fp, hp):
    play(game, "add Orc", script)
    assert (show(game)["fp"], show(game)["hp"]) == (fp, hp)


def test_water_ends_both_degrees_of_thirst(game):
    play(game, "add Orc; mark orc parched; wait 1day; rest 1day water")
    assert (show(game)["fp"], show(game)["hp"], conditions(game)) == (10, 9, set())


@pytest.mark.parametrize(
    ("script", "left"),
    [
        ("mark orc parched for 1day; wait 25h", set()),
        ("mark orc thirsty; mark orc parched for 1day; wait 25h", {"thirsty"}),
        ("mark orc parched; clear orc thirsty", set()),
        ("mark orc parched; clear orc parched", {"thirsty"}),
    ],
)
def test_thirst_comes_and_goes_with_being_parched(game, script, left):
    play(game, "add Orc", script)
    assert conditions(game) == left


def test_sleep_is_not_short_for_sleepless(game):
    play(game, "add Orc; mark orc sleep")
    assert (conditions(game), show(game)["fp"]) == ({"sleep"}, 10)
    assert game.run("mark orc sleepl").text == "Orc: sleepless · FP 10 → 9"


def test_a_loss_in_a_rest_is_told_apart_from_what_comes_back(game):
    play(game, "add Orc; fp orc -5; mark orc thirsty; wait 470min")
    assert "FP 5 → 6 · thirsty · FP 6 → 5 · FP 5 → 9" in game.run("rest 1h").text


def test_healing_rolls_are_announced_once_however_a_rest_is_broken_up(game):
    play(game, "add Orc; hp orc -5; mark orc sleepless")
    assert game.run("rest 30h").text.count("owes healing") == 1
    assert game.run("rest 2days").text.count("owes healing") == 1


def test_the_outlook_counts_the_rolls_that_are_owed(game):
    play(game, "add Orc; hp orc -3; rest 3days")
    assert "3 HP in about 3 days, or now if the rolls owed succeed" in game.run("recovery orc").text
