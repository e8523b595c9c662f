"""Views paint again only what has changed, which must leave the screen as a whole painting would."""

from random import Random

import pytest

from tests.ui.driver import assert_nothing_stale_is_on_screen, settle

LINES = (
    "fp {who} -1", "fp all -1", "hp {who} -1", "hp {who} -7", "hp titan -99990", "fp titan -1", "hp {who} +2",
    "fright {who} -6", "react {who} +2", "crit miss", "next", "undo", "heal all",
)  # fmt: skip


@pytest.mark.parametrize("name", ["recovery", "critical", "fright", "reaction", "defense", "location"])
def test_the_tracker_and_a_table_show_nothing_stale(gm, name):
    random = Random(name)
    gm.given("add Orc x5", "add Titan hp 100000 fp 100000", "start")  # whose figures overrun their cells
    for _ in range(30):
        table = gm.panel(name).table
        gm.desk.run(random.choice(LINES).format(who=f"orc{random.randint(1, 5)}"))
        settle()
        assert_nothing_stale_is_on_screen(gm.tracker.viewport())
        if gm.window.docks[name].showing:
            assert_nothing_stale_is_on_screen(table.viewport())
