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
