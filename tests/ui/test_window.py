import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QTextBrowser

from gmscreen.game import Game
from gmscreen.store import folders
from gmscreen.ui import theme
from gmscreen.ui.app import carry_on_after_faults
from gmscreen.ui.panels.register import PANELS
from tests.ui.driver import settle


def test_it_reopens_on_the_same_turn_with_owed_rolls_log_and_history(fight, open_screen):
    fight.press("Space")
    fight.type("9cn\n")
    fight.quit()
    gm = open_screen(None)  # the last campaign
    assert (gm.order["turn"], gm.panel("owed").rows[0].title.text()) == ("Orc", "Orc · knockdown")
    assert "14 injury" in gm.panel("log").view.toPlainText()
    gm.menu("Edit", "Undo 9 cut on Orc")
    assert gm.row("Orc")["hp"] == "12/12"


@pytest.mark.parametrize("name", PANELS)
def test_each_panel_fits_its_place_at_1366_by_768(gm, name):
    gm.given("sample", "fright pcs", "crit unarmed =5", "option last-gasp on")
    gm.window.docks.reset()
    gm.panel(name)
    area = gm.window.docks[name].widget()
    assert area.horizontalScrollBar().maximum() == 0
    assert area.verticalScrollBar().maximum() == 0 or name == "settings"  # which is a long list
    assert (gm.window.width(), gm.window.height()) == (1366, 768)


def test_the_layout_is_remembered_and_can_be_reset(gm, open_screen):
    gm.menu("View", "Panels", "Log")
    gm.quit()
    gm = open_screen()
    assert gm.window.docks["log"].isHidden()
    gm.menu("View", "Reset layout")
    assert gm.panel("log").isVisible()


def test_theme_and_zoom_are_applied_and_remembered(gm, open_screen):
    size, height = gm.tracker.font().pointSizeF(), gm.tracker.painter.line
    gm.menu("View", "Theme", "Dark")
    gm.press("Ctrl+=", "Ctrl+=")
    assert (gm.tracker.font().pointSizeF(), gm.tracker.painter.line > height) == (size + 2, True)
    gm.quit()
    assert open_screen().tracker.font().pointSizeF() == size + 2
    assert QApplication.palette().color(QPalette.ColorRole.Base) == QColor(theme.DARK.base)


def page_of(gm):
    return gm.window.findChildren(QDialog)[-1].findChild(QTextBrowser).toPlainText()


def test_f1_shows_every_key_and_no_key_is_bound_twice(gm):
    gm.press("F1")
    acts = gm.window.menus.acts
    assert all(act.text.rstrip("…") in page_of(gm) for act in acts if not act.shown or act.shown())
    assert "Artillery" not in page_of(gm)
    keys = [key for act in acts for key in act.keys]
    assert len(keys) == len(set(keys))


def test_about_carries_the_notice(gm):
    gm.menu("Help", "About")
    for words in ("unofficial free aid", "rulebooks", "the gmscreen maintainers", "Online Policy"):
        assert words in page_of(gm)


def test_new_open_recent_and_save_a_copy(fight, tmp_path, monkeypatch):
    def answer(name):
        for dialog in ("getSaveFileName", "getOpenFileName"):
            monkeypatch.setattr(QFileDialog, dialog, lambda *args, **more: (str(tmp_path / name), ""))

    answer("copy")
    fight.menu("File", "Save a copy")
    fight.menu("File", "New campaign")
    answer("copy.gmscreen")
    fight.menu("File", "New campaign")
    assert "already exists" in fight.window.banner.text
    answer("fresh")
    fight.press("Ctrl+N")
    assert (fight.rows, fight.window.windowTitle()) == ([], "fresh – gmscreen")
    answer("copy.gmscreen")
    fight.press("Ctrl+O")
    assert len(fight.rows) == 3
    fight.menu("File", "Recent", str(tmp_path / "fresh"))
    assert fight.rows == []


def test_a_backup_is_restored_as_a_copy(fight):
    fight.game.backups.wait()
    fight.game.backups.make()
    original = fight.game.path
    fight.given("remove all")
    fight.menu("File", "Restore a backup", str(fight.game.backups.listed()[0]))
    assert (len(fight.rows), fight.game.path != original) == (3, True)


def test_a_second_writer_is_reported_and_its_change_is_shown(fight):
    other = Game(fight.game.path)
    other.run("hp orc -5")
    other.close()
    fight.type("f1\n")
    assert "Another program" in fight.window.banner.text
    assert (fight.row("Orc")["hp"], fight.row("Orc")["fp"]) == ("7/12", "12/12")


def test_a_damaged_campaign_offers_its_backup(fight, open_screen):
    path = fight.game.path
    fight.game.backups.wait()
    fight.game.backups.make()
    fight.quit()
    path.write_bytes(b"not a campaign")
    said = []

    def restore():
        box = QApplication.activeModalWidget()
        said.append(box.informativeText())
        next(button for button in box.buttons() if button.text().startswith("Restore")).click()

    QTimer.singleShot(0, restore)
    gm = open_screen()
    assert "damaged" in said[0]
    assert (gm.order["turn"], path.read_bytes()) == ("Ada", b"not a campaign")


def test_a_fault_is_logged_and_shown_and_the_fight_goes_on(fight, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    carry_on_after_faults(fight.desk)
    with monkeypatch.context() as broken:
        broken.setattr("gmscreen.campaign.steps.turns._pass_turn", lambda step: 1 / 0)
        fight.press("Space")
    settle()
    assert "ZeroDivisionError" in fight.window.banner.text
    assert "Traceback" in folders.error_log().read_text()
    fight.press("Space")
    assert fight.order["turn"] == "Orc"


def test_no_timer_runs_while_idle(fight):
    fight.type("9cn\n")
    assert [timer for timer in fight.window.findChildren(QTimer) if timer.isActive()] == []


def test_an_answer_lies_beside_the_tracker_until_play_goes_on(fight):
    place = fight.tracker.geometry()
    fight.command("show all")
    banner = fight.window.banner
    assert (banner.isVisible(), fight.tracker.geometry()) == (True, place)
    assert banner.x() > fight.tracker.mapTo(fight.window, fight.tracker.rect().topRight()).x()
    fight.command("next")
    assert not banner.isVisible()


def test_a_reminder_stays_until_it_is_closed(fight):
    fight.given("remind 1s Dawn")
    fight.command("wait 1min")
    fight.command("next")
    assert fight.window.banner.isVisible()
    fight.click(fight.window.banner.button)
    assert not fight.window.banner.isVisible()


def test_a_panel_that_was_opened_is_back_after_a_restart(gm, open_screen):
    gm.menu("View", "Panels", "Feats")
    gm.quit()
    docks = open_screen().window.docks
    assert (docks["feats"].showing, docks.is_open("party")) == (True, False)


@pytest.mark.parametrize("title", ["Critical", "Recovery"])
def test_a_panel_out_of_sight_floats_over_the_window(fight, title):
    fight.menu("View", "Float", title)
    settle()
    floating = fight.window.docks[title.lower()].geometry()
    assert fight.window.geometry().contains(floating)
    assert floating.height() > 300
