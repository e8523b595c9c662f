import pytest

from gmscreen.optional.mass_combat import troops
from gmscreen.optional.mass_combat.records import ELEMENTS
from gmscreen.optional.mass_combat.troops import STATES, Troops, troops_of
from gmscreen.rules.base import Refusal
from tests.support import play


def test_the_index_follows_every_step_preview_and_undo(battle):
    lines = [
        "element Truck for Red ts 1 motor wt 4 transport 2 tl 7",
        "board Rifles4 on Truck",
        "fire Rifles1 at Pikes1..2 =7 =3",
        "march Rifles2 woods beside Pikes3",
        "disband Pikes9",
        "element Pikes8 for Red",
        "phase turn",
        "deploy Truck eliminated",
        "battle end",
    ]
    for line in (*lines, *["undo"] * len(lines)):
        play(battle, line)
        everyone = sorted(ELEMENTS.all(battle.campaign), key=lambda each: each.id)
        with pytest.raises(Refusal):
            play(battle, "march Rifles3,Pikes5 water")
        indexed = troops_of(battle.campaign)
        assert list(indexed.values()) == everyone
        for state, holds in STATES.items():
            assert indexed.having(state, "Red") == [e for e in everyone if e.force == "Red" and holds(e)]


@pytest.mark.parametrize(
    "line",
    [
        "fire Rifles1..4 at Pikes3",
        "march Rifles 2 woods",
        "assault Rifles1..3 at Pikes1,Pikes2",
        "phase turn",
    ],
)
def test_an_order_does_not_go_through_the_whole_army(battle, monkeypatch, line):
    play(battle, "element Reserve x400 for Red ts 1 tl 7; troops")
    filed, keys = [], troops._keys
    monkeypatch.setattr(troops, "_keys", lambda each: filed.append(each.name) or keys(each))
    monkeypatch.setattr(Troops, "__iter__", None)
    play(battle, line)
    assert not any(name.startswith("Reserve") for name in filed)


@pytest.mark.parametrize(
    ("names", "said"),
    [
        ("Pikes 1", "Pikes 1"),
        ("Pikes1, Rifles2", "Pikes 1 and Rifles 2"),
        ('"Pikes 10",Rifles3..9', "Pikes 10, Rifles 3 and Rifles 4"),
        ("Red", "Rifles 1, Rifles 2, Rifles 3 and Rifles 4"),
        ("hor,Pikes2", "Horde and Pikes 2"),
    ],
)
def test_naming_elements(war, names, said):
    play(war, "element Horde for Blue ts 1 tl 1")
    assert war.run(f"deploy {names} woods").text == f"{said}: woods"
