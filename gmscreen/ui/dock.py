"""A dock, which is filled with its panel when it is first seen."""

from importlib import import_module

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.panels.register import PanelSpec
from gmscreen.ui.widgets.layout import scrolled
from gmscreen.ui.widgets.text import caption, shortened
lazy from gmscreen.ui.widgets.folding import fold


class Dock(QDockWidget):
    def __init__(self, name: str, spec: PanelSpec, desk: Desk, window: QMainWindow) -> None:
        super().__init__(caption(shortened(spec.title, 28)), window)
        self.setObjectName(name)
        self.spec, self.desk = spec, desk
        self.showing = False
        self._panel: Panel | None = None
        self.setWidget(QWidget())
        self.setMinimumSize(160, 90)

    @property
    def panel(self) -> Panel:
        if self._panel is None:
            module = import_module(f"gmscreen.ui.panels.{self.spec.module}")
            self._panel = getattr(module, self.spec.widget)(self.desk, *filter(None, [self.spec.topic]))
            assert self._panel
            self.setWidget(scrolled(self._panel, "panel"))
            self._panel.setAutoFillBackground(True)  # which spares painting the four layers beneath it
            if self.desk.settings.zoom > 0:
                self._panel.widened.connect(self._fold, Qt.ConnectionType.QueuedConnection)
                self._panel.widened.emit()
        return self._panel

    def _fold(self) -> None:
        if self._panel and self.showing and self._panel.minimumSizeHint().width() > self.width():
            fold(self._panel, self.width() - self.fontMetrics().height())

    def empty(self) -> None:
        if self._panel and (old := self.widget()):
            self._panel.set_showing(False)
            self._panel = None
            self.setWidget(QWidget())
            old.deleteLater()

    def set_showing(self, showing: bool) -> None:
        self.showing = showing
        if showing or self._panel:
            self.panel.set_showing(showing)

    @property
    def in_view(self) -> bool:
        """A dock behind a tab is "visible" too, but parked outside its parent."""
        return self.isVisible() and (self.isFloating() or self.geometry().right() >= 0)

    def look(self) -> None:
        self.set_showing(self.in_view)

    def toggle(self) -> None:
        if self.isHidden():
            self.bring_forward()
        else:
            self.close()

    def toggle_floating(self) -> None:
        """Behind a tab or closed, it has no place or size of its own to float at."""
        window, placed = self.parentWidget(), self.showing
        self.setFloating(not self.isFloating())
        if window and self.isFloating() and not placed:
            self.resize(window.width() * 3 // 7, window.height() // 2)
            others = sum(
                each.isFloating() and each.isVisible()
                for each in window.findChildren(Dock)
                if each is not self
            )
            self.move(
                window.mapToGlobal(window.rect().center()) - self.rect().center() + QPoint(30, 30) * others
            )
        self.bring_forward()

    def bring_forward(self) -> None:
        if not self.showing:
            self.show()
            self.raise_()
            self.set_showing(True)
