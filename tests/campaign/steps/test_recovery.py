"""Waking, healing, cripplings, wants and the fatigue of a fight."""

from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.campaign.outlook import outlook
from gmscreen.game import Game
from gmscreen.rules.base import Refusal
from tests.support import conditions, named, outlast, owed, play, show

DAY = 86400


def knock_out(game, hp):
    play(game, "add Orc; hit orc 6; answer orc knockdown =17", f"hp orc to {hp}")
    if "death 10" in owed(game):
        play(game, "skip orc death every")


def test_above_0_hp_one_wakes_in_15_minutes(game):
    knock_out(game, 1)
    outlast(game, 900, "unconscious")
    assert conditions(game) == {"reeling"}


@pytest.mark.parametrize("hp", [0, -9])
def test_hourly_rolls_come_as_one_entry(game, hp):
    knock_out(game, hp)
    outlast(game, 3600, "unconscious")
    play(game, "wait 5h")
    assert owed(game) == ["waking 10"]
    play(game, "answer orc =11 =12 =13")
    assert owed(game) == ["waking 10"]
    assert game.campaign.owed[0].times == 3
    play(game, "answer orc =10")
    assert (conditions(game), owed(game)) == ({"reeling", "revived"}, [])


def test_the_revived_roll_to_stay_awake_only_once_hurt_again(game):
    knock_out(game, 0)
    play(game, "wait 1h; answer orc =9; start")
    assert owed(game) == []
    play(game, "hp orc -1; next")
    assert owed(game) == ["consciousness 10"]


@pytest.mark.parametrize(
    ("script", "held"),
    [
        ("answer orc =10", {"revived"}),
        ("answer orc =11; wait 24h; answer orc =3 =10", {"unconscious"}),
        ("answer orc =11; wait 12h; answer orc =11", {"dead"}),
        ("answer orc =11; physician orc; wait 12h; answer orc =10", {"revived", "in care"}),
        ("answer orc =11; hp orc +1; wait 1h; answer orc =10", {"revived"}),
        ("answer orc =11; hp orc +11; wait 15min", set()),
    ],
)
def test_at_minus_hp_there_is_one_roll_to_wake(game, script, held):
    knock_out(game, -10)
    outlast(game, 12 * 3600, "unconscious")
    play(game, script)
    assert conditions(game) - {"reeling"} == held


@pytest.mark.parametrize(("hp", "target"), [(-10, 12), (-29, 12), (-30, 10), (-39, 10), (-40, 8)])
def test_surgery_stabilises(game, hp, target):
    play(game, f"add Orc; hp orc to {hp}; answer orc death =11", "skip orc every" * (hp <= -20))
    assert play(game, "surgery orc 12 =17")["target"] == target
    assert "mortally wounded" in conditions(game)
    play(game, "surgery orc 12 =8")
    outlast(game, 12 * 3600, "unconscious")
    assert owed(game) == ["waking 10"]


AID = {0: -4, 1: -4, 2: -3, 3: -3, 4: -2, 5: -2, 6: -1, 7: -1, 8: 0, 9: 1, 12: 1}


@pytest.mark.parametrize(("tl", "adds"), AID.items())
def test_first_aid_by_tech_level(game, tl, adds):
    play(game, f"option tl {tl}; add Orc x4; hp all -9")
    lines = ("aid orc1 12 =10 =6", "aid orc2 12 =12 =1", "aid orc3 12 =4")
    assert [play(game, line)["healed"] for line in lines] == [6 + adds, max(1 + adds, 1), 6 + adds]
    assert play(game, "aid orc4 12 timed =13")["clock"] == 60 * (30 if tl < 5 else 20 if tl < 8 else 10)


@pytest.mark.parametrize(
    ("script", "hp"),
    [
        ("bandage orc", 2),
        ("bandage orc; aid orc 12 =10 =4", 5),
        ("bandage orc; aid orc 12 =10 =1", 2),
        ("aid orc 12 =13", 1),
        ("aid orc 12 =13; aid orc 12 =9 =3", 4),
        ("aid orc 12 =18", -1),
        ("aid orc 12 =9 =3; hp orc -1; aid orc 12 =9 =2", 4),
        ("aid orc 12 =9 =6; aid orc 12 force =9 =6", 10),
        ("set orc hp 29; aid orc 12 =9 =3", 26),
        ("set orc hp 30; bandage orc", 24),
        ("add Ada pc iq 13; aid orc by ada; answer ada =9 =2", 3),
        ("add Ada pc iq 13; aid orc by ada; answer ada =10", 1),
        ('add Ada; skill ada "First Aid" 14; aid orc ada =14 =5', 6),
    ],
)
def test_treatment(game, script, hp):
    play(game, "option tl 8; add Orc; hp orc -9", script)
    assert show(game)["hp"] == hp


@pytest.mark.parametrize(
    ("script", "line", "why"),
    [
        ("hp orc -3", "aid orc 12", "tech level"),
        ("option tl 3", "aid orc 12", "unhurt"),
        ("hp orc -5; bandage orc", "bandage orc", "already been bandaged"),
        ("hp orc -5; aid orc 12 tl 3 =9 =4", "aid orc 12 tl 3", "already been treated"),
        ("hp orc -5", "aid orc tl 3", "Give the First Aid skill"),
        ("hp orc -5", "surgery orc 12", "no mortal wound"),
        ("hp orc -21; answer orc =11; wait 3h", "surgery orc 12", "from before now"),
        ("hp orc -60", "bandage orc", "dead"),
    ],
)
def test_treatment_refused(game, script, line, why):
    play(game, "add Orc", script)
    with pytest.raises(Refusal, match=why):
        game.run(line)


def test_healing_is_one_entry_that_takes_totals_in_turn(game):
    play(game, "add Ada pc; hp ada -3; rest 23h")
    assert owed(game, "ada") == []
    play(game, "rest 1h; rest 9days")
    assert (owed(game, "ada"), game.campaign.owed[0].times) == (["healing 10"], 10)
    assert play(game, "answer ada =10 =11 =3")["made"] == 2
    assert (show(game, "ada")["hp"], game.campaign.owed[0].times) == (9, 7)
    play(game, "answer ada =8")
    assert (show(game, "ada")["hp"], owed(game, "ada")) == (10, [])


@pytest.mark.parametrize(
    ("script", "rolls", "gain"),
    [
        ("rest 4days", ["healing 10"], 1),
        ("wait 4days", [], 0),
        ("rest 20h; wait 31min; rest 20h", [], 0),
        ("rest 20h; wait 30min; rest 4h", ["healing 10"], 1),
        ("trait orc Rapid Healing; rest 1day", ["healing 15"], 1),
        ("trait orc Very Rapid Healing; rest 1day", ["healing 15"], 2),
        ("trait orc Slow Healing; rest 47h", [], 0),
        ("trait orc Slow Healing; rest 48h", ["healing 10"], 1),
        ("trait orc Machine; rest 9days", [], 0),
        ("set orc hp 35; rest 1day", ["healing 10"], 3),
        ("physician orc; rest 1day", ["healing 11"], 1),
        ("mark orc starving; rest 1day", [], 0),
        ("mark orc starving; rest 1day food", ["healing 10"], 1),
    ],
)
def test_natural_healing(game, script, rolls, gain):
    play(game, "add Orc; hp orc -5", script)
    assert owed(game) == rolls
    if rolls:
        before = show(game)["hp"]
        play(game, "answer orc =9")
        assert show(game)["hp"] - before == gain


def test_a_month_of_an_npc_s_rolls_is_one_line(game):
    play(game, "option dice app; add Orc x30 ht 14; hp all -8")
    assert len(game.run("rest 30days").entries) == 31
    assert {each["hp"] for each in show(game, "all")["combatants"]} == {10}


def cripple(game, damage=6):
    play(game, f"add Orc; start; hit orc {damage} arm; skip orc every; end")


def test_a_temporary_crippling_lasts_until_hp_are_full(game):
    cripple(game)
    assert owed(game) == ["crippling 10"]
    play(game, "answer orc =10; hp orc +5")
    assert "crippled right arm" in conditions(game)
    play(game, "hp orc +1")
    assert conditions(game) == set()


@pytest.mark.parametrize(
    ("die", "tl", "months"), [(4, None, 4), (4, 4, 4), (4, 5, 3), (4, 6, 2), (5, 7, 2), (6, 12, 3), (2, 8, 1)]
)
def test_a_lasting_crippling(game, die, tl, months):
    cripple(game)
    play(
        game,
        f"answer orc =11 ={die}; hp orc +6",
        "" if tl is None else f"physician orc tl {tl}; physician orc tl {tl}",
    )
    outlast(game, months * 30 * DAY, "crippled right arm")
    assert conditions(game) == set()


@pytest.mark.parametrize(("damage", "script"), [(6, "answer orc =17"), (12, "")])
def test_a_permanent_crippling(game, damage, script):
    cripple(game, damage)
    play(game, script, "hp orc +6; wait 1year")
    assert ("crippled right arm" in conditions(game), owed(game)) == (True, [])
    assert play(game, "recovery orc")["whole"] == "never"


def test_the_outlook_knows_at_once_that_a_destroyed_limb_is_gone(game):
    play(game, "add Orc hp 12 dr 2; start; hit orc 20 left-arm")
    seen = outlook(game.campaign, named(game, "Orc"))
    assert seen.whole == "never"
    assert [stage.text for stage in seen.stages if "arm" in stage.text] == ["destroyed left arm"]


def test_a_crippling_outside_a_fight_is_rolled_for_as_time_passes(game):
    play(game, "add Orc; hit orc 6 leg; skip orc; wait 1min; wait 1min")
    assert owed(game) == ["crippling 10"]
    play(game, "skip orc; wait 1min")
    assert owed(game) == []


@pytest.mark.parametrize(
    ("rounds", "script", "fp"),
    [
        (10, "", 10),
        (11, "", 9),
        (11, "set orc enc 2", 7),
        (11, "option weather hot", 8),
        (11, "option weather hot; mark orc overdressed", 7),
        (11, "trait orc Unfit", 8),
    ],
)
def test_a_long_fight_tires_those_who_fought(game, rounds, script, fp):
    play(game, "add Orc; add Imp", script, "start; defend orc dodge =8", *["next"] * (2 * rounds - 2), "end")
    assert (show(game)["fp"], show(game, "imp")["fp"]) == (fp, 10)


def test_a_blow_entered_on_someone_s_turn_counts_as_their_attack(game):
    play(game, "add Ada pc speed 7; add Orc; add Odo pc; start; hit orc 1; fought odo", *["next"] * 30, "end")
    assert [show(game, who)["fp"] for who in ("ada", "orc", "odo")] == [9, 10, 9]


@pytest.mark.parametrize(
    ("script", "fp"),
    [
        ("miss orc meals 4; rest 3days", 6),
        ("miss orc meals 4; rest 23h food", 6),
        ("miss orc meals 4; rest 1day food", 9),
        ("miss orc meals 4; rest 12h food; rest 36h food", 10),
        ("miss orc meals 4; rest 1day water sleep", 6),
        ("miss orc water 5; rest 1day water", 10),
        ("miss orc sleep 4; rest 7h sleep", 6),
        ("miss orc sleep 4; rest 8h sleep", 7),
        ("miss orc sleep 4; rest 10h sleep", 9),
        ("miss orc sleep 4; rest 7h sleep; rest 1h; rest 7h sleep", 6),
        ("miss orc meal; fp orc -3; rest 2h", 9),
        ("miss orc meals 3; fp orc +2; rest 2h", 9),
        ("fp orc -5; rest 10min food", 7),
        ("mark orc starving; rest 2days", 4),
        ("mark orc thirsty; wait 15h", 9),
        ("mark orc sleepless; wait 18h; rest 1h", 5),
        ("mark orc sleepless; wait 18h; rest 9h sleep", 7),
    ],
)
def test_wants(game, script, fp):
    play(game, "add Orc", script)
    assert show(game)["fp"] == fp


def test_starvation_kills_in_the_end(game):
    play(game, "add Orc; mark orc starving; wait 1month")
    assert "dead" in conditions(game)


@pytest.mark.parametrize(
    ("script", "whole"),
    [
        ("", "now"),
        ("fp orc -4; rest 5min", "in 35 min"),
        ("hp orc -3", "in about 6 days"),
        ("option impairment on; hp orc -5; fp orc to 0", "in about 10 days"),
        ("miss orc meals 4", "in 2 days"),
        ("mark orc drunk for 2h", "in 2 h"),
        ("hp orc -20; answer orc =11", "in doubt"),
        ("trait orc Machine; hp orc -1", "never"),
        ("option slow-recovery on; fp orc -10", "in 2 days 2 h"),
    ],
)
def test_the_outlook(game, script, whole):
    assert play(game, "add Orc", script, "recovery orc")["whole"] == whole


@settings(max_examples=40)
@given(
    st.integers(1, 25),
    st.lists(
        st.sampled_from(["fp orc -3", "miss orc meal", "miss orc sleep 2", "miss orc water"]),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from(["", "option slow-recovery on", "option slow-recovery on; trait orc Fit"]),
)
def test_the_outlook_is_never_too_early_for_fatigue(fp, losses, options):
    with closing(Game(seed=1)) as game:
        play(game, f"add Orc hp 99 fp {fp + 12}", options, *losses)
        play(game, f"rest {play(game, 'recovery orc')['seconds']}s food water sleep")
        assert show(game)["fp"] == fp + 12


def test_choking_kills_in_four_minutes(game):
    assert "dead" not in play(game, "add Orc; mark orc choking; wait 239s; show orc")["conditions"]
    assert "dead" in play(game, "wait 1s; show orc")["conditions"]


def test_one_marked_unconscious_at_0_hp_wakes_by_the_rules(game):
    play(game, "add Orc; hp orc -12; mark orc unconscious; wait 3h")
    assert (owed(game), game.campaign.owed[0].times) == (["waking 10"], 3)


def test_more_hp_on_the_sheet_change_how_one_wakes(game):
    knock_out(game, -5)
    play(game, "set orc hp 30")
    outlast(game, 900, "unconscious")
    assert conditions(game) == set()
