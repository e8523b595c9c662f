"""Buttons that take the focus from Tab but not from a click, so that the tracker keeps its keys."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QPushButton, QWidget

from gmscreen.ui import theme
from gmscreen.ui.widgets.fields import ENTER
from gmscreen.ui.widgets.layout import column, row
from gmscreen.ui.widgets.text import tip

Role = Literal["plain", "primary", "flat", "segment"]


class Button(QPushButton):
    def __init__(
        self,
        text: str,
        act: Callable[[], object] | None,
        icon: str = "",
        role: Role = "plain",
        hint: str = "",
    ) -> None:
        super().__init__(text)
        self.role, self._icon = role, ""
        self.setProperty("role", role)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip(tip(hint))
        if not text:
            self.setAccessibleName(hint)
        self.wear(icon)
        if act:
            self.clicked.connect(lambda: act())

    def wear(self, icon: str | None = None) -> None:
        """That icon, or the same one again, in the theme's ink."""
        before, self._icon = self._icon, self._icon if icon is None else icon
        if self._icon:
            self.setIcon(theme.icon(self._icon, theme.colours.on_accent if self.role == "primary" else ""))
        elif before:
            self.setIcon(QIcon())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)


class Tick(QCheckBox):
    def __init__(self, text: str, hint: str = "") -> None:
        super().__init__(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip(tip(hint))


class Segments(QWidget):
    """A few choices, all in view."""

    picked = Signal(object)

    def __init__(self, name: str, options: Mapping[Any, str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.buttons = {value: Button(label, None, role="segment") for value, label in options.items()}
        self._group = QButtonGroup(self)
        for button in self.buttons.values():
            button.setCheckable(True)
            self._group.addButton(button)
        self._group.buttonClicked.connect(lambda: self.picked.emit(self.value))
        # In a column, so that it can be folded.
        self.setLayout(column(row(*self.buttons.values(), gap=0), gap=2))
        self.pick(next(iter(options)))

    @property
    def value(self) -> Any:
        return next(value for value, button in self.buttons.items() if button.isChecked())

    def pick(self, value: Any) -> None:
        self.buttons[value].setChecked(True)

    def beside(self, step: int) -> Any:
        values = list(self.buttons)
        return values[(values.index(self.value) + step) % len(values)]
