import pytest

from gmscreen.rules.base import Refusal
from tests.support import owed, picked, play, show


@pytest.mark.parametrize(
    ("line", "facts"),
    [
        ("hike orc 1day", {"miles": 50}),
        ("hike orc 1day good", {"miles": 62.5}),
        ("hike orc 1day bad", {"miles": 25}),
        ("hike orc 2days very-bad wet", {"miles": 10}),
        ("hike orc 4h skilled", {"miles": 15, "hours": 4}),
        ("hike orc 4h halts", {"miles": 12.5, "hours": 1}),
        ("hike all 1day", {"miles": 30}),
        ("hike orc 25mi", {"seconds": 8 * 3600}),
        ("hike orc 50mi", {"miles": 31.25, "hours": 10}),
        ("hike orc 50mi halts", {"seconds": 16 * 3600}),
        ("hike orc 23h force", {"miles": 50, "hours": 16}),
        ("hike orc 75mi", {"seconds": 32 * 3600, "hours": 1}),
        ("run orc 10s sprint", {"yards": 59, "rolls": 0}),
        ("run orc 179yd sprint", {"seconds": 30, "rolls": 2}),
        ("run orc 3min", {"yards": 540, "rolls": 3}),
        ("swim orc 10min", {"yards": 600, "rolls": 3}),
        ("swim orc 30min fast", {"rolls": 37}),
        *(
            (f"fall orc {height}", {"dice": dice})
            for height, dice in (
                ("1", "1d"),
                ("5", "2d"),
                ("5 soft", "1d"),
                ("17", "4d"),
                ("1ft soft", "1d-2"),
            )
        ),
        ("fall orc 5000", {"dice": "12d"}),
        ("fall orc 30 0.17g", {"dice": "2d"}),
        ("collide orc speed 10", {"dice": "2d"}),
        ("collide orc speed 10 soft", {"dice": "1d"}),
        ("collide orc ogre speed 10", {"taken": {"Ogre": "1d", "Orc": "1d"}}),
        ("collide ogre orc speed 6 head-on 4", {"taken": {"Orc": "3d", "Ogre": "1d"}}),
        ("collide orc ogre speed 4 head-on 6", {"taken": {"Ogre": "1d", "Orc": "3d"}}),
        ("collide ogre orc speed 4 head-on 6", {"taken": {"Orc": "1d", "Ogre": "1d"}}),
        ("collide orc object 60 speed 25 rear-end 5", {"taken": {"Orc": "12d"}}),
    ],
)
def test_a_plan_is_worked_out_and_changes_nothing(game, line, facts):
    play(game, "add Orc; add Ogre hp 30 enc 2")
    before = game.campaign
    assert picked(play(game, f"{line} plan"), facts) == facts
    assert game.campaign == before


@pytest.mark.parametrize(
    ("script", "inches", "feet"),
    [
        ("jump orc", 20, 7),
        ("jump orc run 2", 32, 11),
        ("jump orc run 20", 40, 14),
        ("jump orc hurried", 10, 3.5),
        ("set orc enc 1; jump orc", 16, 5.6),
        ("skill orc Jumping 15; jump orc", 32, 11),
        ("set orc move 1; jump orc run 3", 0, 0),
    ],
)
def test_jumping(game, script, inches, feet):
    assert play(game, "add Orc", script) == {"inches": inches, "feet": feet}


@pytest.mark.parametrize(
    ("pounds", "ways"), [(40, 6), (41, 5), (161, 4), (241, 3), (301, 2), (1000, 1), (1001, 0)]
)
def test_lifting(game, pounds, ways):
    assert len(play(game, f"add Orc; lift orc {pounds}lb")["ways"]) == ways


def test_a_march_takes_its_time_and_toll_in_one_step(game):
    play(game, "add Orc; add Ogre enc 1; option weather hot; hike all 3h")
    assert ([show(game, who)["fp"] for who in ("orc", "ogre")], game.campaign.scene.clock) == ([4, 1], 10800)
    play(game, "undo")
    assert (show(game)["fp"], game.campaign.scene.clock) == (10, 0)


def test_running_rolls_on_the_better_of_ht_and_skill(game):
    play(game, "add Orc; skill orc Running 12; run orc 1min sprint")
    assert owed(game) == ["running 12"]
    play(game, "answer orc =13 =12 =14 =9")
    assert (show(game)["fp"], owed(game)) == (8, [])


def test_a_runner_stops_at_0_fp(game):
    play(game, "option dice app; add Orc ht 3; run orc 8h")
    assert (show(game)["fp"], show(game)["hp"]) == (0, 10)


def test_a_failed_swimming_roll_is_made_again(game):
    play(game, "add Orc enc 1; swim orc 1min")
    assert owed(game) == ["swimming 7"]
    play(game, "answer orc =8 =8 =7")
    assert (show(game)["fp"], owed(game)) == (8, [])
    play(game, "swim orc 1min fell")
    assert owed(game) == ["swimming 4"]


@pytest.mark.parametrize(
    ("script", "hp"),
    [
        ("fall orc 5 =8", 2),
        ("set orc dr 12; fall orc 5 =11", 8),
        ("set orc dr 6; fall orc 5 =8", 8),
        ("skill orc Acrobatics 12; fall orc 5 controlled =12", 10),
        ("skill orc Acrobatics 12; fall orc 6 controlled =12 =4", 6),
        ("fall orc 6 controlled =5 =4", 6),
    ],
)
def test_a_fall_lands_with_armor_as_flexible(game, script, hp):
    play(game, "add Orc", script)
    assert show(game)["hp"] == hp
    assert not any(roll.startswith("knockback") for roll in owed(game))


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("fall orc 0", "height"),
        ("hike orc 0", "time or else a distance"),
        ("run orc 2days", "time in seconds"),
        ("collide orc imp speed 3 rear-end 3", "never meet"),
        ("hike all 1h", "Imp is in no state"),
    ],
)
def test_refusals(game, line, why):
    play(game, "add Orc; add Imp; mark imp unconscious")
    with pytest.raises(Refusal, match=why):
        game.run(line)


@pytest.mark.parametrize("line", ["hike orc 1h", "run orc 100", "jump orc"])
def test_a_crippled_leg_stops_them(game, line):
    play(game, "add Orc; hit orc 6 leg")
    with pytest.raises(Refusal, match="crippled right leg"):
        game.run(line)
