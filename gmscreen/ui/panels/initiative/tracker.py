"""The tracker's view: selection, keys, tooltips and dragging."""

from itertools import accumulate

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPoint,
    QRect,
    QSignalBlocker,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QStandardItemModel,
)
from PySide6.QtWidgets import QAbstractItemView, QApplication, QHeaderView, QTableView
lazy from PySide6.QtWidgets import QToolTip

from gmscreen.campaign.records import Ids
from gmscreen.campaign.status import Badge, describe
from gmscreen.ui import theme
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.initiative.painting import RowPainter
from gmscreen.ui.panels.initiative.rows import COLUMNS, Row, Rows
from gmscreen.ui.panels.register import offered
from gmscreen.ui.widgets.fields import ENTER
from gmscreen.ui.widgets.layout import own_viewport
from gmscreen.ui.widgets.text import tip

SPARED = ("speed", "side", "move", "dr")  # the columns that large text does without, in turn
NARROWEST_NAME = 14  # digits
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
NEAR = 8  # rows


def _headings(parent: QTableView) -> QStandardItemModel:
    """With a model of their own, they are not painted again as the rows or the selection change."""
    model = QStandardItemModel(1, len(COLUMNS), parent)
    model.setHorizontalHeaderLabels([column.title for column in COLUMNS])
    model.setHeaderData(0, Qt.Orientation.Horizontal, LEFT, Qt.ItemDataRole.TextAlignmentRole)
    return model


class Tracker(QTableView):
    cell_chosen = Signal(QModelIndex)
    badge_chosen = Signal(object, QPoint)
    menu_wanted = Signal(QPoint)
    dropped = Signal(object)  # the combatant ahead of whom the selection goes, or None for last

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.rows = desk, Rows()
        self.painter = RowPainter(self.font())
        self._pressed: QPoint | None = None
        self._drop: int | None = None  # the row that a drag would land above
        self._dragged_to, self._scrolling = 0, QTimer(self, singleShot=True, interval=30)
        self._scrolling.timeout.connect(self._drag)
        self._following = self._counts_ap = False
        self._fitted: dict[int, Row] = {}  # by place, as each was when its height was set
        own_viewport(self)
        self.setAccessibleName("Turn order")
        self.setModel(self.rows)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setDragEnabled(True)  # so that pressing on a selection keeps it
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.painter.line)
        header = self.horizontalHeader()
        header.setModel(_headings(self))
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        header.setMinimumSectionSize(1)
        self.selectionModel().selectionChanged.connect(self._selection_changed)
        self.selectionModel().currentChanged.connect(self._repaint_cells)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # spares the layers beneath
        desk.selected.connect(self._show_selection)

    # Following the campaign.

    def follow(self) -> None:
        fight, view, ids = self.desk.campaign.scene.fight, self.viewport().rect(), self.rows.ids
        watched = [
            who
            for who in (fight and fight.turn, *self.desk.selection[:1])
            if who and who in ids and view.contains(self._area(ids.index(who)).center())
        ]
        self._following = True
        if self.rows.follow(self.desk.campaign):
            self._fitted.clear()
        self._following = False
        if self._counts_ap == offered("points", self.desk.campaign):
            self._fit_rows()
        else:
            self._counts_ap = not self._counts_ap
            self._fit()
        self._show_selection()
        for who in watched:  # it may have grown, or those above it
            if who in self.rows.ids:
                self.reveal(who)

    def restyle(self) -> None:
        self.painter = RowPainter(self.font())
        self.verticalHeader().setDefaultSectionSize(self.painter.line)
        self._fit()

    def _fit(self) -> None:
        digit = self.painter.ruler.width("0")
        widths = [round(column.width(with_ap=self._counts_ap) * digit) for column in COLUMNS]
        for at in (at for key in SPARED for at, column in enumerate(COLUMNS) if column.key == key):
            if self.desk.settings.zoom > 0 and sum(widths) + NARROWEST_NAME * digit > self.viewport().width():
                widths[at] = 0
        widths[0] = max(self.viewport().width() - sum(widths), NARROWEST_NAME * digit)
        for at, width in enumerate(widths):
            self.setColumnHidden(at, not width)
            self.setColumnWidth(at, width)
        if (current := self.currentIndex()).isValid() and not widths[current.column()]:
            first = current.siblingAtColumn(0)  # Qt's arrows cannot leave a hidden cell
            self.selectionModel().setCurrentIndex(first, QItemSelectionModel.SelectionFlag.NoUpdate)
        self._fitted.clear()
        self._fit_rows()

    def _fit_rows(self) -> None:
        """Those in or near the view. The rest are fitted as they are scrolled to."""
        if self._following:
            return
        width, top = self.horizontalHeader().length(), max(self.rowAt(0), 0)
        most = top + self.viewport().height() // self.painter.line + NEAR
        changed: dict[int, Row | None] = {}  # as each was
        resized: dict[int, int] = {}  # by how much each has grown
        for at in range(max(top - NEAR, 0), min(most, len(self.rows.ids))):
            if (old := self._fitted.get(at)) is not (row := self.rows.row(at)):
                self._fitted[at], changed[at] = row, old
                if growth := self.painter.height(row, width) - self.rowHeight(at):
                    resized[at] = growth
        for at, growth in resized.items():
            self._resize_row(at, growth)
        edges = self._edges() if changed else []
        for at, old in changed.items():
            self.viewport().update(self.painter.outdated(old, self._fitted[at], self._area(at), edges))
        if not resized:
            return
        bar = self.verticalScrollBar()
        steady = bar.value() + sum(growth for at, growth in resized.items() if at < top)
        self.updateGeometries()
        bar.setValue(steady)

    def _resize_row(self, at: int, growth: int) -> None:
        """The rows beneath are slid along, which is several times faster than painting them."""
        beneath = self.viewport().rect()
        beneath.setTop(max(self._area(at).bottom() + 1 + min(growth, 0), 0))
        with QSignalBlocker(self.verticalHeader()):  # or Qt would paint them all a moment later
            self.verticalHeader().resizeSection(at, self.rowHeight(at) + growth)
        if not beneath.isEmpty():
            self.viewport().scroll(0, growth, beneath)

    def scrollContentsBy(self, across: int, down: int) -> None:
        super().scrollContentsBy(across, down)
        self._fit_rows()

    def _repaint_cells(self, *cells: QModelIndex) -> None:
        for cell in cells:
            self.viewport().update(self.visualRect(cell))

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would repaint every row."""
        self._repaint_cells(self.currentIndex())

    focusOutEvent = focusInEvent

    def _edges(self) -> list[int]:
        widths = map(self.columnWidth, range(len(COLUMNS)))
        return list(accumulate(widths, initial=self.columnViewportPosition(0)))

    def _area(self, at: int) -> QRect:
        header = self.horizontalHeader()
        return QRect(-header.offset(), self.rowViewportPosition(at), header.length(), self.rowHeight(at))

    def reveal(self, who: int) -> None:
        at = self.rows.ids.index(who)
        for _ in range(2):  # the rows around it may grow as they come into view
            area = self._area(at)
            if area.top() < 0 or area.bottom() >= self.viewport().height():
                self.updateGeometries()
                self.scrollTo(self.rows.index(at, 0))

    # The selection lives on the desk; the view mirrors it.

    def _selected(self) -> Ids:
        spans = self.selectionModel().selection().toList()
        places = {at for span in spans for at in range(span.top(), span.bottom() + 1)}
        return tuple(self.rows.ids[at] for at in sorted(places))

    def _selection_changed(self) -> None:
        if not self._following:
            self.desk.select(self._selected())

    def step_selection(self, step: int) -> None:
        if ids := self.rows.ids:
            at = ids.index(self.desk.selection[0]) + step if self.desk.selection else 0
            self.desk.select((ids[min(max(at, 0), len(ids) - 1)],))

    def _show_selection(self) -> None:
        wanted = set(self.desk.selection)
        if wanted == set(self._selected()):
            return
        places = [at for at, who in enumerate(self.rows.ids) if who in wanted]
        selection, flags = QItemSelection(), QItemSelectionModel.SelectionFlag
        for at in places:
            selection.select(self.rows.index(at, 0), self.rows.index(at, len(COLUMNS) - 1))
        self._following = True
        self.selectionModel().select(selection, flags.ClearAndSelect)
        if places:
            current = self.rows.index(places[0], max(self.currentIndex().column(), 0))
            self.selectionModel().setCurrentIndex(current, flags.NoUpdate)
        self._following = False
        if places:
            self._fit_rows()
            self.reveal(self.rows.ids[places[0]])

    # Painting.

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self.viewport())
        painter.eraseRect(
            event.rect()
        )  # the first fillRect takes PySide 3 ms, which is kept out of the start
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        edges, dirty = self._edges(), event.region()
        first, last = self.rowAt(event.rect().top()), self.rowAt(event.rect().bottom())
        selected, accent = set(self.desk.selection), theme.colour(theme.colours.accent)
        for at in range(first, last + 1 if last >= 0 else len(self.rows.ids)) if first >= 0 else ():
            row, area = self.rows.row(at), self._area(at)
            if not (part := dirty.intersected(area).boundingRect()).isEmpty():
                self.painter.paint(painter, row, area, edges, row.who.id in selected, part)
        if self.hasFocus() and self.currentIndex().column() > 0:
            cell = self.visualRect(self.currentIndex())
            painter.setPen(accent)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(
                QRect(cell.x() + 1, cell.y() + 2, cell.width() - 2, self.painter.line - 4), 4, 4
            )
        if self._drop is not None:
            y = self._area(self._drop - 1).bottom() if self._drop else self._area(0).top() + 1
            painter.fillRect(0, y - 1, self.viewport().width(), 3, accent)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()
        else:
            self._fit_rows()

    def _in_margin(self, point: QPoint) -> bool:
        """Left of a name, where a click adds the row to the selection or takes it out."""
        return (
            self.rowAt(point.y()) >= 0
            and point.x() - self.columnViewportPosition(0) < self.painter.indent - 4
        )

    def _badge_at(self, point: QPoint) -> Badge | None:
        at = self.rowAt(point.y())
        if at < 0:
            return None
        area = self._area(at)
        places = self.painter.badge_places(self.rows.row(at), area.width())
        return next((badge for place, badge in places if place.contains(point - area.topLeft())), None)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            at, badge = self.rowAt(event.pos().y()), self._badge_at(event.pos())
            text = (
                badge.detail
                if badge
                else describe(self.desk.campaign, self.rows.row(at).who)
                if at >= 0
                else ""
            )
            if self._in_margin(event.pos()):
                text = "Click here to add this row to the selection, or to take it out."
            QToolTip.showText(event.globalPos(), tip(text), self)
            return True
        return super().viewportEvent(event)

    # Keys and the mouse.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdigit() and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.desk.typed_ahead.emit("owed" if self.desk.owed_in_hand() else "initiative", event.text())
        elif event.key() in (*ENTER, Qt.Key.Key_F2):
            self.cell_chosen.emit(self.currentIndex())
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.desk.select(self.rows.ids[:1] if event.key() == Qt.Key.Key_Home else self.rows.ids[-1:])
        elif event.key() == Qt.Key.Key_Escape:
            self._let_go()
            self.desk.clear_blow()
            self.window().keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, and a stray one must not move the selection."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.pos())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._in_margin(point):
            self.mousePressEvent(event)
        elif badge := self._badge_at(point):
            self.badge_chosen.emit(badge, point)
        elif event.button() == Qt.MouseButton.LeftButton:
            self.cell_chosen.emit(self.indexAt(point))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if event.button() == Qt.MouseButton.LeftButton and not event.modifiers() and self._in_margin(point):
            selected = set(self.desk.selection) ^ {self.rows.ids[self.rowAt(point.y())]}
            self.desk.select(tuple(who for who in self.rows.ids if who in selected) or self.desk.selection)
            return
        super().mousePressEvent(event)
        self._pressed = (
            point if event.button() == Qt.MouseButton.LeftButton and self.rowAt(point.y()) >= 0 else None
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed is None or not self.desk.selection:
            return
        if self._drop is None and abs(point.y() - self._pressed.y()) < QApplication.startDragDistance():
            return
        self._dragged_to = point.y()
        self._drag()

    def _drag(self) -> None:
        """Held near an edge, it goes on scrolling."""
        y, bar, edge = self._dragged_to, self.verticalScrollBar(), self.painter.line // 2
        before = bar.value()
        bar.setValue(before + min(y - edge, 0) + max(y + edge - self.viewport().height(), 0))
        if bar.value() != before:
            self._scrolling.start()
        at = self.rowAt(min(max(y, 0), self.viewport().height()))
        self._drop = len(self.rows.ids) if at < 0 else at + (y > self._area(at).center().y())
        self.viewport().update()

    def _let_go(self) -> int | None:
        """End any drag, and give the place that it had reached."""
        drop, self._drop, self._pressed = self._drop, None, None
        self._scrolling.stop()
        if drop is not None:
            self.viewport().update()
        return drop

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (drop := self._let_go()) is None:
            if event.modifiers() or not self._in_margin(event.position().toPoint()):
                super().mouseReleaseEvent(event)
            return
        ids, moving = self.rows.ids, self.desk.selection
        if len(moving) > 1 or drop - ids.index(moving[0]) not in (0, 1):
            self.dropped.emit(ids[drop] if drop < len(ids) else None)
