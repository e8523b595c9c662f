from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.game import Game
from gmscreen.rules.base import Refusal
from tests.support import conditions, owed, play, show

CAST = (
    "option action-points on; option martial-arts on; add Orc speed 6 move 5 ht 12 hp 30; add Imp;"
    " weapon orc Sword 16 1d cut; weapon orc Bow 12 1d imp range 100/150 shots 1(2);"
    " weapon orc Gun 12 2d pi range 100/900 rof 3; start"
)
MISS = "attack orc imp sword =17"
ROUND = "next; next"


@pytest.fixture
def duel(game):
    play(game, CAST)
    return game


@pytest.mark.parametrize(
    ("script", "cost"),
    [
        (MISS, 1),
        (f"{MISS}; {MISS}", 2),
        (f"option ap-per maneuver; {MISS}; {MISS}", 1),
        (f"option ap-per maneuver; trait orc Altered Time Rate; {MISS}; {MISS}; {MISS}", 2),
        (f"{MISS} all-out-determined", 2),
        (f"{MISS} all-out-double; {MISS}", 2),
        (f"{MISS} all-out-strong; {MISS}", 3),
        (f"{MISS} committed-strong", 2),
        (f"{MISS} defensive-parry", 1),
        (f"{MISS} telegraphic", 1),
        (f"maneuver orc all-out-feint at imp =9 =9; {MISS}", 2),
        ("maneuver orc all-out-determined", 2),
        (f"maneuver orc all-out-determined; {MISS}", 2),
        ("maneuver orc attack; maneuver orc aim", 0),
        ("maneuver orc all-out-determined; attack orc imp gun range 2 =16", 0),
        ("attack orc imp gun range 2 =16", 0),
        ("attack orc imp sword =4", 0),
        ("attack orc imp sword all-out-strong =4", 0),
        ("attack orc imp sword all-out-double =4", 1),
        ("attack orc imp sword crit", 0),
        ("set orc dx 20; attack orc imp punch =9", 1),
        ("option ap-effortless on; set orc dx 20; attack orc imp punch =9", 0),
        ("maneuver orc feint at imp =9 =9", 1),
        ("maneuver orc beat at imp =9 =9", 1),
        ("maneuver imp feint at orc =9 =9", 0),
        ("maneuver imp feint at orc =5 =16", 1),
        ("mark imp grappled; takedown orc imp =9 =9", 1),
        ("mark imp grappled; break-free imp orc =9 =9", 1),
        ("maneuver orc concentrate", 0),
        ("maneuver orc ready sword", 0),
        ("maneuver orc ready bow", 1),
        ("maneuver orc ready bow; ap orc fast-draw", 2),
        ("ap orc all-out-technique", 2),
        ("defend orc dodge =9", 1),
        ("defend orc parry =16", 1),
        ("defend orc dodge =4", 0),
        ("defend orc dodge retreat =9", 1),
        ("move orc 1; defend orc dodge retreat =9", 2),
        ("move orc 1; defend orc dodge retreat vs imp =9; defend orc dodge vs imp =9", 3),
        ("defend orc dodge drop =9", 2),
        ("maneuver orc all-out-dodge; defend orc =9; defend orc =9", 0),
        ("maneuver orc all-out-dodge; defend orc =9; defend orc =9; defend orc =9", 1),
        (f"maneuver orc all-out-dodge; {ROUND}; defend orc =9", 1),
        ("posture orc lying", 1),
        ("posture orc kneeling", 0),
        ("posture orc lying; posture orc standing", 4),
        ("next; posture orc lying; next; maneuver orc change-posture kneeling", 2),
        ("move orc 1", 0),
        ("maneuver orc move; move orc 5", 8),
        ("move orc 2; move orc 3", 8),
        ("set orc move 16; move orc 16", 9),
        ("maneuver orc aim; move orc 3", 2),
        ("move orc facing 3", 2),
        (f"move orc 3 facing 5; {MISS}", 9),
        (f"move orc 3; {ROUND}; move orc 3", 4),
        (f"move orc 3; {ROUND}; move orc 4", 6),
        (f"move orc 3; {ROUND}; {ROUND}; move orc 3", 8),
        (f"move orc 5; {ROUND}; move orc 6; {ROUND}; move orc 6", 12),
        ("option ap-movement acceleration; move orc 5", 5),
        (f"option ap-movement acceleration; move orc 5; {ROUND}; next", 8),
        ("option ap-movement sprinter; move orc 2", 4),
        ('trait orc "No AP Cost (Move)"; move orc 5', 0),
        (f'trait orc "No AP Cost (Sword)"; {MISS}', 0),
        ("hit orc 7; answer orc ap-loss =12", 7),
        ("hit orc 7; answer orc ap-loss =7", 4),
        ("hit orc 12; answer orc ap-loss =4", 0),
        ("hit orc 7; skip orc ap-loss", 7),
        ("hit orc 14 cut; answer orc ap-loss =16", 12),
        (f"mark orc severe pain; {ROUND}; answer orc =9", 5),
        (f"trait orc HPT; mark orc terrible pain; {ROUND}; answer orc =15", 6),
        (f"trait orc LPT; mark orc mild pain; {ROUND}; answer orc =8", 4),
        (f"mark orc strangled; {ROUND}; {ROUND}", 2),
        (f"flurry orc Sword 24; {MISS}; {MISS}; {MISS}", 1),
        (f"flurry orc Sword 16; {MISS}; defend orc parry =9; defend orc dodge =9", 2),
        (f"flurry orc Sword 16; {MISS}; {ROUND}; maneuver orc evaluate; {ROUND}; {MISS}", 0),
        ("option ap-for-fp 10; cast orc Light 12 cost 1 =9", 10),
        (f"option ap-for-fp 4; {MISS} mighty-blow", 5),
        (f"set orc fp none; {MISS}; {ROUND}", 0),
        ('trait orc "Regeneration (AP Recovery)" 3; ap orc -10; next', 4),
        (f"{MISS}; end", 0),
        ("ap orc -8; wait 3s", 5),
    ],
)
def test_costs(duel, script, cost):
    play(duel, script)
    assert 12 - show(duel)["ap"] == cost


def test_the_warhorse_accelerates(duel):
    play(duel, "option ap-movement acceleration; set orc move 7; trait orc Enhanced Move; move orc 4")
    assert [play(duel, f"{ROUND}; move orc {yards}")["cost"] for yards in (11, 14)] == [5, 2]


@pytest.mark.parametrize(("points", "pool"), [(16, 1), (24, 2), (40, 3), (86, 7)])
def test_flurry_pools(duel, points, pool):
    assert play(duel, f"flurry orc Sword {points}; show orc")["flurry"] == {"Sword": pool}


@pytest.mark.parametrize(
    ("script", "rolls"),
    [
        ("maneuver orc do-nothing", ["ap-recovery 16"]),
        ("maneuver orc do-nothing; defend orc =9", ["ap-recovery 12"]),
        ("maneuver orc evaluate", ["ap-recovery 12"]),
        ("maneuver orc wait", ["ap-recovery 12"]),
        (f"maneuver orc wait; {MISS}", []),
        ("maneuver orc aim", []),
        ("maneuver orc all-out-dodge", []),
        ("trait orc Very Fit; trait orc Metabolism Control 2; maneuver orc evaluate", ["ap-recovery 16"]),
        ("trait orc Unfit; maneuver orc evaluate", ["ap-recovery 11"]),
        ("option impairment on; fp orc -5; maneuver orc evaluate", ["ap-recovery 10"]),
        (f"mark orc stunned for 9s; {ROUND}", ["ap-recovery 12"]),
        (f"trait orc Altered Time Rate; {MISS}; ap orc evaluate", ["ap-recovery 12"]),
        ("ap orc +8; maneuver orc do-nothing", []),
    ],
)
def test_what_earns_a_recovery_roll(duel, script, rolls):
    play(duel, "ap orc -8", script, ROUND)
    assert owed(duel) == rolls


@pytest.mark.parametrize(
    ("script", "roll", "gain"),
    [("", 8, 3), ("", 9, 2), ("", 13, 1), ("", 17, 0), ('skill orc "Breath Control" 12', 8, 5)],
)
def test_recovery(duel, script, roll, gain):
    play(duel, "ap orc -8; maneuver orc do-nothing", script, ROUND, f"answer orc ={roll}")
    assert show(duel)["ap"] == 4 + gain


@pytest.mark.parametrize(
    ("script", "ap", "fp"),
    [
        ("second-wind orc", 7, 12),
        ("second-wind orc destiny", 7, 13),
        ("trait orc Second Wind 2; second-wind orc", 10, 12),
        ("option ap-for-fp 1; second-wind orc", 7, 12),
    ],
)
def test_a_second_wind(duel, script, ap, fp):
    play(duel, "set orc ht 13; ap orc to 0", script)
    assert (show(duel)["ap"], show(duel)["fp"]) == (ap, fp)


@pytest.mark.parametrize(
    "line", [MISS, "move orc 2", "defend orc dodge", "maneuver orc feint at imp", "ap orc fast-draw"]
)
def test_nothing_strenuous_at_0_ap_unless_forced(duel, line):
    play(duel, "ap orc to 0")
    with pytest.raises(Refusal, match="with 0 left"):
        duel.run(line)
    assert play(duel, f"{line} force", "show orc")["ap"] == 0


def test_a_defense_waits_for_a_second_wind(duel):
    play(duel, "ap imp to 0; attack orc imp sword =10")
    assert owed(duel, "imp") == ["defense 8"]
    play(duel, "second-wind imp; defend imp =7")
    assert (show(duel, "imp")["ap"], owed(duel)) == (4, [])


@pytest.mark.parametrize(
    ("option", "target", "shock"), [("full", 8, -4), ("halved", 8, -2), ("resisted", 8, -2)]
)
def test_shock(duel, option, target, shock):
    play(duel, f"set orc hp 12; option ap-shock {option}; hit orc 5")
    assert play(duel, "answer orc ap-loss =5")["target"] == target
    assert show(duel)["shock"] == shock


def test_strangling(duel):
    play(duel, f"ap orc to 1; mark orc strangled; {ROUND}")
    assert (show(duel)["ap"], show(duel)["fp"], owed(duel)) == (0, 12, [])
    play(duel, ROUND, "answer orc strangulation =13; wait 10s")
    assert (conditions(duel), owed(duel)) == ({"strangled", "unconscious"}, [])
    play(duel, "clear orc strangled; wait 1s")
    assert owed(duel) == ["waking 8"]
    play(duel, "answer orc =8")
    assert conditions(duel) == {"stunned"}


def test_a_long_stranglehold(duel):
    play(duel, "end; mark orc strangled; wait 119s; answer orc =13; wait 1s; answer orc brain-damage =13")
    assert show(duel)["iq"] == 9
    assert "dead" not in play(duel, "wait 119s; show orc")["conditions"]
    assert "dead" in play(duel, "wait 1s; show orc")["conditions"]


def test_machines(duel):
    play(duel, "trait orc Machine; trait orc Extra Action Points 3; hit orc 15")
    assert (show(duel)["ap"], owed(duel)[:1]) == (15, ["knockback 10"])
    assert play(duel, "option ap-machines on; show orc")["ap"] == 8
    with pytest.raises(Refusal, match="no FP"):
        duel.run("second-wind orc")


@pytest.mark.parametrize(
    ("dice", "fp", "backs_off"),
    [("=5", 10, False), ("=6 =2", 10, False), ("=6 =3", 9, False), ("=6 =5 =9", 10, True)],
)
def test_the_crowd_s_die(duel, dice, fp, backs_off):
    play(duel, f"crowd imp; next {dice}")
    assert (show(duel, "imp")["ap"], show(duel, "imp")["fp"], owed(duel, "imp")) == (None, fp, [])
    assert ("backing off" in conditions(duel, "imp")) == backs_off


def test_one_of_the_crowd_pays_to_re_engage(duel):
    play(duel, f"crowd imp; next =6 =6 =9; {ROUND}")
    assert owed(duel, "imp") == []
    play(duel, "attack imp orc punch =15")
    assert (show(duel, "imp")["fp"], conditions(duel, "imp")) == (9, set())


def test_ap_survive_the_option_being_off_and_the_file_being_closed(tmp_path):
    with closing(Game(tmp_path / "a.gmscreen", seed=1)) as game:
        play(game, "option dice table", CAST, "ap orc -5; option action-points off")
        assert show(game)["ap"] is None
        play(game, "option action-points on; hit orc 2")
        before = game.campaign
    with closing(Game(tmp_path / "a.gmscreen", seed=1)) as game:
        assert game.campaign == before
        assert (show(game)["ap"], owed(game)) == (7, ["ap-loss 12"])


LINES = [
    *["next", "answer {}"] * 3,
    *(
        "attack {} imp",
        "attack orc {} all-out-double",
        "defend {} retreat",
        "move {} 3 facing 2",
        "second-wind {}",
    ),
    *(
        "hit {} 1d cut",
        "fp {} -6",
        "mark {} strangled",
        "clear {} strangled",
        "mark {} severe pain",
        "crowd {}",
    ),
    *(
        "maneuver {} do-nothing",
        "rest 3h",
        "wait 2s",
        "end",
        "start",
        "run {} 2min sprint",
        "miss {} meals 3",
    ),
    *("option dice app", "heal {}", "swim {} 6min", "aid {} 12 tl 8", "rest 2days food", "posture {} lying"),
]


@settings(max_examples=40)
@given(
    st.integers(0, 99),
    st.lists(st.tuples(st.sampled_from(LINES), st.sampled_from(["orc", "imp"])), min_size=15, max_size=30),
)
def test_all_the_options_together(seed, steps):
    with closing(Game(seed=seed)) as game:
        play(game, "option dice table; option last-gasp on; option bleeding on", CAST)
        start, head = game.campaign, len(game.log(999))
        for line, name in steps:
            try:
                game.run(line.format(name))
            except Refusal:
                continue
            for each in show(game, "all")["combatants"]:
                assert each["ap"] is None or 0 <= each["ap"] <= each["max_ap"]
                assert (
                    sum(each["wants"].values())
                    <= each["max_fp"] - each["fp"]
                    == sum(each["fatigue"].values())
                )
            assert play(game, "recovery")["results"]
        for _ in range(len(game.log(999)) - head):
            game.run("undo")
        assert game.campaign == start
