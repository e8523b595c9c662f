"""Wounds, fatigue, recovery, feats and hazards in the 3rd edition."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.rules import editions
from gmscreen.rules.base import Refusal
from gmscreen.rules.character import Character, Sheet
from gmscreen.rules.damage import Damage
from gmscreen.rules.dice import Dice
from gmscreen.rules.wounds import Blow
from tests.support import conditions, outlast, owed, picked, play, show, state

RULES = editions.plain(3)


@pytest.fixture
def orc(lite):
    play(lite, "add Orc")
    return lite


@given(
    st.integers(-5, 60),
    st.integers(0, 20),
    st.sampled_from(["cr", "cut", "imp", "pi", "pi++"]),
    st.sampled_from(["torso", "arm"]),
)
def test_injury(rolled, dr, kind, location):
    wound = RULES.wound(
        Character(sheet=Sheet(dr=dr, edition=3)), Blow(Damage(Dice(1), kind), rolled, location)
    )
    through = max(max(rolled, kind != "cr") - dr, 0)
    assert wound.injury == {"cut": through * 3 // 2, "imp": through * 2}.get(kind, through)


@given(st.integers(1, 20), st.integers(0, 130), st.integers(1, 130))
def test_a_death_roll_for_each_five(ht, lost, more):
    effects = RULES.hp_thresholds(Character(sheet=Sheet(ht=ht, edition=3), hp_lost=lost + more), ht - lost)
    marks = [hp for hp in range(-ht, -200, -5) if ht - lost - more <= hp < ht - lost]
    assert len(effects) == (1 if lost + more >= 6 * ht else len(marks))


def test_a_weapon_has_its_maximum(orc):
    play(orc, "set orc st 20; arm orc knife; arm orc smallsword")
    assert [each["damage"] for each in show(orc)["attacks"]] == [
        "1d+2 imp",
        "1d+2 cut",
        "1d+2 imp",
        "1d+1 imp",
    ]


@pytest.mark.parametrize(
    ("setup", "blow", "marked", "owing"),
    [
        ("", "5", set(), []),
        ("", "6", {"stunned"}, ["knockdown 10"]),
        ("trait orc High Pain Threshold", "6", set(), ["knockdown 10"]),
        ("trait orc Extra Hit Points 2", "6", set(), []),
        ("", "3 hand", set(), []),
        ("", "4 hand", {"crippled right hand"}, []),
        ("", "5 leg", set(), []),
        ("", "6 leg", {"crippled right leg", "stunned"}, []),
    ],
)
def test_a_heavy_blow(orc, setup, blow, marked, owing):
    play(orc, setup, f"hit orc {blow}")
    assert (conditions(orc), owed(orc)) == (marked, owing)


def test_recovering_from_stun_is_acting_at_once(orc):
    play(orc, "add Joe dx 14; start; hit orc 6; answer orc =11; next")
    assert state(orc, like := {"posture": "lying", "owed": ["stun 10"]}) == like
    play(orc, "answer orc =10; maneuver orc move")
    assert conditions(orc) == set()


@pytest.mark.parametrize(("trait", "target"), [("Strong Will 2", 12), ("Weak Will 1", 9), ("Fit", 11)])
def test_consciousness_is_rolled_even_when_stunned(orc, trait, target):
    play(orc, f"trait orc {trait}; hp orc -10; mark orc stunned; start")
    assert f"consciousness {target}" in owed(orc)


def test_death(orc):
    play(orc, "trait orc Hard to Kill 2; hp orc -20")
    assert owed(orc) == ["death 12"]
    play(orc, "answer orc =13")
    assert conditions(orc) == {"dead"}


def test_a_crippled_leg_lames(orc):
    play(orc, "set orc ht 14 hp 30; hit orc 16 leg")
    assert state(orc, like := {"move": 3, "dodge": 3}) == like


@pytest.mark.parametrize(
    ("blow", "bleeds"), [("2 cut", True), ("2 imp", True), ("2 bullet", True), ("2 cr", False)]
)
def test_what_bleeds_in_wwii(game, blow, bleeds):
    play(game, f"option edition 3; add Orc; hit orc {blow}")
    assert ("bleeding" in conditions(game)) == bleeds
    play(game, f"heal orc; option book ths; hit orc {blow}")
    assert conditions(game) == set()


@pytest.mark.parametrize(("rolls", "hp"), [("=10 =6", 7), ("=10 =1", 3), ("=4", 7), ("=13", 3), ("=18", 0)])
def test_first_aid(orc, rolls, hp):
    play(orc, f"hp orc -8; aid orc 12 {rolls}")
    assert show(orc)["hp"] == hp


def test_bandaging_takes_half_an_hour_and_does_not_add_to_first_aid(orc):
    assert play(orc, "hp orc -8; bandage orc timed; order")["clock"] == 1800
    play(orc, "aid orc 12 =10 =4")
    assert show(orc)["hp"] == 5


@pytest.mark.parametrize(("book", "healed"), [("wwii", 1), ("ths", 2)])
def test_a_physician(orc, book, healed):
    play(orc, *[f"option book {book}"] * (book == "ths"), "hp orc -5; physician orc; rest 1day")
    assert owed(orc) == ["healing 11"]
    play(orc, "answer orc =11 =11")
    assert show(orc)["hp"] == 5 + healed


@pytest.mark.parametrize(
    ("lost", "seconds", "owing"),
    [(10, 3600, ["waking 10"]), (18, 8 * 3600, []), (20, 12 * 3600, ["waking 10"])],
)
def test_waking(orc, lost, seconds, owing):
    play(orc, f"hp orc -{lost}", *["skip orc"] * (lost == 20), "mark orc unconscious")
    outlast(orc, seconds, "unconscious")
    assert (owed(orc), "unconscious" in conditions(orc)) == (owing, bool(owing))


@pytest.mark.parametrize(("helped", "dead"), [("", True), ("physician orc", False)])
def test_a_coma_kills_in_ht_hours(orc, helped, dead):
    play(
        orc,
        "hp orc -20; skip orc; mark orc unconscious; wait 12h; answer orc =11; wait 9h",
        helped,
        "wait 1h",
    )
    assert ("dead" in conditions(orc)) == dead


def test_fatigue_is_lost_strength(orc):
    play(orc, "weapon orc Club 12 sw cr; fp orc -6")
    assert state(orc, like := {"st": 4, "move": 5}) == like
    assert show(orc)["attacks"][0]["damage"] == "1d cr"
    play(orc, "fp orc -1")
    assert state(orc, like := {"move": 2, "conditions": {"tired"}}) == like
    play(orc, "fp orc -9")
    assert state(orc, like := {"fp": 0, "hp": 10}) == like
    outlast(orc, 600, "unconscious")
    assert "unconscious" not in conditions(orc)


@pytest.mark.parametrize(
    ("line", "fp", "hp"),
    [
        ("set orc enc 2; option weather hot; fought orc", 7, 10),
        ("set orc enc 1; option weather hot; hike orc 2h", 4, 10),
        ("miss orc sleep", 5, 10),
        ("miss orc sleep half-night", 8, 10),
        ("miss orc meals 9", 3, 8),
        ("miss orc water 2", 8, 8),
        ("miss orc water under-half", 8, 8),
        ("mark orc starving; wait 3days", 3, 8),
        ("mark orc sleepless; wait 1day", 5, 10),
        ("miss orc sleep; rest 7h sleep", 5, 10),
        ("miss orc sleep; rest 8h sleep", 10, 10),
        ("miss orc meals 5; rest 1day food", 8, 10),
        ("mark orc overloaded; wait 4s", 6, 10),
    ],
)
def test_fatigue_costs(orc, line, fp, hp):
    play(orc, line)
    assert state(orc, like := {"fp": fp, "hp": hp}) == like


def test_thirst_kills_a_day_after_delirium(orc):
    play(orc, "mark orc parched; wait 5days")
    assert "delirious" in conditions(orc)
    play(orc, "wait 1day")
    assert "dead" in conditions(orc)
    play(orc, "undo; rest 1day water")
    assert not {"dead", "delirious"} & conditions(orc)


@pytest.mark.parametrize(
    ("words", "roll"),
    [
        ("81F", "heat 10"),
        ("94F", "heat 10"),
        ("105F", "heat 7"),
        ("35C", "heat 9"),
        ("31F", "cold 12"),
        ("-10F clothing -5", "cold 5"),
    ],
)
def test_weather(orc, words, roll):
    play(orc, f'skill orc "Survival (Arctic)" 12; weather orc {words}; wait 30min')
    assert owed(orc) == [roll]


def test_weather_takes_hits_from_three_strength(orc):
    play(orc, "fp orc -6; weather orc 100F; wait 1h; answer orc =15 =15")
    assert state(orc, like := {"fp": 3, "hp": 9}) == like


@pytest.mark.parametrize(
    ("words", "dice"),
    [
        ("1", "1d-4"),
        ("2", "2d-8"),
        ("3", "3d-9"),
        ("4", "4d-12"),
        ("5", "5d-10"),
        ("5 soft", "5d-15"),
        ("80", "50d-100"),
    ],
)
def test_falls(orc, words, dice):
    assert play(orc, f"fall orc {words} plan")["dice"] == dice


def test_armor_is_halved_in_a_fall_and_catfall_helps(orc):
    play(orc, "set orc dr 5 hp 30; fall orc 5 =20")
    assert show(orc)["hp"] == 22
    play(orc, "heal orc; trait orc Catfall; fall orc 10 =10 =20")
    assert show(orc)["hp"] == 27


@pytest.mark.parametrize(
    ("words", "dice"),
    [
        ("20lb from 30", "6d"),
        ("24lb from 35", "8d"),
        ("2lb from 30", "3d ÷ 2"),
        ("10lb from 900 soft", "20d ÷ 2"),
        ("1lb from 1", "1d ÷ 4"),
    ],
)
def test_falling_objects(orc, words, dice):
    assert play(orc, f"drop orc {words} plan")["dice"] == dice


def test_flame(orc):
    play(orc, "flame orc walking 2s =5 =2; flame orc standing =3")
    assert show(orc)["hp"] == 6
    play(orc, "wait 1min; set orc dr 2; flame orc standing 6s")
    assert state(orc, like := {"hp": 6, "owed": []}) == like
    play(orc, "flame orc standing 2s; answer orc =11 =10")
    assert show(orc)["fp"] == 9


@pytest.mark.parametrize(
    ("contact", "target"),
    {
        "avoided": 14,
        "entered": 13,
        "spoke": 12,
        "touched": 11,
        "belongings": 10,
        "cooked": 10,
        "raw": 9,
        "prolonged": 8,
        "intimate": 7,
        "dirt": 13,
        "foul-dirt": 10,
        "spike": 11,
        "foul-spike": 8,
    }.items(),
)
def test_contagion(orc, contact, target):
    assert play(orc, f"contagion orc {contact} =5")["target"] == target


def test_an_illness_runs_its_course(orc):
    play(orc, "contagion orc raw daily -1 =12")
    outlast(orc, 86400, "incubating")
    play(orc, "wait 5days")
    assert owed(orc) == ["illness 9"]
    play(orc, "answer orc =10 =12 =9")
    assert state(orc, like := {"hp": 9, "conditions": {"ill"}}) == like
    play(orc, "answer orc =9")
    assert state(orc, like := {"hp": 10, "conditions": set(), "owed": []}) == like


def test_a_three_or_four_ends_an_illness_but_heals_nothing(orc):
    play(orc, "mark orc ill; wait 3days; answer orc =12 =12 =4")
    assert state(orc, like := {"hp": 8, "conditions": set()}) == like


@pytest.mark.parametrize(
    ("enc", "words", "miles"),
    [
        (0, "", 50),
        (2, "", 30),
        (4, "", 10),
        (1, "skilled", 48),
        (0, "very-bad", 10),
        (0, "bad", 25),
        (1, "good", 50),
    ],
)
def test_hiking(orc, enc, words, miles):
    assert play(orc, f"add Joe enc {enc}; hike all 1day {words} plan")["miles"] == miles


@pytest.mark.parametrize(("roll", "behind"), [(11, 0), (14, 18), (18, 60)])
def test_a_column(lite, roll, behind):
    assert play(lite, f"column 60 hiking 11 ={roll}")["behind"] == behind
    with pytest.raises(Refusal, match="a leader for each"):
        play(lite, "column 60 hiking 11 leaders 2")


@pytest.mark.parametrize(
    ("setup", "run", "inches", "feet"),
    [
        ("", 0, 20, 7),
        ("", 4, 44, 11),
        ("", 30, 44, 14),
        ("skill orc Jumping 14", 0, 32, 11),
        ("fp orc -2", 0, 14, 5),
    ],
)
def test_jumping(orc, setup, run, inches, feet):
    assert picked(play(orc, setup, f"jump orc run {run}"), like := {"inches": inches, "feet": feet}) == like


def test_lifting(orc):
    like = {
        "one hand": 60,
        "two hands": 250,
        "on the back": 300,
        "running shove": 500,
        "shift": 1000,
        "wagon": 6000,
    }
    assert picked(play(orc, "lift orc")["limits"], like) == like


def test_running_and_swimming(orc):
    assert play(orc, "set orc speed 5.5; run orc 10s plan")["yards"] == 65
    assert play(orc, "run orc 450 plan")["rolls"] == 4
    play(orc, "skill orc Swimming 14; set orc enc 1")
    assert [play(orc, f"swim orc 10s {how} plan")["yards"] for how in ("", "fast")] == [12, 10]
    play(orc, "trait orc Fat; swim orc 10s")
    assert owed(orc) == ["swimming 20"]


def test_a_swimmer_who_recovers_rolls_once_more(orc):
    play(orc, "swim orc 10s; answer orc =17 =5")
    assert state(orc, like := {"fp": 9, "owed": ["swimming 9"]}) == like


def test_a_rescue(orc):
    assert play(orc, "add Joe st 13; skill joe Swimming 14; rescue joe orc =9")["target"] == 12


@pytest.mark.parametrize(
    ("words", "yards", "damage"),
    [
        ("10 1lb", 35, "1d-3"),
        ("10 7lb", 10, "1d-3"),
        ("12 11lb", 9.6, "1d-1"),
        ("20 60lb", 4, "2d-1"),
        ("16 150lb", 0.8, "1d+2"),
        ("10 2lb skill 13", 30, "1d-3"),
        ("8 200lb", 0.4, "0"),
    ],
)
def test_throwing(lite, words, yards, damage):
    assert picked(play(lite, f"throw st {words}"), like := {"yards": yards, "damage": damage}) == like


@pytest.mark.parametrize(
    ("words", "seconds", "rolls"),
    [
        ("ladder 30ft", 10, 0),
        ("tree 30ft", 30, 1),
        ("mountain 100ft", 600, 2),
        ("wall 10ft", 50, 1),
        ("rappel 120ft long", 10, 1),
    ],
)
def test_climbing(orc, words, seconds, rolls):
    assert picked(play(orc, f"climb orc {words} plan"), like := {"seconds": seconds, "rolls": rolls}) == like


def test_a_failed_climb_is_a_fall(orc):
    play(orc, "skill orc Climbing 14; set orc enc 1; climb orc mountain 120ft")
    assert owed(orc) == []  # an NPC's roll that was asked for is made
    play(orc, "undo; side orc pc; climb orc mountain 120ft")
    assert owed(orc) == ["climbing 13"]
    assert "falls 25 yd" in orc.run("answer orc =10 =14").text


def test_nobody_stays_up_for_minutes_at_no_hp(lite):
    play(lite, "add Ann; hp ann to -2; wait 1min")
    assert "unconscious" in show(lite, "ann")["conditions"]


def test_catatonia_costs_more_each_day_without_care(lite):
    play(lite, "add Ann; add Bea; mark all catatonic; mark bea in care; wait 1day; wait 2days")
    assert (show(lite, "ann")["hp"], show(lite, "bea")["hp"]) == (4, 10)


def test_a_vehicle_is_neither_stunned_nor_bled(lite):
    play(lite, "add Truck hp 100; trait truck Vehicle; hit truck 80 bullet")
    assert state(lite, like := {"hp": 20, "conditions": set(), "owed": []}, "truck") == like
