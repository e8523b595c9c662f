"""The Battle panel's two lists, as the battle changes under them."""

import pytest
from PySide6.QtWidgets import QFileDialog

from gmscreen.ui.panels.battle.troop_list import FORCE_COLUMN, TroopRow
from tests.ui.driver import assert_nothing_stale_is_on_screen


@pytest.fixture
def panel(gm):
    gm.given(
        "add Ada pc",
        "option mass-combat on",
        "element Rifles x3 for Red ts 80 fire wt 1 tl 7",
        "element Pikes x2 for Blue ts 4 wt 1 tl 2",
        "battle pitched initiative Red day",
    )
    return gm.panel("battle")


def shown(troops, column=0):
    return [troops.topLevelItem(at).text(column) for at in range(troops.topLevelItemCount())]


def test_only_rows_that_change_are_dressed_again(gm, panel, monkeypatch):
    dressed, dress = [], TroopRow.dress
    monkeypatch.setattr(TroopRow, "dress", lambda row: dressed.append(row.element.name) or dress(row))
    gm.given("march Rifles2 woods", "phase turn")
    assert dressed == ["Rifles 2"]
    assert (shown(panel.own), shown(panel.foe, 4)) == (["Pikes 1", "Pikes 2"], ["", "woods, 0 MP", ""])


def test_the_selection_stays_with_its_element_as_the_roster_changes(gm, panel):
    panel.own.topLevelItem(2).setSelected(True)
    gm.given("disband Rifles1", "element Scouts for Green ts 9 tl 7")
    assert [each.name for each in panel.own.chosen] == ["Rifles 3"]
    assert shown(panel.foe, FORCE_COLUMN) == ["Blue", "Blue", "Green"]
    assert [troops.isColumnHidden(FORCE_COLUMN) for troops in (panel.own, panel.foe)] == [True, False]
    gm.given("undo", "undo", "deploy Rifles3 fled")
    assert (shown(panel.own, 4), panel.own.chosen) == (["", "", "fled"], [])


def test_commanders_and_riders_are_followed(gm, panel):
    gm.given("commander with Rifles1", "commander with Rifles2", "attach ada to Rifles3", "rename ada Bo")
    assert shown(panel.own, 4) == ["", "commander", "Bo"]


def test_the_tabs_stay_where_they_are(gm, panel):
    places = set()
    for title in panel.forms.forms:
        gm.turn_to("battle", title)
        places.add(panel.forms.which.mapTo(panel, panel.forms.which.rect().topLeft()).y())
    assert len(places) == 1


def test_a_long_list_stays_scrolled_as_it_grows(gm, panel):
    gm.given("element Levy x90 for Red ts 1 tl 2")
    panel.own.verticalScrollBar().setValue(40)
    gm.given("element Guards for Red ts 9 tl 2")
    assert panel.own.verticalScrollBar().value() == 40


def test_the_focus_leaves_no_outline_behind(gm, panel):
    gm.press("Shift+T", "Down")
    assert panel.own.currentIndex().row() == 1
    assert_nothing_stale_is_on_screen(panel.own.viewport())


def test_reinforcements_are_imported_by_mouse(gm, panel, tmp_path, monkeypatch):
    (path := tmp_path / "Red.csv").write_text("Name,TS,TL\nRifles,80,7\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    gm.drop_down(panel.load, "A new army")
    assert "choose Reinforcements" in gm.window.notices.notice.text
    assert len(shown(panel.own)) == 3
    gm.drop_down(panel.load, "Reinforcements")
    assert len(shown(panel.own)) == 4
