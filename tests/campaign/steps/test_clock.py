import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.game import Game
from gmscreen.rules.time import DAY
from tests.support import conditions, outlast, play, show


@pytest.mark.parametrize(
    ("script", "fp"),
    [
        ("rest 599s", 4),
        ("rest 10min", 5),
        ("rest 39min", 7),
        ("rest 8h", 10),
        ("rest 6min; rest 4min", 5),
        ("rest 6min; wait 1min; rest 4min", 4),
        ("rest 6min; fp orc -1; rest 4min", 3),
        ("rest 69min; fp orc -1; rest 1min", 9),
        ("wait 1h", 4),
        ("add Ada; rest 1h ada", 4),
        ("trait orc Fit; rest 20min", 8),
        ("trait orc Very Fit; rest 20min", 8),
        ("trait orc Unfit; rest 20min", 6),
        ("trait orc Very Unfit; rest 39min", 5),
        ("mark orc unconscious; wait 20min", 6),
        ("mark orc unconscious for 10min; wait 1h", 5),
        ("crit unarmed orc =3; wait 59min; answer orc =15", 9),
        ("mark orc dead; rest 1h", 4),
        ("mark orc retching for 10s; wait 10s", 3),
        # The FP that retching costs is lost in the first seconds, and the night restores it.
        ("mark orc retching for 10s; rest 8h", 10),
    ],
)
def test_rest(game, script, fp):
    play(game, "add Orc; fp orc -6", script)
    assert show(game)["fp"] == fp


def test_rest_heals_no_wounds(game):
    play(game, "add Orc; hp orc -3; rest 1h")
    assert show(game)["hp"] == 7


@pytest.mark.parametrize(
    ("script", "condition", "minutes"),
    [
        ("fp orc -20", "unconscious", 110),
        ("trait orc Fit; fp orc -20", "unconscious", 55),
        ("fp orc -12; start =12; end", "collapsed", 30),
    ],
)
def test_the_spent_get_up_at_1_fp(game, script, condition, minutes):
    play(game, "add Orc hp 30", script)
    outlast(game, 60 * minutes, condition)
    assert (show(game)["fp"], conditions(game)) == (1, {"tired"})


def test_rounds_waits_and_rests_share_a_clock(game):
    assert play(game, "add Orc; wait 1min; start; next; next; end; rest 1h")["clock"] == 3662


@settings(max_examples=60)
@given(
    st.sampled_from(["wait", "rest"]),
    st.integers(1, 20),
    st.lists(st.integers(1, 4000), min_size=2, max_size=5),
    st.sampled_from(["cursed for 1h", "agony", "agony for 25min", "choking for 15s"]),
)
def test_time_in_pieces_does_what_it_does_whole(verb, fatigue, pieces, mark):
    def after(spans):
        game = Game(seed=1)
        play(game, f"add Orc hp 30; fp orc -{fatigue}; mark orc {mark}")
        facts = play(game, *(f"{verb} {span}s" for span in spans), "show orc")
        game.close()
        return facts

    assert after(pieces) == after([sum(pieces)])


def test_a_rest_stops_at_a_reminder(game):
    play(game, "add Orc; fp orc -6; remind 20min Wolves; remind 1h Dawn")
    answer = game.run("rest 8h")
    assert answer.text.startswith("20 min of rest, stopped 7 h 40 min short")
    assert (answer.facts, show(game)["fp"]) == ({"clock": 1200, "reminders": ["Wolves"]}, 6)
    assert "short" not in game.run("wait 40min").text


@pytest.mark.parametrize(
    ("script", "fp", "hp"),
    [
        # Out after 20 minutes, and then at rest for 70.
        ("mark orc agony; wait 90min", -3, 20),
        # Nothing is drained while they lie senseless.
        ("fp orc -20; mark orc agony; wait 111min", -1, 19),
        # Each FP lost starts the ten minutes again.
        ("fp orc -3; mark orc agony for 10min; rest 10min", -3, 27),
        # Out after five days, asleep until they have 1 FP, and no longer sleepless.
        ("mark orc sleepless; wait 1month", 1, 20),
    ],
)
def test_a_drain_takes_its_place_among_what_else_time_does(game, script, fp, hp):
    play(game, "add Orc hp 30", script)
    assert (show(game)["fp"], show(game)["hp"]) == (fp, hp)


def test_a_wait_breaks_a_day_of_rest_whatever_ends_during_it(game):
    play(game, "add Orc; hp orc -3; rest 20h; mark orc drunk for 30min; wait 1h; rest 23h")
    assert game.campaign.owed == ()


def test_everyones_healing_is_dated_from_the_end_of_the_rest(game):
    play(game, "option dice app; add Orc x3; hp all -3")
    assert [entry.clock for entry in game.run("rest 1day").entries] == [86400] * 4


def test_reminders_come_up_on_the_clock(game):
    play(game, "add Orc; remind 2s The fuse; remind 1h Dawn; remind 2h Dusk; remind drop dus; start; next")
    assert play(game, "remind")["due"] == [2, 3600]
    assert play(game, "next")["reminders"] == ["The fuse"]
    assert play(game, "end; wait until 6:30") == {"clock": 3600, "reminders": ["Dawn"]}
    assert play(game, "wait until 6:30") == {"clock": 23400}
    assert play(game, "wait until 06:30")["clock"] == 23400 + DAY
