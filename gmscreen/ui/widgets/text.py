"""Showing the GM's text as text: Qt would take `<b>` for markup, and `&` for a shortcut."""

import re
from functools import lru_cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from gmscreen.ui.widgets.ruler import ruler


def tip(text: str) -> str:
    escaped = with_local_keys(text[:2000]).replace("&", "&amp;").replace("<", "&lt;")
    return f"<p style='white-space: pre-wrap'>{escaped}</p>" if text else ""


def with_local_keys(text: str) -> str:
    """With its Ctrl keys as this system writes them."""
    return re.sub(r"Ctrl\+(?:Shift\+)?\w+", lambda keys: _local(keys[0]), text) if "Ctrl+" in text else text


@lru_cache
def _local(keys: str) -> str:
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def caption(text: str) -> str:
    """For a button or a menu."""
    return text.replace("&", "&&")


def shortened(text: str, most: int) -> str:
    """A number at the end is kept, since it may be all that tells two names apart."""
    number = re.search(r"(?: \d{1,4})?$", text[-5:])
    end = number[0] if number else ""
    return text if len(text) <= most else f"{text[: most - 1 - len(end)]}…{end}"


class Label(QLabel):
    def __init__(self, text: str = "", *, muted: bool = False, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        if muted:
            self.setProperty("muted", True)


class Line(Label):
    """One line that gives way to its neighbours, with the whole of it in the tooltip."""

    def __init__(self, text: str = "", *, muted: bool = False) -> None:
        super().__init__(text, muted=muted)
        self._said = text, ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def say(self, text: str, detail: str = "") -> None:
        if (text, detail) != self._said:
            self._said = text, detail
            self.setText(text)
            self.setToolTip(tip(detail or text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        rule, room = ruler(self), self.width()
        line = rule.cut(self.text(), room)
        left = room - rule.width(line) if self.alignment() & Qt.AlignmentFlag.AlignRight else 0
        QPainter(self).drawStaticText(left, (self.height() - rule.line) // 2, rule.shaped(line))


class Paragraph(Line):
    """As `Line`, for a fixed number of lines, so that new words never move the panel about."""

    def __init__(self, lines: int, *, muted: bool = True) -> None:
        super().__init__(muted=muted)
        self.lines = lines

    def sizeHint(self) -> QSize:
        return QSize(0, self.lines * self.fontMetrics().height())

    def _needed(self) -> int:
        rule = ruler(self)
        return round(rule.height(self.text()[:2000], self.width()) / rule.line)

    def grow(self, fewest: int, most: int) -> None:
        """To hold its text, where nothing lies beneath that would be moved."""
        if self.isVisible() and (lines := min(max(self._needed(), fewest), most)) != self.lines:
            self.lines = lines
            self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        text, lines = self.text(), max(self.height() // self.fontMetrics().height(), 1)
        if self._needed() > lines:
            room = self.width() * (lines - 0.12 * (lines > 1))  # lines end short where they wrap
            text = ruler(self).cut(text, int(room))
        QPainter(self).drawStaticText(0, 0, ruler(self).wrapped(text, self.width()))
