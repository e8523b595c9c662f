"""One explosion against many targets, each at their own distance."""

from PySide6.QtWidgets import QGridLayout

from gmscreen.campaign.steps.blows import Blast
from gmscreen.campaign.steps.damage import DamageRoll
from gmscreen.rules.damage import parse_damage
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.widgets.buttons import Button, Tick
from gmscreen.ui.widgets.fields import Field, distance_in
from gmscreen.ui.widgets.layout import GAP, boxed, column, row, scrolled, tab_through
from gmscreen.ui.widgets.roll_box import RollBox
from gmscreen.ui.widgets.text import Line

ACROSS = 3
MOST_LISTED = 120  # of a larger crowd, the selection is listed


class BlastPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.damage = Field("The explosion’s damage", "Damage: 6d cr ex [2d]")
        self.roll = RollBox(desk, "Explosion", self._command, "total")
        self.distances: dict[int, Field] = {}
        self._names: dict[int, Line] = {}
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 2, 0)
        self._grid.setSpacing(4)
        hint = Line("Yards from the centre: 0 is a direct hit. Leave the others empty.", muted=True)
        clear = Button("Clear", self._clear, hint="Empty all the distances")
        targets = self._targets = scrolled(boxed(column(self._grid, None)))
        self.airburst = Tick("Air burst", "Only overhead cover counts against its fragments")
        top = (self.damage, *(self.airburst,) * desk.has("airburst"), self.roll)
        parts = (row(*top, grow=self.damage), row(hint, clear, grow=hint), targets)
        self.setLayout(column(*parts, grow=targets, margin=GAP))
        self.damage.returnPressed.connect(self.roll.roll)
        self.roll.rolled.connect(self._rolled)

    def _command(self) -> Blast:
        yards = ((who, distance_in(field.text())) for who, field in self.distances.items())
        places = tuple((who, each) for who, each in yards if each is not None)
        return Blast(parse_damage(self.damage.text()), places, self.airburst.isChecked())

    def _clear(self) -> None:
        for field in self.distances.values():
            field.clear()

    def _rolled(self) -> None:
        self._clear()
        self.desk.go_home()

    def refresh(self) -> None:
        present, selected = self.desk.campaign.combatants, set(self.desk.selection)
        listed = [
            who
            for who in present
            if (len(present) <= MOST_LISTED and not who.has("dead")) or who.id in selected
        ][:MOST_LISTED]
        if len(selected) > 1:
            listed.sort(key=lambda who: who.id not in selected)
        if [who.id for who in listed] != list(self.distances):
            typed = {who: field.text() for who, field in self.distances.items()}
            for old in (*self.distances.values(), *self._names.values()):
                old.hide()
                old.deleteLater()
            self.distances = {who.id: Field("Distance", "–", 4) for who in listed}
            self._names = {who.id: Line() for who in listed}
            for at, (who, field) in enumerate(self.distances.items()):
                field.setText(typed.get(who, ""))
                field.textEdited.connect(self.roll.preview)
                field.returnPressed.connect(self.roll.roll)
                self._grid.addWidget(field, at // ACROSS, 2 * (at % ACROSS))
                self._grid.addWidget(self._names[who], at // ACROSS, 2 * (at % ACROSS) + 1)
                self._grid.setColumnStretch(2 * (at % ACROSS) + 1, 1)
            airburst = (self.airburst,) * self.desk.has("airburst")
            tab_through(self.damage, *airburst, *self.distances.values(), self.roll.field, self.roll.button)
        for each in listed:
            self._names[each.id].say(each.name)
            self.distances[each.id].setAccessibleName(f"{each.name}: distance")

    def take_keys(self, field: str) -> None:
        """A grenade that has hit brings its damage, and its target as the centre."""
        if thrown := self._thrown():
            self.damage.setText(str(thrown.in_hand.damage))
            if thrown.victim in self.distances:
                self.distances[thrown.victim].setText(f"{thrown.in_hand.distance:g}")
                self._targets.ensureWidgetVisible(self.distances[thrown.victim])
        self.damage.take_keys()

    def _thrown(self) -> DamageRoll | None:
        owed = (each for each in self.desk.campaign.owed if isinstance(each, DamageRoll))
        return next((each for each in owed if each.in_hand.damage and each.in_hand.damage.explosive), None)
