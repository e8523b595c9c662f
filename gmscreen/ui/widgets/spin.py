"""A small number with arrows."""

import re

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QSpinBox

from gmscreen.rules.wording import plain, signed
from gmscreen.ui.widgets.fields import ENTER, Field


class Spin(QSpinBox):
    """With a negative `low`, it is a modifier that shows its sign."""

    entered = Signal()

    def __init__(
        self, name: str, low: int = -99, high: int = 99, value: int = 0, compact: bool = False
    ) -> None:
        super().__init__()
        self._padding = 2 if compact else 10
        self.setRange(low, high)
        self.setValue(value)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setLineEdit(Field(name, digits=3))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(
            self.fontMetrics().horizontalAdvance("+00") + 34, self.fontMetrics().height() + self._padding
        )

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def textFromValue(self, value: int) -> str:
        return signed(value) if self.minimum() < 0 else str(value)

    def valueFromText(self, text: str) -> int:
        return int(plain(text)) if re.search(r"\d", text) else 0

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        state = QValidator.State.Invalid
        if re.fullmatch(r"[+-]?\d{0,6}", plain(text)):
            fits = re.search(r"\d", text) and self.minimum() <= self.valueFromText(text) <= self.maximum()
            state = QValidator.State.Acceptable if fits else QValidator.State.Intermediate
        return state, text, position

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.interpretText()
            self.selectAll()
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def set_quietly(self, value: int) -> None:
        with QSignalBlocker(self):
            self.setValue(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()  # scrolling past must not change it

    def take_keys(self) -> None:
        self.setFocus()
        self.selectAll()
