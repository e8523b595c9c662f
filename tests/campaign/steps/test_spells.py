import pytest

from gmscreen.campaign.status import spells_on
from gmscreen.rules.base import Refusal
from tests.support import conditions, outlast, owed, play, show

GLOW = "cast odo Glow 14 cost 2 upkeep 1 for 10s =10"


@pytest.fixture(autouse=True)
def cast(game):
    play(game, "add Odo fp 20 speed 6; add Orc ht 12 speed 5")


@pytest.mark.parametrize(
    ("skill", "cost", "roll", "paid"),
    [
        (14, 4, 10, 4),
        (15, 4, 10, 3),
        (19, 4, 10, 3),
        (20, 4, 10, 2),
        (25, 4, 10, 1),
        (25, 2, 10, 0),
        (9, 4, 9, 4),
        (14, 4, 15, 1),
        (14, 0, 15, 0),
        (14, 4, 4, 0),
        (14, 4, 18, 4),
        (15, 4, 18, 3),
    ],
)
def test_cost(game, skill, cost, roll, paid):
    assert play(game, f"cast odo Spark {skill} cost {cost} ={roll}")["cost"] == paid
    assert show(game, "odo")["fp"] == 20 - paid
    assert owed(game, "odo") == ["spell-table"] * (roll == 18)


@pytest.mark.parametrize(
    ("setup", "words", "target"),
    [
        ("", "+2 -1", 21),
        ("", "on orc range 3", 17),
        (GLOW, "", 19),
        (f"{GLOW}; {GLOW}", "", 18),
        (f"{GLOW} concentration", "", 17),
        (f"{GLOW}; clear odo glow", "", 20),
        ("hit odo 2 cr", "", 18),
        ("mark odo coughing", "", 19),
        ("posture odo lying", "", 20),
        ("", "resisted ht on orc", 16),
        ("set orc ht 18", "resisted ht on orc", 18),
        ("", "resisted ht on orc range 2", 16),
        ("", "resisted ht on orc range 5", 15),
        ("", "resisted ht on odo", 20),
    ],
)
def test_effective_skill(game, setup, words, target):
    assert play(game, setup, f"cast odo Spark 20 cost 1 {words} =10")["target"] == target


@pytest.mark.parametrize(
    ("rolls", "works"), [("=10 =9", True), ("=10 =8", False), ("=10 =7", False), ("=15", False), ("=4", True)]
)
def test_a_resisted_spell_must_succeed_and_win(game, rolls, works):
    play(game, f"cast odo Doze 14 cost 2 for 1min resisted ht on orc {rolls}")
    assert (conditions(game, "odo"), game.campaign.owed) == ({"doze spell"} if works else set(), ())


def test_a_spell_runs_out(game):
    play(game, "cast odo Glow 14 cost 2 for 10s =10")
    outlast(game, 10, "glow spell", "odo")
    assert (conditions(game, "odo"), owed(game, "odo")) == (set(), [])


@pytest.mark.parametrize(("skill", "fp"), [(14, 15), (15, 17), (20, 19)])
def test_upkeep_is_the_casters_choice(game, skill, fp):
    play(game, f"option dice app; cast odo Glow {skill} cost 3 upkeep 2 for 10s =10; wait 10s")
    assert owed(game, "odo") == ["upkeep"]
    play(game, "answer odo")
    assert show(game, "odo")["fp"] == fp
    outlast(game, 10, "glow spell", "odo")
    play(game, "skip odo")
    assert (conditions(game, "odo"), show(game, "odo")["fp"]) == (set(), fp)


def test_a_spell_in_a_fight_counts_the_casters_turns(game):
    play(game, "start; cast odo Glow 14 for 2s =10; next; next; next")
    assert conditions(game, "odo") == {"glow spell"}
    play(game, "next")
    assert conditions(game, "odo") == set()


def test_a_spell_stays_on_the_sheet_until_forgotten(game):
    facts = play(game, "cast odo Spark 13 cost 3 =10; cast odo spark =10")
    assert (facts["target"], facts["cost"]) == (13, 3)
    play(game, "forget odo spark")
    with pytest.raises(Refusal):
        play(game, "cast odo spark")


def test_a_pcs_casting_is_owed_and_costs_nothing_yet(game):
    play(game, "option dice app; side odo pc; cast odo Spark 13 cost 3")
    assert (owed(game, "odo"), show(game, "odo")["fp"]) == (["casting 13"], 20)


@pytest.mark.parametrize(
    ("setup", "line"),
    [
        ("", "cast odo Spark 14 upkeep 1"),
        ("", "cast odo Spark 14 on orc range 12"),
        ("", "cast odo Spark 101"),
        ("", "forget odo Spark"),
        ("mark odo stunned", "cast odo Spark 14"),
        ("mark odo retching", "cast odo Spark 14"),
        ("mark odo off balance", "cast odo Spark 14"),
    ],
)
def test_refusals(game, setup, line):
    play(game, setup)
    with pytest.raises(Refusal):
        play(game, line)


@pytest.mark.parametrize("script", ["rest 8h", "wait 10s; rest 8h", "rest 5min; rest 8h"])
def test_a_spell_lapses_in_a_long_rest(game, script):
    play(game, GLOW, script)
    assert (conditions(game, "odo"), owed(game, "odo"), show(game, "odo")["fp"]) == (set(), [], 20)
    assert "Glow spell ends" in game.run("log").text


@pytest.mark.parametrize("script", ["rest 1min", "wait 1h", "rest 1h orc"])
def test_upkeep_can_be_made_up_until_the_caster_has_rested(game, script):
    play(game, GLOW, script, "answer odo")
    assert show(game, "odo")["fp"] == 17


def test_a_caster_who_was_out_is_not_asked_on_waking(game):
    play(game, GLOW, "mark odo unconscious for 1min; wait 2min")
    assert owed(game, "odo") == []


def test_a_spell_stays_on_a_subject_who_is_renamed(game):
    play(game, f"{GLOW} on orc; rename orc Grishnak")
    assert list(spells_on(game.campaign)) == ["Grishnak"]
    play(game, "wait 10s; answer odo")
    assert list(spells_on(game.campaign)) == ["Grishnak"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (GLOW.replace(" =10", " on orc"), "answer odo =10"),
        (f"{GLOW} on orc; wait 10s", "answer odo"),
        (f"{GLOW} resisted ht on orc", "answer grishnak =15"),
    ],
    ids=["casting", "upkeep", "resistance"],
)
def test_a_roll_that_is_owed_follows_a_subject_who_is_renamed(game, before, after):
    play(game, "side all pc", before, "rename orc Grishnak")
    assert game.campaign.owed
    assert "Orc" not in repr(game.campaign.owed)
    play(game, after)
    assert list(spells_on(game.campaign)) == ["Grishnak"]
    play(game, "wait 10s; answer odo")
    assert list(spells_on(game.campaign)) == ["Grishnak"]
