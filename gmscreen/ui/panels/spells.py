"""Casting a spell for the selected combatant. Its figures stay on the sheet for next time."""

from PySide6.QtGui import QKeyEvent

from gmscreen.campaign.steps.spells import Cast, ForgetSpell
from gmscreen.rules.base import Refusal
from gmscreen.rules.character import ATTRIBUTES, STATS
from gmscreen.rules.success import Modifier
from gmscreen.rules.time import parse_time, spoken
from gmscreen.rules.weapons import Spell
from gmscreen.rules.wording import capital
from gmscreen.ui.desk import Desk, for_a_form
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.widgets.buttons import Button, Tick
from gmscreen.ui.widgets.fields import Field, distance_in, figure, whole_in
from gmscreen.ui.widgets.keys import VERTICAL
from gmscreen.ui.widgets.layout import GAP, STRETCH, captioned, column, row
from gmscreen.ui.widgets.pick import Pick
from gmscreen.ui.widgets.result_table import ResultTable
from gmscreen.ui.widgets.roll_box import RollBox
from gmscreen.ui.widgets.spin import Spin
from gmscreen.ui.widgets.text import Label, Line


class SpellsPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.title, self.odds = Line(), Line(muted=True)
        self.title.setProperty("strong", True)
        self.table = ResultTable(
            "Spells on the sheet",
            "*^^^<",
            ("Spell", "Skill", "Cost", "Upkeep", "Lasts"),
            empty="A spell that is cast stays here for next time.",
        )
        self.name = Field("Spell", "Name")
        self.skill, self.cost, self.upkeep = (Field(label, digits=5) for label in ("Skill", "Cost", "Upkeep"))
        self.lasts, self.yards = Field("Lasts", "time", 7), Field("Range", "yd", 5)
        self.resisted = Pick(
            "Resisted by", {"": "Not resisted"} | {s: f"Resisted by {STATS[s].label}" for s in ATTRIBUTES}
        )
        self.concentration = Tick(
            "Needs concentration", "While it is on, other spells are at −3 instead of −1"
        )
        self.force = Tick("Force", "Overrule whatever forbids it")
        self.subject = Pick("Subject")
        self.subject.narrow(8)
        self.modifier = Spin("Other modifier")
        self.forget = Button(
            "Forget", lambda: desk.do(ForgetSpell(desk.selection, self.name.text())), "minus"
        )
        self.roll = RollBox(desk, "Casting", self._command)
        figures = (self.name, self.skill, self.cost, self.upkeep, self.lasts)
        named, *others = (captioned(field.accessibleName(), field) for field in figures)
        bottom = row(
            Label("On"),
            self.subject,
            Label("Range"),
            self.yards,
            Label("Other"),
            self.modifier,
            self.roll,
            grow=self.subject,
        )
        kind = row(self.resisted, self.concentration, self.force, STRETCH, self.forget)
        parts = (self.title, self.table, row(named, *others, grow=named), kind, self.odds, bottom)
        self.setLayout(column(*parts, grow=self.table, margin=GAP, gap=4))
        self._caster: int | None = None
        self.table.chosen.connect(self._choose)
        for field in (*figures, self.yards):
            field.textEdited.connect(lambda: self._foresee())
            field.returnPressed.connect(self.roll.roll)
        for signal in (
            self.resisted.activated,
            self.subject.activated,
            self.modifier.valueChanged,
            self.force.toggled,
        ):
            signal.connect(lambda: self._foresee())
        self.modifier.entered.connect(self.roll.roll)
        self.roll.rolled.connect(lambda: self.force.setChecked(False))
        self.roll.rolled.connect(self.done)

    def _known(self) -> tuple[Spell, ...]:
        return self.desk.chosen.sheet.spells if self.desk.chosen else ()

    def _choose(self, at: int) -> None:
        spell = self._known()[at]
        self.name.setText(spell.name)
        for field, value in ((self.skill, spell.skill), (self.cost, spell.cost), (self.upkeep, spell.upkeep)):
            field.setText(figure(value))
        self.lasts.setText(spoken(spell.seconds) if spell.seconds else "")
        self.resisted.pick(spell.resisted_by)
        self.concentration.setChecked(spell.concentration)
        self._foresee()

    def _command(self) -> Cast:
        skill, cost, upkeep = (
            whole_in(f.text(), f.accessibleName()) for f in (self.skill, self.cost, self.upkeep)
        )
        if self.desk.chosen is None:
            raise Refusal("Select the caster first.")
        if skill is None:
            raise Refusal("Pick a spell above, or give a new one its name and skill.")
        seconds = parse_time(self.lasts.text()) if self.lasts.text().strip() else None
        spell = Spell(
            self.name.text(),
            skill,
            cost or 0,
            upkeep,
            seconds,
            self.resisted.value,
            self.concentration.isChecked(),
        )
        yards, modifiers = distance_in(self.yards.text()) or 0, (Modifier(self.modifier.value()),)
        return Cast(self.desk.chosen.id, spell, self.subject.value, yards, modifiers, self.force.isChecked())

    def refresh(self) -> None:
        who = self.desk.chosen
        if (who and who.id) != self._caster:
            self._caster = who.id if who else None
            for field in (
                self.name,
                self.skill,
                self.cost,
                self.upkeep,
                self.lasts,
                self.yards,
                self.roll.field,
            ):
                field.clear()
            self.resisted.pick("")
            self.concentration.setChecked(False)
            self.force.setChecked(False)
        self.title.say(f"{who.name} casts, unless you select another" if who else "Select the caster")
        self.table.fill(
            [
                (
                    s.name,
                    str(s.skill),
                    str(s.cost),
                    figure(s.upkeep) or "–",
                    spoken(s.seconds) if s.seconds else "–",
                )
                for s in self._known()
            ]
        )
        self.subject.offer(
            {None: "Nobody else"} | {e.id: e.name for e in self.desk.campaign.combatants if e is not who}
        )
        self._foresee()

    def _foresee(self) -> None:
        names = [spell.name for spell in self._known()]
        self.table.light(names.index(self.name.text()) if self.name.text() in names else None)
        self.forget.setEnabled(self.table.lit is not None)
        notice = self.desk.foresee(lambda: (self._command(), ()))
        self.odds.say(notice.working or capital(for_a_form(notice.text.rpartition(": owes ")[2])))

    def take_keys(self, field: str) -> None:
        if self._known() and self.table.lit is None:
            self._choose(0)
        (self.roll.field if self._known() else self.name).take_keys()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and down pick the spell."""
        step = VERTICAL.get(event.key())
        if step and self._known():
            self._choose(((self.table.lit or 0) + step) % len(self._known()))
        else:
            super().keyPressEvent(event)
