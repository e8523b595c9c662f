"""Measuring and shaping text."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QStaticText
from PySide6.QtWidgets import QWidget
lazy from PySide6.QtGui import QTextOption, QTransform


class Ruler:
    """Measures text in one font. Most texts come back at the next step, so the answers are kept."""

    def __init__(self, font: QFont) -> None:
        self._font, self._metrics = font, QFontMetrics(font)
        self.line = self._metrics.height()
        kept = lru_cache(maxsize=1024)
        self.width, self.height, self.cut = kept(self._width), kept(self._height), kept(self._cut)
        self.shaped, self.wrapped = lru_cache(maxsize=512)(self._shape), lru_cache(maxsize=256)(self._wrap)

    def _width(self, text: str) -> int:
        return self._metrics.horizontalAdvance(text)

    def _height(self, text: str, width: int) -> int:
        """Once it is wrapped."""
        return round(self.wrapped(text, width).size().height())

    def _shape(self, text: str) -> QStaticText:
        """It paints several times faster than a string."""
        shaped = QStaticText(text)
        shaped.setTextFormat(Qt.TextFormat.PlainText)
        return shaped

    def _wrap(self, text: str, width: int) -> QStaticText:
        wrapped = self._shape(text.replace("\n", "\N{LINE SEPARATOR}"))
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        wrapped.setTextOption(option)
        wrapped.setTextWidth(width)
        wrapped.prepare(QTransform(), self._font)
        return wrapped

    def _cut(self, text: str, width: int, where: Qt.TextElideMode = Qt.TextElideMode.ElideRight) -> str:
        return self._metrics.elidedText(text, where, width)


ruler_for = lru_cache(maxsize=32)(Ruler)


def ruler(widget: QWidget) -> Ruler:
    return ruler_for(QFont(widget.font()))
