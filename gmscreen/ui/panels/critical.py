"""The five critical tables, and applying a result to the blow or the fighter that it concerns."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.records import Entry
from gmscreen.campaign.steps.results import BLOW_TABLES, RollCritical
from gmscreen.game import Action, Totals
from gmscreen.rules.base import Refusal
from gmscreen.rules.damage import parse_damage
from gmscreen.rules.effects import StrikeSelf, of_kind
from gmscreen.rules.tables import Table
from gmscreen.ui.desk import Desk, Notice
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.widgets.buttons import Button, Segments, Tick
from gmscreen.ui.widgets.fields import Field
from gmscreen.ui.widgets.keys import VERTICAL
from gmscreen.ui.widgets.layout import GAP, STRETCH, column, row
from gmscreen.ui.widgets.page_link import PageLink
from gmscreen.ui.widgets.pick import Pick
from gmscreen.ui.widgets.result_table import ResultTable
from gmscreen.ui.widgets.roll_box import RollBox
from gmscreen.ui.widgets.text import Paragraph, caption, shortened

TABLES = {
    "hit": "Hit",
    "head": "Head",
    "miss": "Miss",
    "unarmed": "Unarmed",
    "spell": "Spell",
    "malfunction": "Malfunction",
}


class Circumstances(QWidget):
    """A list for each group of a table's circumstances, and a tick for each of the rest."""

    def __init__(self, table: Table) -> None:
        super().__init__()
        asked = table.circumstances
        groups = dict.fromkeys(each.group for each in asked if each.group)
        self.picks = {
            g: Pick(g, {each.word: each.label for each in asked if each.group == g}) for g in groups
        }
        self.ticks = {each.word: Tick(each.label) for each in asked if not each.group}
        self.setLayout(row(*self.picks.values(), *self.ticks.values(), STRETCH))

    def words(self) -> tuple[str, ...]:
        ticked = (word for word, tick in self.ticks.items() if tick.isChecked())
        picked = (pick.value for pick in self.picks.values() if pick.currentIndex())  # the first goes unsaid
        return (*picked, *ticked)


class CriticalPanel(Panel):
    waits = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._seen: Entry | None = None
        self.total: int | None = None  # the result that is lit
        self._applied = False
        self._shown: Table | None = None
        self.which = Segments("Critical table", TABLES)
        self.roll = RollBox(desk, "Critical roll", lambda: RollCritical(self.which.value, (), self._words()))
        self.asked: dict[str, Circumstances] = {}
        self._asking = column()
        self.table = ResultTable("Critical table", "^*")
        self.note, self.page = Paragraph(2), PageLink(desk)
        self.damage = Field("The fighter’s own damage", "Own damage", 11)
        self.apply = Button("", self._apply, role="primary")
        bottom = row(self.note, self.page, self.damage, self.apply, grow=self.note)
        parts = (row(self.which, STRETCH, self.roll), self._asking, self.table, bottom)
        self.setLayout(column(*parts, grow=self.table, margin=GAP, gap=4))
        self.which.picked.connect(lambda: self._light(None))
        self.table.chosen.connect(lambda at: self._light(self._table().rows[at].rolls[0]))
        self.roll.rolled.connect(self._rolled)
        self.damage.returnPressed.connect(self._apply)

    def _table(self) -> Table:
        return self.desk.campaign.rules.table(self.which.value)

    def _words(self) -> tuple[str, ...]:
        return self.asked[self.which.value].words()

    def _light(self, total: int | None) -> None:
        self.total, self._applied = total, False
        self.refresh()

    def _rolled(self) -> None:
        self._light(self.total)
        if self.visiting:
            self.apply.setFocus()

    def _show_table(self, table: Table) -> None:
        self._shown = table
        results = (table.row(each.rolls[0]) for each in table.rows)
        texts = (f"{result.text} {result.exception}".strip() for result in results)
        self.table.fill([(table.span(each), text) for each, text in zip(table.rows, texts, strict=True)])
        self.note.say(table.note)
        self.page.cite(table.page)

    def refresh(self) -> None:
        if (lit := self.desk.lit(*TABLES)) != self._seen:
            self._seen, self.total, self._applied = lit, lit.total if lit else None, bool(lit and lit.subject)
            self.which.pick(lit.table if lit else self.which.value)
        name, table = self.which.value, self._table()
        if name not in self.asked:
            self.asked[name] = Circumstances(table)
            self._asking.addWidget(self.asked[name])
        for each, asking in self.asked.items():
            asking.setVisible(each == name and bool(table.circumstances))
        if table is not self._shown:
            self._show_table(table)
        self.table.light(None if self.total is None else table.index(self.total))

        who, others = self.desk.chosen, len(self.desk.selection) > 1
        target = (
            "the blow"
            if name in BLOW_TABLES
            else shortened(who.name, 18)
            if who and not others
            else "the selection"
        )
        self.apply.setText("Applied" if self._applied else caption(f"Apply to {target}"))
        self.apply.setEnabled(self.total is not None and not self._applied)
        effects = table.result(self.total, self._words(), final=True).effects if self.total else ()
        self.damage.setVisible(
            any(not blow.damage for blow in of_kind(StrikeSelf, effects)) and not self._applied
        )

    def _plan(self) -> tuple[Action, Totals]:
        if not self.desk.selection:
            raise Refusal("Select the fighter who made the blunder.")
        damage = parse_damage(self.damage.text()) if self.damage.isVisible() and self.damage.text() else None
        return RollCritical(self.which.value, self.desk.selection, self._words(), self.total, damage), ()

    def _apply(self) -> None:
        desk, name = self.desk, self.which.value
        if name not in BLOW_TABLES:
            if desk.submit(self._plan):
                self.damage.clear()
                desk.go_home()
            return
        who, location = desk.chosen, desk.blow.location
        if who and (
            location == "random" or desk.campaign.rules.critical_table(who, location, desk.blow.type) != name
        ):
            desk.aim("face" if name == "head" else "torso")
        desk.set_blow(critical=True, critical_roll=self.total, behind="behind" in self._words())
        desk.noticed.emit(Notice("hint", f"Now type the damage. {self._table().row(self.total or 0).text}"))
        desk.summoned.emit("initiative", "blow")

    def take_keys(self, field: str) -> None:
        self.roll.field.take_keys()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and down turn from one table to the next."""
        if step := VERTICAL.get(event.key()):
            self.which.pick(self.which.beside(step))
            self._light(None)
        else:
            super().keyPressEvent(event)
