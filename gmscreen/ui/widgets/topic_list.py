"""The tables to tick, in columns."""

from collections.abc import Container, Iterable
from itertools import groupby
from time import monotonic

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from gmscreen.reference.topics import Topic
from gmscreen.ui import theme
from gmscreen.ui.widgets.pick import PAUSE
from gmscreen.ui.widgets.ruler import ruler

ROWS = 27  # as many as a laptop shows
TICKED, CLEAR = Qt.CheckState.Checked, Qt.CheckState.Unchecked


def _inert(text: str) -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    item.setFlags(Qt.ItemFlag.NoItemFlags)
    return item


class TopicList(QTableWidget):
    """No group is split between two columns. A click or Space ticks a table, and typing finds one."""

    def __init__(self, topics: Iterable[Topic], ticked: Container[str]) -> None:
        super().__init__()
        self.ticks: dict[str, QTableWidgetItem] = {}
        self._sought, self._sought_at = "", 0.0
        self.setAccessibleName("Tables to print")
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
            header.setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(ruler(self).line + 4)
        self._fill(self._columns(topics, ticked))
        self.itemClicked.connect(self._toggle)

    def _columns(self, topics: Iterable[Topic], ticked: Container[str]) -> list[list[QTableWidgetItem]]:
        columns: list[list[QTableWidgetItem]] = [[]]
        for group, members in groupby(topics, lambda topic: topic.group):
            items = [heading := _inert(group)]
            heading.setFont(theme.bold(self.font()))
            heading.setForeground(theme.colour(theme.colours.muted))
            for topic in members:
                self.ticks[topic.id] = item = QTableWidgetItem(topic.title)
                item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
                item.setCheckState(TICKED if topic.id in ticked else CLEAR)
                items.append(item)
            if len(columns[-1]) + len(items) > ROWS:
                columns.append([])
            columns[-1] += items
        return columns

    def _fill(self, columns: list[list[QTableWidgetItem]]) -> None:
        self.setColumnCount(len(columns))
        self.setRowCount(max(map(len, columns)))
        for x, items in enumerate(columns):
            for y in range(self.rowCount()):
                self.setItem(y, x, items[y] if y < len(items) else _inert(""))
            self.setColumnWidth(x, max(ruler(self).width(item.text()) for item in items) + 44)

    def _toggle(self, item: QTableWidgetItem) -> None:
        if item.flags() & Qt.ItemFlag.ItemIsEnabled:
            item.setCheckState(CLEAR if item.checkState() == TICKED else TICKED)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and (item := self.currentItem()):
            self._toggle(item)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's own keeps to one column."""
        self._sought = self._sought * (monotonic() - self._sought_at < PAUSE) + search.lower()
        self._sought_at = monotonic()
        if found := next(
            (each for each in self.ticks.values() if each.text().lower().startswith(self._sought)), None
        ):
            self.setCurrentItem(found)
