import pytest

from gmscreen.rules.base import Refusal
from tests.support import conditions, outlast, owed, picked, play, show, state


@pytest.mark.parametrize(
    ("blow", "expected"),
    [
        ("7", {"damage": 7, "dr": 3, "injury": 4, "location": "torso"}),
        ("2d+2 cut =6", {"damage": 8, "injury": 7}),
        ("2dx3 imp =4", {"damage": 12, "injury": 18}),
        ("1d-5 cr =3", {"damage": 0, "injury": 0}),
        ("7 cr dr 5", {"dr": 5, "injury": 2}),
        ("7 cr skull dr 0", {"dr": 2, "injury": 20}),
        ("2 imp eye", {"dr": 0, "injury": 8}),
        ("1d cut random =17 =6", {"location": "neck", "injury": 6}),
        ("1d cut random =16 =4 =5", {"location": "left foot", "injury": 3}),
        ("6 cr random behind =5", {"location": "skull", "injury": 4}),
    ],
)
def test_a_blow_comes_off_hp(game, blow, expected):
    facts = play(game, "add Orc hp 60 dr 3", f"hit orc {blow}")
    assert picked(facts, expected) == expected
    assert show(game)["hp"] == 60 - expected["injury"]


def test_a_blow_is_reported_where_it_lands(game):
    assert play(game, "add Orc; trait orc No Neck; hit orc 2 cut neck")["location"] == "torso"


def test_each_target_has_its_own_dice(game):
    play(game, "add Orc x2; hit orc1,orc2 1d cr =2 =4")
    assert [show(game, who)["hp"] for who in ("orc1", "orc2")] == [8, 6]


def test_a_refused_blow_hurts_nobody(game):
    play(game, "add Ooze; add Orc; trait ooze No Vitals")
    with pytest.raises(Refusal):
        play(game, "hit ooze,orc 5 cut vitals")
    assert show(game, "ooze")["hp"] == 10


def test_fatigue_damage_ignores_location_and_is_no_wound(game):
    expected = {"hp": 10, "fp": 4, "shock": 0, "owed": []}
    play(game, "add Orc dr 1; hit orc 7 fat skull")
    assert state(game, expected) == expected


@pytest.mark.parametrize(
    ("script", "shock"),
    [
        ("hit orc 1", -1),
        ("hit orc 4", -4),
        ("hit orc 5", -4),
        ("hit orc 1; hit orc 2", -3),
        ("hit orc 3 cr dr 3", 0),
        ("hp orc -3", 0),
        ("set orc hp 4; hit orc 2", -2),
        ("set orc hp 19; hit orc 3", -3),
        ("set orc hp 20; hit orc 1", 0),
        ("set orc hp 20; hit orc 1; hit orc 1", -1),
        ("set orc hp 20; hit orc 7", -3),
        ("set orc hp 55; hit orc 14", -2),
        ("trait orc HPT; hit orc 4", 0),
        ("trait orc HPT; hit orc 4 cr groin", 0),
        ("trait orc LPT; hit orc 3", -6),
        ("trait orc LPT; hit orc 5", -8),
        ("trait orc LPT; hit orc 5 cr groin", -8),
        ("hit orc 3 cr groin", -6),
        ("hit orc 5 cr groin", -8),
        ("hit orc 1 cr groin; hit orc 1", -3),
        ("hit orc 2 cut groin", -3),
        ("set orc female; hit orc 3 cr groin", -3),
        ("trait orc No Vitals; hit orc 3 cr groin", -3),
        ("hit orc 3; clear orc shock", 0),
        ("hit orc 3; wait 1s", 0),
    ],
)
def test_shock(game, script, shock):
    play(game, "add Orc", script)
    assert show(game)["shock"] == shock


# For HP 20, a major wound is 11 or more, and shock takes 2 (B419-420). ST 40 rules out knockback.
@pytest.mark.parametrize(
    ("setup", "blow", "target"),
    [
        ("", "10 cr", None),
        ("", "11 cr", 12),
        ("hit orc 6", "6 cr", None),
        ("", "7 cr neck", None),
        ("", "8 cr neck", 12),
        ("", "1 cr face", None),
        ("", "2 cr face", 12),
        ("", "10 cr face", 12),
        ("", "11 cr face", 7),
        ("", "4 cr skull", 12),
        ("", "5 cr skull", 2),
        ("", "10 tox skull", None),
        ("", "11 tox skull", 12),
        ("", "1 pi eye", 2),
        ("", "3 pi vitals", 12),
        ("", "4 pi vitals", 7),
        ("", "10 cr groin", None),
        ("", "11 cr groin", 7),
        ("", "6 cr hand", None),
        ("", "7 cr hand", 12),
        ("set orc female", "11 cr groin", 12),
        ("trait orc HPT", "2 cr face", 15),
        ("trait orc LPT", "11 cr face", 3),
        ("trait orc Unliving", "5 cr skull", 2),
        ("trait orc No Brain", "11 cr skull", 7),
        ("trait orc No Head", "11 cr face", 12),
        ("trait orc No Vitals", "4 pi vitals", None),
        ("trait orc No Vitals", "11 cr groin", 12),
        ("trait orc Homogenous", "10 cr face", None),
        ("trait orc Homogenous", "11 cr skull", 12),
        ("trait orc Diffuse", "30 cr face", None),
        ("mark orc unconscious", "11 cr", None),
    ],
)
def test_when_knockdown_is_owed(game, setup, blow, target):
    play(game, "add Orc st 40 hp 20 ht 12", setup, f"hit orc {blow}")
    assert owed(game) == ([] if target is None else [f"knockdown {target}"])


@pytest.mark.parametrize(
    ("ht", "roll", "marks", "posture"),
    [
        (11, 11, set(), "standing"),
        (11, 12, {"stunned"}, "lying"),
        (11, 15, {"stunned"}, "lying"),
        (11, 16, {"unconscious"}, "lying"),
        (15, 17, {"unconscious"}, "lying"),
        (16, 17, {"stunned"}, "lying"),
        (20, 18, {"unconscious"}, "lying"),
    ],
)
def test_knockdown_results(game, ht, roll, marks, posture):
    play(game, f"add Orc ht {ht}; hit orc 6; answer orc ={roll}")
    assert (conditions(game), show(game)["posture"], owed(game)) == (marks, posture, [])


@pytest.mark.parametrize(
    ("script", "marks", "posture"),
    [
        ("hit orc 16 cr left-arm", {"crippled left arm"}, "standing"),
        ("hit orc 11 cr hand", {"crippled right hand"}, "standing"),
        ("hit orc 16 cr left-leg", {"crippled left leg"}, "lying"),
        ("hit orc 11 cr foot", {"crippled right foot"}, "lying"),
        ("hit orc 8 cr arm; hit orc 8 cr arm", set(), "standing"),
        (
            "hit orc 11 cr hand; hp orc +11; hit orc 11 cr hand",
            {"crippled right hand", "crippled left hand"},
            "standing",
        ),
        ("hit orc 22 cut arm", {"crippled right arm", "destroyed right arm"}, "standing"),
        (
            "hit orc 1 pi eye; hit orc 1 pi eye",
            {"crippled right eye", "crippled left eye", "blind"},
            "standing",
        ),
        ("hit orc 10 cor face", set(), "standing"),
        ("hit orc 11 cor face", {"crippled right eye"}, "standing"),
        ("hit orc 31 cor face", {"crippled right eye", "crippled left eye", "blind", "reeling"}, "standing"),
        ("trait orc No Eyes; hit orc 11 cor face", set(), "standing"),
    ],
)
def test_crippling(game, script, marks, posture):
    play(game, "add Orc hp 30", script)
    assert (conditions(game), show(game)["posture"]) == (marks, posture)


@pytest.mark.parametrize(("damage", "dr"), [(4, 6), (5, 5), (14, 4), (50, 0)])
def test_corrosion_eats_dr_where_it_lands(game, damage, dr):
    play(game, f"add Orc hp 200 dr 6; hit orc {damage} cor")
    assert [play(game, f"hit orc 1 pi {place}")["dr"] for place in ("torso", "vitals", "neck")] == [dr, dr, 6]


def test_corrosion_keeps_split_dr_split(game):
    play(game, "add Orc hp 200 dr 6; armor orc 3 cr; hit orc 10 cor")
    assert [play(game, f"hit orc 1 {kind}")["dr"] for kind in ("cut", "cr")] == [4, 1]


# 2d+1 showing 7, against DR 5, on HP 100, with too much ST for knockback (B556).
CRITICAL_HITS = {
    (3, 18): {"damage": 24, "hp": 81},
    (4, 17): {"dr": 2, "hp": 94},
    (5, 16): {"damage": 16, "hp": 89, "shock": -1},
    (6, 15): {"damage": 13, "hp": 92},
    (7, 13, 14): {"owed": ["knockdown 10"]},
    (8, 9, 10, 11): {},
    (12,): {"conditions": {"disarmed"}},
}
HEAD_BLOWS = {
    (3,): {"damage": 13, "dr": 0, "hp": 87, "owed": ["knockdown 10"]},
    (4, 5): {"dr": 3, "hp": 95, "owed": ["knockdown 5"]},
    (6, 7): {
        "dr": 0,
        "hp": 68,
        "owed": ["knockdown 0"],
        "conditions": {"crippled right eye", "destroyed right eye"},
    },
    (8,): {"conditions": {"staggered"}},
    (9, 10, 11): {},
    (12, 13): {"conditions": {"deafened"}},
    (14,): {"conditions": {"disarmed"}},
    (15,): {"damage": 13, "hp": 92},
    (16,): {"damage": 16, "hp": 89, "owed": ["knockdown 10"]},
    (17,): {"dr": 3, "hp": 95},
    (18,): {"damage": 24, "hp": 81, "owed": ["knockdown 10"]},
}


@pytest.mark.parametrize(
    ("location", "roll", "changes"),
    [
        (location, roll, changes)
        for location, table in (("torso", CRITICAL_HITS), ("face", HEAD_BLOWS))
        for rolls, changes in table.items()
        for roll in rolls
    ],
)
def test_critical_rows(game, location, roll, changes):
    expected = {"damage": 8, "dr": 5, "hp": 97, "owed": [], "conditions": set()} | changes
    dice = "" if expected["damage"] == 13 else "=7"  # maximum damage is not rolled
    facts = play(game, f"add Orc st 30 hp 100 dr 5; hit orc 2d+1 cr {location} crit ={roll} {dice}")
    assert state(game, expected) | picked(facts, ("damage", "dr")) == expected


@pytest.mark.parametrize(
    ("setup", "blow", "expected"),
    [
        ("", "5 cr crit =7", {"hp": 19, "owed": []}),
        ("", "5 cr crit =12", {"hp": 19, "conditions": {"disarmed"}}),
        ("", "5 cr arm crit =8", {"shock": 0, "conditions": set()}),
        ("", "8 cr crit =8", {"shock": -6, "conditions": set()}),
        ("", "11 cr crit =8", {"shock": -8}),
        ("", "6 cr foot crit =8", {"conditions": {"crippled right foot"}, "posture": "lying"}),
        ("", "6 cr neck crit =8", {"conditions": set()}),
        ("trait orc Diffuse", "9 cr arm crit =8", {"conditions": set()}),
        ("", "4(2) cr crit =4", {"hp": 16}),
        ("set orc dr 6", "4(2) cr face crit =17", {"hp": 17}),
        ("", "5 cr skull crit =17", {"hp": 15}),
        ("", "1d cr skull crit =3", {"hp": -5}),
        ("", "3 cr face crit =4", {"hp": 19, "owed": []}),
        ("", "5 cr face crit =12", {"conditions": set(), "notes": ""}),
        ("", "4 cr face crit behind =6", {"hp": 18, "conditions": set(), "owed": ["knockdown 5"]}),
        ("trait orc No Eyes", "4 cr face crit =7", {"hp": 18, "owed": ["knockdown 5"]}),
        ("", "1 pi left-eye crit =6", {"hp": 15, "owed": ["knockdown 0"]}),
    ],
)
def test_critical_exceptions(game, setup, blow, expected):
    play(game, "add Orc hp 19 dr 5", setup, f"hit orc {blow}")
    assert state(game, expected) == expected


@pytest.mark.parametrize(
    ("kind", "levels"), [("cut", "one"), ("imp", "one"), ("burn", "two"), ("cor", "two")]
)
def test_head_blows_that_scar(game, kind, levels):
    play(game, f"add Orc; hit orc 1 {kind} face crit =13")
    (note,) = show(game)["notes"].splitlines()
    assert f"{levels} level" in note
    assert conditions(game) == set()


@pytest.mark.parametrize(("ht", "seconds"), [(9, 7), (13, 3), (14, 2), (18, 2)])
def test_a_numbed_limb_comes_back(game, ht, seconds):
    play(game, f"add Orc ht {ht}; hit orc 1 cr left-arm crit =8")
    outlast(game, seconds, "crippled left arm")
    assert conditions(game) == set()


@pytest.mark.parametrize(
    "script", ["hit orc 6 cr arm crit =8", "hit orc 1 cr arm crit =8; hit orc 6 cr right-arm"]
)
def test_a_truly_crippled_limb_does_not(game, script):
    play(game, "add Orc", script, "wait 1h")
    assert "crippled right arm" in conditions(game)


def test_staggering_costs_the_next_turn_and_no_defense(game):
    play(game, "add Ada speed 6; add Orc; start; hit orc 0 cr face crit =8; next")
    assert conditions(game) == {"staggered"}
    assert play(game, "check orc dodge =10")["target"] == 8
    play(game, "next")
    assert conditions(game) == set()


@pytest.mark.parametrize(
    ("parts", "move", "skill"),
    [
        (["left foot"], 3, 9),
        (["right leg"], 2, 6),
        (["left leg", "left foot"], 2, 6),
        (["left foot", "right leg"], 0, 6),
    ],
)
def test_one_who_is_up_on_a_crippled_leg_is_lame(game, parts, move, skill):
    play(game, "add Ada pc dx 14 ht 12; add Orc; weapon ada Axe 12 2d cut")
    play(game, *(f"mark ada crippled {part}" for part in parts), "posture ada lying")
    assert (show(game, "ada")["move"], play(game, "attack ada orc =16")["target"]) == (6, 8)
    assert "lame" in game.run("posture ada standing").text
    assert (show(game, "ada")["move"], play(game, "attack ada orc =14")["target"]) == (move, skill)


def test_a_typed_parry_goes_with_the_weapon(game):
    play(game, "add Orc parry 11 hp 10; hit orc 6 right arm =10")
    assert play(game, "defend orc parry =10")["target"] == 8 - 3  # bare-handed, against a weapon


def test_the_rest_of_a_burst_is_not_owed_on_the_dead(game):
    play(game, "option dice table; add Ada pc; add Orc; weapon ada Gun 15 5d pi range 500 rof 10 rcl 1")
    play(game, "attack ada orc range 2 shots 4 =10; skip orc defense; answer ada =25")
    assert owed(game, "ada") == ["damage"]
    play(game, "answer orc death =17")
    assert owed(game, "ada") == []


@pytest.mark.parametrize(("trait", "skill", "parry"), [("Fit", 10, 8), ("Ambidexterity", 14, 10)])
def test_with_the_right_arm_crippled_a_weapon_is_in_the_off_hand(game, trait, skill, parry):
    play(
        game,
        f"add Ada pc; add Orc; weapon ada Sword 14 2d cut; trait ada {trait}; mark ada crippled right arm",
    )
    assert play(game, "attack ada orc =16")["target"] == skill
    assert play(game, "attack ada orc off-hand =16")["target"] == skill
    assert play(game, "defend ada parry sword =12")["target"] == parry
