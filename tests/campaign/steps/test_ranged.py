import pytest

from gmscreen.rules.base import Refusal
from tests.support import conditions, owed, picked, play, show

GUN = "weapon ada Gun 20 2d pi acc 4 range 100/1000 rof 10 rcl 2 bulk -5"
SHOTGUN = "weapon ada Gun 12 1d+1 pi range 50/125 rof 3x9 rcl 4"


@pytest.fixture(autouse=True)
def shooting_range(game):
    play(game, "add Ada speed 6; add Orc hp 200; add Elf hp 200; add Imp hp 200", GUN)


def skill(game, words=""):
    return play(game, f"attack ada orc gun {words} =10")["target"]


def shots_left(game):
    ada = game.campaign.combatants[0]
    return ada.sheet.weapons[0].shots - ada.magazine("Gun").spent


def hurt(game, who="orc"):
    return 200 - show(game, who)["hp"]


# B548.
@pytest.mark.parametrize(
    ("words", "modifier"),
    [
        ("range 2", 0),
        ("range 17", -6),
        ("range 30ft", -4),
        ("range 1000", -16),
        ("range 40 speed 30", -9),
        ("range 40 speed 31", -10),
        ("speed 5", -2),
        ("all-out-determined", 1),
        ("move-and-attack", -5),
        ("move-and-attack aim 3", -5),
        ("close", -5),
        ("pop-up", -2),
        ("pop-up aim 2", -2),
        ("footing", -2),
        ("distracted 3", -3),
        ("damaged-weapon 4", -4),
        ("unfamiliar", -2),
        ("dual", -4),
        ("dual off-hand", -8),
        ("light-cover", -2),
        ("intervening 2", -8),
        ("partly-exposed", -2),
        ("concealed", -2),
        ("darkness 7 fog 6 concealed", -10),
        ("checking", -2),
        ("watch-2", -1),
        ("watch-4", -2),
        ("watch-6", -3),
        ("watch-10", -4),
        ("watch-more checking", -7),
        ("hanging", -6),
        ("turned", -4),
        ("swerved", -2),
        ("swerved-flying", -4),
        ("lost-control 3", -3),
        ("vitals", -3),
        ("eye", -9),
        ("random", 0),
        ("chinks", -8),
        ("chinks eye", -10),
        ("small-weapon", -5),
    ],
)
def test_modifiers(game, words, modifier):
    assert skill(game, words) == 20 + modifier


@pytest.mark.parametrize(
    ("setup", "words", "modifier"),
    [
        ("set orc sm 3", "", 3),
        ("set orc sm -2", "range 10", -6),
        ("set ada sm 3", "", 0),
        ("posture ada lying", "", 0),
        ("posture orc crouching", "", -2),
        ("posture orc kneeling", "groin", -5),
        ("posture orc sitting", "leg", -4),
        ("posture orc lying", "arm", -2),
        ("posture orc lying", "skull", -7),
        ("posture orc lying", "random", 0),
        ("hit ada 3", "", -3),
        ("mark ada coughing", "", -3),
        ("scene darkness 3", "", -3),
        (f"{GUN} st 13", "", -3),
        ("weapon ada Gun 20 2d pi range 100/1000 bulk -1", "move-and-attack", -2),
    ],
)
def test_what_is_known_is_counted(game, setup, words, modifier):
    play(game, setup)
    assert skill(game, words) == 20 + modifier


@pytest.mark.parametrize(
    ("words", "score"), [("located", 9), ("unseen", 9), ("blind -3", 7), ("blind +9", 9)]
)
def test_shooting_unseeing_is_held_to_9(game, words, score):
    assert skill(game, words) == score


# B364, B372, B548.
@pytest.mark.parametrize(
    ("acc", "words", "bonus"),
    [
        ("4", "", 0),
        ("4", "aim 1", 4),
        ("4", "aim 2", 5),
        ("4", "aim 3", 6),
        ("4", "aim 9", 6),
        ("4", "braced", 0),
        ("4", "aim 1 braced", 5),
        ("4", "laser", 1),
        ("4", "targeting 3", 0),
        ("4", "aim 1 targeting 3", 7),
        ("4+2", "", 0),
        ("4+2", "aim 1", 5),
        ("4+2", "aim 2", 7),
        ("4+2", "aim 3 braced", 9),
        ("4+2", "aim 3 braced laser targeting 3", 11),
        ("2+4", "aim 4", 6),
        ("4", "aim 3 braced sr 3", 3),
        ("4", "aim 1 sr 5", 4),
        ("4", "aim 3 braced sr 3 fixed-mount", 3),
        ("4", "aim 3 braced sr 3 stabilized", 7),
    ],
)
def test_aiming(game, acc, words, bonus):
    play(game, f"weapon ada Gun 10 2d pi acc {acc} range 100/1000")
    assert skill(game, words) == 10 + bonus


ROUND = "next; next; next; next"


@pytest.mark.parametrize(
    ("script", "bonus"),
    [
        (f"maneuver ada aim at orc; {ROUND}", 4),
        (f"maneuver ada aim at orc; {ROUND}; maneuver ada aim; {ROUND}", 5),
        (f"maneuver ada aim at elf; {ROUND}", 0),
        (f"maneuver ada aim at elf; {ROUND}; maneuver ada aim at orc; {ROUND}", 4),
        (f"maneuver ada aim at orc; {ROUND}; maneuver ada move; {ROUND}", 0),
        ("maneuver ada aim at orc; next; defend ada dodge =8; next; next; next", 0),
        (f"maneuver ada aim at orc; {ROUND}; attack ada orc gun -8 =16; {ROUND}", 0),
    ],
)
def test_aim_is_counted_by_the_tracker(game, script, bonus):
    play(game, "start", script)
    assert skill(game) == 20 + bonus


RIDES = {
    "airborne": (0, 0, 0, -1),
    "good-road": (0, 0, 0, -1),
    "bad-road": (0, -1, -2, -3),
    "off-road": (-1, -2, -3, -4),
    "calm-water": (0, -1, -2, -3),
    "rough-water": (-1, -2, -3, -4),
    "in-space": (0, 0, 0, 0),
}


@pytest.mark.parametrize(("ride", "modifiers"), RIDES.items())
def test_vehicles(game, ride, modifiers):
    mounts = ("stabilized", "fixed-mount", "open-mount", "")
    assert tuple(skill(game, f"{ride} {mount}") - 20 for mount in mounts) == modifiers


@pytest.mark.parametrize(
    "words",
    [
        "range 1001",
        "shots 11",
        "range 1000 -2",
        "deceptive 1",
        "all-out-strong",
        "watch-2 watch-4",
        "bad-road off-road",
        "targeting 4",
        "damaged-weapon 5",
        "random chinks",
    ],
)
def test_refusals(game, words):
    with pytest.raises(Refusal):
        skill(game, words)


@pytest.mark.parametrize(
    ("yards", "damage"), [(99, 7), (100, 3), (1000, 3)], ids=["within", "at 1/2D", "at Max"]
)
def test_half_damage(game, yards, damage):
    play(game, f"attack ada orc gun range {yards} +6 =9; skip orc defense; answer ada damage =7")
    assert hurt(game) == damage


@pytest.mark.parametrize(("roll", "outcome"), [(15, "failure"), (16, "failure"), (17, "critical failure")])
def test_a_wide_miss_is_not_critical(game, roll, outcome):
    assert play(game, f"attack ada orc gun -15 ={roll}")["outcome"] == outcome


@pytest.mark.parametrize(
    ("least", "most", "bonus"),
    [
        (1, 4, 0),
        (5, 8, 1),
        (9, 12, 2),
        (13, 16, 3),
        (17, 24, 4),
        (25, 49, 5),
        (50, 99, 6),
        (100, 199, 7),
        (200, 399, 8),
        (6400, 10_000, 13),
    ],
)
def test_rapid_fire_bonus(game, least, most, bonus):
    play(game, "weapon ada Gun 10 2d pi range 100/1000 rof 10000")
    assert [skill(game, f"shots {shots}") for shots in (least, most)] == [10 + bonus] * 2


# Skill 14 in all, at Rcl 2 (B373).
@pytest.mark.parametrize(("roll", "hits"), [(15, 0), (14, 1), (13, 1), (12, 2), (9, 3), (8, 4), (5, 4)])
def test_recoil(game, roll, hits):
    assert play(game, f"attack ada orc gun shots 4 -6 ={roll}")["hits"] == hits


@pytest.mark.parametrize(("roll", "left"), [(9, 7), (8, 6), (7, 5), (5, 3), (4, 0)])
def test_dodging_part_of_a_burst(game, roll, left):
    assert play(game, "attack ada orc gun shots 10 =10")["hits"] == 7
    assert play(game, f"defend orc dodge ={roll}")["hits"] == left
    assert owed(game, "ada") == ["damage"] * bool(left)


def test_each_hit_meets_dr_alone(game):
    play(game, "set orc dr 4; attack ada orc gun shots 3 =10; skip orc defense; answer ada damage =4 =6 =9")
    assert (hurt(game), owed(game, "ada")) == (0 + 2 + 5, [])


def test_each_hit_has_its_own_random_location(game):
    play(game, "attack ada orc gun shots 2 random =10; skip orc defense; answer ada damage =10 =5 =4 =5")
    assert hurt(game) == 5 + (5 - 2) * 4


# 1/2D is 50, so under 5 yards the pellets strike as one (B409).
@pytest.mark.parametrize(
    ("words", "target", "hits"),
    [
        ("range 5", 12, 5),
        ("range 5 shots 2", 14, 7),
        ("range 5 shots 3", 15, 8),
        ("range 5 +10", 22, 9),
        ("range 4", 10, 1),
        ("range 2 shots 2 +10", 22, 2),
    ],
)
def test_shotguns(game, words, target, hits):
    facts = play(game, SHOTGUN, f"attack ada orc gun {words} =8")
    assert (facts["target"], facts["hits"]) == (target, hits)


def test_massed_pellets_multiply_dice_and_dr(game):
    facts = play(game, SHOTGUN, "set orc dr 2; attack ada orc gun range 2 =10; skip orc; answer ada =14")
    assert (facts["damage"], facts["dr"], hurt(game)) == (18, 8, 10)


def test_a_shotgun_spends_shells(game):
    play(game, f"{SHOTGUN} shots 5; attack ada orc gun range 10 shots 2 =10")
    assert shots_left(game) == 3


def test_spraying_adds_recoil_for_each_target(game):
    play(game, "weapon ada Gun 14 2d pi range 100/1000 rof 16 rcl 1")
    results = play(game, "attack ada orc,elf,imp gun shots 4 =11 =11 =11")["results"]
    assert [each["hits"] for each in results if "hits" in each] == [4, 2, 2]


@pytest.mark.parametrize(("rof", "spacing", "spent"), [(16, 1, 7), (16, 4, 10), (17, 1, 8), (20, 4, 14)])
def test_spraying_wastes_shots_between_targets(game, rof, spacing, spent):
    play(game, f"weapon ada Gun 14 2d pi range 100/1000 rof {rof} shots 30")
    play(game, f"attack ada orc,elf gun shots 3 spacing {spacing} =11 =11")
    assert shots_left(game) == 30 - spent


@pytest.mark.parametrize(
    ("gun", "words"),
    [
        ("rof 4", "orc,elf gun shots 1"),
        ("rof 10", "orc,elf gun shots 5"),
        ("rof 10 shots 6", "orc,elf gun shots 3"),
        ("rof 4", "orc gun suppression"),
    ],
)
def test_bursts_that_the_gun_cannot_fire(game, gun, words):
    play(game, f"weapon ada Gun 14 2d pi range 100/1000 {gun}")
    with pytest.raises(Refusal):
        play(game, f"attack ada {words} =11 =11")
    assert owed(game) == []


def test_a_jam_ends_a_spray(game):
    play(game, f"option dice app; {GUN} malf 17; attack ada orc,elf gun shots 3 =17 =10 =10")
    assert (conditions(game, "ada"), owed(game, "elf")) == ({"stoppage"}, [])


@pytest.mark.parametrize(
    ("words", "score"), [("", 8), ("shots 5", 7), ("fixed-mount", 10), ("range 500", 8), ("range 700", 7)]
)
def test_suppression_fire_is_capped(game, words, score):
    assert skill(game, f"suppression {words}") == score


def test_one_burst_suppresses_everyone_who_enters(game):
    play(game, f"{GUN} shots 30; start")
    first = play(game, "attack ada orc gun suppression =6")
    second = play(game, "next; attack ada elf gun =8")
    assert [(each["target"], each["hits"], each["location"]) for each in (first, second)] == [
        (8, 2, "random"),
        (8, 1, "random"),
    ]
    assert shots_left(game) == 20


def test_suppression_scores_no_more_hits_than_shots(game):
    play(game, "weapon ada Gun 14 2d pi range 100/1000 rof 5; start")
    assert play(game, "attack ada orc gun suppression =5")["hits"] == 3
    assert play(game, "attack ada elf gun =5")["hits"] == 2
    with pytest.raises(Refusal):
        play(game, "attack ada imp gun =5")


def test_opportunity_fire_from_a_wait(game):
    play(game, "start; maneuver ada wait; next")
    assert skill(game, "watch-4 checking range 10") == 12


# The totals are the location, the damage, and the die for partial cover (B407).
@pytest.mark.parametrize(
    ("words", "totals", "injury"),
    [
        ("random waist-cover", "=7 =8", 0),
        ("random waist-cover", "=11 =8", 0),
        ("random waist-cover", "=10 =8", 8),
        ("random chest-cover", "=10 =8", 0),
        ("random chest-cover", "=8 =8", 8),
        ("random chest-cover", "=5 =8", 8),
        ("random partial-cover", "=10 =8 =3", 8),
        ("random partial-cover", "=10 =8 =4", 0),
        ("random waist-cover cover-dr 5", "=7 =8", 3),
        ("random waist-cover cover-dr 5", "=10 =8", 8),
        ("cover-dr 5", "=8", 3),
        ("cover-dr 9", "=8", 0),
    ],
)
def test_cover(game, words, totals, injury):
    play(game, f"attack ada orc gun {words} =10; skip orc defense; answer ada damage {totals}")
    assert (hurt(game), owed(game, "ada")) == (injury, [])


def test_cover_that_stops_a_carrier_stops_its_follow_up(game):
    play(game, f"{GUN} follow-up 1d burn; attack ada orc gun cover-dr 50 =10; skip orc; answer ada =7 =4")
    assert hurt(game) == 0


MISS = "attack ada orc gun -12"


@pytest.mark.parametrize(
    ("script", "left"),
    [
        (f"{MISS} =15", 5),
        (f"{MISS} shots 4 =15", 2),
        (f"{MISS} shots 4 =15; undo", 6),
        (f"{MISS} shots 4 =15; maneuver ada ready; maneuver ada ready", 2),
        (f"{MISS} shots 4 =15; maneuver ada ready; maneuver ada ready; maneuver ada ready", 6),
        (f"{MISS} shots 4 =15; ammo ada", 6),
        ("ammo ada gun 1", 1),
        (f"ammo ada gun 1; {MISS} shots 3 force =15", 0),
        ("attack ada orc gun shots 3 by 2", 3),
    ],
)
def test_ammunition(game, script, left):
    play(game, f"{GUN} shots 6(3)", script)
    assert shots_left(game) == left


def test_ready_counts_once_a_turn(game):
    play(game, f"{GUN} shots 1(3); start; ammo ada gun 0; maneuver ada ready")
    with pytest.raises(Refusal, match="already taken a Ready"):
        play(game, "maneuver ada ready")


def test_shots_loaded_individually(game):
    play(game, f"{GUN} shots 6(2i); ammo ada gun 0; maneuver ada ready; maneuver ada ready")
    assert shots_left(game) == 1


@pytest.mark.parametrize(
    "script", [f"ammo ada gun 0; {MISS}", f"ammo ada gun 2; {MISS} shots 3", "ammo ada gun 7"]
)
def test_ammunition_runs_out(game, script):
    play(game, f"{GUN} shots 6(3)")
    with pytest.raises(Refusal):
        play(game, script)


MALFUNCTIONS = ["mechanical"] * 2 + ["misfire"] * 4 + ["stoppage"] * 3 + ["misfire"] * 3 + ["explosion"] * 4


@pytest.mark.parametrize(("roll", "result"), [*enumerate(MALFUNCTIONS, 3)])
def test_the_malfunction_table(game, roll, result):
    assert play(game, f"malfunction ={roll}")["result"] == result


@pytest.mark.parametrize(
    ("script", "result"),
    [
        ("option tl 4; malfunction =15", "explosion"),
        ("option tl 5; malfunction =15", "mechanical"),
        ("malfunction modern =18", "mechanical"),
        ("malfunction beam =10", "mechanical"),
    ],
)
def test_malfunction_exceptions(game, script, result):
    assert play(game, script)["result"] == result


# The attack roll of 14 would have hit with all three shots (B407).
@pytest.mark.parametrize(
    ("quality", "roll", "marks", "left", "hit"),
    [
        ("", 3, {"mechanical problem"}, 6, False),
        ("", 6, {"misfire"}, 6, False),
        ("", 10, {"stoppage"}, 5, True),
        ("", 16, {"mechanical problem"}, 6, False),
        ("beam", 10, {"mechanical problem"}, 6, False),
    ],
)
def test_a_gun_malfunctions(game, quality, roll, marks, left, hit):
    play(game, f"{GUN} shots 6 malf 14 {quality}; attack ada orc gun shots 3 =14 ={roll}")
    assert (conditions(game, "ada"), shots_left(game), owed(game)) == (marks, left, ["defense 8"] * hit)
    with pytest.raises(Refusal):
        skill(game)


@pytest.mark.parametrize(("roll", "rolls"), [(16, []), (17, ["malfunction"]), (18, ["malfunction"])])
def test_a_malfunction_replaces_a_critical_miss(game, roll, rolls):
    play(game, f"{GUN} malf 17; {MISS} ={roll}")
    assert owed(game, "ada") == rolls


def test_a_stoppage_lands_one_shot(game):
    play(game, f"{GUN} malf 14; attack ada orc gun shots 3 =14 =10")
    assert play(game, "defend orc dodge =12")["hits"] == 1


@pytest.mark.parametrize(
    "script",
    [
        f"{GUN} malf 17 revolver; {MISS} =17 =6",
        f"{GUN} malf 17; {MISS} =17 =10; clear ada stoppage",
        "weapon ada Rifle 9 5d pi range 99 malf 17; attack ada orc rifle =17 =10",
    ],
)
def test_shooting_on_after_a_malfunction(game, script):
    play(game, script)
    assert skill(game) == 20


@pytest.mark.parametrize("roll", [3, 6, 10])
def test_a_faulty_grenade_is_still_thrown(game, roll):
    play(game, f"weapon ada Gun 12 4d cr ex range 30 shots 3 malf 17 grenade; attack ada orc gun =17 ={roll}")
    assert shots_left(game) == 2


@pytest.mark.parametrize(("damage", "total", "injury"), [("2d pi", 2, 4), ("3d cr ex", 3, 3)])
def test_a_primitive_gun_bursts(game, damage, total, injury):
    play(game, f"weapon ada Gun 12 {damage} range 100 malf 14 primitive; attack ada orc gun =14 =16 ={total}")
    assert picked(show(game, "ada"), ["hp"]) == {"hp": 10 - injury}
    assert "weapon broken" in conditions(game, "ada")
    assert ("fragments 15" in owed(game, "ada")) == (damage == "2d pi")


def test_suppression_spends_a_burst_though_nobody_enters(game):
    play(game, "remove elf,imp; weapon ada Gun 12 2d pi range 500 rof 10 shots 14; start")
    for left in (4, 0):
        play(game, "maneuver ada suppress; next; next")
        assert show(game, "ada")["shots"] == {"Gun": left}


def test_with_no_weapon_named_it_is_the_gun_last_fired(game):
    play(game, "weapon ada Pistol 12 2d pi range 90 shots 6")
    play(game, "weapon ada Rifle 12 5d pi range 900 shots 5; attack ada orc rifle range 2 =15")
    play(game, "attack ada orc range 2 =15")
    assert show(game, "ada")["shots"] == {"Pistol": 6, "Rifle": 3}


def test_a_range_sent_ahead_picks_the_ranged_weapon(game):
    play(game, "weapon elf Axe 12 1d cut; weapon elf Sling 14 1d pi range 100/200")
    assert play(game, "range 10 use; attack elf orc =9")["target"] == 10
