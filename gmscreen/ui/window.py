"""The main window: menus and the command bar, above the docks."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QToolBar
lazy from PySide6.QtGui import QDragEnterEvent, QDropEvent, QResizeEvent

from gmscreen.commands import requests
from gmscreen.game import Change
from gmscreen.rules.success import total_of
from gmscreen.rules.wording import signed
from gmscreen.ui import theme
from gmscreen.ui.command_bar import CommandBar
from gmscreen.ui.desk import Desk, News, Notice
from gmscreen.ui.docks import Docks
from gmscreen.ui.menus import Menus
from gmscreen.ui.notices import NoticeBoard
from gmscreen.ui.panels.initiative.panel import InitiativePanel
from gmscreen.ui.widgets.buttons import Button
from gmscreen.ui.widgets.layout import GAP, boxed, row
from gmscreen.ui.widgets.text import tip
lazy from gmscreen.ui.banner import Banner
lazy from gmscreen.ui.importing import offer
lazy from gmscreen.ui.monitors import gather_windows

DESIGNED_FOR = QSize(1366, 768)


class Window(QMainWindow):
    finished = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.painted = self.filled = False
        self.banner: Banner | None = None
        self.setContentsMargins(GAP, 0, GAP, GAP)
        self.setWindowIcon(theme.picture("app"))
        if not self.restoreGeometry(desk.settings.geometry):
            room = self.screen().availableSize()
            self.resize(DESIGNED_FOR.boundedTo(room))
            if room.height() < DESIGNED_FOR.height() + 100:  # which leaves no room for the frame
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self._add_command_bar()
        self.docks = Docks(self, desk)
        initiative = self.docks["initiative"].panel
        assert isinstance(initiative, InitiativePanel)
        self.initiative = initiative
        self.menus = Menus(self)
        desk.changed.connect(self._changed)
        desk.announced.connect(self._announce)
        desk.summoned.connect(self._uncover)
        desk.looked_up.connect(lambda: self._close_banner("answer"))
        self._changed(Change(desk.campaign, "rewritten", opened=True))
        desk.go_home()
        self.show()  # first, so that the window manager does its part meanwhile
        theme.dress(self)

    def _add_command_bar(self) -> None:
        desk = self.desk
        self.command_bar, self.notices = CommandBar(desk), NoticeBoard(desk)
        self.undo_button = Button("", partial(desk.do, requests.Undo()), "undo", "flat", "Undo")
        self.redo_button = Button("", partial(desk.do, requests.Redo()), "redo", "flat", "Redo")
        self.keys_button = Button("", None, "keys", "flat", "Keys (F1)")
        self.carried = Button("", desk.carry, "close", hint="Drop the next roll’s modifier")
        bar = row(
            self.command_bar,
            self.notices,
            self.carried,
            row(self.undo_button, self.redo_button, self.keys_button, gap=0),
            gap=12,
        )
        bar.setStretch(0, 26)
        bar.setStretch(1, 66)
        bar.setContentsMargins(0, 2, 0, 2)
        self._bar = QToolBar("command")
        self._bar.setObjectName("command")
        self._bar.setMovable(False)
        self._bar.toggleViewAction().setVisible(False)
        self._bar.addWidget(boxed(bar))
        self.addToolBar(self._bar)

    def _announce(self, text: str, kind: News) -> None:
        self.banner = self.banner or Banner(self)
        self.banner.post(text, kind)
        self._place_banner()

    def _place_banner(self) -> None:
        if self.banner:
            self.banner.place(self._bar.geometry().bottom() + 1, self.initiative)

    def _close_banner(self, only: News | None = None) -> None:
        if self.banner and only in (None, self.banner.kind):
            self.banner.close()

    def _uncover(self, panel: str) -> None:
        if panel not in ("initiative", "owed"):  # to which the keys go by themselves
            self._close_banner()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_banner()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.painted:
            self.painted = True
            QTimer.singleShot(0, self, self._fill_next)

    def _fill_next(self) -> None:
        """The fight is on screen and takes keys. The other panels follow, with room for a key after each."""
        if dock := self.docks.unfilled():
            dock.look()
            QTimer.singleShot(0, self, self._fill_next)
        else:
            self.docks.fill()
            self.setAcceptDrops(True)
            self.filled = True
            self.finished.emit()

    def monitors_changed(self) -> None:
        def settle() -> None:
            if self.menus.display:
                self.menus.display.monitors_changed()
            gather_windows()

        QTimer.singleShot(0, self, settle)  # once Qt has forgotten the monitor

    def restyle(self, **changes: Any) -> None:
        settings = self.desk.settings
        for name, value in changes.items():
            setattr(settings, name, value)
        theme.choose(settings.theme, settings.zoom)
        theme.dress(self)
        for button in self.findChildren(Button):
            button.wear()
        self.desk.restyled.emit()
        if "zoom" in changes:
            self.desk.flushing.emit()
            self.docks.renew()
            self.desk.go_home()  # the field that had the keys may be gone
            self.desk.noticed.emit(Notice("hint", ""))
        settings.save()

    def _changed(self, change: Change) -> None:
        game = self.desk.game
        self._close_banner(None if change.opened else "answer")
        for button, label, keys in (
            (self.undo_button, game.undo_label, "Ctrl+Z"),
            (self.redo_button, game.redo_label, "Ctrl+Shift+Z"),
        ):
            button.setEnabled(bool(label))
            button.setToolTip(tip(f"{button.accessibleName()} ({keys}): {label or 'nothing'}"))
        carried = game.campaign.scene.carried
        self.carried.setVisible(bool(carried))
        if carried:
            self.carried.setText(f"Next roll {signed(total_of(carried))}")
            self.carried.setToolTip(tip(f"{' '.join(map(str, carried))}\nClick to drop it."))
        if change.opened and game.path:
            self.setWindowTitle(f"{game.path.stem} – gmscreen")
            self.desk.settings.opened(game.path)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = tuple(url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile())
        offer(self, self.desk, paths, self.mapToGlobal(event.position().toPoint()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close_banner()
            self.desk.go_home()
            self.desk.noticed.emit(Notice("hint", ""))
        super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if focused := QApplication.focusWidget():
            focused.clearFocus()  # a field commits as it loses the focus
        self.desk.flushing.emit()
        if self.menus.display:
            self.menus.display.view.close()
        settings = self.desk.settings
        settings.unsent_line = self.command_bar.text()
        settings.geometry, settings.layout = bytes(self.saveGeometry().data()), bytes(self.saveState().data())
        settings.save()
        self.docks.stop()
        super().closeEvent(event)
