"""A list of modifiers to tick, some with a size to pick."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from gmscreen.rules.factors import Factor, Ticks
from gmscreen.rules.wording import signed
from gmscreen.ui.widgets.buttons import Tick
from gmscreen.ui.widgets.keys import SIDEWAYS, VERTICAL
from gmscreen.ui.widgets.layout import boxed, column, scrolled
from gmscreen.ui.widgets.pick import Pick
from gmscreen.ui.widgets.spin import Spin
from gmscreen.ui.widgets.text import Label

LONGEST_LIST = 10  # a size with more choices than this is typed


class ListTick(Tick):
    keyed = Signal(object)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*VERTICAL, *SIDEWAYS) or event.text().isalnum():
            self.keyed.emit(event)
        else:
            super().keyPressEvent(event)


class Checklist(QWidget):
    """One stop for Tab. Up, Down or a first letter finds a line, Space ticks it, and Left and Right size
    it."""

    changed = Signal()

    def __init__(self, factors: Iterable[Factor], columns: int = 0) -> None:
        """With no `columns` it is one, and only as wide as it needs."""
        super().__init__()
        self.factors, narrow, columns = tuple(factors), not columns, columns or 1
        self.ticks = {factor.word: ListTick(factor.label, factor.why) for factor in self.factors}
        self.sizes: dict[str, Pick | Spin] = {}
        self.parts: list[QWidget] = []  # in the order that Tab takes
        grid, line = QGridLayout(), 0
        grid.setContentsMargins(0, 0, 2, 0)
        grid.setVerticalSpacing(3)
        grid.setHorizontalSpacing(6)
        sections = list(dict.fromkeys(factor.section for factor in self.factors))
        ordered = sorted(self.factors, key=lambda factor: sections.index(factor.section))
        for section, members in groupby(ordered, lambda factor: factor.section):
            if section:
                heading = Label(section, muted=True)
                heading.setProperty("strong", True)
                grid.addWidget(heading, line, 0, 1, 2 * columns)
            placed = [
                (line + 1 + at // columns, 2 * (at % columns), factor) for at, factor in enumerate(members)
            ]
            for y, x, factor in placed:
                grid.addWidget(self.ticks[factor.word], y, x)
                grid.addWidget(self._size_of(factor), y, x + 1)
                grid.setColumnStretch(x, 1)
                self.parts += filter(None, (self.ticks[factor.word], self.sizes.get(factor.word)))
                self.ticks[factor.word].keyed.connect(partial(self._keyed, factor))
                self.ticks[factor.word].toggled.connect(partial(self._toggled, factor))
            line = placed[-1][0] + 1
        grid.setRowStretch(line, 1)
        self._content = boxed(grid)
        self._ordered = ordered
        for part in self.parts[1:]:
            part.setFocusPolicy(
                Qt.FocusPolicy.ClickFocus if isinstance(part, Spin) else Qt.FocusPolicy.NoFocus
            )
        area = self._area = scrolled(self._content)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setMinimumHeight(40)
        self.setLayout(column(area))
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Maximum if narrow else policy.Expanding, policy.Expanding)

    def _size_of(self, factor: Factor) -> QWidget:
        value = factor.value or min(factor.defenses.values(), default=0)
        if not factor.most:
            return Label(f" {signed(value)}" if value else "", muted=True)
        size: Pick | Spin
        if factor.most <= LONGEST_LIST:
            size = Pick(
                factor.label, {each: signed(each * value) for each in range(factor.least, factor.most + 1)}
            )
            size.activated.connect(partial(self._sized, factor))
        else:
            size = Spin(factor.label, factor.least, factor.most, factor.least, compact=True)
            size.valueChanged.connect(partial(self._sized, factor))
        size.setProperty("compact", True)
        self.sizes[factor.word] = size
        return size

    def sizeHint(self) -> QSize:
        return QSize(self._content.sizeHint().width() + 12, 60)

    def _keyed(self, factor: Factor, event: QKeyEvent) -> None:
        at, size = self._ordered.index(factor), self.sizes.get(factor.word)
        if event.key() not in SIDEWAYS:
            others = self._ordered[at + 1 :] + self._ordered[: at + 1]
            named = (each for each in others if each.label.lower().startswith(event.text().lower()))
            found = self._ordered[at - 1] if event.key() == Qt.Key.Key_Up else next(named, factor)
            self.ticks[found.word].setFocus(Qt.FocusReason.TabFocusReason)
            self._area.ensureWidgetVisible(self.ticks[found.word], 0, 10)
        elif isinstance(size, Spin):
            size.stepBy(SIDEWAYS[event.key()])
        elif size:
            size.pick(size.value + SIDEWAYS[event.key()])
            self._sized(factor, 0)

    def take_keys(self) -> None:
        self.parts[0].setFocus(Qt.FocusReason.TabFocusReason)
        self._area.ensureWidgetVisible(self.parts[0], 0, 10)

    def _toggled(self, factor: Factor, ticked: bool) -> None:
        with QSignalBlocker(self):
            for other in self.factors if ticked and factor.group else ():
                if other is not factor and other.group == factor.group:
                    self.ticks[other.word].setChecked(False)
        self.changed.emit()

    def _sized(self, factor: Factor, size: int) -> None:
        self.ticks[factor.word].setChecked(True)
        self.changed.emit()

    def untick(self, keeping: Iterable[str] = ()) -> None:
        """All but the sections in `keeping`."""
        with QSignalBlocker(self):
            for factor in self.factors:
                if factor.section not in keeping:
                    self.ticks[factor.word].setChecked(False)

    def ticked(self) -> Ticks:
        sizes = {
            word: size.value() if isinstance(size, Spin) else size.value for word, size in self.sizes.items()
        }
        return tuple((word, sizes.get(word, 1)) for word, tick in self.ticks.items() if tick.isChecked())
