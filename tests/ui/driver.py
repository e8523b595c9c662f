"""Working the window as a GM does, with real key and mouse events, and counting them."""

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMenu

from gmscreen.ui.panels.initiative.rows import COLUMNS

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


def settle():
    for _ in range(3):
        QApplication.processEvents()


class GM:
    def __init__(self, window):
        self.window, self.desk, self.game = window, window.desk, window.desk.game
        self.tracker = window.initiative.tracker
        self.inputs = 0

    def quit(self):
        if self.window:
            for widget in QApplication.topLevelWidgets():
                widget.close()
            self.game.close()
            self.window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self.window = None

    def given(self, *lines):
        for line in lines:
            self.game.run(line)
        settle()

    def show(self, name):
        return self.game.run(f'show "{name}"').facts

    def owed(self, name):
        return [(owed["kind"], owed["target"]) for owed in self.show(name)["owed"]]

    @property
    def order(self):
        return self.game.run("order").facts

    @property
    def notice(self):
        return self.window.notices.notice

    @property
    def selected(self):
        return [self.desk.campaign.find(who).name for who in self.desk.selection]

    @property
    def rows(self):
        return [self.tracker.rows.row(at) for at in range(self.tracker.rows.rowCount())]

    @property
    def focus(self):
        return QApplication.focusWidget()

    def panel(self, name):
        self.window.docks[name].bring_forward()
        settle()
        return self.window.docks[name].panel

    def _keys_go_to(self):
        return QApplication.activePopupWidget() or self.focus

    def type(self, text):
        for letter in text:
            special = {"\n": Qt.Key.Key_Return, "\t": Qt.Key.Key_Tab}
            QTest.keyClick(self._keys_go_to(), special.get(letter, letter))
            self.inputs += 1
            settle()

    def press(self, *chords):
        for chord in chords:
            keys = QKeySequence(chord)[0]
            QTest.keyClick(self._keys_go_to(), keys.key(), keys.keyboardModifiers())
            self.inputs += 1
            settle()

    def command(self, line):
        self.press("Ctrl+K")
        self.type(f"{line}\n")

    def click(self, widget, point=None, modifier=PLAIN):
        assert widget.isVisible()
        assert widget.isEnabled()
        default = QPoint(8, widget.height() // 2)
        QTest.mouseClick(widget, LEFT, modifier, default if point is None else point)
        self.inputs += 1
        settle()

    def fill(self, field, text):
        self.click(field)
        self.press("Ctrl+A")
        self.type(text) if text else self.press("Del")

    def pick(self, combo, label):
        self.click(combo, QPoint(combo.width() - 8, combo.height() // 2))
        view = combo.view()
        index = view.model().index(combo.findText(label), 0)
        view.scrollTo(index)
        view.setCurrentIndex(index)
        QTest.keyClick(view, Qt.Key.Key_Return)
        settle()

    def cell(self, name, column="name"):
        at = [row.who.name for row in self.rows].index(name)
        area = self.tracker.visualRect(self.tracker.rows.index(at, [c.key for c in COLUMNS].index(column)))
        return QPoint(area.center().x(), area.top() + 8)

    def row(self, name):
        row = next(row for row in self.rows if row.who.name == name)
        return dict(zip((c.key for c in COLUMNS), row.cells, strict=True)) | {
            "badges": [badge.text for badge in row.badges]
        }

    def select(self, first, *others):
        self.click(self.tracker.viewport(), self.cell(first))
        for name in others:
            self.click(self.tracker.viewport(), self.cell(name), Qt.KeyboardModifier.ControlModifier)
        self.inputs = 0

    def double_click(self, point):
        self.click(self.tracker.viewport(), point)
        QTest.mouseDClick(self.tracker.viewport(), LEFT, PLAIN, point)
        settle()

    def menu(self, title, *path):
        bar = self.window.menuBar()
        action = next(action for action in bar.actions() if action.text().replace("&", "") == title)
        self.click(bar, bar.actionGeometry(action).center())
        self.choose(*path)

    def drop_down(self, button, *path):
        """A button's menu runs an event loop of its own, so the choice is queued first."""
        QTimer.singleShot(0, lambda: self.choose(*path))
        self.click(button)
        # With no window manager, nothing gives the keys back.
        if not any(dialog.isVisible() for dialog in self.window.findChildren(QDialog)):
            self.window.activateWindow()
            settle()

    def choose(self, *path):
        """Click through the menu that is open."""
        for text in path:
            menu = QApplication.activePopupWidget()
            assert isinstance(menu, QMenu)
            action = next(action for action in menu.actions() if action.text().startswith(text))
            assert action.isEnabled()
            menu.setActiveAction(action)
            self.click(menu, menu.actionGeometry(action).center())

    def click_row(self, table, at):
        item = table.item(at, 1)
        table.scrollToItem(item)
        self.click(table.viewport(), table.visualItemRect(item).center())

    def turn_to(self, name, title):
        """One of a panel's forms, by mouse."""
        forms = self.panel(name).forms
        if hasattr(forms.which, "buttons"):
            self.click(forms.which.buttons[title])
        else:
            self.pick(forms.which, title)
        return forms.view


def lit(table):
    """The cells of a result table's lit row."""
    if table.lit is None:
        return None
    return [table.item(table.lit, at).text() for at in range(1, table.columnCount())]


def assert_nothing_stale_is_on_screen(view):
    """Only what has changed is painted again, so compare it with a fresh painting."""
    corner, rgb = view.mapTo(view.window(), QPoint()), QImage.Format.Format_RGB32
    shown = view.screen().grabWindow(
        view.window().winId(), corner.x(), corner.y(), view.width(), view.height()
    )
    fresh = view.window().grab(view.rect().translated(corner))
    assert shown.toImage().convertToFormat(rgb) == fresh.toImage().convertToFormat(rgb)
