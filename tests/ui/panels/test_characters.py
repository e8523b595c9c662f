"""Importing, the Bestiary, Encounters, the Party, and reactions."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QProgressDialog, QPushButton

from gmscreen.commands.requests import ImportCharacters
from gmscreen.ui.importing import BlockDialog
from tests.importers.sheets import gcs
from tests.ui.driver import LEFT, PLAIN, lit, settle


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "Fen").mkdir()
    (folder / "wren.gcs").write_text(gcs())
    (folder / "torn.gcs").write_text("{")
    return folder


def test_six_of_a_creature_take_seven_inputs(gm):
    gm.type("jwol\t6\n")
    assert (gm.show("Grey Wolf 6")["move"], gm.inputs, gm.focus) == (9, 7, gm.tracker)


def test_a_folder_by_menu_is_tagged_and_its_trouble_is_shown(gm, folder, monkeypatch, qtbot):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    gm.menu("Characters", "Import a folder", "Into the bestiary")
    qtbot.waitUntil(lambda: "torn.gcs" in gm.window.banner.text)
    assert [each.name for each in gm.game.bestiary.search("fen")] == ["Wren"]


def test_cancelling_an_import_changes_nothing(gm, folder, qtbot):
    gm.desk.do(ImportCharacters((str(folder),)))
    qtbot.mouseClick(gm.window.findChild(QProgressDialog).findChild(QPushButton), LEFT)
    settle()
    assert (gm.desk.campaign.combatants, "cancelled" in gm.notice.text) == ((), True)


def test_a_dropped_sheet_arrives_and_f5_refreshes_it(gm, folder):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(folder / "wren.gcs")])
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(gm.window, kind(QPointF(99, 99), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    gm.choose("As PCs")
    (folder / "wren.gcs").write_text(gcs({"hp": 15}))
    gm.window.activateWindow()
    settle()
    gm.select("Wren")
    gm.press("F5")
    assert (gm.show("Wren")["side"], gm.show("Wren")["hp"]) == ("pc", 15)


def test_a_pasted_block_is_previewed_as_text_and_added(gm):
    QApplication.clipboard().setText("<b>Imp\nST 7; DX 13; IQ 9; HT 10.\nLikes <i>salt.")
    gm.press("Ctrl+B")
    dialog = gm.window.findChild(BlockDialog)
    assert all(
        text in dialog.view.toPlainText() for text in ("<b>Imp", "Likes <i>salt.", "Assumed: the usual HP")
    )
    gm.click(dialog.add)
    assert gm.show("<b>Imp")["hp"] == 7


def test_an_encounter_is_built_by_mouse_and_dropped_in_by_keys(fight):
    fight.type("jgrey")
    fight.drop_down(fight.panel("bestiary").enlist, "A new one")
    panel = fight.panel("encounters")
    fight.click(panel.more)
    fight.click(panel.from_selection)
    fight.fill(panel.name, "Pack\n")
    fight.press("Esc", "Shift+J", "Return")
    assert fight.desk.campaign.encounters[0].name == "Pack"
    assert {"Grey Wolf 1", "Grey Wolf 2", "Orc 2"} <= set(fight.order["order"])


def test_the_party_rolls_by_a_click_or_by_keys(fight):
    fight.given("add Bo pc", "skill bo Stealth 13")
    panel = fight.panel("party")
    fight.drop_down(panel.skills, "Stealth")
    fight.click_row(panel.table, 7)
    assert (lit(panel.table), panel.ranking.text().split()[:4]) == (
        ["Stealth", "–", "13"],
        ["Secret", "Stealth", "rolls:", "Bo"],
    )
    fight.press("Shift+P", "Up", "Up", "Return")
    assert fight.game.undo_label == "Secret Will rolls"


def test_the_speakers_modifiers_are_ticks_and_the_npc_remembers(fight):
    fight.given("reaction-mod ada +3 from orcs")
    panel = fight.panel("reaction")
    fight.pick(panel.npc, "Orc")
    fight.pick(panel.pc, "Ada")
    fight.click(*panel.ticks.values())
    fight.fill(panel.roll.field, "10\n")
    assert (lit(panel.table)[1], panel.remembered.text()) == ("Good", "Remembered: Good towards Ada")


def test_notes_half_typed_stay_with_their_own_encounter(fight):
    fight.given("prepare Alpha", "prepare Beta", "encounter-note Beta Keep this")
    panel = fight.panel("encounters")
    fight.fill(panel.notes, "At dusk")
    fight.pick(panel.which, "Beta")
    assert [each.notes for each in fight.desk.campaign.encounters] == ["At dusk", "Keep this"]


def test_ten_pcs_fit_the_party_sheet(gm):
    gm.given("add Wanderer x10 pc iq 12")
    table = gm.panel("party").table
    assert table.horizontalHeader().length() <= table.viewport().width()
    assert min(map(table.columnWidth, range(2, 12))) > table.fontMetrics().horizontalAdvance("12") + 8


def test_mooks_stay_mooks_in_an_encounter(gm):
    bestiary = gm.panel("bestiary")
    gm.click(bestiary.mook)
    gm.drop_down(bestiary.enlist, "A new one")
    assert [band.mook for band in gm.desk.campaign.encounters[0].bands] == ["injury"]
