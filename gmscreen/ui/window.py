"""The main window: menus and the command bar, above the docks."""

from functools import partial
from importlib import import_module
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from gmscreen.commands import requests
from gmscreen.game import Change
from gmscreen.store.settings import Theme
from gmscreen.ui import fight_menus, theme
from gmscreen.ui.actions import Act, Item, Submenu, bind, keyed, live_menu
from gmscreen.ui.command_bar import CommandBar
from gmscreen.ui.desk import Desk, Notice
from gmscreen.ui.docks import Docks
from gmscreen.ui.files import file_items
from gmscreen.ui.notices import Banner, NoticeBoard, fixed_bar
from gmscreen.ui.panels.initiative.panel import InitiativePanel
from gmscreen.ui.widgets.buttons import Button
from gmscreen.ui.widgets.layout import GAP, boxed, row
from gmscreen.ui.widgets.text import shortened, tip

DESIGNED_FOR = QSize(1366, 768)
THEMES: dict[Theme, str] = {"system": "As the system", "light": "Light", "dark": "Dark"}


class Window(QMainWindow):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.setContentsMargins(GAP, 0, GAP, GAP)
        self.setWindowIcon(theme.icon("app"))
        if not self.restoreGeometry(desk.settings.geometry):
            room = self.screen().availableSize()
            self.resize(DESIGNED_FOR.boundedTo(room))
            if room.height() < DESIGNED_FOR.height() + 100:  # which leaves no room for the frame
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self._add_command_bar()
        self.banner = Banner(self, desk)
        self.docks = Docks(self, desk)
        self._add_menus()
        desk.changed.connect(self._changed)
        self._changed(Change(desk.campaign, "rewritten", opened=True))
        desk.go_home()

    def _add_command_bar(self) -> None:
        desk = self.desk
        self.command_bar, self.notices = CommandBar(desk), NoticeBoard(desk)
        self.undo_button = Button("", partial(desk.do, requests.Undo()), "undo", "flat", "Undo")
        self.redo_button = Button("", partial(desk.do, requests.Redo()), "redo", "flat", "Redo")
        keys = Button("", self._show_keys, "keys", "flat", "Keys (F1)")
        bar = row(
            self.command_bar, self.notices, row(self.undo_button, self.redo_button, keys, gap=0), gap=12
        )
        bar.setStretch(0, 26)
        bar.setStretch(1, 66)
        bar.setContentsMargins(0, 2, 0, 2)
        self.addToolBar(fixed_bar("command", boxed(bar)))

    def _add_menus(self) -> None:
        desk = self.desk
        menus = {
            "&File": file_items(desk, self),
            "&Edit": self._edit_items(),
            "F&ight": fight_menus.fight_items(desk),
            "&Combatant": fight_menus.selection_items(desk),
            "&Roll": fight_menus.roll_items(desk),
            "&View": self._view_items(),
            "&Help": self._help_items(),
        }
        initiative = self.docks["initiative"].panel
        assert isinstance(initiative, InitiativePanel)
        self.acts = [act for items in menus.values() for act in keyed(items)]
        for title, items in menus.items():
            self.menuBar().addMenu(live_menu(title, items.copy, self))
        for act in self.acts:
            bind(act, initiative.tracker if act.in_tracker else self)

    def _edit_items(self) -> list[Item]:
        desk, game = self.desk, self.desk.game

        def step(word: str, request: requests.Request, label: str, *keys: str) -> Act:
            named = partial(getattr, game, label)
            return Act(
                word, partial(desk.do, request), keys, named, title=lambda: f"{word} {shortened(named(), 50)}"
            )

        def rolled() -> bool:
            return bool(game.last_rolls()[0])

        return [
            step("Undo", requests.Undo(), "undo_label", "Ctrl+Z"),
            step("Redo", requests.Redo(), "redo_label", "Ctrl+Shift+Z", "Ctrl+Y"),
            None,
            Act("Reroll the last roll", partial(desk.do, requests.Retype()), ("Ctrl+R",), rolled),
            Act("Retype the last roll…", partial(desk.summoned.emit, "log", "retype"), ("Ctrl+T",), rolled),
            None,
            Act("Command bar", self._focus_command_bar, ("Ctrl+K",)),
            Act("Search the log", partial(desk.summoned.emit, "log", ""), ("Ctrl+F",)),
        ]

    def _view_items(self) -> list[Item]:
        settings = self.desk.settings

        def panels() -> list[Item]:
            return [
                Act(dock.spec.title, dock.toggle, checked=partial(bool, not dock.isHidden()))
                for dock in self.docks.docks.values()
            ]

        def floating() -> list[Item]:
            return [
                Act(dock.spec.title, dock.toggle_floating, checked=dock.isFloating)
                for dock in self.docks.docks.values()
            ]

        def themes() -> list[Item]:
            return [
                Act(label, partial(self.restyle, theme=name), checked=partial(bool, settings.theme == name))
                for name, label in THEMES.items()
            ]

        def zoom(step: int) -> None:
            self.restyle(zoom=min(max(settings.zoom + step, theme.ZOOMS[0]), theme.ZOOMS[-1]))

        return [
            Submenu("Panels", panels),
            Submenu("Float", floating),
            Act("Reset layout", self.docks.reset),
            None,
            Submenu("Theme", themes),
            Act("Larger text", partial(zoom, 1), ("Ctrl++", "Ctrl+=")),
            Act("Smaller text", partial(zoom, -1), ("Ctrl+-",)),
            Act("Normal text", partial(self.restyle, zoom=0), ("Ctrl+0",)),
        ]

    def _help_items(self) -> list[Item]:
        return [
            Act("Keys", self._show_keys, ("F1",)),
            Act("Commands", lambda: import_module("gmscreen.ui.help").show_commands(self)),
            Act("About gmscreen", lambda: import_module("gmscreen.ui.help").show_about(self)),
        ]

    def _show_keys(self) -> None:
        from gmscreen.ui.help import show_keys

        show_keys(self, self.acts)

    def _focus_command_bar(self) -> None:
        self.activateWindow()
        self.command_bar.take_keys()

    def restyle(self, **changes: Any) -> None:
        settings = self.desk.settings
        for name, value in changes.items():
            setattr(settings, name, value)
        theme.apply(settings.theme, settings.zoom)
        self.desk.restyled.emit()
        settings.save()

    def _changed(self, change: Change) -> None:
        game = self.desk.game
        for button, label, keys in (
            (self.undo_button, game.undo_label, "Ctrl+Z"),
            (self.redo_button, game.redo_label, "Ctrl+Shift+Z"),
        ):
            button.setEnabled(bool(label))
            button.setToolTip(tip(f"{button.accessibleName()} ({keys}): {label or 'nothing'}"))
        if change.opened and game.path:
            self.setWindowTitle(f"{game.path.stem} – gmscreen")
            self.desk.settings.opened(game.path)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.banner.close()
            self.desk.noticed.emit(Notice("hint", ""))
        super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if focused := QApplication.focusWidget():
            focused.clearFocus()  # a field commits as it loses the focus
        self.desk.flushing.emit()
        self.banner.close()
        settings = self.desk.settings
        settings.unsent_line = self.command_bar.text()
        settings.geometry, settings.layout = bytes(self.saveGeometry().data()), bytes(self.saveState().data())
        settings.save()
        super().closeEvent(event)
