"""Windows that an unplugged monitor would strand."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication


def gather_windows() -> None:
    screens = QGuiApplication.screens()
    for window in QApplication.topLevelWidgets() if screens else ():
        if window.isVisible() and not any(
            each.geometry().contains(window.geometry().center()) for each in screens
        ):
            room = QGuiApplication.primaryScreen().availableGeometry()
            window.resize(window.size().boundedTo(room.size()))
            window.move(room.center() - window.rect().center())
