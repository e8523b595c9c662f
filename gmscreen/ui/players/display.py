"""Opening the players' display, and keeping it on its monitor."""

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.players import board
from gmscreen.commands.requests import Display
from gmscreen.rules.base import within
from gmscreen.ui.desk import Desk
from gmscreen.ui.players.board_view import BoardView


class PlayersDisplay(QObject):
    def __init__(self, window: QWidget, desk: Desk) -> None:
        super().__init__(window)
        self.window, self.desk, self.view, self.blank = window, desk, BoardView(), False
        self._monitor = ""  # that it fills, or filled until that was unplugged
        self.view.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.view.setWindowIcon(window.windowIcon())
        self.view.double_clicked.connect(
            lambda: self._place(None if self.view.isFullScreen() else self.view.screen())
        )
        desk.changed.connect(self._follow)

    def _follow(self) -> None:
        """After the GM's own window has been painted."""
        if self.view.isVisible():
            QTimer.singleShot(0, self, self._present)

    def _present(self) -> None:
        self.view.present(None if self.blank else board(self.desk.campaign))

    def answer(self, request: Display) -> str:
        screens = QGuiApplication.screens()
        if request.screen is not None:
            within("The screen’s number", request.screen, 1, len(screens))
        if request.how == "off":
            self.view.close()
            return "The players’ display is closed"
        self.blank = request.how == "blank"
        self._present()
        if self.blank:
            return "The players’ display is blank"
        if request.how == "window" or request.screen or not self.view.isVisible():
            others = [
                each for each in screens if each is not self.window.screen() and request.how != "window"
            ]
            others.sort(key=lambda each: each.name() != self.desk.settings.display)
            self._place(screens[request.screen - 1] if request.screen else next(iter(others), None))
        return (
            "The players’ display is on. "
            + "Double-click it for full screen. " * (not self._monitor)
            + "F12 blanks it."
        )

    def _place(self, screen: QScreen | None) -> None:
        """With no screen to fill, it is a window beside the GM's."""
        self._monitor = screen.name() if screen else ""
        self.view.hide()
        self.view.setWindowState(Qt.WindowState.WindowNoState)
        self.view.setScreen(screen or self.window.screen())
        if screen:
            self.view.setGeometry(screen.geometry())
            self.view.setWindowState(Qt.WindowState.WindowFullScreen)
            self.desk.settings.display = self._monitor
        else:
            room = self.window.screen().availableGeometry()
            self.view.setGeometry(
                room.center().x() - 40, room.center().y() - 40, room.width() // 2, room.height() // 2
            )
        self.view.show()

    def monitors_changed(self) -> None:
        """It must not be left covering the GM's screen, and goes back when its own returns."""
        if self.view.isVisible() and (wanted := self._monitor):
            own = (each for each in QGuiApplication.screens() if each.name() == wanted)
            self._place(next(own, None))
            self._monitor = wanted
