"""What a search has found, listed beside the fight and never over it."""

from functools import lru_cache

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QFont, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QDockWidget, QWidget

from gmscreen.commands import finding, language  # noqa: F401 - the language declares the verbs
from gmscreen.reference.calculators import Worked, speed_range
from gmscreen.reference.library import library
from gmscreen.reference.search import Index, Item, words_in
from gmscreen.rules.base import Refusal
from gmscreen.rules.distance import read_distance
from gmscreen.rules.success import Modifier
from gmscreen.rules.wording import signed
from gmscreen.ui import theme
from gmscreen.ui.desk import Desk, Notice
from gmscreen.ui.panels.register import PANELS, offered
from gmscreen.ui.widgets.ruler import ruler_for

MOST_LISTED = 9
PAD = 8


@lru_cache(maxsize=4)
def _panels(names: tuple[str, ...]) -> Index:
    return Index(Item("panel", name, PANELS[name].title, "Go to this panel") for name in names)


class Results(QWidget):
    picked = Signal()

    def __init__(self, window: QWidget, desk: Desk) -> None:
        super().__init__(window)
        self.desk = desk
        self.items: list[Item] = []
        self.current = 0
        self._query = ""
        self.setObjectName("results")
        self.setAccessibleName("Search results")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.hide()
        finding.find(desk.campaign, "")

    def search(self, query: str, *, listed: bool = True) -> None:
        self._query, self.current = query, 0
        self.items = self._found(query) if query else []
        self.setVisible(bool(query) and listed)
        if query:
            self._place()
            self.move_by(0)
        else:
            self.desk.noticed.emit(
                Notice("hint", "Type any table, row, command or name. A number is a range.")
            )

    def instead_of(self, line: str) -> bool:
        """A line that fails as a command is a search, if it is the very name of a table or a row."""
        first = next(iter(finding.find(self.desk.campaign, line)), None)
        return bool(first and first.kind == "topic" and set(words_in(line)) <= set(words_in(first.title)))

    def _found(self, query: str) -> list[Item]:
        campaign = self.desk.campaign
        found = finding.find(
            campaign, query, [_panels(tuple(name for name in PANELS if offered(name, campaign)))]
        )
        if worked := self._range():
            found.insert(0, Item("topic", "range", worked.text, worked.working, worked.row))
        return [*found[: MOST_LISTED - 1], Item("log", query, f"Search the log for “{query[:60]}”")]

    def _range(self) -> Worked | None:
        """A bare distance is a range."""
        try:
            yards = read_distance(self._query.lower().removeprefix("range"))
            return None if yards is None else speed_range(self.desk.campaign, yards, 0)
        except Refusal:
            return None

    def _modifier(self, item: Item) -> Modifier | None:
        if item is self.items[0] and (worked := self._range()):
            return worked.modifier
        if item.kind != "topic" or item.row is None:
            return None
        offered = library(self.desk.campaign)[item.id].modifiers(item.row)
        return offered[0] if len(offered) == 1 else None  # among several, the GM picks in the Reference

    def move_by(self, step: int) -> None:
        self.current = (self.current + step) % len(self.items)
        item = self.items[self.current]
        modifier = self._modifier(item)
        sending = f"      Shift+Enter:  {signed(modifier.value)} to the next roll" if modifier else ""
        self.desk.noticed.emit(Notice("preview", _name(item) + sending, item.text))
        self.update()

    def open(self, query: str, *, send: bool) -> None:
        if query != self._query or not self.items:
            self.search(query)
        desk, item = self.desk, self.items[self.current]
        self.hide()
        desk.go_home()
        desk.noticed.emit(
            Notice("done", _name(item), item.text) if item.kind == "topic" else Notice("hint", "")
        )
        if send and (modifier := self._modifier(item)):
            desk.carry(modifier)
        elif item.kind == "topic":
            typing = library(desk.campaign)[item.id].takes_figures and (
                item.row is None or item.id == "cover"
            )
            desk.visit(item.id, item.row, typing=typing or send)
        elif item.kind == "combatant":
            desk.select((int(item.id),))
        elif item.kind == "command":
            desk.prompted.emit(f"{item.id} ")
        elif item.kind == "panel":
            desk.summoned.emit(item.id, "")
        else:
            desk.typed_ahead.emit("log", item.id)
        self._query = ""

    @property
    def _row_height(self) -> int:
        return 2 * self.fontMetrics().height() + PAD

    def _place(self) -> None:
        """On the roomier side of the tracker, or else below it."""
        window = self.window()
        dock = window.findChild(QDockWidget, "initiative")
        assert dock
        fight = QRect(window.mapFromGlobal(dock.mapToGlobal(QPoint())), dock.size())
        top, narrowest = max(min(fight.top(), 70), 0), 18 * self.fontMetrics().height()
        left, width = fight.right() + 6, window.width() - fight.right() - 12
        if fight.left() > width:
            left, width = 6, fight.left() - 12
        if width < narrowest:
            left, width = 6, window.width() - 12
            top = min(fight.bottom(), window.height() - 4 * self._row_height)
        self.items = self.items[: max((window.height() - top - PAD) // self._row_height, 1)]
        self.setGeometry(left, top, min(width, 3 * narrowest), len(self.items) * self._row_height + PAD)
        self.raise_()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours, line = QPainter(self), theme.colours, self.fontMetrics().height()
        plain, bold = QFont(self.font()), theme.bold(self.font())
        rulers = ruler_for(plain), ruler_for(bold)

        def write(area: QRect, text: str, ink: str, *, strong: bool = False, right: bool = False) -> int:
            ruler = rulers[strong]
            text = ruler.cut(text[:300], area.width())
            painter.setFont(bold if strong else plain)
            painter.setPen(theme.colour(ink))
            painter.drawStaticText(
                area.left() + right * (area.width() - ruler.width(text)), area.top(), ruler.shaped(text)
            )
            return ruler.width(text)

        for at, item in enumerate(self.items):
            area = QRect(PAD // 2, PAD // 2 + at * self._row_height, self.width() - PAD, self._row_height)
            if at == self.current:
                painter.fillRect(area, theme.colour(colours.soft))
            first = QRect(area.left() + PAD, area.top() + PAD // 2, area.width() - 2 * PAD, line)
            aside = item.within or (f"/{item.key}" if item.key else item.kind * (item.kind != "topic"))
            taken = write(first.adjusted(first.width() // 2, 0, 0, 0), aside, colours.muted, right=True)
            write(first.adjusted(0, 0, -taken - PAD, 0), item.title, colours.text, strong=True)
            write(first.translated(0, line), item.text, colours.text if at == self.current else colours.muted)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = (int(event.position().y()) - PAD // 2) // self._row_height
        self.current = min(max(at, 0), len(self.items) - 1)
        self.picked.emit()


def _name(item: Item) -> str:
    return f"{item.within} › {item.title}" if item.within else item.title
