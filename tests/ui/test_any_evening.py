"""Lines at random through the window, with the panels in view in turn. Whatever is shown must be so."""

from random import Random

import pytest

from gmscreen.campaign.register import OPTIONAL_RULES
from gmscreen.ui.panels.initiative.rows import Rows
from tests.strain.evening import SITUATIONS, lay_out_files, setting_up, varied
from tests.ui.driver import assert_nothing_stale_is_on_screen, settle

STAGED = [script for script in SITUATIONS if "page" not in script]  # which would start a viewer
OTHERS = ("next", "next", "start", "undo", "redo", "reroll", "add Rat x6", "layout Travel", "dock postures")


def assert_the_tracker_is_true(gm):
    tracker, fresh = gm.tracker, Rows()
    fresh.follow(gm.desk.campaign)
    assert tracker.rows.ids == fresh.ids
    for at in range(len(fresh.ids)):
        assert tracker.rows.row(at).cells == fresh.row(at).cells
        assert tracker.rows.row(at).badges == fresh.row(at).badges
        if tracker.visualRect(tracker.rows.index(at, 0)).intersects(tracker.viewport().rect()):
            assert tracker.rowHeight(at) == tracker.painter.height(
                fresh.row(at), tracker.horizontalHeader().length()
            )
    if (
        tracker.isVisible()
        and gm.window.docks["initiative"].showing
        and not (gm.window.banner and gm.window.banner.isVisible())
    ):
        assert_nothing_stale_is_on_screen(tracker.viewport())


@pytest.mark.parametrize(("edition", "seed"), [(4, 1), (4, 2), (3, 3)])
def test_nothing_raises_and_the_tracker_stays_true(gm, edition, seed):
    random = Random(seed)
    lay_out_files()
    for line in (*setting_up(edition, OPTIONAL_RULES, random.choice(["app", "table"])), "display window"):
        gm.desk.run(line)
    for number in range(120):
        gm.panel(random.choice(list(gm.window.docks.offered())))
        script = random.choice(STAGED).format(n=number) if number % 15 == 0 else random.choice(OTHERS)
        for line in (*script.split("; "), varied(gm.game, random)):
            gm.desk.run(line)
            settle()
        bar = gm.tracker.verticalScrollBar()
        bar.setValue(random.randint(0, bar.maximum()))
        gm.panel("initiative")
        assert_the_tracker_is_true(gm)
