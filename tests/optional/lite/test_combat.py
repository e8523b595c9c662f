"""Attacks, defenses and gunfire in the 3rd edition."""

import pytest

from gmscreen.rules.base import Refusal
from tests.support import conditions, owed, picked, play, show, state

SMG = "weapon joe SMG 16 3d-1 cr ss 10 acc 6 range 160/1900 rof 9 rcl -3 shots 30(3)"


@pytest.fixture
def duel(lite):
    play(lite, "add Joe dx 14; add Orc ht 12 hp 100; weapon joe Sword 14 2d cut; weapon orc Club 12 1d cr")
    return lite


@pytest.mark.parametrize(
    ("setup", "words", "target"),
    [
        ("", "all-out", 18),
        ("posture joe crouching", "", 12),
        ("posture joe kneeling", "", 12),
        ("posture joe sitting", "", 12),
        ("posture joe lying", "", 10),
        ("", "off-hand", 10),
        ("trait joe Ambidexterity", "off-hand", 14),
        ("", "darkness 5", 9),
        ("trait joe Night Vision", "darkness 9", 14),
        ("trait joe Night Vision", "darkness 10", 4),
        ("trait joe One Eye", "", 13),
        ("scene footing 2", "", 12),
        ("hit joe 5", "", 9),
        ("trait joe High Pain Threshold; hit joe 5", "", 14),
        ("weapon joe Sword 14 2d cut st 12", "", 12),
        ("weapon joe Sword 14 2d cut st 10; fp joe -3", "", 11),
        ("mark joe blinded", "", 4),
    ],
)
def test_melee_modifiers(duel, setup, words, target):
    assert play(duel, setup, f"attack joe orc sword {words} =16")["target"] == target


@pytest.mark.parametrize(
    ("setup", "words", "why"),
    [
        ("posture joe crawling", "", "crawling"),
        ("", "arm", "no aiming"),
        ("", "neck", "does not fit"),
        ("", "deceptive 1", "does not fit"),
    ],
)
def test_attacks_that_the_books_lack(duel, setup, words, why):
    with pytest.raises(Refusal, match=why):
        play(duel, setup, f"attack joe orc sword {words}")


def test_a_critical_allows_no_defense_and_a_three_does_the_most(duel):
    play(duel, "set orc pd 4; attack joe orc sword =4")
    assert (owed(duel), owed(duel, "joe")) == ([], ["damage"])
    play(duel, "skip joe; weapon joe Sword 14 1d+2 cr; attack joe orc sword =3")
    assert show(duel)["hp"] == 92


def test_strong_all_out_attack_adds_two_and_leaves_only_pd(duel):
    play(duel, "set joe pd 3; attack joe orc sword strong =9; skip orc")
    assert play(duel, "answer joe =8")["damage"] == 10
    play(duel, "clear orc shock; attack orc joe club =9")
    assert owed(duel, "joe") == ["defense 3"]
    assert play(duel, "defend joe =4")["outcome"] == "critical success"


@pytest.mark.parametrize(
    ("setup", "words", "target"),
    [
        ("", "dodge", 6),
        ("", "parry", 7),
        ("set joe pd 2", "parry", 9),
        ("set joe pd 2", "pd", 2),
        ("trait joe Combat Reflexes", "dodge", 7),
        ("mark joe stunned", "parry", 3),
        ("posture joe kneeling", "dodge", 4),
        ("posture joe lying", "parry sword", 4),
        ("weapon joe Sword 20 2d cut", "parry", 10),
        ("weapon joe Sword 15 2d cut fencing", "parry", 10),
        ("weapon joe Sword 15 2d cut katana; set joe enc 2", "parry sword", 7),
        ("weapon joe Sword 14 1d cut knife", "parry sword", 6),
        ("", "parry sword thrown", 6),
        ("", "parry sword thrown-small", 5),
        ("option book ths", "parry sword thrown", 5),
        ("weapon joe Sword off", "parry", 4),
        ("weapon joe Sword off", "parry thrust", 7),
        ("weapon joe Sword off; skill joe Karate 15", "parry", 10),
        ("weapon joe Sword off; skill joe Boxing 15", "parry kicked", 8),
        ("trait joe Passive Defense 3", "dodge", 9),
        ("trait joe Passive Defense 3; set joe pd 1", "dodge", 7),
    ],
)
def test_defense_scores(duel, setup, words, target):
    assert play(duel, setup, f"defend joe {words} =12")["target"] == target


@pytest.mark.parametrize(
    ("quality", "maneuver", "allowed"),
    [
        ("", "move", 1),
        ("", "aod", 2),
        ("fencing", "move", 2),
        ("fencing", "aod", 9),
        ("unbalanced", "aod", 1),
    ],
)
def test_parries_in_a_turn(duel, quality, maneuver, allowed):
    play(
        duel,
        f"weapon joe Sword 14 2d cut {quality}; start; maneuver joe {maneuver}",
        *["defend joe parry sword =5"] * allowed,
    )
    if allowed < 9:
        with pytest.raises(Refusal, match=r"only|unready"):
            play(duel, "defend joe parry sword =5")
    assert play(duel, "defend joe dodge =5")["target"] == 6


def test_all_out_defense_gives_a_second_and_different_one(duel):
    play(duel, "set orc pd 1; maneuver orc aod; attack joe orc sword =9; defend orc parry =15")
    assert owed(duel) == ["defense 6"]
    play(duel, "defend orc =15")
    assert (owed(duel), owed(duel, "joe")) == ([], ["damage"])


def test_an_unbalanced_weapon_is_readied_between_swings(duel):
    play(duel, "arm joe hatchet; attack joe orc hatchet =16")
    with pytest.raises(Refusal, match="unready"):
        play(duel, "attack joe orc hatchet =16")
    assert play(duel, "maneuver joe ready; attack joe orc hatchet =16")["target"] == 9


@pytest.mark.parametrize(("die", "broken"), [(2, True), (3, False)])
def test_parrying_three_times_the_weight(duel, die, broken):
    play(
        duel,
        (
            "arm joe knife; weapon orc Club 12 1d cr weight 3; "
            f"attack orc joe club =9; defend joe parry knife =4 ={die}"
        ),
    )
    assert ("weapon broken" in conditions(duel, "joe")) == broken


def test_a_rifle_may_be_damaged_by_any_parry(duel):
    play(duel, "arm joe fixed bayonet; defend joe parry fixed =16 =1")
    assert "gun damaged" in conditions(duel, "joe")


@pytest.mark.parametrize(("skill", "target"), [("Brawling", 14), ("Karate", 10)])
def test_a_parry_may_wound_a_fist(duel, skill, target):
    play(duel, f"skill orc {skill} 12; attack orc joe punch =9; defend joe parry sword =6")
    assert owed(duel, "joe") == [f"parry-wound {target}"]
    play(duel, "answer joe =10 =4")
    assert show(duel)["hp"] == 94


@pytest.mark.parametrize(
    ("setup", "attack", "target", "damage"),
    [
        ("", "punch", 14, 3),
        ("skill joe Karate 15", "punch", 15, 6),
        ("skill joe Brawling 19", "punch", 19, 4),
        ("skill joe Boxing 10", "punch knuckles", 14, 7),
        ("", "kick boots", 12, 6),
        ("skill joe Boxing 20", "kick", 12, 5),
        ("skill joe Karate 20; set joe enc 2", "punch", 14, 3),
        ("trait joe Claws", "punch", 14, 5),
    ],
)
def test_unarmed(duel, setup, attack, target, damage):
    assert play(duel, "set joe st 12", setup, f"attack joe orc {attack} =9")["target"] == target
    assert play(duel, "skip orc; answer joe =6")["damage"] == damage


def test_a_missed_kick_and_a_judo_throw(duel):
    play(duel, "skill joe Karate 16; attack joe orc kick =15")
    assert owed(duel, "joe") == ["balance 16"]
    play(duel, "skip joe; skill joe Karate off; skill joe Judo 15; weapon joe Sword off")
    with pytest.raises(Refusal, match="after a Judo parry"):
        play(duel, "attack joe orc judo throw")
    play(duel, "defend joe parry =8; attack joe orc judo throw =9; skip orc")
    assert show(duel)["posture"] == "lying"


@pytest.mark.parametrize(
    ("strength", "dice"),
    [
        (2, "1d-5"),
        (3, "1d-4"),
        (8, "1d-3"),
        (11, "1d-2"),
        (15, "1d-1"),
        (16, "1d"),
        (25, "1d+1"),
        (26, "1d+2"),
        (35, "2d-1"),
        (40, "2d"),
        (41, "2d+1"),
        (50, "2d+2"),
        (53, "3d-1"),
    ],
)
def test_bites(duel, strength, dice):
    play(duel, f"add Wolf quadruped st {strength}; add Cow quadruped st {2 * strength}; trait cow Herbivore")
    rules, beasts = duel.campaign.rules, {who.name: who for who in duel.campaign.combatants}
    assert [str(rules.weapons(beasts[name])[0].damage) for name in ("Wolf", "Cow")] == [
        f"{dice} cut",
        f"{dice} cr",
    ]


def test_a_bite_can_do_nothing(duel):
    play(duel, "add Rat quadruped st 2; attack rat orc =9; skip orc")
    assert play(duel, "answer rat =2")["injury"] == 0


@pytest.mark.parametrize(
    ("setup", "words", "target"),
    [
        ("", "range 2", 14),
        ("", "range 7", 11),
        ("", "range 10", 10),
        ("", "range 15", 5),
        ("", "range 15 aim 1", 12),
        ("", "range 15 aim 4", 15),
        ("", "range 15 aim 9 braced", 16),
        ("", "range 100 aim 1", 7),
        ("", "range 101 aim 2", 4),
        ("", "range 15 aim 1 skill 2 +10", 9),
        ("posture joe lying", "range 2", 14),
        ("posture joe kneeling", "range 2", 12),
        ("posture orc kneeling", "aim 1", 15),
        ("posture orc kneeling", "aim 1 light-cover", 13),
        ("posture orc lying", "aim 1", 13),
        ("posture orc lying; mark orc entrenched", "aim 1", 10),
        ("", "aim 1 moderate-cover screened", 10),
        ("", "running weaving", 11),
        ("", "range 2 speed 8", 14),
        ("body orc quadruped", "range 2 speed 8", 10),
        ("set orc sm 2", "range 2", 16),
    ],
)
def test_direct_fire(duel, setup, words, target):
    play(duel, "weapon joe Pistol 14 2d cr ss 10 acc 3 range 100/900 rof 3 rcl -2", setup)
    assert play(duel, f"attack joe orc pistol {words} =16")["target"] == target


def test_recoil_lasts_until_a_turn_without_shooting(duel):
    play(
        duel,
        (
            "weapon joe Pistol 14 2d cr range 100/900 rof 3 rcl -2; "
            "side joe pc; start; attack joe orc pistol shots 3"
        ),
    )
    assert owed(duel, "joe") == ["attack 14", "attack 12", "attack 12"]
    assert play(duel, "skip joe every; next; next; attack joe orc pistol =16")["target"] == 12
    assert play(duel, "next; next; next; next; attack joe orc pistol =16")["target"] == 14


def test_recoil_in_automatic_fire_builds(duel):
    play(
        duel,
        f"{SMG}; weapon joe SMG 22 3d cr range 160/1900 rof 9 rcl -3; side joe pc; start; attack joe orc smg",
    )
    assert owed(duel, "joe") == ["attack 19", "attack 16", "attack 13"]
    assert play(duel, "skip joe every; next; next; attack joe orc smg shots 4 =16")["target"] == 10


def test_too_little_strength_doubles_recoil(duel):
    assert (
        play(duel, "weapon joe MG 20 7d cr range 900 rof 8 rcl -2 st 11; attack joe orc mg shots 4 =16")[
            "target"
        ]
        == 15
    )


GROUPS = {
    1: (0, 1, 1, 1, 1, 1, 1),
    2: (0, 1, 1, 1, 1, 1, 2),
    3: (1, 1, 1, 1, 2, 2, 3),
    4: (1, 2, 2, 3, 3, 3, 4),
}


@pytest.mark.parametrize("size", GROUPS)
def test_groups(duel, size):
    play(duel, SMG)
    for margin, hits in zip(range(-2, 7), (0, *GROUPS[size], size), strict=True):
        assert play(duel, f"attack joe orc smg shots {size} ={13 - margin}")["hits"] == hits
        play(duel, "undo")


def test_a_group_is_dodged_whole_and_a_critical_round_not_at_all(duel):
    play(duel, f"{SMG}; attack joe orc smg shots 4 =8")
    assert play(duel, "defend orc =5")["hits"] == 0
    play(duel, "wait 2s; attack joe orc smg shots 4 =4")
    assert (owed(duel), owed(duel, "joe")) == (["defense 5"], ["damage"])
    assert play(duel, "defend orc =9")["hits"] == 3
    with pytest.raises(Refusal, match="only thrown"):
        play(duel, "defend orc parry gun")


def test_a_burst_over_several_targets_wastes_rounds(duel):
    play(duel, f"{SMG}; add Ogre; side joe pc; attack joe orc,ogre smg shots 3 spacing 2")
    assert (show(duel, "joe")["shots"], owed(duel, "joe")) == ({"SMG": 22}, ["attack 13", "attack 10"])


@pytest.mark.parametrize(
    ("malf", "roll", "jams"), [(16, 15, False), (16, 16, True), ("crit", 16, False), ("crit", 17, True)]
)
def test_malfunction(duel, malf, roll, jams):
    play(duel, f"weapon joe Gun 14 2d cr range 99 shots 8 malf {malf}; attack joe orc gun ={roll}")
    assert ("stoppage" in conditions(duel, "joe"), show(duel, "joe")["shots"]["Gun"]) == (jams, 7 + jams)


def test_clearing_a_jam(duel):
    play(
        duel,
        "weapon joe Gun 12 2d cr range 99 malf 15; attack joe orc gun =15; maneuver joe ready =7; wait 6s",
    )
    assert owed(duel, "joe") == []
    play(duel, "wait 1s")
    assert owed(duel, "joe") == ["repair 12"]
    play(duel, "answer joe =12")
    assert conditions(duel, "joe") == set()


@pytest.mark.parametrize("turns", [2, 3])
def test_a_slow_gun(duel, turns):
    play(duel, f"weapon joe Rifle 12 7d cr range 999 rof 1/{turns}; attack joe orc rifle =16")
    for _ in range(turns - 1):
        assert "weapon unready" in conditions(duel, "joe")
        play(duel, "maneuver joe ready")
    assert conditions(duel, "joe") == set()


def test_a_dodge_costs_a_turn_of_reloading(duel):
    play(duel, f"{SMG}; ammo joe smg 0; start; maneuver joe ready smg")
    with pytest.raises(Refusal, match="only dodge"):
        play(duel, "defend joe parry")
    play(duel, "defend joe dodge =9", *["next; next; maneuver joe ready smg"] * 2)
    assert show(duel, "joe")["shots"] == {"SMG": 0}


def test_armor_meets_each_die_of_a_shotgun(duel):
    play(duel, "set orc dr 3; weapon joe Gun 12 4d cr range 25/150 shotgun")
    assert play(duel, "attack joe orc gun =9")["target"] == 13
    assert play(duel, "skip orc; answer joe =6 =4 =3 =1")["injury"] == 4
    assert play(duel, "hit orc 3d bullet shotgun =5 =5 =2")["injury"] == 4


@pytest.mark.parametrize(
    ("roll", "die", "result"), [(9, 1, (1, "long")), (11, 3, (3, "to one side")), (15, 6, (4, "short"))]
)
def test_scatter(duel, roll, die, result):
    play(duel, f"weapon joe Bomb 11 2d cr ex range 30 grenade; attack joe orc bomb range 7 ={roll}")
    assert (
        picked(
            play(duel, f"answer joe ={die}"), like := dict(zip(("scatter", "direction"), result, strict=True))
        )
        == like
    )


@pytest.mark.parametrize(("roll", "injury"), [(9, 12), (10, 3), (15, 0)])
def test_a_grenade_that_misses_owes_its_blast_from_where_it_lands(duel, roll, injury):
    play(duel, f"weapon joe Bomb 11 2d cr ex range 30 grenade; attack joe orc bomb range 7 ={roll}")
    play(duel, "answer joe =1")
    assert owed(duel, "joe") == ["damage"]
    play(duel, "answer joe =12")
    assert show(duel)["hp"] == 100 - injury


def test_a_grenade_that_is_dodged_does_not_scatter(duel):
    play(duel, "weapon joe Bomb 11 2d cr ex range 30 grenade; attack joe orc bomb range 7 =8")
    play(duel, "defend orc dodge =5")
    assert duel.campaign.owed == ()


def test_a_grenade_in_transhuman_space_needs_cover(duel):
    play(duel, "option book ths; arm joe grenade; attack joe orc grenade =9")
    assert owed(duel) == []
    play(duel, "skip joe; mark orc light cover; attack joe orc grenade +4 =9")
    assert owed(duel) == ["defense 5"]


@pytest.mark.parametrize(
    ("dice", "yards", "injury"),
    [
        ("6dx2", 0, 96),
        ("6dx2", 1, 48),
        ("6dx2", 2, 12),
        ("6dx2", 3, 12),
        ("6dx2", 4, 3),
        ("6dx2", 6, 0),
        ("6dx20", 4, 30),
        ("6dx200", 8, 300),
    ],
)
def test_concussion(duel, dice, yards, injury):
    assert play(duel, f"set orc hp 9000; blast {dice} orc at {yards} =24")["injury"] == injury


@pytest.mark.parametrize(
    ("setup", "blast", "injury"),
    [
        ("set orc dr 4", "6d orc at 1", 20),
        ("set orc dr 4; trait orc Vehicle", "6d orc at 1", 8),
        ("option book ths; set orc dr 4", "6d orc at 1", 24),
        ("option book ths; set orc dr 4; trait orc Sealed", "6d orc at 1", 20),
        ("option book ths; trait orc Toughness 2", "6d orc at 1", 22),
        ("set orc dr 200; trait orc Vehicle", "6dx2(10) orc at 0", 28),
        ("set orc dr 30", "6d(10) orc at 1", 0),
    ],
)
def test_armor_against_a_blast(duel, setup, blast, injury):
    assert play(duel, f"{setup}; blast {blast} =24")["injury"] == injury


@pytest.mark.parametrize(
    ("setup", "words", "owing"),
    [
        ("", "at 1", ["fragments 17"]),
        ("", "at 2", ["fragments 16"]),
        ("", "at 15", ["fragments 3"]),
        ("", "at 20", ["fragments 3"]),
        ("", "at 21", []),
        ("", "at 1ft", ["damage"]),
        ("posture orc lying", "at 5", ["fragments 9"]),
        ("posture orc lying; mark orc entrenched", "at 5 airburst", ["fragments 13"]),
        ("mark orc under a roof", "at 5 airburst", ["fragments 10"]),
    ],
)
def test_fragments(duel, setup, words, owing):
    play(duel, setup, f"blast 4d [2d] orc {words} =4")
    assert owed(duel) == owing


def test_a_fragment_hits_on_17_cuts_and_cannot_be_dodged(duel):
    play(duel, "set orc pd 4 dr 2; blast 2d [2d] orc at 1 =2; answer orc =17 =8")
    assert state(duel, like := {"hp": 91, "owed": []}) == like


def test_indirect_fire_is_walked_onto_its_target(lite):
    assert play(lite, "mission Hill gunner 14 range 1000 observer 12 at 1100 center sited")["target"] == -12
    assert picked(play(lite, "shell =10 =6"), like := {"scatter": 100, "direction": "short"}) == like
    for target, gunner in ((10, -1), (14, 3), (18, 7), (18, 7)):
        assert (
            picked(play(lite, "correct =9 =7"), like := {"target": target, "gunner": gunner, "seconds": 12})
            == like
        )
        with pytest.raises(Refusal, match="Fire first"):
            play(lite, "correct")
        play(lite, "shell =3")
    assert play(lite, "shell x3 =7 =8 =1 =12 =2")["misses"] == [0, 3, 15]


@pytest.mark.parametrize(
    ("words", "target"),
    [
        ("at 499", 12),
        ("at 500 no-map", 8),
        ("at 1000 no-binoculars", 5),
        ("no-map no-binoculars", 7),
        ("at 350 machine-gun", 9),
    ],
)
def test_the_observer(lite, words, target):
    assert (
        play(lite, f"mission Hill gunner 14 range 900 observer 12 {words}; shell =3; correct =9")["target"]
        == target
    )


def test_registered_fire_and_a_beaten_zone(duel):
    assert play(duel, "mission Road gunner 14 range 700 registered 6 machine-gun")["target"] == 0
    assert "15 yd by 1" in duel.run("mission").text
    play(duel, "beaten orc 7d =10; beaten orc 7d =9 =25")
    assert show(duel)["hp"] == 88
