"""Breaking rows of controls that large text has made too wide."""

from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QVBoxLayout, QWidget

from gmscreen.ui.widgets.layout import GAP


def fold(panel: QWidget, width: int) -> None:
    """For good: the panel is built anew when the size of the text changes."""
    for column in panel.findChildren(QVBoxLayout):
        for at in reversed(range(column.count())):
            item = column.itemAt(at)
            if isinstance(row := item and item.layout(), QHBoxLayout) and row.count() > 2:
                _break(column, at, row, width - 4 * GAP)


def _break(column: QBoxLayout, at: int, row: QHBoxLayout, room: int) -> None:
    if row.minimumSize().width() <= room or row.count() < 2:
        return
    below = QHBoxLayout()
    below.setSpacing(row.spacing())
    column.insertLayout(at + 1, below)
    while row.count() > 1 and row.minimumSize().width() > room:
        stretch, item = row.stretch(row.count() - 1), row.takeAt(row.count() - 1)
        row.invalidate()
        assert item
        if widget := item.widget():
            below.insertWidget(0, widget, stretch)
        elif layout := item.layout():
            layout.setParent(None)
            below.insertLayout(0, layout, stretch)
    below.insertStretch(0)
    _break(column, at + 1, below, room)
