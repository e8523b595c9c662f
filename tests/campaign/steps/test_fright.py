import pytest

from tests.support import conditions, outlast, owed, play, show, state

MINUTE, HOUR, DAY = 60, 3600, 86_400
STATS = "hp 20 ht 11 iq 13 will 12"
UNTOUCHED = {"hp": 20, "fp": 11, "ht": 11, "iq": 13, "posture": "standing", "conditions": set(), "owed": []}
STUNNED = {"conditions": {"stunned"}}
OUT = {"conditions": {"unconscious"}, "posture": "lying"}

# For each total on the table (B360-361): the dice that it names, and what they do.
ROWS = {
    **dict.fromkeys(range(4, 10), ((), STUNNED)),
    10: ((4,), STUNNED),
    11: ((9,), STUNNED),
    12: ((), {"conditions": {"retching"}}),
    **dict.fromkeys((14, 15), ((5, 2), STUNNED | {"fp": 6})),
    16: ((6,), STUNNED),
    17: ((3,), OUT),
    **dict.fromkeys((18, 26, 27), ((2, 12), OUT | {"hp": 19})),
    19: ((8,), OUT | {"hp": 19}),
    20: ((21, 3), OUT | {"fp": 8}),
    21: ((5,), {"conditions": {"panicking"}}),
    28: ((), OUT),
    **dict.fromkeys((29, 38, 39), ((3,), OUT)),
    30: ((2,), {"conditions": {"catatonic"}}),
    31: ((4, 2, 12, 5), {"conditions": {"seizure"}, "posture": "lying", "fp": 9, "hp": 15}),
    32: ((9,), {"posture": "lying", "hp": 11}),
    33: ((), {"conditions": {"panicking"}}),
    **dict.fromkeys((40, 47), ((3,), OUT | {"iq": 12})),
    **dict.fromkeys((13, 22, 23, 24, 25, 34, 35, 36, 37), ((), {})),
}
NOTES = {
    **dict.fromkeys((13, 16), "quirk"),
    **dict.fromkeys((22, 26), "10 Delusion"),
    **dict.fromkeys((23, 27), "10 mental"),
    24: "15 physical",
    25: "self-control 10",
    **dict.fromkeys((34, 38), "15 Delusion"),
    **dict.fromkeys((35, 39, 40, 47), "15 Phobia"),
    36: "20 physical",
    37: "30 physical",
}


def dice_for(total):
    """The modifier, the check and the table roll that bring Will 12 to `total`."""
    margin = max(1, total - 18)
    return -margin - 2, 10, total - margin


def frighten(game, total, dice=None):
    modifier, *rolls = dice_for(total)
    typed = " ".join(f"={roll}" for roll in (*rolls, *(ROWS[total][0] if dice is None else dice)))
    return play(game, f"add Orc {STATS}; fright orc {modifier} {typed}")


@pytest.mark.parametrize("total", sorted(ROWS))
def test_each_row_lands_on_its_victim(game, total):
    assert frighten(game, total)["total"] == total
    assert state(game, UNTOUCHED) == UNTOUCHED | ROWS[total][1]
    notes = show(game)["notes"]
    assert bool(notes) == (total in NOTES)
    assert all(word in notes for word in NOTES.get(total, "").split())


@pytest.mark.parametrize("total", sorted(ROWS))
def test_a_player_owes_every_die_of_each_row(game, total):
    modifier, *rolls = dice_for(total)
    play(game, f"option dice app; add Ada pc {STATS}; fright ada {modifier}")
    play(game, *(f"answer ada ={roll}" for roll in (*rolls, *ROWS[total][0])))
    assert state(game, UNTOUCHED, "ada") == UNTOUCHED | ROWS[total][1]


# Up to 19 the check was at -3, so modified Will is 9.
@pytest.mark.parametrize(
    ("total", "condition", "first", "roll", "again"),
    [
        *((total, "stunned", 1, "stun 12", 1) for total in (6, 7)),
        *((total, "stunned", 1, "stun 9", 1) for total in (8, 9)),
        (10, "stunned", 4, "stun 9", 1),
        (11, "stunned", 9, "stun 9", 1),
        (12, "retching", 14, "recovery 11", 1),
        *((total, "stunned", 2, "stun 9", 1) for total in (14, 15)),
        (16, "stunned", 6, "stun 9", 1),
        (17, "unconscious", 3 * MINUTE, "recovery 11", MINUTE),
        *((total, "unconscious", 2 * MINUTE, "recovery 11", MINUTE) for total in (18, 26, 27)),
        (19, "unconscious", 8 * MINUTE, "recovery 11", MINUTE),
        (21, "panicking", 5 * MINUTE, "recovery 12", MINUTE),
        (28, "unconscious", 30 * MINUTE, "recovery 11", 30 * MINUTE),
        *((total, "unconscious", 3 * HOUR, "recovery 11", 5 * HOUR) for total in (29, 38, 39, 40)),
        (30, "catatonic", 2 * DAY, "recovery 11", 5 * DAY),
        (33, "panicking", 1, "recovery 12", 1),
    ],
)
def test_recovery_rolls(game, total, condition, first, roll, again):
    frighten(game, total)
    outlast(game, first, condition)
    assert owed(game) == [roll]
    play(game, "answer orc =13 =5")
    outlast(game, again, condition)
    assert owed(game) == [roll]
    play(game, "answer orc =9")
    assert condition not in conditions(game)


@pytest.mark.parametrize(
    ("total", "condition", "seconds"),
    [(4, "stunned", 1), (5, "stunned", 1), (20, "unconscious", 21 * MINUTE), (31, "seizure", 4 * MINUTE)],
)
def test_rows_that_end_with_no_roll(game, total, condition, seconds):
    frighten(game, total)
    outlast(game, seconds, condition)
    assert (conditions(game), owed(game)) == (set(), [])


@pytest.mark.parametrize(
    ("total", "script", "seconds"),
    [
        (28, "wait 30min; answer orc =9", 6 * HOUR),
        (28, "wait 2h; answer orc =9", 4 * HOUR + 30 * MINUTE),
        *((total, "wait 3h; answer orc =9", 6 * HOUR) for total in (29, 38, 39, 40)),
        (30, "wait 2days; answer orc =9", 2 * DAY),
        (30, "wait 2days; answer orc =15 =3; wait 3days; answer orc =9", 5 * DAY),
    ],
)
def test_weakness_after_waking(game, total, script, seconds):
    frighten(game, total)
    assert play(game, script, "check orc dx =9")["target"] == 8
    outlast(game, seconds, "weakened")
    assert conditions(game) == set()


@pytest.mark.parametrize(
    ("total", "dice", "script", "expected"),
    [
        (12, (), "wait 14s; answer orc =11", {"fp": 10}),
        (18, (2,), "", {"owed": ["collapse 11"]}),
        (18, (2, 11), "", {"hp": 20}),
        (31, (4, 2, 11), "wait 4min", {"hp": 20, "fp": 9, "owed": []}),
        (31, (4, 2, 17, 5), "", {"hp": 15, "ht": 10, "max_fp": 10}),
        (32, (11,), "", {"hp": 9, "owed": ["knockdown 11"]}),
        (40, (3,), "", {"will": 11, "per": 12}),
    ],
)
def test_side_effects(game, total, dice, script, expected):
    frighten(game, total, dice)
    play(game, script)
    assert state(game, expected) == expected


def test_lost_iq_takes_its_skills_along(game):
    play(game, "add Orc; skill orc Tactics 12 iq; skill orc Axe 12; fright orc -14 =18 =18")
    assert show(game)["skills"] == {"Tactics": 11, "Axe": 12}


@pytest.mark.parametrize(
    ("words", "modifier"),
    [
        ("combat", 5),
        ("monster", -1),
        ("monster 10", -10),
        ("horde 5", -5),
        ("peaceful", 6),
        ("unmarked", 2),
        ("mutilated 3", -3),
        ("dependent", -6),
        ("touched", -1),
        ("distant", 1),
        ("remote", 3),
        ("isolated", -1),
        ("dark", -1),
        ("alone", -2),
        ("forewarned 3", 3),
        ("familiar", 1),
        ("again 2", 2),
        ("monster 4 dark alone +1", -6),
    ],
)
def test_checklist(game, words, modifier):
    assert play(game, f"add Orc will 7; fright orc {words} =3")["target"] == 7 + modifier


@pytest.mark.parametrize(("roll", "total"), [(13, None), (14, 11), (16, 13)])
def test_the_margin_of_failure_counts_from_the_capped_will(game, roll, total):
    assert play(game, f"fright 18 ={roll} =10").get("total") == total


def test_modified_will_keeps_the_traits_and_loses_the_cap(game):
    play(game, "add Orc will 13; trait orc Fearlessness 3; fright orc -1 =14 =7; wait 1s")
    assert owed(game) == ["stun 15"]


def test_shock_and_drink_do_not_hinder_a_fright_check(game):
    assert play(game, "add Orc; hit orc 3; mark orc drunk; fright orc =9")["target"] == 10


def test_a_party_checks_together_but_for_the_exempt(game):
    play(game, "add Ada pc will 12; add Bea pc; add Cal pc; add Dov pc will 9")
    play(game, "trait bea Unfazeable; mark cal unconscious; fright pcs -1")
    rolls = [owed(game, who) for who in ("ada", "bea", "cal", "dov")]
    assert rolls == [["fright 11"], [], [], ["fright 8"]]


def test_a_machine_loses_no_fp(game):
    play(game, "add Orc; trait orc Machine; fright orc =11 =13 =2")
    outlast(game, 2, "stunned")
    assert owed(game) == ["stun 10"]


def test_in_a_fight_the_rolls_begin_once_the_seconds_are_up(game):
    play(game, "add Ada speed 6; add Orc; start; fright orc =11 =9 =2")
    rolls = []
    for _ in range(3):
        play(game, "next")
        rolls.append(owed(game))
        play(game, "next")
    assert rolls == [[], [], ["stun 10"]]


def test_a_late_duration_still_runs_from_the_fright(game):
    play(game, "add Ada pc; fright ada =11 =9; wait 2s; answer ada =5")
    outlast(game, 3, "stunned", "ada")
    assert owed(game, "ada") == ["stun 10"]
