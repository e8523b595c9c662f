"""Fields for a few characters, quick to overtype."""

import re

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
)
from PySide6.QtWidgets import QLineEdit, QSizePolicy

from gmscreen.campaign.names import LONGEST_LINE
from gmscreen.rules.base import Refusal
from gmscreen.rules.distance import read_distance
from gmscreen.rules.wording import plain

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Field(QLineEdit):
    """`digits` fixes its width. It selects itself on focus, so that 12 replaces 10 and does not make 1012."""

    focused = Signal()

    def __init__(self, name: str, placeholder: str = "", digits: int = 0) -> None:
        super().__init__()
        self.digits, self._just_focused = digits, False
        self.setAccessibleName(name)
        self.setAcceptDrops(False)  # a dropped file is the window's
        self.setPlaceholderText(placeholder)
        self.setMaxLength(LONGEST_LINE + 1)  # one too many, so that a longer paste is refused and not cut
        if digits:
            self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance("0") * (self.digits or 12) + 14
        return QSize(width, super().sizeHint().height())

    def event(self, event: QEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and self._leaves_to_window(event):
            return False
        return super().event(event)

    def _leaves_to_window(self, event: QKeyEvent) -> bool:
        if event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo):
            return not (self.isModified() and self.text())  # with nothing typed here, it is the campaign's
        emacs_keys = (Qt.Key.Key_K, Qt.Key.Key_E, Qt.Key.Key_D, Qt.Key.Key_F)  # which X11 line edits claim
        return event.modifiers() == Qt.KeyboardModifier.ControlModifier and event.key() in emacs_keys

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._just_focused = event.reason() == Qt.FocusReason.MouseFocusReason
        self.focused.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if self._just_focused and self.digits:
            self.selectAll()
        self._just_focused = False

    def take_keys(self, text: str | None = None) -> None:
        """Take the focus: with `text` to carry on typing after, or else ready to overtype."""
        self.setFocus()
        if text is None:
            self.selectAll()
        else:
            self.clear()
            self.insert(text)

    def show_value(self, text: str) -> None:
        """Follow the campaign, unless the GM is in the middle of typing here."""
        if text != self.text() and not (self.hasFocus() and self.isModified()):
            self.setText(text)


def totals_in(text: str) -> tuple[int, ...]:
    words = re.split(r"[\s,;=]+", plain(text))
    if not all(re.fullmatch(r"\d{0,9}", word) for word in words):
        raise Refusal(f"“{text}” is not a total. Type what the dice show, or nothing to have them rolled.")
    return tuple(int(word) for word in words if word)


def number_in(text: str, what: str) -> float | None:
    """None for an empty field."""
    text = plain(text).strip()
    if re.fullmatch(r"\d{1,3},\d{1,2}", text):  # a decimal comma
        text = text.replace(",", ".")
    if not re.fullmatch(r"(?:[+-]?(?:\d{1,12}|\d{1,3}(?:,\d{3}){1,3})(?:\.\d{0,3})?)?", text):
        raise Refusal(f"{what} must be a number, not “{text}”.")
    text = text.replace(",", "")
    return None if not text else float(text) if "." in text else int(text)


def figure(value: float | None) -> str:
    """The text that `number_in` reads back."""
    return "" if value is None else str(int(value)) if value % 1 == 0 else str(value)


def distance_in(text: str) -> float | None:
    yards = read_distance(text)
    if yards is None and text.strip():
        raise Refusal(f"“{text}” is not a distance. Type yards, or give a unit, as in 30ft.")
    return yards


def whole_in(text: str, what: str) -> int | None:
    value = number_in(text, what)
    if value is not None and value % 1:
        raise Refusal(f"{what} must be a whole number, not {text}.")
    return None if value is None else int(value)
