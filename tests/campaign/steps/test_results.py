import pytest

from gmscreen.rules.base import Refusal
from tests.support import conditions, outlast, owed, picked, play, show, state

UNHARMED = {"hp": 12, "posture": "standing", "conditions": set(), "owed": []}
FALLS = {"posture": "lying"}


def marked(*names, **more):
    return {"conditions": set(names), **more}


def rows(name, table):
    return [(f"{name} ={roll}", changes) for rolls, changes in table.items() for roll in rolls]


BROKEN, DROPPED, OFF_BALANCE = marked("weapon broken"), marked("disarmed"), marked("off balance")
STRAINED = marked("crippled striking arm", hp=11)
MISS = {
    (3, 4, 17, 18): BROKEN,
    (5, 6): {"owed": ["damage"]},
    (7, 13): OFF_BALANCE,
    (8, 12): marked("weapon unready"),
    (9, 10, 11, 14): DROPPED,
    (15,): marked("crippled weapon arm"),
    (16,): FALLS,
}
MISS_EXCEPTIONS = [
    *((f"miss sturdy =3 ={second}", BROKEN) for second in (3, 4, 17, 18)),
    *((f"miss sturdy =18 ={second}", DROPPED) for second in range(5, 17)),
    ("miss cheap =9", BROKEN),
    ("miss cheap =11", BROKEN),
    ("miss cheap thrust =14", BROKEN),
    ("miss cheap swing =14", DROPPED),
    ("miss ranged =14", DROPPED),
    ("miss parry =14", DROPPED),
    ("miss ranged =16", OFF_BALANCE),
    ("miss parry =16", FALLS),
    ("miss 4 cut =5 =3", {"hp": 6}),
    ("miss 5 cut =6 =3", {"hp": 9}),
    ("miss 1d+1 cr =5 =4 =3", {"hp": 8}),
    ("miss 7 cr =5 =3", marked("crippled right arm", hp=5, owed=["knockdown 10"])),
    ("miss 7 cr =5 =4", marked("crippled right leg", hp=5, owed=["knockdown 10"], **FALLS)),
    ("miss pointed 4 imp =5 =8", marked("weapon unready")),
    ("miss pointed 4 imp =5 =6 =1", {"hp": 10}),
    ("miss pointed 4 imp =6 =5 =1", {"hp": 8}),
    ("miss pointed parry 4 imp =5 =1", {"hp": 8}),
    ("miss ranged 4 pi =6 =6 =1", {"hp": 10}),
    ("miss ranged =5 =16", OFF_BALANCE),
    ("miss ranged =6 =3", BROKEN),
    # The second roll's result comes with its own exception: a sturdy weapon must break twice.
    ("miss ranged sturdy =5 =3 =10", DROPPED),
    ("miss pointed sturdy =6 =17 =4", BROKEN),
    ("miss sturdy row 3", BROKEN),
]
UNARMED = {
    (3, 18): marked("unconscious", **FALLS),
    (4, 17): STRAINED,
    (7, 14): marked("back turned"),
    (8,): FALLS,
    (9, 10, 11): OFF_BALANCE,
    (12,): {"owed": ["trip 11"]},
    (13,): marked("guard down"),
}
UNARMED_EXCEPTIONS = [
    ("unarmed kick =4", marked("crippled kicking leg", hp=11)),
    ("unarmed bite =4", marked("moderate pain")),
    ("unarmed bite =17", marked("moderate pain")),
    # Thrust at ST 12 is 1d-1.
    ("unarmed =5 =5", {"hp": 8}),
    ("unarmed =16 =1", {}),
    ("unarmed =5 =6", marked("crippled right hand", hp=7, owed=["knockdown 10"])),
    ("unarmed kick =16 =6", marked("crippled right foot", hp=7, owed=["knockdown 10"], **FALLS)),
    ("unarmed bite =5 =3", {"hp": 10, "owed": ["knockdown 10"]}),
    ("unarmed =6 =6", {"hp": 10}),
    ("unarmed claws =5 =3", {"hp": 10}),
    ("unarmed claws =6", marked("broken claws or teeth")),
    ("unarmed spear =5", {"owed": ["damage"]}),
    ("unarmed spear 3 imp =16", {"hp": 6}),
    ("unarmed spear 5 imp =6", {"hp": 8}),
    ("unarmed spear parry =5 =3", {"hp": 10}),
    ("unarmed parry =7", FALLS),
    ("unarmed parry =14", FALLS),
    ("unarmed kick =12", {"owed": ["trip 7"]}),
    ("unarmed =12 =11", {}),
    ("unarmed =12 =12", FALLS),
    ("unarmed kick =12 =8", FALLS),
    ("unarmed =15 =6", marked("unsteady", "torn muscle", hp=9)),
    ("unarmed kick =15 =4", marked("unsteady", "torn muscle", hp=11)),
    ("unarmed bite =15 =5", marked("unsteady", "torn neck", hp=10)),
    ("unarmed =15 =2", marked("unsteady", "torn muscle")),
    *(
        (f"unarmed flying {fall}", marked("floundering"))
        for fall in ("parry =7", "=8", "=12 =12", "parry =14")
    ),
    *((f"unarmed grounded {fall} =5", {"hp": 10}) for fall in ("parry =7", "=8", "=12 =12", "parry =14")),
    ("unarmed grounded =8 =1", {}),
]
SPELL = {
    (4, 5, 6, 7, 10, 11, 12, 13, 14, 15, 16, 18): {},
    (8,): {"hp": 11},
    (9,): marked("stunned"),
    (17,): marked("spell forgotten"),
}


@pytest.mark.parametrize(
    ("words", "changes"),
    [
        *rows("miss", MISS),
        *MISS_EXCEPTIONS,
        *rows("unarmed", UNARMED),
        *UNARMED_EXCEPTIONS,
        *rows("spell", SPELL),
        ("spell =3 =4", {"hp": 8}),
    ],
)
def test_a_critical_failure_lands_on_the_fighter(game, words, changes):
    table, rest = words.split(maxsplit=1)
    play(game, f"add Orc st 12 dx 11; crit {table} orc {rest}")
    assert state(game, UNHARMED) == UNHARMED | changes


@pytest.mark.parametrize(
    ("script", "changes"),
    [
        ("set orc iq 2; crit unarmed orc =17", STRAINED),
        ("set orc iq 3; crit unarmed orc =17", marked("fleeing")),
        ("set orc iq 5; crit unarmed orc =17", marked("fleeing")),
        ("set orc iq 5; crit unarmed orc =4", STRAINED),
        ("set orc iq 6; crit unarmed orc =17", STRAINED),
        ("posture orc lying; crit unarmed orc =8 =6", {"hp": 9, **FALLS}),
        ("posture orc lying; crit unarmed orc upright =8 =6", FALLS),
        ("set orc dr 3; crit unarmed orc =5 =5", {"hp": 11}),
        ("set orc dr 3; crit spell orc =8", {"hp": 11}),
        ("crit miss orc =6 =1; answer orc 6 cut", {"hp": 8}),
        ("crit miss orc =5 =1; answer orc 1d+1 cr =2", {"hp": 9}),
    ],
)
def test_results_that_depend_on_the_fighter(game, script, changes):
    play(game, "add Orc st 12", script)
    assert state(game, UNHARMED) == UNHARMED | changes


@pytest.mark.parametrize(
    ("script", "condition", "seconds"),
    [
        ("crit miss orc =15", "crippled weapon arm", 1800),
        ("crit unarmed orc =4", "crippled striking arm", 1800),
        ("crit unarmed orc bite =4", "moderate pain", 600),
        ("set orc ht 22; crit unarmed orc bite =4", "moderate pain", 60),
    ],
)
def test_results_that_wear_off(game, script, condition, seconds):
    play(game, "add Orc", script)
    outlast(game, seconds, condition)
    assert conditions(game) == set()


@pytest.mark.parametrize(
    ("line", "condition", "seconds", "roll"),
    [
        ("crit unarmed orc =3", "unconscious", 1800, "recovery 11"),
        ("crit spell orc =9", "stunned", 1, "stun 13"),
        ("crit spell orc =17", "spell forgotten", 604_800, "recovery 13"),
    ],
)
def test_results_that_end_on_a_roll(game, line, condition, seconds, roll):
    play(game, "add Orc ht 11 iq 13 will 8", line)
    for total in (14, 11):
        outlast(game, seconds, condition)
        assert owed(game) == [roll]
        play(game, f"answer orc ={total}")
    assert conditions(game) == set()


@pytest.mark.parametrize(
    ("script", "dodges"),
    [
        ("crit miss orc =7", [6, 6, 8, 8]),
        ("next; crit miss orc parry =13", [6, 8, 8, 8]),
        ("crit unarmed orc =10", [6, 6, 8, 8]),
        ("crit unarmed orc =13", [6, 6, 8, 8]),
        ("crit unarmed orc =15 =1", [7, 7, 7, 8]),
    ],
)
def test_defenses_turn_by_turn_after_a_miss(game, script, dodges):
    play(game, "add Orc move 5 speed 5.5; add Ada; start", script)
    seen = []
    for _ in dodges:
        seen.append(play(game, "check orc dodge =9")["target"])
        play(game, "next")
    assert seen == dodges


def test_a_player_rolls_the_table_and_its_reroll(game):
    play(game, "option dice app; add Ada pc; crit miss ada sturdy")
    assert owed(game, "ada") == ["miss-table"]
    play(game, "answer ada =4")
    assert (owed(game, "ada"), conditions(game, "ada")) == (["miss-table"], set())
    play(game, "answer ada =12")
    assert (owed(game, "ada"), conditions(game, "ada")) == ([], {"disarmed"})


def test_a_dead_player_owes_no_table_roll(game):
    play(game, "add Ada pc; mark ada dead")
    with pytest.raises(Refusal, match="is dead"):
        play(game, "crit miss ada")
    assert (conditions(game, "ada"), owed(game, "ada")) == ({"dead"}, [])


def test_shock_and_drink_hinder_the_dx_roll_not_to_trip(game):
    play(game, "add Orc dx 14; mark orc drunk; hit orc 3; crit unarmed orc =12")
    assert owed(game) == ["trip 9"]


@pytest.mark.parametrize(("trait", "target"), [("Greed", 7), ("High Pain Threshold", 9)])
def test_a_torn_neck_hinders_every_action(game, trait, target):
    play(game, f"add Orc; trait orc {trait}; crit unarmed orc bite =15 =5; wait 1min")
    assert play(game, "check orc dx =9")["target"] == target


@pytest.mark.parametrize("table", ["hit", "head", "miss", "unarmed", "spell"])
def test_with_nobody_named_a_table_is_only_read(game, table):
    before = play(game, "add Orc; show orc")
    assert play(game, f"crit {table} =8")["roll"] == 8
    assert show(game) == before


@pytest.mark.parametrize(
    "line",
    ["crit hit orc", "crit miss sturdy cheap", "crit spell ranged", "crit miss =2", "crit miss row 19"],
)
def test_refusals(game, line):
    with pytest.raises(Refusal):
        play(game, "add Orc", line)


LOCATIONS = {
    ("=3", "=4", "behind =5"): ("skull", -7),
    ("=5",): ("face", -5),
    ("=6", "=7"): ("right leg", -2),
    ("=8",): ("right arm", -2),
    ("=9", "=10"): ("torso", 0),
    ("=11",): ("groin", -3),
    ("=12",): ("left arm", -2),
    ("=13", "=14"): ("left leg", -2),
    ("=15 =3",): ("right hand", -4),
    ("=15 =4",): ("left hand", -4),
    ("=16 =1",): ("right foot", -4),
    ("=16 =6",): ("left foot", -4),
    ("=17", "=18"): ("neck", -5),
}


@pytest.mark.parametrize(("dice", "place"), [(dice, at) for each, at in LOCATIONS.items() for dice in each])
def test_hit_locations(game, dice, place):
    expected = {"location": place[0], "penalty": place[1]}
    assert picked(play(game, f"location {dice}"), expected) == expected
