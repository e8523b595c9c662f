"""A list to pick from, by mouse or by typing."""

import re
from collections.abc import Callable, Iterable, Mapping
from time import monotonic
from typing import Any

from PySide6.QtCore import QSignalBlocker, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox
lazy from PySide6.QtWidgets import QStyle, QStyleOptionComboBox, QStylePainter

from gmscreen.rules.wording import plain
from gmscreen.ui.widgets.fields import ENTER, Field
from gmscreen.ui.widgets.ruler import ruler

PAUSE = 0.8  # seconds, after which a letter begins a new search of a list


class Pick(QComboBox):
    """A list of values by label. If it is `editable`, other words can be typed."""

    def __init__(
        self, name: str, options: Mapping[Any, str] | Iterable[str] = (), editable: bool = False
    ) -> None:
        super().__init__()
        self._options: dict[Any, str] = {}
        self._values: list[Any] = []
        self._basis: object = None
        self._sought, self._sought_at = "", 0.0
        self._labels = QStringListModel(
            self
        )  # which takes 200 names several times faster than Qt's usual one
        self.setModel(self._labels)
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setMaxVisibleItems(24)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if editable else Qt.FocusPolicy.TabFocus)
        self.field = Field(name) if editable else None
        if self.field:
            self.setLineEdit(self.field)
            self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            self.narrow(8)
        self.offer(options)

    def narrow(self, letters: int) -> None:
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)

    def follow(self, basis: object, options: Callable[[], Mapping[Any, str] | Iterable[str]]) -> None:
        """Offer them, unless they are made from the same `basis` as last time."""
        if basis != self._basis:
            self._basis = basis
            self.offer(options())

    def offer(self, options: Mapping[Any, str] | Iterable[str]) -> None:
        options = dict(options) if isinstance(options, Mapping) else {option: option for option in options}
        if options == self._options and list(options) == self._values:
            return
        typed, picked = self.currentText(), self.value
        self._options, self._values = options, list(options)
        with QSignalBlocker(self):
            self._labels.setStringList(list(options.values()))
            if self.field:
                self.setEditText(typed)
            else:
                self.pick(picked)

    @property
    def value(self) -> Any:
        return self._values[at] if 0 <= (at := self.currentIndex()) < len(self._values) else None

    def pick(self, value: Any) -> None:
        if value in self._options:
            self.setCurrentIndex(self._values.index(value))

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = ruler(self).cut(self.currentText(), self.width() - 30)
        if self.field or shown == self.currentText():
            super().paintEvent(event)
            return
        self.initStyleOption(option := QStyleOptionComboBox())
        option.currentText = shown
        painter = QStylePainter(self)  # Qt would cut it off in the middle of a letter
        painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
        painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, 600))
        super().showPopup()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown) or (
            event.text() == "=" and not self.field
        ):
            event.ignore()  # they turn the panel's pages, or go to its dice
        elif event.key() in ENTER and self.field:  # one Enter takes the completion and acts on it
            self.field.returnPressed.emit()
            event.ignore()
        elif self.field or not self._seek(event.text()):
            super().keyPressEvent(event)

    def _seek(self, letter: str) -> bool:
        """Qt's own search ends at a space, and finds only the first word. One letter again goes to the
        next."""
        self._sought *= monotonic() - self._sought_at < PAUSE
        if not (letter.isalnum() or (self._sought and letter in (" ", "-"))):
            return False
        self._sought, self._sought_at = self._sought + letter.lower(), monotonic()
        labels = [" " + re.sub(r"[^\w]+", " ", plain(label)) for label in self._options.values()]
        cycling = len(set(self._sought)) == 1
        sought, start = (
            " " + (letter.lower() if cycling else self._sought.replace("-", " ")),
            self.currentIndex() + cycling,
        )
        order = [*range(start, len(labels)), *range(start)] if cycling else range(len(labels))
        found = [at for at in order if labels[at].startswith(sought)] or [
            at for at in order if sought in labels[at]
        ]
        if found and found[0] != self.currentIndex():
            self.setCurrentIndex(found[0])
            self.activated.emit(found[0])
        return True

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past must not change it
