import pytest

from gmscreen.rules.base import Refusal
from tests.support import FOURTH, conditions, defense_scores, named, owed, picked, play, show

ROUND = "next; next; next"
EVALUATE = f"maneuver knight evaluate at orc; {ROUND}"
AIM = f"maneuver knight aim at orc; {ROUND}"
SWING = "attack knight orc sword =16"
SHOOT = "attack knight orc rifle range 2 =16"
FEINT = "maneuver knight feint at orc =10 =9"  # made by 4, against 1
STRIKE = "attack knight orc sword =10"
ALL = {"dodge": 9, "parry": 10, "block": 9}

# The defenses that each leaves, and the yards that it allows at Move 6 (B363-366).
MANEUVERS = {
    "attack": (ALL, 1),
    "all-out-determined": ({}, 3),
    "all-out-strong": ({}, 3),
    "all-out-double": ({}, 3),
    "all-out-feint": ({}, 3),
    "all-out-suppression": ({}, 3),
    "move-and-attack": ({"dodge": 9, "block": 9}, 6),
    "aim": (ALL, 1),
    "evaluate": (ALL, 1),
    "feint": (ALL, 1),
    "all-out-dodge": (ALL | {"dodge": 11}, 3),
    "all-out-parry": (ALL | {"parry": 12}, 1),
    "all-out-block": (ALL | {"block": 11}, 1),
    "double-defense": (ALL, 1),
    "move": (ALL, 6),
    "change-posture": (ALL, 0),
    "ready": (ALL, 1),
    "concentrate": (ALL, 1),
    "wait": (ALL, 1),
    "do-nothing": (ALL, 0),
}


@pytest.fixture(autouse=True)
def cast(game):
    play(
        game,
        "add Knight speed 6 block 9 hp 15; add Orc; add Troll speed 4",
        "weapon knight Sword 14 2d cut; weapon knight Rifle 10 5d pi acc 3 range 500/3500",
    )


def defenses(game):
    scores = zip(ALL, defense_scores(game, who="knight"), strict=True)
    return {kind: score for kind, score in scores if score is not None}


def test_the_table_has_every_maneuver():
    assert set(MANEUVERS) == set(FOURTH.maneuvers)


@pytest.mark.parametrize("word", MANEUVERS)
def test_a_maneuver_holds_until_the_next_turn(game, word):
    allowed, yards = MANEUVERS[word]
    play(game, f"start; maneuver knight {word} at orc; next; next")
    assert (show(game, "knight")["maneuver"], defenses(game)) == (word, allowed)
    assert FOURTH.movement(named(game, "Knight")) == yards
    play(game, "next")
    assert (show(game, "knight")["maneuver"], defenses(game)) == (None, ALL)


@pytest.mark.parametrize("script", ["start; maneuver knight aoa; end", "maneuver knight aoa; wait 1h"])
def test_a_maneuver_does_not_outlast_its_moment(game, script):
    play(game, script)
    assert defenses(game) == ALL


@pytest.mark.parametrize(
    ("setup", "word", "yards"),
    [
        ("posture knight crouching", "move", 4),
        ("posture knight kneeling", "move", 2),
        ("posture knight crawling", "move", 2),
        ("posture knight sitting", "move", 0),
        ("posture knight lying", "move", 1),
        ("set knight move 10", "attack", 1),
        ("set knight move 11", "attack", 2),
        ("hp knight -11", "move", 3),
        ("mark knight grappled", "move", 0),
    ],
)
def test_movement(game, setup, word, yards):
    play(game, setup, f"maneuver knight {word}")
    assert FOURTH.movement(named(game, "Knight")) == yards


@pytest.mark.parametrize(
    ("script", "target"),
    [
        (f"{EVALUATE}; {SWING}", 15),
        (f"{EVALUATE}; {EVALUATE}; {SWING}", 16),
        (f"{EVALUATE}; {EVALUATE}; {EVALUATE}; {SWING}", 17),
        (f"{EVALUATE}; {EVALUATE}; {EVALUATE}; {EVALUATE}; {SWING}", 17),
        (f"{EVALUATE}; maneuver knight evaluate; {ROUND}; {SWING}", 16),
        (f"{EVALUATE}; maneuver knight evaluate; {ROUND}; attack knight troll sword =16", 14),
        (f"maneuver knight evaluate at troll; {ROUND}; {EVALUATE}; {SWING}", 15),
        (f"maneuver knight evaluate at orc; {EVALUATE}; {SWING}", 15),
        (f"maneuver knight evaluate at orc; {SWING}", 14),
        (f"{EVALUATE}; {ROUND}; {SWING}", 14),
        (f"{EVALUATE}; {SWING}; {ROUND}; {SWING}", 14),
        (f"{EVALUATE}; defend knight dodge =7; {SWING}", 15),
        (f"{EVALUATE}; {SHOOT}", 10),
        (f"{AIM}; {SHOOT}", 13),
        (f"{AIM}; {AIM}; {SHOOT}", 14),
        (f"{AIM}; {AIM}; {AIM}; {SHOOT}", 15),
        (f"{AIM}; {AIM}; {AIM}; {AIM}; {SHOOT}", 15),
        (f"{AIM}; {SWING}", 14),
        (f"{AIM}; attack knight troll rifle range 2 =16", 10),
        (f"{AIM}; {ROUND}; {SHOOT}", 10),
        (f"{AIM}; {SHOOT}; {ROUND}; {SHOOT}", 10),
        (f"maneuver knight aim at orc; next; defend knight dodge =7; next; next; {SHOOT}", 10),
        (f"{AIM}; defend knight dodge =7; {SHOOT}", 10),
        (f"{AIM}; {AIM}; defend knight dodge =7; {AIM}; {SHOOT}", 13),
        (f"{AIM}; hit knight 1 cut =10; {SHOOT}", 13),
        (f"{AIM}; hit knight 1 cut =11; {SHOOT}", 10),
        (f"{AIM}; mark knight stunned; clear knight stunned; {SHOOT}", 10),
        (f"{AIM}; maneuver knight wait; next; {SHOOT}", 13),
        (f"{AIM}; maneuver knight wait; next; defend knight dodge =7; {SHOOT}", 10),
    ],
)
def test_what_builds_up(game, script, target):
    assert play(game, "start", script)["target"] == target


@pytest.mark.parametrize(
    ("script", "target"),
    [
        (f"maneuver knight evaluate at orc; maneuver knight evaluate; {SWING}", 16),
        (f"maneuver knight evaluate at orc; {SWING}; {SWING}", 14),
        (f"maneuver knight aim; {SHOOT}", 13),
        (f"maneuver knight all-out-determined; {SWING}", 18),
        (f"maneuver knight all-out-determined; {SWING}; {SWING}", 14),
    ],
)
def test_with_no_fight_each_action_is_a_turn(game, script, target):
    assert play(game, script)["target"] == target


@pytest.mark.parametrize("upset", ["defend knight dodge =7", "hit knight 1 cut"])
@pytest.mark.parametrize(("roll", "turns"), [(7, 3), (8, 1)])
def test_concentration_needs_will_at_minus_3(game, upset, roll, turns):
    play(game, f"start; maneuver knight concentrate; {ROUND}; maneuver knight concentrate; next", upset)
    assert owed(game, "knight") == ["concentration 7"]
    play(game, f"answer knight ={roll}; next; next; maneuver knight concentrate")
    assert named(game, "Knight").stance.turns == turns


@pytest.mark.parametrize(
    ("script", "dodge"),
    [
        (f"{FEINT}; {ROUND}; {STRIKE}", 5),
        (f"maneuver knight feint at orc =10 =12; {ROUND}; {STRIKE}", 2),
        (f"maneuver knight feint at orc =10 =6; {ROUND}; {STRIKE}", 8),
        (f"maneuver knight feint at orc =13 =5; {ROUND}; {STRIKE}", 8),
        (f"maneuver knight feint at orc =15 =16; {ROUND}; {STRIKE}", 8),
        (f"maneuver knight feint at orc +2 =10 =9; {ROUND}; {STRIKE}", 3),
        (f"weapon orc Axe 12 1d cut no-parry; {FEINT}; {ROUND}; {STRIKE}", 7),
        (f"{EVALUATE}; {FEINT}; {ROUND}; {STRIKE}", 4),
        (f"{FEINT}; {ROUND}; {STRIKE} deceptive 1", 4),
        (f"{FEINT}; {ROUND}; {ROUND}; {STRIKE}", 8),
        (f"{FEINT}; {ROUND}; attack troll orc punch =9", 8),
        (f"maneuver knight feint at troll =10 =9; {ROUND}; {STRIKE}", 8),
        (f"maneuver knight all-out-feint at orc =10 =9; {STRIKE}", 5),
        # Its feint is for the attack of that same turn (B365).
        (f"maneuver knight all-out-feint at orc =10 =9; {SWING}; {ROUND}; {STRIKE}", 8),
        # Unarmed Critical Miss 13 doubles it, on top of its own -2.
        (f"{FEINT}; {ROUND}; mark orc guard down; {STRIKE}", 0),
    ],
)
def test_feint(game, script, dodge):
    play(game, "start", script)
    assert play(game, "defend orc dodge =10")["target"] == dodge


def test_a_dropped_guard_doubles_evaluate(game):
    assert play(game, "start", EVALUATE, "mark orc guard down", SWING)["target"] == 16


def test_a_pcs_part_in_a_feint_is_owed(game):
    play(game, "side orc pc; start; maneuver knight feint at orc =10")
    assert owed(game) == ["contest 10"]
    assert picked(play(game, "answer orc =9"), ["winner", "margin"]) == {"winner": 1, "margin": 3}


def test_a_wait_interrupts_without_taking_the_turn(game):
    play(game, "start; maneuver knight wait; next; attack knight orc sword all-out-determined =17")
    assert (play(game, "order")["turn"], defenses(game)) == ("Orc", {})


@pytest.mark.parametrize(
    ("before", "after"),
    [("standing", "lying"), ("lying", "kneeling"), ("lying", "crawling"), ("kneeling", "standing")],
)
def test_change_posture(game, before, after):
    play(game, f"posture knight {before}; maneuver knight change-posture {after}")
    assert show(game, "knight")["posture"] == after


@pytest.mark.parametrize(
    ("setup", "line"),
    [
        ("posture knight lying", "maneuver knight change-posture standing"),
        ("posture knight lying", "maneuver knight change-posture crouching"),
        ("mark knight stunned", "maneuver knight move"),
        ("mark knight unconscious", "maneuver knight do-nothing"),
        ("mark knight retching", "maneuver knight concentrate"),
        ("mark knight off balance", "maneuver knight feint at orc"),
        ("mark knight pinned", "maneuver knight feint at orc"),
    ],
)
def test_a_barred_maneuver_can_be_forced(game, setup, line):
    play(game, "start", setup)
    with pytest.raises(Refusal):
        play(game, line)
    play(game, f"{line} force")
    assert show(game, "knight")["maneuver"] == line.split()[2]


@pytest.mark.parametrize("words", ["feint", "aim at knight", "ready halberd", "dance"])
def test_a_senseless_maneuver_is_refused(game, words):
    with pytest.raises(Refusal):
        play(game, f"maneuver knight {words}")


@pytest.mark.parametrize("condition", ["weapon unready", "shield unready", "disarmed"])
def test_ready_mends(game, condition):
    play(game, f"mark knight {condition}; maneuver knight ready")
    assert conditions(game, "knight") == set()


def test_one_ready_readies_one_weapon(game):
    play(
        game,
        "weapon knight Maul 14 3d cr unwieldy; weapon knight Pick 14 2d imp unwieldy",
        "attack knight orc maul =16; attack knight orc pick =16; maneuver knight ready pick",
    )
    assert play(game, "attack knight orc pick =16")["target"] == 14
    with pytest.raises(Refusal):
        play(game, "attack knight orc maul =16")


@pytest.mark.parametrize("roll", ["=10", "=16", "by 2", "crit"])
def test_an_unwieldy_weapon_is_unready_after_any_attack(game, roll):
    play(game, f"weapon knight Maul 14 3d cr unwieldy; attack knight orc maul {roll}")
    assert conditions(game, "knight") == {"weapon unready"}
    assert play(game, SWING)["target"] == 14


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("attack knight orc axe =16", "defend knight parry axe =7"),
        ("defend knight parry axe =7", "attack knight orc axe =16"),
    ],
)
def test_an_unbalanced_weapon_attacks_or_parries(game, first, second):
    play(game, "weapon knight Axe 14 2d cut unbalanced; start", first)
    with pytest.raises(Refusal):
        play(game, second)
    assert play(game, ROUND, second)["target"] == (10 if second.startswith("defend") else 14)


@pytest.mark.parametrize(
    ("then", "rolls"),
    [
        ("", []),
        ("defend knight dodge =5", ["consciousness 10"]),
        ("maneuver knight move", ["consciousness 10"]),
    ],
)
def test_doing_nothing_spares_the_roll_to_stay_conscious(game, then, rolls):
    play(game, "hp knight -15; start; maneuver knight do-nothing", then)
    assert owed(game, "knight") == rolls
