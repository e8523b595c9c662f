import pytest

from gmscreen.rules.base import Refusal
from tests.support import conditions, outlast, owed, play, show, state


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("hp orc -6", {"hp": 4, "shock": 0, "owed": [], "conditions": set()}),
        ("hp orc -10", {"hp": 0, "owed": [], "conditions": {"reeling"}}),
        ("hp orc -8; hp orc +2", {"hp": 4, "conditions": set()}),
        ("hp orc -3; hp orc +9", {"hp": 10}),
        ("hp orc to -4", {"hp": -4}),
        ("hp orc -19", {"owed": []}),
        ("hp orc -20", {"owed": ["death 10"]}),
        ("hp orc -20; answer orc =10; hp orc -9", {"owed": []}),
        ("hp orc -20; answer orc =10; hp orc -10", {"owed": ["death 10"]}),
        ("hp orc -59", {"owed": ["death 10"] * 4, "conditions": {"reeling"}}),
        ("hp orc -60", {"owed": [], "conditions": {"dead"}, "posture": "lying"}),
        ("hp orc -40; answer orc =13", {"owed": [], "conditions": {"dead"}}),
        ("hit orc 20", {"owed": ["death 10", "knockdown 10", "knockback 9"]}),
        ("mark orc unconscious; hp orc -20", {"owed": ["death 10"]}),
        ("fp orc -10", {"fp": 0, "hp": 10, "conditions": {"tired", "exhausted"}}),
        ("fp orc -8; fp orc -5", {"fp": -3, "hp": 7, "shock": 0}),
        ("fp orc -19", {"fp": -9, "hp": 1, "conditions": {"reeling", "tired", "exhausted"}}),
        ("fp orc -20", {"fp": -10, "hp": 0, "conditions": {"reeling", "tired", "exhausted", "unconscious"}}),
        ("fp orc -20; fp orc -3", {"fp": -10, "hp": -3}),
        ("fp orc -30", {"fp": -10, "hp": -10, "owed": ["death 10"]}),
        ("fp orc -20; fp orc +10", {"conditions": {"reeling", "tired", "exhausted", "unconscious"}}),
        ("fp orc -20; fp orc +11", {"fp": 1, "hp": 0, "conditions": {"reeling", "tired"}}),
        ("fp orc -2; fp orc +5", {"fp": 10}),
        ("hit orc 12 fat", {"fp": -2, "hp": 8}),
        ("trait orc Machine; hit orc 12 fat", {"fp": None, "hp": 10}),
    ],
)
def test_thresholds(game, script, expected):
    play(game, "add Orc", script)
    assert state(game, expected) == expected


@pytest.mark.parametrize("script", ["hp orc to 11", "set orc fp none; fp orc -1", "hp orc -1000001"])
def test_refusals(game, script):
    with pytest.raises(Refusal):
        play(game, "add Orc", script)


@pytest.mark.parametrize(
    ("setup", "roll", "marks"),
    [
        ("", 10, {"reeling"}),
        ("", 11, {"reeling", "mortally wounded"}),
        ("", 12, {"reeling", "mortally wounded"}),
        ("", 13, {"dead"}),
        ("mark orc mortally wounded", 10, {"reeling", "mortally wounded"}),
        ("mark orc mortally wounded", 11, {"dead"}),
        ('trait orc "Hard to Kill" 2', 10, {"reeling"}),
        ('trait orc "Hard to Kill" 2', 11, {"reeling", "unconscious"}),
        ('trait orc "Hard to Kill" 2', 12, {"reeling", "unconscious"}),
        ('trait orc "Hard to Kill" 2', 14, {"reeling", "mortally wounded"}),
        ('trait orc "Hard to Kill" 2', 15, {"dead"}),
        ("trait orc Fit", 11, {"reeling"}),
        ("mark orc nauseated", 10, {"reeling", "nauseated"}),
    ],
)
def test_death_rolls(game, setup, roll, marks):
    play(game, "add Orc", setup, f"hp orc -20; answer orc death ={roll}")
    assert conditions(game) == marks


@pytest.mark.parametrize(
    ("roll", "marks", "later"),
    [
        (11, {"dead"}, []),
        (10, {"reeling", "mortally wounded"}, ["mortal-wound 10"]),
        (4, {"reeling", "unconscious"}, []),
    ],
)
def test_a_mortal_wound_is_rolled_for_each_half_hour(game, roll, marks, later):
    play(game, "add Orc; hp orc -20 =11")
    outlast(game, 1800, "mortally wounded")
    assert owed(game) == ["mortal-wound 10"]
    play(game, f"answer orc ={roll}")
    assert (conditions(game), owed(game)) == (marks, [])
    play(game, "wait 30min")
    assert owed(game) == later


def test_a_long_wait_skips_no_mortal_wound_roll(game):
    play(game, "add Orc; hp orc -20 =11; wait 119min; answer orc =9; answer orc =9")
    assert owed(game) == ["mortal-wound 10"]
    play(game, "answer orc =9")
    assert owed(game) == []


@pytest.mark.parametrize(
    ("script", "rolls"),
    [
        ("hp orc -9; next", []),
        ("hp orc -10", []),
        ("hp orc -10; next", ["consciousness 10"]),
        ("hp orc -30 =9 =9; next", ["consciousness 8"]),
        ("hp orc -10; next; next; next", ["consciousness 10"]),
        ("hp orc -10; next =10; next", []),
        ("hp orc -10; next =10; next; next", ["consciousness 10"]),
        ("hp orc -10; next =11; next; next", []),
        ("hp orc -10; next; hp orc +1", []),
        ("hp orc -10; next; skip orc; next; next", ["consciousness 10"]),
        ("hp orc -10; next =10; next; check orc dodge =9", []),
        ("hp orc -10; next; maneuver orc do-nothing; next; next", ["consciousness 10"]),
        ("hp orc -10; next; maneuver orc do-nothing; maneuver orc move", ["consciousness 10"]),
        ("hp orc -10; next; maneuver orc do-nothing", []),
        ("hp orc -10; mark orc stunned; next", ["stun 10"]),
        ("hp orc -10; mark orc stunned; next =12; next; check orc dodge =9", ["consciousness 10"]),
        ("hp orc -10; next; maneuver orc do-nothing; check orc dodge =9 =9; check orc dodge =9", []),
        ("fp orc -9; next", []),
        ("fp orc -10; next", ["exhaustion 12"]),
        ("fp orc -10; hit orc 3; next", ["exhaustion 12"]),
        ("fp orc -10; next =12; next; next", ["exhaustion 12"]),
        ("fp orc -10; next; fp orc +1", []),
        ("fp orc -10; next; maneuver orc do-nothing", []),
        ("fp orc -10; hp orc -10; next", ["consciousness 10", "exhaustion 12"]),
        ("fp orc -10; hp orc -10; next =11", []),
        ("fp orc -10; next =18", ["heart-attack 10"]),
    ],
)
def test_rolls_that_a_turn_calls_for(game, script, rolls):
    play(game, "add Ada speed 6; add Orc will 12; start", script)
    assert owed(game) == rolls


@pytest.mark.parametrize(
    ("script", "marks", "fp"),
    [
        ("hp orc -10; start =10", set(), 10),
        ("hp orc -10; start =11", {"unconscious"}, 10),
        ("fp orc -10; start =10", set(), 0),
        ("fp orc -10; start =11", {"collapsed"}, 0),
        ("fp orc -10; start =11; fp orc +1", set(), 1),
        ("fp orc -10; start =17 =10", {"collapsed"}, 0),
        ("fp orc -10; start =17 =11", {"heart attack", "unconscious"}, -10),
    ],
)
def test_what_failing_them_does(game, script, marks, fp):
    play(game, "add Orc", script)
    assert (conditions(game) - {"reeling", "tired", "exhausted"}, show(game)["fp"]) == (marks, fp)


@pytest.mark.parametrize("cause", ["fp orc -12; start =18 =13; end", "mark orc heart attack"])
def test_a_heart_attack_kills_in_a_third_of_ht_minutes(game, cause):
    play(game, "add Orc ht 12", cause)
    outlast(game, 240, "heart attack")
    assert conditions(game) == {"dead"}


@pytest.mark.parametrize(
    ("mook", "script", "marks", "rolls"),
    [
        ("injury", "hit orc 3 cr dr 3", set(), []),
        ("injury", "fp orc -3", set(), []),
        ("injury", "hit orc 1", {"down"}, []),
        ("injury", "hp orc -1", {"down"}, []),
        ("injury", "hit orc 35", {"down", "reeling"}, []),
        ("injury", "hit orc 60", {"dead"}, []),
        ("zero", "hit orc 9", {"reeling"}, ["knockdown 10", "knockback 10"]),
        ("zero", "hit orc 10", {"down", "reeling"}, []),
        ("zero", "hit orc 9; hit orc 1", {"down", "reeling"}, []),
        ("off", "hit orc 10", {"reeling"}, ["knockdown 10", "knockback 10"]),
    ],
)
def test_mooks(game, mook, script, marks, rolls):
    play(game, f"add Orc; mook orc {mook}", script)
    assert (conditions(game), owed(game)) == (marks, rolls)


def test_healing_leaves_nothing_behind(game):
    whole = play(game, "add Orc; show orc")
    play(game, "hit orc 9 cut leg; fp orc -15; hit orc 12; mark orc drunk; heal orc")
    assert show(game) == whole


@pytest.mark.parametrize(("trait", "left"), [("Fit", 6), ("Very Fit", 8), ("Unfit", 2), ("Very Unfit", 2)])
def test_fitness_scales_exertion_and_half_points_add_up(game, trait, left):
    for line in ("add Orc", f"trait orc {trait}", "exert orc 3", "exert orc 1"):
        game.run(line)
    assert game.run("show orc").facts["fp"] == left


@pytest.mark.parametrize(
    ("script", "kind"),
    [
        ("weapon ada Axe 12 2d cut; attack ada orc =9; skip orc defense", "damage"),
        ("attack ada orc slam =9; skip orc defense", "damage"),
        ("weapon ada Grenade 12 6d cr ex range 40 thrown; attack ada orc range 10 =12", "scatter"),
        ("skill ada Physician 14; hp orc -3; physician orc by ada tl 9; rest 12h", "physician 14"),
    ],
)
@pytest.mark.parametrize("both", [False, True])
def test_healing_keeps_a_roll_that_falls_on_someone_else(game, script, kind, both):
    play(game, "option dice table; add Ada pc; add Orc", script, "heal all" if both else "heal ada")
    assert owed(game, "ada") == ([] if both else [kind])
