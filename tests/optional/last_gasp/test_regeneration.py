"""FP that come back by themselves, under slow recovery (PY12)."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gmscreen.campaign.outlook import outlook
from gmscreen.game import Game
from tests.support import conditions, play, show

RATES = [("hour", 1), ("hour", 2), ("hour", 15), ("minute", 1), ("minute", 2), ("second", 1)]


def regenerating(unit, level):
    return f'option slow-recovery on; add Orc hp 60; trait orc "Regeneration (FP per {unit})" {level}'


def after(*scripts):
    game = Game(seed=1)
    facts = play(game, "option dice table", *scripts, "show orc")
    orc = game.campaign.combatants[0]
    game.close()
    return facts, orc.rested, [want.fp for want in orc.wants]


@settings(max_examples=150)
@given(
    rate=st.sampled_from(RATES),
    verb=st.sampled_from(["wait", "rest"]),
    fatigue=st.integers(1, 20),
    start=st.integers(1, 3600),
    case=st.one_of(
        st.tuples(
            st.sampled_from(["", "trait orc Fit", "mark orc starving", "mark orc agony for 25min"]),
            st.lists(st.integers(1, 6 * 3600), min_size=2, max_size=5),
        ),
        st.tuples(
            st.sampled_from(["mark orc agony", "mark orc choking for 15s", "miss orc sleep 2"]),
            st.lists(st.integers(1, 1500), min_size=2, max_size=5),
        ),
    ),
)
def test_time_in_pieces_does_what_it_does_whole(rate, verb, fatigue, start, case):
    trouble, pieces = case
    before = (f"{regenerating(*rate)}; wait {start}s; fp orc -{fatigue}", trouble)
    whole = after(*before, f"{verb} {sum(pieces)}s")
    assert whole == after(*before, *(f"{verb} {span}s" for span in pieces))


def test_it_uses_up_the_mild_fp_that_rest_would_have_restored(game):
    """By the fourth hour the five mild FP are back, and rest needs 8 hours for a severe one."""
    play(game, regenerating("hour", 1), "fp orc -18; rest 8h")
    assert show(game)["fp"] == 2


@pytest.mark.parametrize("time", ["1h", "1month"])
def test_it_keeps_up_with_a_drain_that_is_no_faster(game, time):
    play(game, regenerating("minute", 1), f"mark orc agony; wait {time}")
    assert (show(game)["fp"], show(game)["hp"], conditions(game)) == (9, 60, {"agony"})


@settings(max_examples=100)
@given(rate=st.sampled_from(RATES), fatigue=st.integers(2, 19), rested=st.integers(1, 7200))
def test_the_outlook_is_the_very_second_at_which_a_rest_restores_the_last_fp(rate, fatigue, rested):
    game = Game(seed=1)
    play(game, "option dice table", regenerating(*rate), f"wait {rested}s; fp orc -{fatigue}; rest 1s")
    orc = game.campaign.combatants[0]
    if orc.fp_lost:
        seconds = outlook(game.campaign, replace(orc, hp_lost=0, conditions=())).seconds
        assert play(game, f"rest {seconds}s; show orc")["fp"] == 10
        if seconds > 1:
            assert play(game, f"undo; rest {seconds - 1}s; show orc")["fp"] < 10
    game.close()
