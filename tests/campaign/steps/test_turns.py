from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.game import Game
from gmscreen.rules.base import Refusal
from tests.support import conditions, owed, play, show, state

TRIO = "add Cal speed 5; add Ada pc speed 7; add Bea ally speed 6"


def initials(names):
    return "".join(name[0] for name in names)


def coming_turns(game, count):
    """From the present turn on, by initials, with a bar between rounds."""
    turns = [play(game, "order"), *(play(game, "next") for _ in range(count - 1))]
    rounds = dict.fromkeys(turn["round"] for turn in turns)
    return "|".join(initials(turn["turn"] for turn in turns if turn["round"] == each) for each in rounds)


@pytest.mark.parametrize(
    ("script", "order"),
    [
        ("add Dov speed 6.25", "ADBC"),
        ("add Dov speed 6 dx 11", "ADBC"),
        ("add Dov speed 6 dx 9", "ABDC"),
        ("add Dov speed 4 dx 18 move 12", "ABCD"),
        ("set ada enc 4; hp ada -9; fp ada -9", "ABC"),
        ("set cal speed 8", "CAB"),
        ("place cal first", "CAB"),
        ("place ada last", "BCA"),
        ("place ada after bea", "BAC"),
        ("place cal before bea", "ACB"),
        ("place cal,bea first", "BCA"),
        ("place cal first; add Dov speed 6.5", "CADB"),
        ("place cal first; sort", "ABC"),
        ("start; place cal first; end", "ABC"),
    ],
)
def test_order(game, script, order):
    assert initials(play(game, TRIO, script, "order")["order"]) == order


def test_ties_are_settled_once(game):
    first = play(game, "add Orc x12; start")["order"]
    assert first != [f"Orc {number}" for number in range(1, 13)]
    later = play(game, "add Wolf x12; next; sort; end; start")["order"]
    assert [name for name in later if name in first] == first


# Each begins on Bea's turn in round 1.
@pytest.mark.parametrize(
    ("script", "turns"),
    [
        ("", "BC|ABC|A"),
        ("add Dov speed 9", "BC|DABC"),
        ("add Dov speed 6.5", "BC|ADBC"),
        ("add Dov speed 5.5", "BDC|ABD"),
        ("add Dov speed 1", "BCD|ABC"),
        ("remove ada", "BC|BC|BC"),
        ("remove bea", "C|AC|AC|A"),
        ("remove cal", "B|AB|AB|A"),
        ("remove bea,cal; add Dov speed 1", "AD|AD|AD"),
        ("place ada last", "BC|BCA|B"),
        ("place bea last", "BC|ACB|A"),
        ("place bea first", "BC|BAC|B"),
        ("place cal first", "BC|CAB|C"),
        ("set ada speed 1", "BC|BCA|B"),
        ("set cal speed 9", "BC|CAB|C"),
        ("sit-out cal", "B|AB|AB|A"),
        ("sit-out cal; rejoin cal", "BC|ABC|A"),
        ("sit-out ada; rejoin ada", "BC|ABC|A"),
        ("mark cal stunned", "BC|ABC|A"),
        *(
            (f"mark cal {fallen}", "B|AB|AB|A")
            for fallen in ("unconscious", "dead", "down", "collapsed", "mortally wounded", "catatonic")
        ),
        ("mark cal unconscious for 1s", "B|ABC|AB"),
        ("mark ada unconscious for 1s", "BC|BC|AB"),
    ],
)
def test_changes_in_mid_round(game, script, turns):
    play(game, TRIO, "start; next", script)
    assert coming_turns(game, 6) == turns


@pytest.mark.parametrize(
    "line", ["add Dov speed 9", "remove ada", "place bea last", "set bea speed 1", "sort"]
)
def test_changes_in_mid_round_tick_nothing(game, line):
    play(game, TRIO, "start; hit bea 2; hp bea -8; next =9; mark bea cursed for 1s")
    before = {"shock": -2, "conditions": {"reeling", "cursed"}, "owed": []}
    assert play(game, line, "order")["clock"] == 0
    assert state(game, before, "bea") == before


def test_rounds_pass_while_nobody_can_act(game):
    facts = play(game, "add Orc; start; mark orc unconscious for 2s; next")
    assert (facts["round"], facts["turn"]) == (2, None)
    facts = play(game, "next")
    assert (facts["round"], facts["turn"]) == (3, "Orc")


def test_removing_everyone_ends_the_fight(game):
    assert play(game, TRIO, "start; remove all; order")["round"] == 0


@pytest.mark.parametrize(
    "script", ["start", "next", "end", "add Orc; start; start", "add Orc; sit-out orc; start"]
)
def test_refusals(game, script):
    with pytest.raises(Refusal):
        play(game, script)


@pytest.mark.parametrize(
    ("script", "penalties"),
    [
        ("hit bea 2; next", [-2, 0, 0, 0]),
        ("next; next; hit bea 2; next; hit bea 1; next", [-3, 0, 0, 0]),
        ("next; hit bea 2", [0, -2, -2, -2]),
        ("hit bea 1; next; hit bea 2", [-1, -2, -2, -2]),
    ],
)
def test_shock_belongs_to_the_victims_next_turn(game, script, penalties):
    play(game, TRIO, "start", script)
    seen = []
    for _ in penalties:
        seen.append(play(game, "check bea dx =9")["target"] - 10)
        play(game, "next")
    assert seen == penalties


def test_shock_passes_with_a_skipped_turn(game):
    play(game, TRIO, "start; hit bea 2; sit-out bea; next; rejoin bea")
    assert show(game, "bea")["shock"] == 0


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("hit orc 6 =11", {"hp": 4, "shock": 0, "conditions": set(), "posture": "standing"}),
        ("fp orc -7", {"fp": 3, "conditions": {"tired"}}),
        ("hit orc 6 cr leg =9", {"conditions": {"crippled right leg"}, "posture": "lying"}),
        ("hit orc 6 =16", {"conditions": {"unconscious"}, "posture": "lying"}),
        ("mark orc drunk; mark orc disarmed; crit miss orc =3", {"conditions": {"drunk", "weapon broken"}}),
        ("mark orc stunned for 10min", {"conditions": {"stunned"}}),
        ("mark orc stunned; next", {"conditions": set(), "owed": []}),
        ("hp orc -20; next", {"owed": ["death 10"]}),
    ],
)
def test_what_outlasts_a_fight(game, script, expected):
    play(game, "add Orc; start", script, "end")
    assert state(game, expected) == expected


@pytest.mark.parametrize(("line", "left"), [("end", "ABC"), ("end clear", "AB")])
def test_clearing_the_foes_is_a_choice(game, line, left):
    facts = play(game, TRIO, "start; next; next", line)
    assert (facts["round"], facts["turn"], initials(facts["order"])) == (0, None, left)
    facts = play(game, "start")
    assert (facts["round"], facts["turn"]) == (1, "Ada")


def test_one_who_sits_out_owes_nothing_each_turn(game):
    play(game, TRIO, "hp cal -10; sit-out cal; start; next; next; next")
    assert (conditions(game, "cal"), owed(game, "cal")) == ({"reeling"}, [])


CHANGES = st.sampled_from(
    [
        *["next"] * 5,
        "add {new} speed {speed}",
        "remove {one}",
        "place {one} before {other}",
        "place {one} last",
        "set {one} speed {speed}",
        "sort",
    ]
)


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(CHANGES, st.integers(0, 9), st.integers(0, 9), st.integers(4, 8)), min_size=10, max_size=30
    )
)
def test_no_turn_is_repeated_or_lost(changes):
    with closing(Game(seed=1)) as game:
        now = play(game, TRIO, "add Dov speed 6; start")
        acted, due = [now["turn"]], set(now["order"])
        for number, (line, one, other, speed) in enumerate(changes):
            names = now["order"]
            one, other = names[one % len(names)], names[other % len(names)]
            if line.startswith("remove") and len(names) == 1:
                continue
            before = now
            now = play(game, line.format(new=f"N{number}z", one=one, other=other, speed=speed), "order")
            passed = line == "next" or before["turn"] not in now["order"]
            assert passed == ((now["round"], now["turn"]) != (before["round"], before["turn"]))
            if now["round"] != before["round"]:
                assert now["round"] == before["round"] + 1
                assert due & set(now["order"]) <= set(acted)
                acted, due = [], set(now["order"])
            if passed:
                assert now["turn"] not in acted
                acted.append(now["turn"])
            assert now["clock"] == now["round"] - 1
