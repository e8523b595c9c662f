import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.game import Game
from gmscreen.rules.base import Refusal
from tests.support import FOURTH, conditions, defense_scores, owed, picked, play, show, state

STRIKE = "attack knight orc sword =10"
PARRY = "defend orc parry =7"
RAPIER = "weapon orc Axe 14 1d imp fencing"
BARE = "weapon orc Axe off"

# From Dodge 8, Parry 10 and Block 9; None where the defense is barred (B548-549).
FACTORS = {
    "": (8, 10, 9),
    "+2 -3": (7, 9, 8),
    "retreat": (11, 11, 10),
    "drop": (11, None, None),
    "feverish": (10, 12, 11),
    "rapid-recovery": (None, 10, None),
    "acrobatic": (None, None, None),
    "off-hand": (8, 8, 9),
    "above 1": (9, 11, 10),
    "above 3": (11, 13, 12),
    "below 2": (6, 8, 7),
    "footing": (7, 9, 8),
    "distracted 2": (6, 8, 7),
    "unseen": (4, 6, 5),
    "mounted": (1, 3, 2),  # Riding defaults to DX-5
    "deceptive 2": (6, 8, 7),
    "feint 3": (5, 7, 6),
    "dual": (7, 9, 8),
    "flank": (6, 8, 7),
    "behind": (None, None, None),
    "close": (8, 8 - 3, None),  # the axe is too long, which leaves bare hands
    "thrust": (8, 10, 9),
    "flail": (8, 6, 7),
    "nunchaku": (8, 8, 8),
    "ranged": (8, None, 9),
    "ranged retreat": (None, None, None),
    "thrown": (8, 9, 9),
    "thrown-small": (8, 8, 9),
    "gun": (8, None, None),
    "gun laser": (9, None, None),
}


@pytest.fixture(autouse=True)
def cast(game):
    play(
        game,
        "add Knight speed 6; add Orc hp 30 block 9; add Troll speed 4 hp 30",
        "weapon knight Sword 16 2d cut; weapon orc Axe 14 2d cut; start",
    )


def test_the_table_has_every_factor():
    words = {word for case in FACTORS for word in case.split()}
    assert {factor.word for factor in FOURTH.checklists["defense"] if factor.section} <= words


@pytest.mark.parametrize("words", FACTORS)
def test_factors(game, words):
    assert defense_scores(game, words) == FACTORS[words]


@pytest.mark.parametrize(
    ("setup", "words", "expected"),
    [
        ("posture orc crouching", "", (8, 10, 9)),
        ("posture orc kneeling", "", (6, 8, 7)),
        ("posture orc sitting", "", (6, 8, 7)),
        ("posture orc crawling", "", (5, 7, 6)),
        ("posture orc lying", "", (5, 7, 6)),
        ("posture orc lying", "retreat", (8, 8, 7)),
        ("posture orc kneeling", "retreat", (None, None, None)),
        ("posture orc sitting", "retreat", (None, None, None)),
        ("mark orc stunned", "retreat", (None, None, None)),
        ("mark orc grappled", "retreat", (None, None, None)),
        ("maneuver orc move-and-attack", "retreat", (None, None, None)),
        ("maneuver orc move-and-attack", "rapid-recovery", (None, 10, None)),
        ("maneuver orc aoa", "rapid-recovery", (None, None, None)),
        ("mark orc stunned", "", (4, 6, 5)),
        ("mark orc nauseated", "", (7, 9, 8)),
        ("mark orc off balance", "", (6, 8, 7)),
        ("mark orc unconscious", "", (None, None, None)),
        ("mark orc disarmed", "", (8, 5, 9)),
        ("hit orc 9 cut", "", (8, 10, 9)),
        ("hp orc -21", "retreat", (7, 11, 10)),
        ("set orc fp none", "feverish", (None, None, None)),
        ("set orc db 2", "", (10, 12, 11)),
        ("set orc db 2", "ranged", (10, None, 11)),
        ("set orc db 2", "gun", (8, None, None)),
        ("set orc db 2; mark orc shield unready", "", (8, 10, None)),
        ("set orc enc 2", "", (6, 10, 9)),
        (f"set orc enc 2; {RAPIER}", "", (6, 8, 9)),
        (RAPIER, "retreat", (11, 13, 10)),
        (RAPIER, "axe flail", (None, None, None)),
        ("weapon orc Axe 14 1d cut parry -1 close", "close", (8, 9, None)),
        ("weapon orc Axe 14 1d cr parry 2", "", (8, 12, 9)),
        ('trait orc "Combat Reflexes"', "", (9, 11, 10)),
        ("trait orc Ambidexterity", "off-hand", (8, 10, 9)),
        ('trait orc "Peripheral Vision"', "flank", (8, 10, 9)),
        ('trait orc "Peripheral Vision"', "behind", (6, 8, 7)),
        ("skill orc Riding 10", "mounted", (6, 8, 7)),
        ("skill orc Riding 14", "mounted", (8, 10, 9)),
        ("scene footing", "", (7, 9, 8)),
        ("scene darkness 9", "", (8, 10, 9)),
        ("scene darkness 10", "", (4, 6, 5)),
        (BARE, "", (8, 5, 9)),
        (BARE, "thrust", (8, 8, 9)),
        (f"{BARE}; skill orc Karate 14", "retreat", (11, 13, 10)),
        (f"{BARE}; skill orc Judo 14; set orc enc 1", "", (7, 9, 9)),
        (f"{BARE}; skill orc Boxing 14", "retreat", (11, 10, 10)),
        (f"{BARE}; skill orc Brawling 14", "retreat thrust", (11, 11, 10)),
        (f"{BARE}; skill orc Brawling 15; skill orc Karate 14", "", (8, 10, 9)),
        (f"{BARE}; body orc quadruped", "", (8, None, 9)),
        (f"{BARE}; {STRIKE}", "", (8, 5, 9)),
        (f"{BARE}; attack knight orc punch =9", "", (8, 8, 9)),
        (f"{BARE}; weapon knight Sword 16 1d imp; {STRIKE}", "", (8, 8, 9)),
        (f"{STRIKE} deceptive 2", "", (6, 8, 7)),
        (f"{STRIKE} flank", "", (6, 8, 7)),
        (f"{STRIKE} same-foe", "", (7, 9, 8)),
        (f"{STRIKE} dual", "", (8, 10, 9)),
        (f"weapon knight Sword 16 2d cr flail; {STRIKE}", "", (8, 6, 7)),
        (f"{STRIKE}; posture orc kneeling", "", (6, 8, 7)),
        (PARRY, "axe", (None, 6, None)),
        (f"{PARRY}; defend orc parry axe =7", "axe", (None, 2, None)),
        (f"{PARRY}; weapon orc Dirk 12 1d imp", "", (8, 9, 9)),
        (f"{RAPIER}; {PARRY}", "", (8, 8, 9)),
        (f'trait orc "Weapon Master"; {PARRY}', "", (8, 8, 9)),
        (f'trait orc "Trained by a Master"; {RAPIER}; {PARRY}', "", (8, 9, 9)),
        (f"{PARRY}; defend orc block =7; next", "", (8, 10, 9)),
        ("defend orc block =7", "", (8, 10, None)),
        ("defend orc dodge =7", "", (8, 10, 9)),
        (f"{STRIKE}; defend orc dodge retreat =7; {STRIKE}", "", (11, 11, 10)),
        (f"{STRIKE}; defend orc dodge retreat =7; {STRIKE}", "retreat", (11, 11, 10)),
        (f"{STRIKE}; defend orc dodge retreat =7", "vs knight", (11, 11, 10)),
        (f"{STRIKE}; defend orc dodge retreat =7", "vs knight ranged", (8, None, 9)),
        (f"{STRIKE}; defend orc dodge retreat =7", "", (8, 10, 9)),
        (f"{STRIKE}; defend orc dodge retreat =7", "vs troll retreat", (None, None, None)),
        (f"{STRIKE}; defend orc dodge retreat =7; next", "vs knight", (8, 10, 9)),
        ("defend orc dodge retreat =7", "retreat", (None, None, None)),
        ("defend orc dodge drop vs knight =7", "gun vs knight", (11, None, None)),
        ("defend orc dodge drop vs knight =7", "gun vs troll", (5, None, None)),
        (f"{STRIKE}", "drop", (None, None, None)),
        ("weapon orc Axe 14 2d cut unbalanced; attack orc knight =16", "rapid-recovery", (None, 10, None)),
        ("defend orc parry =18 =15", "axe", (None, None, None)),  # the strained shoulder of B556
    ],
)
def test_what_the_screen_knows_is_counted(game, setup, words, expected):
    play(game, setup)
    assert defense_scores(game, words) == expected


@pytest.mark.parametrize(
    ("setup", "kind", "target"),
    [
        ("", "parry", 10),
        (PARRY, "block", 9),
        (f"{PARRY}; defend orc block =7", "dodge", 8),
        ("maneuver orc move-and-attack", "block", 9),
    ],
)
def test_the_best_legal_defense_is_offered(game, setup, kind, target):
    play(game, setup, STRIKE)
    assert owed(game) == [f"defense {target}"]
    assert play(game, "defend orc =7")["defense"] == kind


@pytest.mark.parametrize(
    ("line", "orc", "knight"),
    [
        ("defend orc dodge =8", {"owed": [], "posture": "standing"}, []),
        ("defend orc dodge =9", {"owed": []}, ["damage"]),
        ("skip orc", {"owed": []}, ["damage"]),
        ("defend orc dodge =4", {"owed": []}, ["miss-table"]),
        ("defend orc dodge -9 =4", {"owed": []}, ["miss-table"]),
        ("defend orc dodge =16", {"posture": "standing"}, ["damage"]),
        ("defend orc dodge =17", {"posture": "lying"}, ["damage"]),
        ("defend orc dodge -3 =15", {"posture": "lying"}, ["damage"]),
        ("defend orc block =17", {"conditions": {"shield unready"}}, ["damage"]),
        ("defend orc parry =17", {"owed": ["miss-table"]}, ["damage"]),
        ("defend orc feverish =7", {"fp": 9, "hp": 30}, []),
        ("defend orc dodge feverish =18", {"fp": 9, "hp": 29}, ["damage"]),
    ],
)
def test_what_follows_a_defense(game, line, orc, knight):
    play(game, STRIKE, line)
    assert (state(game, orc), owed(game, "knight")) == (orc, knight)


@pytest.mark.parametrize(
    ("words", "hits", "knight"),
    [
        ("dodge =12", 1, []),
        ("dodge vs knight =12", 1, []),
        ("dodge vs knight =3", 0, ["miss-table"]),
        ("dodge gun vs knight =3", 0, []),
        ("dodge hits 4 =6", 1, []),
        ("dodge hits 9 =4", 0, []),
        ("block hits 3 =6", 2, []),
    ],
)
def test_a_defense_that_stands_alone(game, words, hits, knight):
    assert play(game, f"defend orc {words}")["hits"] == hits
    assert (owed(game), owed(game, "knight")) == ([], knight)


@pytest.mark.parametrize("script", [f"{STRIKE} force", STRIKE])
def test_force_offers_or_recalls_a_defense(game, script):
    play(game, "maneuver orc aoa", script)
    with pytest.raises(Refusal):
        play(game, "defend orc dodge =7")
    assert play(game, "defend orc dodge force =7")["hits"] == 0
    assert game.campaign.owed == ()


def test_a_defense_can_be_forced_on_the_unconscious_but_not_the_dead(game):
    play(game, "side orc pc; mark orc unconscious; defend orc dodge force")
    assert owed(game) == ["defense 5"]
    play(game, "mark orc dead")
    with pytest.raises(Refusal, match="while dead"):
        play(game, "defend orc dodge force")


def test_ending_the_fight_drops_a_defense_that_is_owed(game):
    play(game, STRIKE, "end")
    assert (game.campaign.owed, show(game)["hp"]) == ((), 30)


def test_naming_the_attacker_picks_among_owed_defenses(game):
    play(game, f"{STRIKE} deceptive 2; attack troll orc punch =9")
    assert play(game, "defend orc dodge vs troll =7")["target"] == 8
    assert owed(game) == ["defense 8"]


@pytest.mark.parametrize("roll", [7, 15])
def test_a_drop_ends_on_the_ground(game, roll):
    play(game, f"defend orc dodge drop ={roll}")
    assert show(game)["posture"] == "lying"


@pytest.mark.parametrize(("tumble", "target"), [(12, 13), (13, 9)])
def test_an_acrobatic_dodge_comes_once_a_turn(game, tumble, target):
    play(game, "skill orc Acrobatics 12")
    assert play(game, f"defend orc dodge acrobatic retreat ={tumble} =7")["target"] == target
    assert defense_scores(game, "acrobatic") == (None, None, None)


def test_a_pc_owes_both_rolls_of_an_acrobatic_dodge(game):
    play(game, "option dice app; side orc pc; skill orc Acrobatics 12", STRIKE, "defend orc dodge acrobatic")
    assert owed(game) == ["defense 12"]
    play(game, "answer orc =9")
    assert owed(game) == ["defense 10"]


@pytest.mark.parametrize(
    "script",
    [
        "defend troll for orc ={}",
        "side troll pc; defend troll for orc; answer troll ={}",
        "side troll pc; defend troll for orc; defend troll dodge ={}",
    ],
)
@pytest.mark.parametrize(("roll", "troll_hp", "orc_hp"), [(7, 21, 30), (8, 30, 21)])
def test_a_sacrificial_dodge(game, script, roll, troll_hp, orc_hp):
    play(game, STRIKE, script.format(roll))
    assert owed(game) == (["defense 10"] if orc_hp < 30 else [])
    play(game, "skip orc" * (orc_hp < 30), "answer knight =6")
    assert (show(game, "troll")["hp"], show(game)["hp"], game.campaign.owed) == (troll_hp, orc_hp, ())


@pytest.mark.parametrize("line", ["defend orc for troll", "defend orc for orc", "defend orc vs orc"])
def test_a_senseless_defense_is_refused(game, line):
    play(game, STRIKE)
    with pytest.raises(Refusal):
        play(game, f"{line} =7")


@pytest.mark.parametrize(("second", "knight"), [("dodge =8", []), ("dodge =9", ["damage"])])
def test_a_double_defense_gives_one_more_of_another_kind(game, second, knight):
    play(game, "maneuver orc double-defense", STRIKE, "defend orc parry =12")
    assert (owed(game), owed(game, "knight")) == (["defense 9"], [])
    with pytest.raises(Refusal):
        play(game, "defend orc parry axe =5")
    play(game, f"defend orc {second}")
    assert (owed(game), owed(game, "knight")) == ([], knight)


def test_a_bare_parry_fumbles_on_the_unarmed_table(game):
    play(game, BARE, "defend orc parry =18")
    assert owed(game) == ["unarmed-table"]


def test_a_fumbled_parry_loses_only_that_weapon(game):
    play(game, "weapon orc Dirk 12 1d imp; defend orc parry axe =18 =9")
    assert (conditions(game), defense_scores(game)) == ({"disarmed"}, (8, 9, 9))


@settings(max_examples=40)
@given(dodge=st.integers(1, 18), roll=st.integers(3, 18), hits=st.integers(1, 12))
def test_a_dodge_avoids_one_hit_and_one_for_each_point(dodge, roll, hits):
    game = Game(seed=1)
    facts = play(game, f"add Orc dodge {dodge}; defend orc dodge gun hits {hits} ={roll}")
    game.close()
    critical = roll <= 4 or (roll <= 6 and dodge >= roll + 10)
    avoided = hits if critical else 1 + dodge - roll if roll <= min(dodge, 16) else 0
    assert picked(facts, ["target", "hits"]) == {"target": dodge, "hits": max(hits - avoided, 0)}
