"""One declaration gives an action its menu entry, its keys, its tooltip and its line under F1."""

import sys
from collections.abc import Callable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from gmscreen.rules.base import Record
from gmscreen.ui.widgets.text import caption

PLATFORM = sys.platform
# Keys are declared as on Linux. These stand in for them elsewhere, and the first is the one shown.
# On macOS Qt reads Ctrl as Command, and a laptop needs Fn for the F keys and for Del.
LOCAL_KEYS: dict[str, dict[str, tuple[str, ...]]] = {
    "win32": {"Ctrl+Shift+Z": ("Ctrl+Y", "Ctrl+Shift+Z")},
    "darwin": {
        "Ctrl+Y": ("Ctrl+Shift+Z",),
        "Del": ("Ctrl+Backspace", "Del"),
        "F1": ("Ctrl+/", "F1"),  # Command+? is the system's search of the menus
        "F11": ("Ctrl+L",),  # F11 shows the desktop
        "F12": ("Ctrl+Shift+L", "F12"),
        "F5": ("Ctrl+Shift+R", "F5"),  # Command+R rerolls
    },
}
# What macOS moves to the application's menu. Qt would guess from the text, which may be the GM's own.
ROLES = {
    "About gmscreen": QAction.MenuRole.AboutRole,
    "Campaign settings…": QAction.MenuRole.PreferencesRole,
    "Quit": QAction.MenuRole.QuitRole,
}


class Act(Record, frozen=True):
    text: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    enabled: Callable[[], object] | None = None
    checked: Callable[[], bool] | None = None
    title: Callable[[], str] | None = None  # the text, where it depends on the moment
    shown: Callable[[], bool] | None = None  # where a campaign may have no use for it

    @property
    def in_tracker(self) -> bool:
        """A key with no Ctrl belongs to the tracker; elsewhere it is typing."""
        return bool(self.keys) and not self.keys[0].startswith(("Ctrl", "F1", "F5"))


class Submenu(Record, frozen=True):
    text: str
    items: Callable[[], list[Item]]  # asked each time that it opens
    enabled: Callable[[], object] | None = None


Item = Act | Submenu | None  # None is a separator


def local_keys(*declared: str) -> list[str]:
    changes = LOCAL_KEYS.get(PLATFORM, {})
    return list(dict.fromkeys(key for each in declared for key in changes.get(each, (each,))))


def key_text(key: str) -> str:
    return QKeySequence(local_keys(key)[0]).toString(QKeySequence.SequenceFormat.NativeText)


def fill(menu: QMenu, items: list[Item]) -> QMenu:
    for old in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
        old.deleteLater()
    menu.clear()
    menu.setFocus()  # as it opens; otherwise the tracker's letters go on acting behind it
    for item in items:
        if item is None:
            menu.addSeparator()
            continue
        if isinstance(item, Act) and item.shown and not item.shown():
            continue
        if isinstance(item, Submenu):
            action = menu.addMenu(live_menu(item.text, item.items, menu))
        else:
            text = caption(item.title() if item.title else item.text)
            action = menu.addAction(f"{text}\t{key_text(item.keys[0])}" if item.keys else text)
            action.triggered.connect(lambda _=False, act=item: act.run())
            if item.checked:
                action.setCheckable(True)
                action.setChecked(item.checked())
        action.setMenuRole(ROLES.get(item.text, QAction.MenuRole.NoRole))
        action.setEnabled(item.enabled is None or bool(item.enabled()))
    return menu


def live_menu(text: str, items: Callable[[], list[Item]], parent: QWidget) -> QMenu:
    """A menu that is built as it opens, so that it is never out of date and costs nothing until then."""
    menu = QMenu(text, parent)
    menu.aboutToShow.connect(lambda: fill(menu, items()))
    if PLATFORM == "darwin" and isinstance(parent, QMainWindow):
        fill(menu, items())  # its menu bar hides an empty menu, and needs the roles from the start
    return menu


def keyed(items: list[Item]) -> Iterator[Act]:
    return (item for item in items if isinstance(item, Act) and item.keys)


def bind(act: Act, widget: QWidget) -> None:
    """Its keys work even where its menu entry is greyed, so that a refusal can say why."""
    action = QAction(widget)
    action.setShortcuts([QKeySequence(key) for key in local_keys(*act.keys)])
    scope = Qt.ShortcutContext
    action.setShortcutContext(scope.WidgetShortcut if act.in_tracker else scope.ApplicationShortcut)
    action.triggered.connect(lambda: act.run())
    widget.addAction(action)
