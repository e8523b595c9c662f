import pytest

from gmscreen.rules.base import Refusal
from tests.support import conditions, owed, play, show

GRAB = "attack bear orc grapple =9; skip orc"
FLOOR = f"{GRAB}; posture orc lying"
PIN = f"{FLOOR}; pin bear =9 =13"


@pytest.fixture(autouse=True)
def cast(game):
    play(game, "add Bear st 12 dx 11; add Orc; add Troll")


@pytest.mark.parametrize(
    ("setup", "location", "target", "condition"),
    [
        ("", "torso", 11, "grappled"),
        ("skill bear Wrestling 14", "torso", 14, "grappled"),
        ("skill bear Karate 14", "torso", 11, "grappled"),
        ("", "arm", 10, "held"),
        ("", "hand", 9, "held"),
        ("", "neck", 8, "held"),
    ],
)
def test_a_grapple_is_at_half_the_location_penalty(game, setup, location, target, condition):
    assert play(game, setup, f"attack bear orc grapple {location} =7")["target"] == target
    play(game, "defend orc dodge =12")
    assert (conditions(game), show(game)["hp"], game.campaign.owed) == ({condition}, 10, ())


def test_a_dodged_grapple_holds_nothing(game):
    play(game, "attack bear orc grapple =9 =7")
    assert conditions(game) == set()


def test_the_victim_is_at_minus_4(game):
    assert play(game, GRAB, "attack orc bear punch =10")["target"] == 6


@pytest.mark.parametrize(
    ("setup", "line", "margin", "left"),
    [
        (GRAB, "break-free orc =10 =10", 7, {"grappled"}),
        (GRAB, "break-free orc =5 =12", 0, {"grappled"}),
        (GRAB, "break-free orc =5 =13", 1, set()),
        (GRAB, "break-free orc one-hand =7 =10", 1, set()),
        (GRAB, "break-free orc +8 =10 =10", 1, set()),
        (PIN, "break-free orc =10 =10", 12, {"grappled", "pinned"}),
        (PIN, "break-free orc =3 =16", 1, set()),
        (f"attack troll orc grapple =9; skip orc; {GRAB}", "break-free orc bear =5 =13", 1, {"grappled"}),
    ],
)
def test_breaking_free(game, setup, line, margin, left):
    assert (play(game, setup, line)["margin"], conditions(game)) == (margin, left)


@pytest.mark.parametrize(
    ("setup", "rolls", "margin", "postures"),
    [
        ("", "=10 =10", 2, ("standing", "lying")),
        ("", "=12 =10", 0, ("standing", "standing")),
        ("", "=13 =10", 1, ("lying", "standing")),
        ("set bear dx 14", "=10 =10", 4, ("standing", "lying")),
        ("skill bear Judo 15", "=10 =10", 5, ("standing", "lying")),
        ("skill orc Judo 17", "=10 =10", 1, ("lying", "standing")),
    ],
)
def test_a_takedown_uses_the_best_score(game, setup, rolls, margin, postures):
    assert play(game, GRAB, setup, f"takedown bear {rolls}")["margin"] == margin
    assert (show(game, "bear")["posture"], show(game)["posture"]) == postures


@pytest.mark.parametrize(
    ("rolls", "pinned"), [("=12 =11", True), ("=13 =10", False), ("=5 =10 =13 =11 =12 =11", True)]
)
def test_a_pin_is_a_regular_contest(game, rolls, pinned):
    play(game, FLOOR, f"pin bear {rolls}")
    assert ("pinned" in conditions(game)) == pinned


@pytest.mark.parametrize(
    ("setup", "line"),
    [
        ("", "break-free orc"),
        ("", "takedown bear orc"),
        (GRAB, "takedown troll orc"),
        (GRAB, "takedown bear bear"),
        (GRAB, "pin bear"),
        (f"{GRAB}; mark orc stunned", "break-free orc"),
        (PIN, "attack orc bear punch +9"),
        (f"{PIN}; mark bear grappled", "takedown orc bear"),
    ],
)
def test_refusals(game, setup, line):
    play(game, setup)
    with pytest.raises(Refusal):
        play(game, line)


@pytest.mark.parametrize("line", ["mark bear unconscious", "remove bear", "start; end"])
def test_a_hold_ends_with_its_holder(game, line):
    play(game, PIN, line)
    assert conditions(game) == set()


def test_a_grapple_by_one_who_has_left_does_no_damage(game):
    play(game, "attack bear orc grapple =9; remove bear; skip orc defense")
    assert (game.campaign.owed, conditions(game), show(game)["hp"]) == ((), set(), 10)


def test_a_pc_owes_their_side_of_the_contest(game):
    play(game, GRAB, "option dice app; side orc pc; takedown bear")
    assert owed(game) == ["contest 10"]
