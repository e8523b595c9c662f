from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.game import Game
from gmscreen.rules.base import Refusal
from gmscreen.rules.combat import Guard, Order, chance_through
from tests.support import FOURTH, THROWS, conditions, owed, picked, play, show

CAST = (
    "add Knight speed 6; add Orc hp 30",
    "weapon knight Sword 16 2d cut; weapon knight Spear 16 1d+2 imp",
)

# Effective skill from 16 (B547).
FACTORS = {
    "deceptive 1": 14,
    "deceptive 3": 10,
    "rapid-strike": 10,
    "dual": 12,
    "dual off-hand": 8,
    "same-foe": 12,
    "off-hand": 12,
    "wild": 9,
    "wild -4": 7,
    "wild +9": 9,
    "flank": 16,
    "behind": 16,
    "chinks": 8,
    "chinks face": 6,
    "chinks eye": 6,
    "rapid-strike flurry": 13,
    "mighty-blow": 16,
    "giant-step": 16,
    "great-lunge": 16,
    "move-and-attack heroic-charge": 16,
    "footing": 14,
    "footing 4": 12,
    "distracted": 14,
    "distracted 3": 13,
    "grappled": 12,
    "large-shield": 14,
    "close": 16,
    "into-close": 14,
    "mount-attacked": 14,
    "mount-fast": 15,
    "darkness 1": 15,
    "darkness 9": 7,
    "darkness 10": 6,
    "darkness 10 +6": 9,
    "fog 3": 13,
    "darkness 7 fog 7 +6": 12,
    "located": 9,
    "located -5": 7,
    "unseen": 9,
    "unseen -3": 7,
    "unseen fog 9": 6,
    "blind": 6,
    "blind +6": 9,
    "small-weapon": 11,
    "weapon": 12,
    "long-weapon": 13,
    "weapon disarm": 10,
    "all-out-determined": 20,
    "all-out-strong": 16,
    "all-out-double": 16,
    "move-and-attack": 9,
    "move-and-attack arm -2": 8,
    "+3 -1": 18,
    "skill 11": 11,
    "-13": 3,
    "torso": 16,
    "random": 16,
    "arm": 14,
    "leg": 14,
    "groin": 13,
    "vitals": 13,
    "hand": 12,
    "foot": 12,
    "face": 11,
    "neck": 11,
    "skull": 9,
    "skull behind": 9,
    "eye": 7,
}


@pytest.fixture(autouse=True)
def cast(game):
    play(game, *CAST)


def test_the_table_has_every_factor():
    words = {word for case in FACTORS for word in case.split()}
    assert {factor.word for factor in FOURTH.checklists["melee"] if factor.section} <= words


@pytest.mark.parametrize("words", FACTORS)
def test_factors(game, words):
    assert play(game, f"attack knight orc spear {words} =10")["target"] == FACTORS[words]


@pytest.mark.parametrize(
    ("setup", "words", "target"),
    [
        ("posture knight crouching", "sword", 14),
        ("posture knight kneeling", "sword", 14),
        ("posture knight sitting", "sword", 14),
        ("posture knight lying", "sword", 12),
        ("posture knight crawling", "punch", 6),
        ("posture orc lying", "sword", 16),
        ("set orc sm 3", "sword", 16),
        ("hit knight 2 cr", "sword", 14),
        ("hit knight 5 cut", "sword", 12),
        ("mark knight coughing", "sword", 13),
        ("mark knight nauseated", "sword", 14),
        ("mark knight unsteady", "sword", 15),
        ("mark knight grappled", "sword", 12),
        ("mark knight grappled", "sword grappled", 12),
        ("weapon knight Maul 16 3d cr st 13", "maul", 13),
        ("weapon knight Maul 16 3d cr st 10", "maul", 16),
        ("weapon knight Maul 16 3d cr st 10; fp knight -7", "maul", 11),
        ("set knight db 2", "punch close", 8),
        ("set orc db 2", "sword left-arm", 12),
        ("set orc db 2", "sword left-hand", 8),
        ("set orc db 2", "sword right-arm", 14),
        ("trait knight Ambidexterity", "sword off-hand", 16),
        ("trait knight Ambidexterity", "sword dual off-hand", 12),
        ('trait knight "Weapon Master"', "sword rapid-strike", 13),
        ('trait knight "Trained by a Master"', "sword rapid-strike", 13),
        ("trait knight Blindness", "sword -3", 7),
        ("trait knight Blindness", "sword", 9),
        ("weapon knight Rapier 16 1d imp fencing", "rapier weapon disarm", 12),
        ("scene darkness 3", "sword", 13),
        ("scene darkness 3", "sword darkness 5", 11),
        ("scene darkness 3", "sword darkness 0", 16),
        ("scene darkness 10", "sword +6", 9),
        ("scene darkness 3; scene fog 2 footing", "sword", 9),
        ("scene darkness 3 fog 2; scene darkness 0", "sword", 14),
        ("scene darkness 3 fog 2; scene clear", "sword", 16),
        ('scene darkness 5; trait knight "Night Vision" 3', "sword", 14),
        ('scene darkness 2; trait knight "Night Vision" 3', "sword", 16),
        ('scene darkness 10; trait knight "Night Vision" 9', "sword", 6),
        ('scene darkness 10; trait knight "Dark Vision"', "sword", 16),
        ("", "", 16),
        ("", "kick", 8),
        ("skill knight Karate 14", "kick", 12),
        ("skill knight Boxing 14", "punch", 14),
        ("skill knight Boxing 14", "kick", 8),
        ("", "slam move-and-attack", 10),
    ],
)
def test_what_the_screen_knows_is_counted(game, setup, words, target):
    assert play(game, setup, f"attack knight orc {words} =10")["target"] == target


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ("", "sword deceptive 4"),
        ("", "sword -14"),
        ("", "sword move-and-attack rapid-strike"),
        ("", "sword chinks"),
        ("", "sword eye"),
        ("", "spear eye behind"),
        ("", "sword disarm"),
        ("", "sword flurry"),
        ("", "sword mighty-blow all-out-strong"),
        ("", "sword giant-step move-and-attack"),
        ("", "sword great-lunge all-out-determined"),
        ("", "sword heroic-charge"),
        ("set knight fp none", "sword mighty-blow"),
        ("posture knight crawling", "sword"),
        ("mark knight stunned", "sword"),
        ("mark knight unconscious", "sword"),
        ("mark knight off balance", "sword"),
        ("mark knight disarmed", "sword"),
        ("attack knight orc sword =18 =3", "sword"),
        ("attack knight orc sword =18 =15", "sword"),  # the strained shoulder of B556
    ],
)
def test_a_barred_attack_can_be_forced(game, setup, words):
    play(game, "start", setup)
    with pytest.raises(Refusal):
        play(game, f"attack knight orc {words} =10")
    assert play(game, f"attack knight orc {words} force =10")["roll"] == 10


@pytest.mark.parametrize(
    "words",
    [
        "vitals",
        "range 5",
        "shots 2",
        "braced",
        "flank behind",
        "mighty-blow giant-step",
        "footing 1",
        "fog 10",
        "darkness 11",
        "all-out-dodge",
        "suppression",
        "=19",
    ],
)
def test_a_senseless_attack_is_refused(game, words):
    with pytest.raises(Refusal):
        play(game, f"attack knight orc sword {words}")


@pytest.mark.parametrize("then", ["", "weapon knight Sword off"])
def test_a_broken_weapon_hinders_no_other(game, then):
    play(game, "attack knight orc sword =18 =3", then)
    assert play(game, "attack knight orc spear =10")["target"] == 16


@pytest.mark.parametrize(
    ("damage", "words", "faces", "dealt"),
    [
        ("1d cut", "all-out-strong", 4, 6),
        ("2d cut", "all-out-strong", 4, 6),
        ("3d cut", "all-out-strong", 4, 7),
        ("3d cut", "mighty-blow", 4, 7),
        ("1d cut", "great-lunge", 5, 3),
        ("3d cut", "great-lunge", 5, 2),
        ("1d imp", "great-lunge", 5, 5),
        ("sw+1 cut", "", 4, 5),
        ("thr+1 imp", "", 4, 3),
    ],
)
def test_damage_follows_the_attack(game, damage, words, faces, dealt):
    play(game, f"weapon knight Tool 14 {damage}; attack knight orc tool {words} =10; skip orc")
    assert play(game, f"answer knight ={faces}")["damage"] == dealt


@pytest.mark.parametrize(
    ("words", "fp", "hp"),
    [
        ("mighty-blow =10", 9, 10),
        ("mighty-blow =17", 9, 10),
        ("mighty-blow =18", 9, 9),
        ("mighty-blow by 2", 9, 10),
        ("rapid-strike flurry =10", 9, 10),
        ("giant-step =10", 9, 10),
        ("great-lunge =10", 9, 10),
        ("move-and-attack heroic-charge =10", 9, 10),
        ("=18", 10, 10),
    ],
)
def test_extra_effort_is_paid_for(game, words, fp, hp):
    play(game, f"attack knight orc sword {words}")
    assert picked(show(game, "knight"), ["fp", "hp"]) == {"fp": fp, "hp": hp}


@pytest.mark.parametrize(
    ("words", "outcome", "attacker", "defender"),
    [
        ("sword =6", "critical success", ["damage"], []),
        ("sword =7", "success", [], ["defense 8"]),
        ("sword -1 =5", "critical success", ["damage"], []),
        ("sword -1 =6", "success", [], ["defense 8"]),
        ("sword -2 =5", "success", [], ["defense 8"]),
        ("sword =17", "failure", [], []),
        ("sword -1 =17", "critical failure", ["miss-table"], []),
        ("sword -10 =15", "failure", [], []),
        ("sword -10 =16", "critical failure", ["miss-table"], []),
        ("punch =18", "critical failure", ["unarmed-table"], []),
        ("kick =9", "failure", ["balance 10"], []),
        ("sword behind =10", "success", ["damage"], []),
        ("sword by 0", "success", [], ["defense 8"]),
        ("sword by 9", "success", [], ["defense 8"]),
        ("sword by 3 deceptive 4", "success", [], ["defense 4"]),
        ("sword crit", "critical success", ["damage"], []),
    ],
)
def test_what_an_attack_leaves_owed(game, words, outcome, attacker, defender):
    assert play(game, f"attack knight orc {words}")["outcome"] == outcome
    assert (owed(game, "knight"), owed(game)) == (attacker, defender)


@pytest.mark.parametrize(
    ("words", "hits", "location"),
    [
        ("eye =8", 1, "torso"),
        ("skull =10", 1, "torso"),
        ("face =12", 1, "torso"),
        ("neck =12", 1, "torso"),
        ("groin =14", 1, "torso"),
        ("vitals =14", 1, "torso"),
        ("neck =11", 1, "neck"),
        ("neck =13", 0, "neck"),
        ("left-arm =15", 0, "left arm"),
        ("left-foot =13", 0, "left foot"),
        ("-2 =15", 0, "torso"),
        ("skull -6 =4", 1, "skull"),  # a 4 is never a miss
    ],
)
def test_a_miss_by_one(game, words, hits, location):
    facts = play(game, f"attack knight orc spear {words}")
    assert (facts["hits"], facts["location"]) == (hits, location)


@pytest.mark.parametrize(
    ("words", "hp"),
    [
        ("=10 =12 =6", 21),
        ("=10 =8 =6", 30),
        ("neck =10 =12 =6", 18),
        ("neck =12 =12 =6", 21),
        ("random =10 =12 =17 =6", 18),
        ("=4 =5 =4", 18),
        ("=4 =6", 12),
        ("face =4 =18 =2", 21),
        ("by 2 =12 =6", 21),
        ("crit =10 =6", 21),
    ],
)
def test_leftover_totals_run_down_the_chain(game, words, hp):
    play(game, f"attack knight orc sword {words}")
    assert (show(game)["hp"], owed(game, "knight")) == (hp, [])


def test_the_program_rolls_nothing_for_a_pc(game):
    play(game, "option dice app; side knight pc; attack knight orc sword random")
    assert owed(game, "knight") == ["attack 16"]
    play(game, "answer knight =4")
    for total in (10, 10, 6):  # location, critical table, damage
        assert (owed(game, "knight"), show(game)["hp"]) == (["damage"], 30)
        play(game, f"answer knight ={total}")
    assert show(game)["hp"] == 21


def test_an_npcs_defense_waits_but_its_damage_does_not(game):
    play(game, "option dice app; attack knight orc sword =10")
    assert owed(game) == ["defense 8"]
    play(game, "defend orc dodge =12")
    assert show(game)["hp"] < 30


def test_a_player_needs_no_weapon_on_the_sheet(game):
    play(game, "add Ada pc; attack ada orc by 3 deceptive 1")
    assert play(game, "defend orc =12")["target"] == 7
    play(game, "answer ada 6 cut")
    assert show(game)["hp"] == 21


@pytest.mark.parametrize(
    ("fix", "hp", "rolls"),
    [("1 =17", 30, []), ("2 =7", 30, []), ("3 =2", 27, []), ("3 =12", 12, ["knockdown 10"])],
)
def test_retyping_a_link_replays_the_chain(game, fix, hp, rolls):
    play(game, "attack knight orc sword =10 =12 =6", f"retype {fix}")
    assert (show(game)["hp"], owed(game), owed(game, "knight")) == (hp, rolls, [])
    play(game, "undo")
    assert show(game)["hp"] == 21


def test_undo_and_redo_walk_the_chain(game):
    states = [game.campaign]
    for line in ("attack knight orc sword mighty-blow =10", "defend orc retreat =13", "answer knight =12"):
        play(game, line)
        states.append(game.campaign)
    for state in states[-2::-1]:
        play(game, "undo")
        assert game.campaign == state
    play(game, "redo; redo; redo")
    assert game.campaign == states[-1]


@pytest.mark.parametrize(
    ("script", "kind"),
    [
        ("side knight pc; attack knight orc sword neck flank +1", "attack"),
        ("attack knight orc sword deceptive 1 =10", "defense"),
        ("side orc pc; skill orc Acrobatics 12; defend orc dodge acrobatic", "defense"),
        ("maneuver orc double-defense; attack knight orc sword =10 =12", "defense"),
        ("attack knight orc sword random =4 =10", "damage"),
        ("attack knight orc sword crit =4", "damage"),
        ("attack knight orc slam =9 =12", "damage"),
        ("attack knight orc sword =18", "miss-table"),
        ("attack knight orc kick =9", "balance"),
        ("maneuver knight concentrate; defend knight dodge =7", "concentration"),
        ("side orc pc; maneuver knight feint at orc =9", "contest"),
        ("side orc pc; attack knight orc grapple =9 =12; takedown knight =9", "contest"),
        ("side orc pc; cast knight Doze 14 cost 2 upkeep 1 for 5s resisted ht on orc =9", "contest"),
        ("side knight pc; cast knight Glow 14 cost 2 for 5s", "casting"),
        ("cast knight Glow 14 cost 2 upkeep 1 for 5s =9; wait 5s", "upkeep"),
        ("side knight pc; initiative", "initiative"),
        ("weapon knight Gun 12 2d pi range 9/99 malf 17; attack knight orc gun range 2 =17", "malfunction"),
        ("blast 1d cr ex [1d] orc at 3 =1", "fragments"),
        ("option martial-arts on; attack knight orc sword telegraphic spine behind =9", "damage"),
    ],
)
def test_an_owed_roll_survives_reopening(tmp_path, script, kind):
    first = Game(tmp_path / "duel.gmscreen", seed=1)
    play(first, "option dice table", *CAST, script)
    saved = first.campaign
    first.close()
    second = Game(tmp_path / "duel.gmscreen", seed=1)
    assert second.campaign == saved
    (waiting,) = saved.owed
    assert waiting.kind == kind
    play(second, f"answer {saved.find(waiting.subject).name}")
    assert waiting not in second.campaign.owed
    second.close()


@pytest.mark.parametrize(
    ("script", "target"),
    [
        ("attack knight orc spear vitals deceptive 1 =14; again knight =10", 11),
        ("start; attack knight orc sword aoa =17; next; next; again =10", 20),
        ("start; attack knight orc sword aoa =17; next; next; maneuver knight attack; again =10", 16),
        ("attack knight orc sword =17; posture knight kneeling; scene fog 1; again knight =10", 13),
    ],
)
def test_again_repeats_the_order_and_not_the_sum(game, script, target):
    assert play(game, script)["target"] == target


@pytest.mark.parametrize("then", ["undo", "remove orc", "mark orc dead", "weapon knight Sword off"])
def test_again_needs_something_to_repeat(game, then):
    play(game, "attack knight orc sword =17", then)
    with pytest.raises(Refusal):
        play(game, "again knight")


def test_a_disarm_ends_in_a_contest(game):
    play(game, "weapon orc Axe 12 1d cut; attack knight orc sword weapon disarm =9; defend orc =12 =10 =10")
    assert (conditions(game), show(game)["hp"]) == ({"disarmed"}, 30)


@settings(max_examples=40)
@given(skill=st.integers(3, 20), dodge=st.integers(1, 18))
def test_the_odds_are_exact(skill, dodge):
    game = Game(seed=1)
    play(game, f"add Knight speed 6; add Orc dodge {dodge}; weapon knight Sword {skill} 2d cut")
    knight, orc = game.campaign.combatants
    game.close()
    attack = FOURTH.attack(knight, orc, knight.sheet.weapons[0], Order(), ())
    (defense,) = FOURTH.defenses(orc, Guard("dodge"), attack.strike)

    def chance(highest):
        return Fraction(sum(roll <= min(max(highest, 4), 16) for roll in THROWS), 216)

    critical = chance(6 if skill >= 16 else 5 if skill == 15 else 4)
    assert chance_through(attack, None) == chance(skill)
    assert chance_through(attack, defense) == critical + (chance(skill) - critical) * (1 - chance(dodge))
