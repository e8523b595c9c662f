import pytest

from gmscreen.rules.base import Refusal
from tests.support import conditions, outlast, owed, play, show

HELPLESS = ["agony", "ecstasy", "choking", "dazed", "paralyzed", "seizure"]


@pytest.fixture(autouse=True)
def pair(game):
    play(game, "add Ada speed 6; add Orc dx 14 iq 14 ht 12 speed 5; weapon orc Axe 14 2d cut")


def penalties(game):
    """To DX, IQ, HT, an attack and Dodge."""
    lines = {"check orc dx": 14, "check orc iq": 14, "check orc ht": 12, "attack orc ada axe": 14}
    return tuple(
        play(game, f"{line} =9")["target"] - base for line, base in (lines | {"defend orc dodge": 8}).items()
    )


def resistance(game):
    (roll,) = show(game)["owed"]
    return roll["target"]


# B428-429.
@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("mark orc coughing", (-3, -1, 0, -3, 0)),
        ("mark orc sneezing", (-3, -1, 0, -3, 0)),
        ("mark orc drowsy", (-2, -2, 0, -2, 0)),
        ("mark orc tipsy", (-1, -1, 0, -1, 0)),
        ("mark orc drunk", (-2, -2, 0, -2, 0)),
        ("mark orc tipsy; mark orc drunk", (-2, -2, 0, -2, 0)),
        ("mark orc euphoria", (-3, -3, 0, -3, 0)),
        ("mark orc nauseated", (-2, -2, -2, -2, -1)),
        ("mark orc moderate pain", (-2, -2, 0, -2, 0)),
        ("mark orc severe pain", (-4, -4, 0, -4, 0)),
        ("mark orc terrible pain", (-6, -6, 0, -6, 0)),
        ("trait orc HPT; mark orc terrible pain", (-3, -3, 0, -3, 0)),
        ("trait orc LPT; mark orc severe pain", (-8, -8, 0, -8, 0)),
        ("mark orc retching", (-5, -5, 0, -5, -4)),
        ("mark orc drunk; mark orc coughing", (-5, -3, 0, -5, 0)),
        ("mark orc drunk for 1h; mark orc drunk for 2h", (-2, -2, 0, -2, 0)),
    ],
)
def test_penalties(game, script, expected):
    play(game, script)
    assert penalties(game) == expected


@pytest.mark.parametrize(
    ("condition", "target"), [("euphoria", 9), ("severe pain", 8), ("nauseated", 10), ("drunk", 12)]
)
def test_some_afflictions_hinder_every_skill(game, condition, target):
    play(game, f"skill orc Swimming 12 ht; mark orc {condition}")
    assert play(game, "check orc swimming =9")["target"] == target


@pytest.mark.parametrize(
    ("condition", "falls"),
    [*((name, name in ("agony", "ecstasy", "seizure")) for name in HELPLESS), ("hallucinating", False)],
)
def test_incapacitation_is_minus_4_to_defend(game, condition, falls):
    play(game, f"mark orc {condition}")
    assert show(game)["posture"] == ("lying" if falls else "standing")
    assert play(game, "posture orc standing; defend orc dodge =9")["target"] == 4


def test_stun_and_incapacitation_do_not_add(game):
    assert play(game, "mark orc dazed; mark orc stunned; defend orc dodge =9")["target"] == 4


@pytest.mark.parametrize(
    ("condition", "line"),
    [*((name, "attack orc ada axe") for name in HELPLESS), ("retching", "maneuver orc concentrate")],
)
def test_what_they_forbid(game, condition, line):
    play(game, f"mark orc {condition}")
    with pytest.raises(Refusal):
        play(game, line)


def test_high_pain_threshold_acts_through_agony(game):
    assert play(game, "trait orc HPT; mark orc agony; attack orc ada axe =9")["target"] == 11


@pytest.mark.parametrize("trait", ["Fit", "HPT", "LPT"])
def test_agony_is_cleared_by_its_name(game, trait):
    play(game, f"trait orc {trait}; mark orc agony; clear orc agony")
    assert conditions(game) == set()


def test_hallucination_calls_for_will_to_act(game):
    play(game, "start; mark orc hallucinating; next")
    assert resistance(game) == 14


@pytest.mark.parametrize(
    ("script", "lost"),
    [
        ("mark orc agony; wait 59s", 0),
        ("mark orc agony; wait 60s", 1),
        ("mark orc agony; wait 5min", 5),
        ("mark orc agony; wait 90s; wait 90s", 3),
        ("mark orc agony for 3min; wait 9min", 3),
        ("mark orc agony; wait 2min; clear orc agony; wait 5min", 2),
        ("mark orc agony for 2min; mark orc agony; wait 2min", 2),
        ("mark orc agony; wait 45s; mark orc agony; wait 45s", 1),
        ("trait orc HPT; mark orc agony; wait 3min", 3),
        ("trait orc LPT; mark orc agony; wait 3min", 6),
        ("trait orc LPT; mark orc ecstasy; wait 3min", 3),
        ("mark orc choking; wait 5s", 5),
        ("start; mark orc choking; next; next; next; next", 2),
        ("mark orc retching for 5s; wait 4s", 0),
        ("mark orc retching for 5s; wait 5s", 1),
        ("mark orc seizure for 5s; wait 5s; answer orc =4", 4),
    ],
)
def test_fatigue_drains(game, script, lost):
    play(game, script)
    assert show(game)["fp"] == 12 - lost


def test_a_machine_has_nothing_to_drain(game):
    play(game, "trait orc Machine; mark orc agony; wait 1h")
    assert (show(game)["fp"], show(game)["hp"]) == (None, 10)


def test_a_drain_resumes_on_waking(game):
    play(game, "mark orc agony; mark orc unconscious for 2min; wait 2min")
    woke_with = show(game)["fp"]
    play(game, "wait 3min")
    assert show(game)["fp"] == woke_with - 3


@pytest.mark.parametrize(("blow", "dazed"), [("", True), ("hit orc 1", False), ("hit orc 1 dr 5", False)])
def test_a_blow_ends_a_daze(game, blow, dazed):
    play(game, "start; mark orc dazed", blow, "next")
    assert ("dazed" in conditions(game)) == dazed


@pytest.mark.parametrize(
    ("setup", "words", "target"),
    [
        ("", "HT-3 stunned", 9),
        ("", "Will-1 dazed", 13),
        ("set orc dr 4", "HT-3 stunned", 13),
        ("set orc dr 5", "HT-3(2) stunned", 11),
        ("set orc dr 2", "HT-3(0.5) stunned", 13),
        ("set orc dr 4", "HT-3(inf) stunned", 9),
        ("armor orc 4 torso", "HT-3 stunned arm", 9),
        ("armor orc 4 hardened 1", "HT-3(2) stunned", 13),
        ("trait orc Fit", "HT-3 stunned", 10),
    ],
)
def test_resisting(game, setup, words, target):
    play(game, setup, f"afflict orc {words}")
    assert resistance(game) == target


@pytest.mark.parametrize(
    ("words", "roll", "seconds"), [("", 11, 60), ("", 14, 240), ("for 10s", 14, 10), ("for 1h", 11, 3600)]
)
def test_an_affliction_lasts_a_minute_a_point(game, words, roll, seconds):
    play(game, f"afflict orc HT-2 coughing {words} ={roll}")
    outlast(game, seconds, "coughing")
    assert conditions(game) == set()


def test_a_resisted_affliction_does_nothing(game):
    play(game, "afflict orc HT-2 agony =10")
    assert (conditions(game), owed(game), show(game)["posture"]) == (set(), [], "standing")


def test_an_afflicted_stun_is_rolled_off(game):
    play(game, "start; afflict orc HT-2 stunned =14; next")
    assert [roll["kind"] for roll in show(game)["owed"]] == ["stun"]


@pytest.mark.parametrize(("words", "target"), [("range 9", 11), ("range 10", 14), ("cover-dr 3", 14)])
def test_an_affliction_attack(game, words, target):
    play(game, "set orc dr 2; weapon ada Stunner 16 range 10/30 afflicts HT-3 stunned")
    play(game, f"attack ada orc stunner {words} =10; skip orc defense")
    assert resistance(game) == target


def test_a_venom_that_gets_inside_meets_no_dr(game):
    play(game, "set orc dr 2; weapon ada Sting 14 1d pi afflicts HT-3 paralyzed")
    play(game, "attack ada orc sting =10; skip orc defense; answer ada damage =3")
    assert resistance(game) == 9
