"""Rows, columns and scrolling, with the window's one spacing."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QHBoxLayout,
    QLayout,
    QLineEdit,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from gmscreen.ui.widgets.text import Label

GAP = 6
STRETCH = None
Part = QWidget | QLayout | None


def _filled(box: QBoxLayout, parts: tuple[Part, ...], grow: Part, margin: int, gap: int) -> QBoxLayout:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(gap)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, int(part is grow))
        else:
            box.addWidget(part, int(part is grow))
    return box


def row(*parts: Part, grow: Part = None, margin: int = 0, gap: int = GAP) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, grow, margin, gap)


def column(*parts: Part, grow: Part = None, margin: int = 0, gap: int = GAP) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, grow, margin, gap)


def boxed(layout: QLayout, name: str = "clear") -> QWidget:
    """`name` picks its look from the style sheet."""
    widget = QWidget()
    widget.setObjectName(name)
    widget.setLayout(layout)
    return widget


def own_viewport(area: QAbstractScrollArea) -> None:
    """Asked for a plain widget that Qt made, PySide first loads every widget class, which takes 6 ms."""
    area.setViewport(QWidget())


def scrolled(content: QWidget, name: str = "clear") -> QScrollArea:
    """So that no panel can force the window to grow."""
    area = QScrollArea()
    area.setObjectName(name)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    own_viewport(area)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    return area


def captioned(text: str, field: QWidget) -> QBoxLayout:
    label = Label(text, muted=True)
    label.setBuddy(field)
    label.setAlignment(field.alignment() if isinstance(field, QLineEdit) else Qt.AlignmentFlag.AlignLeft)
    return column(label, field, gap=1)


def tab_through(*widgets: QWidget) -> None:
    for earlier, later in pairwise(widgets):
        QWidget.setTabOrder(earlier, later)


@contextmanager
def held(*layouts: QLayout) -> Iterator[None]:
    """Each widget that is shown would otherwise have them laid out again."""
    for layout in layouts:
        layout.setEnabled(False)
    try:
        yield
    finally:
        for layout in layouts:
            layout.setEnabled(True)
