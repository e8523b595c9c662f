"""A field for real dice, beside the button that takes them or rolls."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.step import Command
from gmscreen.game import Action, Totals
from gmscreen.ui.desk import Desk, Notice, for_a_form
from gmscreen.ui.widgets.buttons import Button
from gmscreen.ui.widgets.fields import Field, totals_in
from gmscreen.ui.widgets.layout import row
from gmscreen.ui.widgets.text import tip

HINT = "Type the total of real dice, or nothing to have them rolled. Then Enter."


class RollBox(QWidget):
    rolled = Signal(object)  # the Answer

    def __init__(
        self, desk: Desk, name: str, build: Callable[[], Action], dice: str = "3d", act: str = ""
    ) -> None:
        """With `act`, it is a plain button of that name."""
        super().__init__()
        self.desk, self.build = desk, build
        self._letters: Mapping[str, Callable[[], object]] = {}
        self._hint = ""
        self.field = Field(f"{name}: real dice", dice, digits=5)
        self.field.setToolTip(tip(HINT))
        self.button = Button(act or "Roll", self.roll, "" if act else "die", hint=f"{name} (Enter)")
        self.setLayout(row(self.field, self.button, gap=4))
        if act:
            self.field.hide()
        self.field.returnPressed.connect(self.roll)
        self.field.textEdited.connect(self._edited)
        # The signal's own text is out of date once a letter has been taken back.
        self.field.textChanged.connect(
            lambda: self.button.setText("Use" if self.field.text().strip() else "Roll")
        )

    def offer_letters(self, letters: Mapping[str, Callable[[], object]], hint: str) -> None:
        """A total has no letters, so in its field they can stand for the panel's other controls."""
        self._letters, self._hint = letters, hint
        self.field.setToolTip(tip(f"{HINT}\n{hint}"))

    def _edited(self, text: str) -> None:
        if act := self._letters.get(text[-1:].lower()):
            self.field.backspace()
            act()
            self.desk.noticed.emit(
                Notice("hint", self._hint)
            )  # in place of a preview that is now out of date
        else:
            self.preview()

    def plan(self) -> tuple[Action, Totals]:
        action, totals = self.build(), totals_in(self.field.text())
        if totals and isinstance(action, Command) and self.desk.campaign.scene.options.dice == "table":
            action = replace(action, rolls_for="nobody")  # what follows from real dice waits for real dice
        return action, totals

    def preview(self) -> None:
        self.desk.preview(self.plan)

    def roll(self) -> None:
        with self.desk.at_once():
            if answer := self.desk.submit(self.plan, worded=for_a_form):
                self.field.clear()
                self.rolled.emit(answer)
            else:
                self.field.selectAll()
