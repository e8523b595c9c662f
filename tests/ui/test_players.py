import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from tests.ui.driver import settle


@pytest.fixture
def shown(fight):
    fight.press("F11")
    fight.window.activateWindow()
    settle()
    return fight.window.menus.display.view


def colours(view):
    image = view.grab().toImage()
    return {image.pixel(x, y) for x in range(0, image.width(), 3) for y in range(0, image.height(), 3)}


def test_it_follows_the_fight_and_its_undo(fight, shown):
    assert (shown.isVisible(), shown.board.acting, shown.board.following) == (True, 0, 1)
    fight.press("Space")
    assert shown.board.acting == 1
    fight.press("Ctrl+Z")
    assert shown.board.acting == 0


def test_hiding_and_an_alias_by_key(fight, shown):
    fight.press("Shift+I")
    assert "Orc" not in shown.accessibleDescription()
    assert "hidden" in fight.row("Orc")["badges"]
    fight.press("Shift+U")
    fight.type("Shadow\n")
    fight.press("Shift+I")
    assert [each.name for each in shown.board.figures] == ["Ada", "Shadow", "Goblin"]


def test_one_key_blanks_it_until_it_is_pressed_again(fight, shown):
    fight.press("F12", "Space")
    assert colours(shown) == {0xFF000000}
    fight.press("F12")
    assert len(colours(shown)) > 10


def test_by_mouse_and_by_command(fight):
    fight.menu("View", "Put the display", "Fill screen 1")
    view = fight.window.menus.display.view
    assert view.isFullScreen()
    QTest.mouseDClick(view, Qt.MouseButton.LeftButton)
    assert not view.isFullScreen()
    fight.given("display off")
    assert not view.isVisible()


def test_a_crowd_and_a_portrait_are_painted(fight, shown, tmp_path):
    before = colours(shown)
    fight.window.grab().save(str(tmp_path / "ada.png"))
    fight.given("portrait ada ada.png", "add <b>Rat x40", "reveal all")
    assert len(shown.board.figures) == 43
    assert colours(shown) - before


def test_windows_come_back_from_an_unplugged_monitor(fight, shown):
    screen, dock = QGuiApplication.primaryScreen(), fight.window.docks["log"]
    fight.given("display on screen 1")
    fight.window.menus.display._monitor = "a television"
    dock.toggle_floating()
    dock.move(QPoint(9000, 0))
    QGuiApplication.instance().screenRemoved.emit(screen)
    settle()
    assert (shown.isVisible(), shown.isFullScreen()) == (True, False)
    assert screen.geometry().contains(dock.geometry().center())
