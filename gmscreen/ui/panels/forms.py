"""A panel of forms, under a table if it has one."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.widgets.layout import GAP, column
from gmscreen.ui.widgets.line_form import Form, Forms


class FormsPanel(Panel):
    def __init__(self, desk: Desk, name: str, forms: Sequence[Form], above: QWidget | None = None) -> None:
        super().__init__(desk)
        self.forms = Forms(desk, name, forms, 2 if above else 3)
        self.forms.applied.connect(self.done)
        self.setLayout(column(*filter(None, (above, self.forms)), grow=above or self.forms, margin=GAP))

    def refresh(self) -> None:
        self.forms.refresh()

    def take_keys(self, field: str) -> None:
        self.forms.take_keys(field)
