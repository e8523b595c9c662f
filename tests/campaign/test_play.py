"""What must hold of any step, whatever came before it."""

from contextlib import closing
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.campaign.play import play as play_step
from gmscreen.campaign.roller import Roller
from gmscreen.commands.language import parse
from gmscreen.game import Game
from gmscreen.rules.base import Refusal
from tests.support import play

CAST = "add Ada pc dr 2; add Orc hp 14; add Imp mook zero"
LINES = [
    *["next", "answer {}"] * 4,
    *("start", "end", "wait 3s", "wait 2h", "rest 40min", "option dice app", "option dice table"),
    *("hit {} 2d cut random", "hit {} 2d cor face crit", "hit {} 1d imp random crit", "hit {} 3d fat"),
    *("hp {} -9", "hp {} +5", "fp {} -7", "heal {}", "skip {}", "answer {} every", "answer {} 1d cut"),
    *("fright {} -4", "fright {} -18", "crit miss {} ranged", "crit unarmed {} kick", "crit spell {}"),
    *("mark {} stunned", "mark {} retching for 2s", "clear {} unconscious", "check {} dodge"),
    *("contest {} st orc st regular", "sit-out {}", "rejoin {}", "place {} first", "remove {}"),
]
STEPS = st.lists(
    st.tuples(st.sampled_from(LINES), st.sampled_from(["ada", "orc", "imp"])), min_size=20, max_size=40
)


@settings(max_examples=50)
@given(st.integers(0, 999), STEPS)
def test_any_run_of_steps_leaves_a_sound_campaign(seed, steps):
    with closing(Game(seed=seed)) as game:
        play(game, CAST, "start")
        for line, name in steps:
            before = game.campaign
            try:
                game.run(line.format(name))
            except Refusal:
                assert game.campaign == before
                continue
            campaign = game.campaign
            assert campaign.scene.clock >= before.scene.clock
            assert all(campaign.find(roll.subject) for roll in campaign.owed)
            for who in campaign.combatants:
                now = campaign.rules.statistics(who)
                assert now.hp <= now.max_hp and -now.max_fp <= now.fp <= now.max_fp
                if who.has("dead"):
                    assert all(roll.subject != who.id for roll in campaign.owed)
                else:
                    assert now.hp > -5 * now.max_hp


@pytest.mark.parametrize(
    "line", ["hit orc 3d cut random crit", "fright orc -12", "add Wolf x5", "crit unarmed orc"]
)
def test_the_same_dice_give_the_same_step(game, line):
    play(game, CAST)
    command = parse(line, game.campaign).action
    first, second = (play_step(game.campaign, command, Roller(Random(5), seed=5)) for _ in range(2))
    assert first == second
    assert first.campaign != game.campaign


def test_a_preview_stops_at_the_first_roll_not_typed(game):
    play(game, CAST)
    command = parse("hit orc 2d cut random", game.campaign).action
    played = play_step(game.campaign, command, Roller(None, [17]))
    assert played.entries[-1].text == "Rolls 2d for Orc: damage"
    assert played.campaign == game.campaign
    assert [(entry.table, entry.total) for entry in played.entries[:-1]] == [("location", 17)]
