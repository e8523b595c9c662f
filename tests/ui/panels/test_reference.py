"""Search, the Reference, pinned tables, layouts, and the dialogs for tables, books and paper."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QFileDialog

from gmscreen.reference.library import library
from gmscreen.store import books
from gmscreen.ui.widgets.dialog import Dialog
from tests.ui.driver import lit, settle


def view(gm):
    assert gm.window.docks["reference"].showing
    return gm.window.docks["reference"].panel.view


@pytest.fixture
def dialog(qtbot):
    def opened():
        qtbot.waitUntil(lambda: isinstance(QApplication.activeWindow(), Dialog))
        return QApplication.activeWindow()

    return opened


def test_a_search_lands_on_the_row_and_never_covers_the_fight(fight):
    fight.type("/prone")
    results = fight.window.command_bar.results
    assert results.isVisible()
    assert not results.geometry().intersects(fight.window.docks["initiative"].geometry())
    fight.press("Return")
    assert (lit(view(fight).table)[0], fight.focus, results.isVisible()) == ("Lying", fight.tracker, False)


def test_every_topic_opens_within_six_keys(fight):
    for topic in library(fight.desk.campaign).values():
        fight.inputs = 0
        fight.type(f"/{topic.key}\n")
        assert (view(fight).topic.id, view(fight).table.rowCount()) == (topic.id, len(topic.rows))
        assert fight.inputs <= 6
        fight.press("Esc")


def test_a_result_can_be_a_combatant_a_panel_or_a_command(fight):
    fight.type("/gobl")
    fight.click(fight.window.command_bar.results, QPoint(40, 12))
    assert fight.selected == ["Goblin"]
    fight.type("/spells\n")
    assert fight.window.docks["spells"].showing
    fight.press("Esc")
    fight.type("/retype\n")
    assert fight.window.command_bar.text() == "retype "


def test_a_range_takes_three_keys_and_goes_to_the_next_roll(fight):
    fight.type("y17")
    assert (fight.notice.text, fight.inputs) == ("Range 17 yd: −6", 3)
    fight.press("Shift+Return")
    assert fight.window.carried.text() == "Next roll −6"
    fight.command("check ada will =6")
    assert "by 0" in fight.notice.text
    assert not fight.window.carried.isVisible()


def test_a_calculator_answers_as_one_types_and_its_modifier_can_be_dropped(fight):
    fight.menu("Tables", "Show", "Size and distance", "Speed/range")
    calculator = view(fight).calculator
    fight.fill(calculator.fields[0], "40")
    assert calculator.answer.text() == "Range 40 yd: −8"
    fight.type("\t30")
    assert lit(view(fight).table)[:2] == ["70 yd", "−9"]
    fight.click(view(fight).sends[0])
    assert [each.value for each in fight.desk.campaign.scene.carried] == [-9]
    fight.click(fight.window.carried)
    assert fight.desk.campaign.scene.carried == ()


def test_the_reference_by_keyboard(fight):
    fight.type("q")
    fight.press(*["Right"] * 4, "Down", "Down", "Return", "Return")
    assert (view(fight).topic.id, fight.window.carried.text()) == ("postures", "Next roll −2")
    assert fight.focus is fight.tracker


def test_pins_and_layouts_outlast_the_window(open_screen):
    gm = open_screen()
    gm.type("/post\n")
    gm.click(gm.panel("reference").pin)
    gm.command("layout save Dungeon")
    gm.menu("View", "Layout", "Social")
    assert list(gm.desk.settings.pinned) == ["difficulty", "influence"]
    gm.quit()
    gm = open_screen()
    assert gm.panel("pinned:influence").view.topic.title == "Influence rolls"
    gm.menu("View", "Layout", "Dungeon")
    assert gm.window.docks["pinned:postures"].showing
    gm.click(gm.panel("pinned:postures").unpin)
    assert [name for name in gm.window.docks.docks if name.startswith("pinned")] == []


def test_a_pasted_table_is_mended_saved_and_rolled(fight, dialog):
    fight.menu("Tables", "New house table")
    editor = dialog()
    fight.type("Weather")
    QApplication.clipboard().setText("1-3\tFair\n5-6\tRain")
    fight.click(editor.paste_button)
    assert editor.fault.text().startswith("Row 2: nothing has 4")
    fight.click(editor.grid.viewport(), editor.grid.visualItemRect(editor.grid.item(1, 0)).center())
    fight.type("4-6")
    fight.click(editor.save)
    fight.window.activateWindow()
    settle()
    fight.fill(view(fight).roll.field, "4\n")
    assert lit(view(fight).table)[:3] == ["4–6", "Rain", "50.0%"]


def test_a_book_table_is_edited_and_reset(fight, dialog):
    fight.type("/post\n")
    fight.drop_down(fight.panel("reference").more, "Edit for this campaign")
    editor = dialog()
    fight.click(editor.grid.viewport(), editor.grid.visualItemRect(editor.grid.item(2, 2)).center())
    fight.type("-1\n")
    fight.click(editor.save)
    assert fight.desk.campaign.rules.postures["kneeling"].defense == -1
    fight.drop_down(fight.panel("reference").more, "Reset")
    assert fight.desk.campaign.rules.postures["kneeling"].defense == -2


def test_a_csv_file_opens_in_the_editor(fight, dialog, tmp_path, monkeypatch):
    (path := tmp_path / "Loot.csv").write_text("d4;Find\n1-3;Coins\n4;A map\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    fight.menu("Tables", "Import")
    fight.click(dialog().save)
    assert (view(fight).topic.title, view(fight).topic.rows[1][1]) == ("Loot", "A map")


def test_an_exported_pdf_serves_as_a_rulebook_for_the_page_links(fight, dialog, tmp_path, monkeypatch):
    path, opened = tmp_path / "screen.pdf", []
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(path), ""))
    monkeypatch.setattr(books, "open_page", lambda *page: opened.append(page))
    fight.press("Ctrl+P")
    fight.click(dialog().export)
    fight.menu("File", "Rulebooks")
    shelf = dialog()
    fight.fill(shelf.path, str(path))
    fight.fill(shelf.offset, "2\n")
    shelf.close()
    fight.click(fight.panel("reaction").page)
    fight.given("maneuver ada wait")
    log = fight.panel("log").view
    cursor = log.document().find("B366")
    cursor.setPosition(cursor.position() - 2)
    fight.click(log.viewport(), log.cursorRect(cursor).center())
    assert opened == [(path, 562), (path, 368)]


def test_figures_typed_after_a_search_go_to_its_calculator(fight):
    fight.type("/brick\n4")
    assert view(fight).calculator.answer.text() == "Brick, 4 in: DR 20–32"


def test_the_name_of_a_table_is_a_search_though_it_begins_with_a_verb(fight):
    fight.command("hit location")
    assert view(fight).topic.id == "location"


def test_enter_in_the_editor_goes_on_to_a_new_row(fight, dialog):
    fight.menu("Tables", "New house table")
    editor = dialog()
    editor.grid.setFocus()
    fight.type("1-3\tCopper\n4-6\tGold\n")
    assert editor.grid.rows() == {1: ("1-3", "Copper", ""), 2: ("4-6", "Gold", "")}
    editor.accept()


def test_a_table_to_print_is_ticked_by_its_name_or_found_by_its_letters(fight, dialog):
    fight.press("Ctrl+P")
    topics = dialog().list
    fight.click(topics.viewport(), topics.visualItemRect(topics.ticks["fright"]).center())
    fight.type("Hik ")
    ticked = {item.text() for item in topics.ticks.values() if item.checkState().value}
    assert ticked >= {"Fright Check", "Hiking"}
    assert "Falling" not in ticked
    dialog().close()


def test_the_focus_follows_the_lit_row_and_the_topic_outlasts_a_zoom(fight):
    fight.command("table postures")
    fight.press("Esc", "Q", "Down", "Down", "Down")
    assert view(fight).table.currentRow() == view(fight).table.lit == 2
    fight.press("Ctrl++")
    assert view(fight).topic.id == "postures"
    fight.press("Ctrl+0")
