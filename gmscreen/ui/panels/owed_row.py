"""One owed roll, with the field and buttons that answer it."""

import re

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.records import Combatant, Owed
from gmscreen.campaign.steps.answers import Answer, Skip, Which
from gmscreen.campaign.steps.blows import Hit
from gmscreen.campaign.steps.defenses import Defend, DefenseRoll
from gmscreen.game import Action, Totals
from gmscreen.rules.damage import Damage
from gmscreen.rules.dice import Dice
from gmscreen.rules.wording import capital
from gmscreen.ui.desk import Plan
from gmscreen.ui.widgets.buttons import Button
from gmscreen.ui.widgets.fields import Field, totals_in
from gmscreen.ui.widgets.layout import column, row
from gmscreen.ui.widgets.text import Line
lazy from gmscreen.commands.blows import read_blow
lazy from gmscreen.ui.panels.owed import OwedPanel

LETTER = re.compile(r"[^\d\s,;=]")


class OwedRow(QWidget):
    owed: Owed

    def __init__(self, panel: OwedPanel) -> None:
        super().__init__()
        self.panel, self.desk = panel, panel.desk
        self.title, self.target = Line(), Line(muted=True)
        self.field = Field("Real dice", digits=4)
        self.roll = Button("", self.answer, "die", hint="Roll it, or take the typed total (Enter)")
        self.skip = Button("", self.dismiss, "close", "flat", "Skip this roll (Delete)")
        words = column(self.title, self.target, gap=0)
        self.setLayout(row(words, self.field, self.roll, self.skip, grow=words, gap=4))
        self.field.returnPressed.connect(self.answer)
        self.field.textEdited.connect(self._edited)
        self.field.installEventFilter(self)

    def show_roll(self, owed: Owed, who: Combatant) -> None:
        if getattr(self, "owed", None) != owed:
            self.field.clear()
        self.owed, rules = owed, self.desk.campaign.rules
        number, picked = self.desk.defense or (0, None)
        if (
            number == owed.id
            and isinstance(owed, DefenseRoll)
            and isinstance(picked, Defend)
            and not picked.shielding
        ):
            owed = replace(owed, guard=picked.guard)
        target = owed.target(rules, who)
        kind, _, figure = owed.question(rules, who).partition(", ")
        working = ": ".join(filter(None, (capital(owed.cause.text), target.working if target else "")))
        self.title.say(f"{who.name} · {kind}", working)
        self.target.say(" · ".join(filter(None, (figure, owed.cause.text))), working)
        self.field.setPlaceholderText(
            "5 cut" if owed.dice is None else str(owed.dice.bare) if owed.dice.count else "↵"
        )
        rolled = owed.dice is None or bool(owed.dice.count)
        if bool(self.roll.text()) == rolled:
            self.roll.setText("" if rolled else "Yes")
            self.roll.wear("die" if rolled else "")
        self.field.setAccessibleName(f"{who.name}, {kind}: real dice")

    def _which(self) -> Which:
        return Which((self.owed.subject,), self.owed.kind, self.owed.id)

    def _plan(self) -> tuple[Action, Totals]:
        text = self.field.text()
        if self.desk.defense and self.desk.defense[0] == self.owed.id:
            totals = totals_in(text)
            return replace(self.desk.defense[1], rolls_for="nobody" if totals else "anyone"), totals
        if not self._announced(text):
            return Answer(self._which()), totals_in(text)
        basis = Hit((), Damage(Dice(0), "" if self.owed.dice else self.desk.blow.type), "")
        parsed = read_blow(text, basis, self.desk.campaign)
        assert isinstance(parsed.action, Hit)
        return Answer(self._which(), parsed.action.damage, parsed.action.location), parsed.totals

    def _announced(self, text: str) -> bool:
        """Damage as a player calls it out, `9 cut`, and not what the dice showed."""
        return (
            self.owed.kind == "damage"
            and bool(text.strip())
            and (not self.owed.dice or bool(LETTER.search(text)))
        )

    def _edited(self, text: str) -> None:
        if self.panel.typed_ahead and LETTER.search(text) and not self._announced(text):
            self.field.clear()  # a letter shows that it is a blow after all
            self.desk.typed_ahead.emit("initiative", text)
        else:
            self.desk.preview(self._plan)

    def answer(self) -> None:
        if not self._submit(self._plan):
            self.field.selectAll()

    def dismiss(self) -> None:
        self._submit(lambda: (Skip(self._which()), ()))

    def _submit(self, plan: Plan) -> bool:
        before = self.field.hasFocus(), self.owed.subject, self.desk.campaign.scene.last_serial
        if answer := self.desk.submit(plan):
            self.field.clear()
            self.panel.answered(*before)
        return answer is not None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key()
        if pressed == Qt.Key.Key_Delete and not self.field.text():
            self.dismiss()
        elif pressed in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.panel.focus_row(self.panel.rows.index(self) + (1 if pressed == Qt.Key.Key_Down else -1))
        else:
            return False
        return True
