"""A table from the book, with the result's row lit."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from gmscreen.ui import theme
from gmscreen.ui.widgets.fields import ENTER
from gmscreen.ui.widgets.layout import GAP, column, own_viewport
from gmscreen.ui.widgets.ruler import Ruler, ruler
from gmscreen.ui.widgets.text import Label

MARK = "▶"
MARGIN = 4  # on each side of a cell's text
ALIGN = {
    "<": Qt.AlignmentFlag.AlignLeft,
    ">": Qt.AlignmentFlag.AlignRight,
    "^": Qt.AlignmentFlag.AlignHCenter,
}


def _wraps(rule: Ruler, text: str, room: int) -> bool:
    return rule.width(text) > room or "\n" in text


class ResultTable(QTableWidget):
    """`columns` has a letter for each: its alignment, or `*` for one that stretches and wraps."""

    chosen = Signal(int)

    def __init__(
        self, name: str, columns: str, headings: Sequence[str] = (), padding: int = 4, empty: str = ""
    ) -> None:
        super().__init__()
        self._padding = padding
        self._rows: list[tuple[str, ...]] = []  # with a first cell for the mark
        self._heights: list[int] = []  # of each row's text
        self._widths: dict[int, int] = {}
        self._sizes: object = None  # as Qt was last told
        self.lit: int | None = None
        own_viewport(self)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # spares the layers beneath
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        header = self.horizontalHeader()
        header.setMinimumSectionSize(1)
        header.setSectionsClickable(False)
        header.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.reshape(columns, headings)
        self._empty = Label(empty, muted=True, wrap=True) if empty else None
        if self._empty:
            self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self.viewport().setLayout(column(self._empty, margin=GAP))
        self.currentCellChanged.connect(self._leave_the_mark)
        self.cellClicked.connect(lambda at: self.chosen.emit(at))

    def _leave_the_mark(self, number: int, at: int) -> None:
        if number >= 0 and at == 0:  # where the focus would look like a box to tick
            self.setCurrentCell(number, 1)

    def reshape(self, columns: str, headings: Sequence[str]) -> None:
        self._columns, self._headings = f"^{columns}", ("", *headings)
        self.lit, self._rows, self._widths, self._sizes = None, [], {}, None
        self.setRowCount(0)
        self.setColumnCount(len(self._columns))
        self.horizontalHeader().setVisible(bool(headings))
        for at, heading in enumerate(self._headings):
            self.setHorizontalHeaderItem(at, self._heading(heading, at))

    def _heading(self, text: str, at: int) -> QTableWidgetItem:
        item = QTableWidgetItem(text)
        item.setTextAlignment(ALIGN.get(self._columns[at], ALIGN["<"]) | Qt.AlignmentFlag.AlignVCenter)
        return item

    def fill(self, rows: Sequence[Sequence[str]]) -> None:
        before, self._rows = self._rows, [("", *cells) for cells in rows]
        if self._rows == before:
            return
        self.setRowCount(len(rows))
        if self._empty:
            self._empty.setVisible(not rows)
        for number, (cells, old) in enumerate(zip(self._rows, before, strict=False)):
            for at, text in enumerate(cells if cells != old else ()):
                if text != old[at] and (item := self.item(number, at)):
                    item.setText(text)
        for number in range(len(before), len(rows)):
            for at, text in enumerate(self._rows[number]):
                self.setItem(number, at, QTableWidgetItem(MARK if (number, at) == (self.lit, 0) else text))
        self.fit()

    def fit(self, *, measure: bool = True) -> None:
        if measure or not self._widths:
            self._measure()
        spare = (self.viewport().height() - sum(self._heights)) // max(len(self._heights), 1)
        padding = min(max(spare, self._padding), ruler(self).line)
        if (sizes := (self._widths, self._heights, padding)) == self._sizes:
            return
        self._sizes = sizes
        # Told of each size, Qt would paint it all a second time a moment later.
        with QSignalBlocker(self.horizontalHeader()), QSignalBlocker(self.verticalHeader()):
            for at, width in self._widths.items():
                self.setColumnWidth(at, width)
            for number, height in enumerate(self._heights):
                self.setRowHeight(number, height + padding)
        self.updateGeometries()
        self.viewport().update()

    def _measure(self) -> None:
        rule = ruler(self)
        wrapping = [at for at, kind in enumerate(self._columns) if kind == "*"]
        fixed = {at: self._widest(at) for at, kind in enumerate(self._columns) if kind != "*"}
        fixed[0] = rule.line + 2
        self._widths = fixed | self._shares(self.viewport().width() - sum(fixed.values()), wrapping)
        self._heights = heights = [rule.line] * len(self._rows)
        for at in wrapping if self.wordWrap() else ():
            for number, cells in enumerate(self._rows):
                if _wraps(rule, cells[at], room := self._widths[at] - 2 * MARGIN):
                    heights[number] = max(heights[number], rule.height(cells[at], room))

    def _shares(self, room: int, wrapping: list[int]) -> dict[int, int]:
        """By the root of how much each column holds, which keeps rows low. Any to spare is shared evenly."""
        needs = {at: self._widest(at) for at in wrapping} if len(wrapping) > 1 else {}
        if needs and (spare := room - sum(needs.values())) >= 0:
            return {at: width + spare // len(wrapping) for at, width in needs.items()}
        weights = {at: (sum(len(cells[at]) for cells in self._rows) + 1) ** 0.5 for at in wrapping}
        *others, fullest = sorted(wrapping, key=weights.__getitem__)
        widths = {}
        for at in others:
            share = int(room * weights[at] / sum(weights.values()))
            widths[at] = min(needs[at], max(share, min(6 * ruler(self).line, room // len(weights))))
            room -= widths[at]
            del weights[at]
        return widths | {fullest: max(room, 24)}

    def _widest(self, at: int) -> int:
        width = ruler(self).width
        widest = max(map(width, {cells[at] for cells in self._rows}), default=0)
        return max(widest, width(self._headings[at]) if at < len(self._headings) else 0) + 12

    def light(self, number: int | None) -> None:
        if number == self.lit:
            return
        for each, mark in ((self.lit, ""), (number, MARK)):
            if each is not None and (item := self.item(each, 0)):
                item.setText(mark)  # for a screen reader
                self.viewport().update(self._area(each))
        self.lit = number
        self._reveal()

    def _area(self, number: int) -> QRect:
        return QRect(0, self.rowViewportPosition(number), self.viewport().width(), self.rowHeight(number))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own takes three times as long."""
        painter, colours, rule, dirty = QPainter(self.viewport()), theme.colours, ruler(self), event.rect()
        painter.eraseRect(dirty)
        spans = [(self.columnViewportPosition(at), self.columnWidth(at)) for at in range(len(self._columns))]
        first, last = self.rowAt(dirty.top()), self.rowAt(dirty.bottom())
        for number in range(first, last + 1 if last >= 0 else len(self._rows)) if first >= 0 else ():
            if event.region().intersects(area := self._area(number)):
                self._paint_row(painter, rule, number, area, spans)
        if self.hasFocus() and self.currentIndex().isValid():
            painter.setPen(theme.colour(colours.accent))
            painter.drawRect(
                self.visualRect(self.currentIndex()).adjusted(1, 1, -2, -2)
            )  # inside at any scale

    def _paint_row(
        self, painter: QPainter, rule: Ruler, number: int, area: QRect, spans: list[tuple[int, int]]
    ) -> None:
        colours, wraps = theme.colours, self.wordWrap()
        top = area.top() + (area.height() - rule.line) // 2
        if number == self.lit:
            painter.fillRect(area, theme.colour(colours.soft))
            painter.setPen(theme.colour(colours.accent))
            painter.drawStaticText(
                spans[0][0] + (spans[0][1] - rule.width(MARK)) // 2, top, rule.shaped(MARK)
            )
        painter.setPen(theme.colour(colours.text))
        for text, kind, (left, width) in zip(self._rows[number], self._columns, spans, strict=False):
            room = width - 2 * MARGIN
            if kind == "*" and wraps and _wraps(rule, text, room):
                above = (area.height() - rule.height(text, room)) // 2
                painter.drawStaticText(left + MARGIN, area.top() + above, rule.wrapped(text, room))
            elif text:
                line = text if rule.width(text) <= room else rule.cut(text, room)
                indent = {"^": 0.5, ">": 1}.get(kind, 0) * (room - rule.width(line))
                painter.drawStaticText(left + MARGIN + int(indent), top, rule.shaped(line))

    def _reveal(self) -> None:
        if self.lit is not None and (item := self.item(self.lit, 0)):
            self.scrollToItem(item, QAbstractItemView.ScrollHint.PositionAtCenter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit(measure=event.size().width() != event.oldSize().width())
        self._reveal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Space) and self.currentRow() >= 0:
            self.chosen.emit(self.currentRow())
        else:
            super().keyPressEvent(event)
