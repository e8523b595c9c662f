"""Painting the board, to be read from across a table. It knows nothing of the campaign."""

from functools import lru_cache
from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.players import Board, Figure
from gmscreen.ui.theme import DARK, colour
from gmscreen.ui.widgets.ruler import ruler_for

ROWS = 8  # in a column, which keeps the smallest text at a thirtieth of the height
INKS = {"hurt": DARK.warn, "badly hurt": DARK.bad, "near collapse": DARK.bad}
LEFT, CENTRE = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter


@lru_cache(maxsize=64)
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont()
    font.setBold(bold)
    font.setPixelSize(pixels)
    return font


@lru_cache(maxsize=64)
def _cropped(image: bytes, side: int) -> QPixmap:
    picture = QPixmap()
    if not picture.loadFromData(image):
        return picture
    picture = picture.scaled(
        side, side, Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.TransformationMode.SmoothTransformation
    )
    return picture.copy((picture.width() - side) // 2, 0, side, side)


class BoardView(QWidget):
    double_clicked = Signal()

    def __init__(self) -> None:
        super().__init__(None, Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.board: Board | None = None  # None is blank
        self._drawn = lru_cache(maxsize=3 * ROWS)(self._draw)
        self.setWindowTitle("Players")
        self.setAccessibleName("The players’ display")
        for attribute in (
            Qt.WidgetAttribute.WA_ShowWithoutActivating,
            Qt.WidgetAttribute.WA_OpaquePaintEvent,
        ):
            self.setAttribute(attribute)
        self.setMinimumSize(320, 180)

    def present(self, board: Board | None) -> None:
        if board != self.board:
            self.board = board
            self.setAccessibleDescription(str(board or ""))
            self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.double_clicked.emit()

    @property
    def _unit(self) -> float:
        """A hundredth of the height, or of what that would be on a wide screen."""
        return min(self.height(), self.width() * 9 / 16) / 100

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(DARK.window if self.board else "#000000"))
            if board := self.board:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                margin = 3 * self._unit
                room = QRectF(self.rect()).adjusted(margin, margin, -margin, -margin)
                if board.round:
                    crowded = len(board.figures) > ROWS
                    stage = QRectF(
                        room.left(), room.top(), room.width() * (0.33 if crowded else 0.48), room.height()
                    )
                    self._stage(painter, stage, board)
                    room.setLeft(stage.right() + margin)
                self._order(painter, room, board)

    def _text(
        self, painter: QPainter, box: QRectF, text: str, size: float, ink: str, *, big: bool = False
    ) -> None:
        """A `big` line is centred, and shrinks before it is cut short."""
        bold, pixels = big or size > 4, max(round(size * self._unit), 1)
        least = max(round(min(4, size / 2) * self._unit), 1)
        while (
            big
            and pixels > least
            and (width := ruler_for(_font(pixels, bold)).width(text)) >= int(box.width())
        ):
            pixels = max(int(pixels * box.width() / width) - 1, least)
        painter.setFont(font := _font(pixels, bold))
        painter.setPen(colour(ink))
        cut = Qt.TextElideMode.ElideMiddle if text[-1:].isdigit() else Qt.TextElideMode.ElideRight
        text = ruler_for(font).cut(text, int(box.width()), cut)
        painter.drawText(box, (CENTRE if big else LEFT) | Qt.AlignmentFlag.AlignVCenter, text)

    def _face(self, painter: QPainter, box: QRectF, figure: Figure) -> None:
        ratio = self.devicePixelRatioF()
        if (
            figure.portrait
            and not (picture := _cropped(figure.portrait, round(box.width() * ratio))).isNull()
        ):
            painter.drawPixmap(box, picture, QRectF(picture.rect()))
            return
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour({True: DARK.fp, False: DARK.bad_soft, None: DARK.pill}[figure.friendly]))
        painter.drawRoundedRect(box, box.width() / 8, box.width() / 8)
        words = figure.name.split()
        number = words.pop() if len(words) > 1 and words[-1].isdigit() else ""
        initials = "".join(word[0].upper() for word in words[:2]) + number
        self._text(painter, box, initials, 0.45 * box.height() / self._unit, DARK.text, big=True)

    def _stage(self, painter: QPainter, box: QRectF, board: Board) -> None:
        unit = self._unit
        top = box.center().y() - 47 * unit

        def line(at: float, text: str, size: float, ink: str) -> None:
            self._text(
                painter,
                QRectF(box.left(), top + at * unit, box.width(), 1.4 * size * unit),
                text,
                size,
                ink,
                big=True,
            )

        line(0, f"Round {board.round}", 7, DARK.muted)
        if board.acting is not None:
            acting = board.figures[board.acting]
            self._face(
                painter, QRectF(box.center().x() - 19 * unit, top + 13 * unit, 38 * unit, 38 * unit), acting
            )
            line(53, acting.name, 11, DARK.text)
            states = (acting.health, *acting.signs)
            halves = (states[:2], states[2:]) if len(states) < 5 else (states[:3], states[3:])
            for at, half in zip((68, 75), halves, strict=True):
                line(at, ", ".join(half), 5, INKS.get(acting.health, DARK.muted))
        if board.following not in (None, board.acting):
            line(84, f"Next: {board.figures[board.following or 0].name}", 6.5, DARK.accent)

    def _order(self, painter: QPainter, box: QRectF, board: Board) -> None:
        """All in turn order if they fit; otherwise those who are up, from the one who acts."""
        unit, ratio, places = self._unit, self.devicePixelRatioF(), list(range(len(board.figures)))
        rows = max(int(box.height() / (11.7 * unit)), 1)
        if len(places) > 2 * rows:
            places = places[board.acting or 0 :] + places[: board.acting or 0]
            places.sort(key=lambda at: board.figures[at].health == "down")
        columns, cut = 1 + (len(places) > rows), len(places) > 2 * rows
        rows = min(rows, ceil(len(places) / columns))
        for slot, at in enumerate(places[: columns * rows]):
            width, top = box.width() / columns, box.center().y() - rows * 11.7 * unit / 2
            cell = QRectF(
                box.left() + slot // rows * width, top + slot % rows * 11.7 * unit, width - unit, 10.7 * unit
            )
            if cut and slot == columns * rows - 1:
                self._text(painter, cell.adjusted(2 * unit, 0, 0, 0), "and others", 4, DARK.muted)
            else:
                drawn = self._drawn(board.figures[at], at == board.acting, cell.size().toSize(), ratio, unit)
                painter.drawPixmap(cell.topLeft().toPoint(), drawn)

    def _draw(self, figure: Figure, acting: bool, size: QSize, ratio: float, unit: float) -> QPixmap:
        """At each turn the rows move up, and few of them change."""
        picture = QPixmap(size * ratio)
        picture.setDevicePixelRatio(ratio)
        picture.fill(colour(DARK.window))
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._row(painter, QRectF(QPointF(), size), figure, unit, acting=acting)
        return picture

    def _row(self, painter: QPainter, cell: QRectF, figure: Figure, unit: float, *, acting: bool) -> None:
        down = figure.health == "down"
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(DARK.soft if acting else DARK.window if down else DARK.base))
        painter.drawRoundedRect(cell, unit, unit)
        painter.setOpacity(0.35 if down else 1)
        self._face(painter, QRectF(cell.left() + unit, cell.top() + unit, 8.7 * unit, 8.7 * unit), figure)
        painter.setOpacity(1)
        words = cell.adjusted(11.5 * unit, 0.3 * unit, -unit, -4.6 * unit)
        self._text(painter, words, figure.name, 4.6, DARK.muted if down else DARK.text)
        state = ", ".join((figure.health, *figure.signs)[figure.health == "unhurt" and bool(figure.signs) :])
        self._text(painter, words.translated(0, 4.7 * unit), state, 3.4, INKS.get(figure.health, DARK.muted))
