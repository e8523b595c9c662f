"""Physicians who tend one another."""

import pytest

from tests.support import conditions, play


@pytest.mark.parametrize("ring", [("Ada", "Odo"), ("Ada", "Odo", "Tam")], ids=["two", "three"])
@pytest.mark.parametrize("place", ["first", "last"])
@pytest.mark.parametrize(("meals", "due"), [(1, 0), (3, 2), (4, 2), (5, 3)])
@pytest.mark.parametrize("rests", [["rest 3days"], ["rest 6h"] * 12], ids=["whole", "pieces"])
def test_care_ends_at_the_moment_that_one_of_them_falls(game, ring, place, meals, due, rests):
    play(game, *(f"add {name} hp 40" for name in ring), "hp all -6")
    for patient, medic in zip(ring, (*ring[1:], ring[0]), strict=True):
        play(game, f"physician {patient} by {medic} tl 9")
    # Odo, who tends Ada, passes out after missing that many more meals, at one each 8 hours.
    play(game, f"place odo {place}; miss odo meals {20 - meals}; mark odo starving", *rests)
    ada = next(who.id for who in game.campaign.combatants if who.name == "Ada")
    owed = [roll for roll in game.campaign.owed if roll.kind == "physician" and roll.patient == ada]
    assert sum(roll.times for roll in owed) == due
    assert conditions(game, "ada") == set()
    assert "in care" in conditions(game, "odo")
