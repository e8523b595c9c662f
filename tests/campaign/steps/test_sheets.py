import pytest

from gmscreen.rules.base import Refusal
from tests.support import play, state


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("set orc st 14 dx 13 ht 12", {"max_hp": 14, "max_fp": 12, "speed": 6.25, "move": 6, "dodge": 9}),
        ("hp orc -3; set orc hp 15", {"hp": 12, "max_hp": 15}),
        ("set orc will 14; set orc iq 8", {"will": 14, "per": 8}),
        ("set orc move 9; set orc move auto", {"move": 5}),
        ("set orc fp none", {"fp": None, "max_fp": None}),
        ("set orc parry 9; set orc parry none", {"parry": None}),
        ("set orc parry 9; trait orc Combat Reflexes", {"dodge": 9, "parry": 10}),
        ("trait orc Combat Reflexes; set orc dodge 10 parry 9", {"dodge": 10, "parry": 9}),
        (
            "trait orc Combat Reflexes; set orc parry 9; trait orc Combat Reflexes off",
            {"dodge": 8, "parry": 8},
        ),
        ("trait orc hpt", {"traits": ["High Pain Threshold"]}),
        ("trait orc hpt; trait orc lpt", {"traits": ["Low Pain Threshold"]}),
        ('trait orc "hard to kill 2"; trait orc "Hard to Kill" 3', {"traits": ["Hard to Kill 3"]}),
        ("trait orc Greed", {"traits": ["Greed"]}),
        ("skill orc Axe 12; skill orc axe 13", {"skills": {"Axe": 13}}),
        ("skill orc Axe 12; skill orc axe off", {"skills": {}}),
        ("armor orc 4", {"dr": 4}),
        ("armor orc 4 skull", {"dr": 0}),
        ("set orc dr 2; armor orc 5 torso cut", {"dr": 5}),
        ("set orc dr 2; armor orc 5 torso; armor orc auto torso", {"dr": 2}),
        ("note orc Limps; note orc Hates elves", {"notes": "Limps\nHates elves"}),
    ],
)
def test_edits(game, script, expected):
    play(game, "add Orc", script)
    assert state(game, expected) == expected


@pytest.mark.parametrize(
    "line", ["set orc st auto", "set orc ht 0", "trait orc Fit off", "skill orc Axe off", "skill orc Axe 101"]
)
def test_refusals(game, line):
    with pytest.raises(Refusal):
        play(game, "add Orc", line)


@pytest.mark.parametrize(
    ("giving", "taking"),
    [
        ("trait elf Fit", "trait all Fit off"),
        ("skill elf Stealth 12", "skill all Stealth off"),
        ("weapon elf Axe 12 1d cut", "weapon all Axe off"),
        ("cast elf Glow 12 =9", "forget all Glow"),
    ],
)
def test_only_those_who_had_a_thing_are_said_to_lose_it(game, giving, taking):
    play(game, "add Elf; add Troll", giving)
    assert [entry.text.partition(":")[0] for entry in game.run(taking).entries] == ["Elf"]
    with pytest.raises(Refusal, match="None of them"):
        game.run(taking)


def test_a_weapon_given_fewer_shots_is_empty_at_worst(game):
    gun = "weapon elf Gun 12 2d pi range 100/1000 shots"
    assert play(game, f"add Elf; {gun} 30; ammo elf 2; {gun} 6; show elf")["shots"] == {"Gun": 0}
