"""The strip under the tracker where a blow is entered."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from gmscreen.game import Totals
from gmscreen.rules.base import Refusal
from gmscreen.rules.damage import Damage
from gmscreen.rules.dice import Dice
from gmscreen.rules.wording import capital, signed
from gmscreen.ui.desk import Desk
from gmscreen.ui.widgets.buttons import Button, Tick
from gmscreen.ui.widgets.fields import ENTER, Field
from gmscreen.ui.widgets.keys import VERTICAL
from gmscreen.ui.widgets.layout import row
from gmscreen.ui.widgets.pick import Pick
from gmscreen.ui.widgets.text import Label
lazy from gmscreen.campaign.steps.blows import Hit
lazy from gmscreen.campaign.steps.pools import ChangePool, Pool
lazy from gmscreen.commands.blows import read_blow, reaimed

USAGE = "9 cut neck, or 9cn. Dice: 2d+1 imp =7. Also (2) for a divisor, dr 4, crit. F1 lists the letters."


class BlowBar(QFrame):
    stepped = Signal(int)  # up or down the tracker

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setObjectName("strip")
        self.desk = desk
        self.field = Field("Damage", "Damage: 9, or 2d+1")
        self.type = Pick("Damage type")
        self.location = Pick("Location")
        self.type.narrow(9)
        self.location.narrow(7)
        self.critical = Tick("Critical", "Roll on the critical table first (! in the damage)")
        self.button = Button("Hit", self.strike, "sword", hint="Land the blow on the selection (Enter)")
        steppers = [part for pool in ("hp", "fp") for part in self._stepper(pool)]
        parts = (self.field, self.type, self.location, self.critical, self.button, row(*steppers, gap=0))
        self.setLayout(row(*parts, grow=self.field, margin=4))
        self.field.returnPressed.connect(self.strike)
        self.field.textEdited.connect(self._preview)
        self.type.activated.connect(lambda: desk.set_blow(type=self.type.value))
        self.location.activated.connect(lambda: desk.aim(self.location.value))
        self.critical.clicked.connect(lambda ticked: desk.set_blow(critical=ticked, critical_roll=None))
        desk.blow_changed.connect(self._show_form)
        desk.changed.connect(self._show_form)
        desk.selected.connect(self._show_form)
        for signal in (desk.selected, self.type.activated, self.critical.clicked):
            signal.connect(lambda: self._preview())
        desk.aimed.connect(self._aim)
        self._show_form()

    def _stepper(self, pool: Pool) -> list[Label | Button]:
        def step(amount: int) -> None:
            self.desk.do(ChangePool(self.desk.selection, pool, amount))

        buttons = (
            Button(
                "", partial(step, amount), icon, "flat", f"{signed(amount)} {pool.upper()} for the selection"
            )
            for amount, icon in ((-1, "minus"), (1, "plus"))
        )
        return [Label(f"  {pool.upper()}", muted=True), *buttons]

    def _show_form(self) -> None:
        blow = self.desk.blow
        rules, chosen = self.desk.campaign.rules, self.desk.chosen
        body = rules.body_of(chosen) if chosen else rules.body
        self.location.follow(
            (rules, body, blow.location),
            lambda: {n: capital(n) for n in (*body.locations, blow.location, "random") if self.desk.has(n)},
        )
        self.type.follow(rules, lambda: {short: capital(name) for short, name in rules.damage_types.items()})
        self.critical.setVisible(self.desk.has("crit"))
        self.type.pick(blow.shown_type)
        self.location.pick(blow.shown_location)
        self.critical.setChecked(blow.critical)
        self.critical.setText("Critical" if blow.critical_roll is None else f"Critical {blow.critical_roll}")

    def _plan(self) -> tuple[Hit, Totals]:
        desk, form = self.desk, self.desk.blow
        damage = Damage(Dice(0), form.type)
        basis = Hit(
            desk.selection, damage, form.location, form.critical, form.critical_roll, behind=form.behind
        )
        parsed = read_blow(self.field.text(), basis, desk.campaign)
        assert isinstance(parsed.action, Hit)
        return parsed.action, parsed.totals

    def _preview(self) -> None:
        typed = None
        if self.field.text().strip():
            self.desk.preview(self._plan, USAGE)
            with suppress(Refusal):
                hit = self._plan()[0]
                typed = (hit.damage.type, hit.location)
        self.desk.set_blow(typed=typed)

    def _aim(self, location: str) -> None:
        # Typed words beat the lists, so change them.
        if any(letter.isalpha() for letter in self.field.text()):
            self.field.setText(reaimed(self.field.text(), location, self.desk.campaign))
        self._preview()

    def strike(self) -> None:
        if self.desk.submit(self._plan):
            self.desk.clear_blow()
            self._leave()
        else:
            self.field.setFocus()

    def _leave(self) -> None:
        self.field.clear()
        self._preview()
        self.desk.go_home()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape keeps what was aimed at and any critical; a second one, in the tracker, drops them."""
        if step := VERTICAL.get(event.key()):
            self.stepped.emit(step)
            return
        if event.key() in ENTER and self.focusWidget() in (self.type, self.location, self.critical):
            self.strike()
            return
        if event.key() == Qt.Key.Key_Escape:
            self._leave()
        super().keyPressEvent(event)
