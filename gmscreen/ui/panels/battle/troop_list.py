"""One side's elements, to choose from."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QItemSelectionModel, QPoint, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QToolTip, QTreeWidget, QTreeWidgetItem

from gmscreen.optional.mass_combat.listing import statistics
from gmscreen.optional.mass_combat.records import Element
from gmscreen.ui import theme
from gmscreen.ui.widgets.fields import ENTER
from gmscreen.ui.widgets.layout import own_viewport
from gmscreen.ui.widgets.ruler import ruler
from gmscreen.ui.widgets.text import tip

FORCE_COLUMN = 3


class TroopRow(QTreeWidgetItem):
    """It stays with its element, and passes from one list to the other as the turn does."""

    def __init__(self, element: Element, state: str) -> None:
        super().__init__()
        self.element, self.state = element, state
        self.dress()

    def follow(self, element: Element, state: str) -> None:
        if element.fate != self.element.fate:
            self.setSelected(False)
        if (element, state) != (self.element, self.state):
            self.element, self.state = element, state
            self.dress()

    def dress(self) -> None:
        element = self.element
        self.cells = element.name, element.strength, str(element.reach or ""), element.force, self.state
        for at, text in enumerate(self.cells):
            self.setText(at, text)


class TroopList(QTreeWidget):
    entered = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.rows: list[TroopRow] = []
        own_viewport(self)
        self.setAccessibleName(name)
        self.setHeaderLabels(["", "TS", "Range", "Force", ""])
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)  # or only the first cell of the last row in focus is painted again
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.header().setSectionsMovable(False)
        self.setMinimumHeight(4 * self.fontMetrics().height())

    @property
    def chosen(self) -> list[Element]:
        return [
            self.rows[at].element
            for at in sorted(index.row() for index in self.selectionModel().selectedRows())
        ]

    def release(self) -> None:
        """Give up the rows, so that either list can take them."""
        self.rows = []
        self.selectionModel().clear()
        self.invisibleRootItem().takeChildren()

    def fill(self, forces: list[str], rows: list[TroopRow], chosen: Iterable[TroopRow]) -> None:
        """After `release`. Those of `chosen` that are still here are selected again."""
        title = "Others" if len(forces) > 1 else "".join(forces)
        self.headerItem().setText(0, title)
        self.setColumnHidden(FORCE_COLUMN, len(forces) < 2)
        self.rows = rows
        self.addTopLevelItems(rows)
        for row in chosen:
            if row.treeWidget() is self:
                self.setCurrentItem(
                    row, 0, QItemSelectionModel.SelectionFlag.Select | QItemSelectionModel.SelectionFlag.Rows
                )
        metrics = self.fontMetrics()
        name, force = (
            min(metrics.horizontalAdvance(max(texts, key=len)) + 24, 10 * metrics.height())
            for texts in ([title, *(row.element.name for row in rows)], ["Force", *forces])
        )
        widths = (
            name,
            metrics.horizontalAdvance("(0,000)") + 12,
            metrics.horizontalAdvance("Range") + 10,
            force,
        )
        for at, width in enumerate(widths):
            self.setColumnWidth(at, width)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own takes three times as long."""
        painter, colours, rule = QPainter(self.viewport()), theme.colours, ruler(self)
        spans = [(self.columnViewportPosition(at), self.columnWidth(at)) for at in range(self.columnCount())]
        first = self.indexAt(QPoint(0, event.rect().top()))
        area, current = self.visualRect(first), self.currentIndex().row() if self.hasFocus() else None
        area.setWidth(self.viewport().width())
        for at in range(first.row(), len(self.rows)) if first.isValid() else ():
            if area.top() > event.rect().bottom():
                break
            row, top = self.rows[at], area.top() + (area.height() - rule.line) // 2
            if row.isSelected():
                painter.fillRect(area, theme.colour(colours.soft))
            if at == current:
                painter.setPen(theme.colour(colours.accent))
                painter.drawRect(area.adjusted(1, 1, -2, -2))  # inside at any scale
            painter.setPen(theme.colour(colours.muted if row.element.fate else colours.text))
            for text, (left, width) in zip(row.cells, spans, strict=True):
                if text and width:
                    painter.drawStaticText(left + 4, top, rule.shaped(rule.cut(text, width - 6)))
            area.translate(0, area.height())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            row = self.itemAt(event.pos())
            text = f"{statistics(row.element)}. {row.state}".strip() if isinstance(row, TroopRow) else ""
            QToolTip.showText(event.globalPos(), tip(text), self)
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        paging = event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
        if event.key() in ENTER:
            self.entered.emit()
        elif paging or event.text().isdigit() or event.text() in (".", ">"):
            event.ignore()  # they are for the panel
        else:
            super().keyPressEvent(event)
