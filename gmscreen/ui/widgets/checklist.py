"""A list of modifiers to tick, some with a size to pick."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from gmscreen.rules.success import Modifier, Modifiers
from gmscreen.rules.tables import Factor
from gmscreen.rules.wording import signed
from gmscreen.ui.widgets.buttons import Tick
from gmscreen.ui.widgets.fields import Pick
from gmscreen.ui.widgets.layout import boxed, column, scrolled
from gmscreen.ui.widgets.text import Label


class Checklist(QWidget):
    changed = Signal()

    def __init__(self, factors: tuple[Factor, ...]) -> None:
        super().__init__()
        self.factors = factors
        self.ticks = {factor.word: Tick(factor.label) for factor in factors}
        self.sizes: dict[str, Pick] = {}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 2, 0)
        grid.setSpacing(3)
        grid.setRowStretch(len(factors), 1)
        for at, factor in enumerate(factors):
            grid.addWidget(self.ticks[factor.word], at, 0)
            self.ticks[factor.word].toggled.connect(partial(self._toggled, factor))
            if factor.limit:
                values = range(factor.value, factor.limit + factor.value, factor.value)
                size = self.sizes[factor.word] = Pick(
                    factor.label, {value: signed(value) for value in values}
                )
                size.setProperty("compact", True)
                size.activated.connect(partial(self._sized, factor))
                grid.addWidget(size, at, 1)
            else:
                grid.addWidget(Label(f" {signed(factor.value)}", muted=True), at, 1)
        self._content = boxed(grid)
        area = scrolled(self._content)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(area))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(self._content.sizeHint().width() + 12, 60)

    def _toggled(self, factor: Factor, ticked: bool) -> None:
        for other in self.factors if ticked and factor.group else ():
            if other is not factor and other.group == factor.group:
                self.ticks[other.word].setChecked(False)
        self.changed.emit()

    def _sized(self, factor: Factor, index: int) -> None:
        self.ticks[factor.word].setChecked(True)
        self.changed.emit()

    def modifiers(self) -> Modifiers:
        ticked = (factor for factor in self.factors if self.ticks[factor.word].isChecked())
        return tuple(Modifier(self.sizes[f.word].value if f.limit else f.value, f.word) for f in ticked)
