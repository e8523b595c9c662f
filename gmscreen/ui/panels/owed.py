"""The rolls that are waiting, and the switch for who rolls the NPCs' dice."""

import re
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.records import Combatant, Owed
from gmscreen.campaign.steps.answers import Answer, Skip, Which
from gmscreen.campaign.steps.blows import Hit
from gmscreen.campaign.steps.options import SetOption
from gmscreen.game import Action, Totals
from gmscreen.rules.damage import Damage
from gmscreen.rules.dice import Dice
from gmscreen.rules.wording import capital
from gmscreen.ui.actions import Act, Item, live_menu
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.widgets.buttons import Button, Segments
from gmscreen.ui.widgets.fields import Field, totals_in
from gmscreen.ui.widgets.layout import GAP, STRETCH, boxed, column, row, scrolled
from gmscreen.ui.widgets.text import Label, Line, tip

MOST_SHOWN = 8
LETTER = re.compile(r"[^\d\s,;=]")


class OwedRow(QWidget):
    owed: Owed

    def __init__(self, panel: "OwedPanel") -> None:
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
        target = owed.target(rules, who)
        kind, _, figure = owed.question(rules, who).partition(", ")
        working = ": ".join(filter(None, (capital(owed.cause.text), target.working if target else "")))
        self.title.say(f"{who.name} · {kind}", working)
        self.target.say(" · ".join(filter(None, (figure, owed.cause.text))), working)
        self.field.setPlaceholderText(
            "5 cut" if owed.dice is None else str(owed.dice.bare) if owed.dice.count else "↵"
        )
        self.field.setAccessibleName(f"{who.name}, {kind}: real dice")

    def _which(self) -> Which:
        return Which((self.owed.subject,), self.owed.kind, self.owed.id)

    def _plan(self) -> tuple[Action, Totals]:
        text = self.field.text()
        if not self._announced(text):
            return Answer(self._which()), totals_in(text)
        from gmscreen.commands.blows import read_blow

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
        typing = self.field.hasFocus()
        if self.desk.submit(self._plan):
            self.panel.answered(typing)
        else:
            self.field.selectAll()

    def dismiss(self) -> None:
        typing = self.field.hasFocus()
        if self.desk.do(Skip(self._which())):
            self.panel.answered(typing)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key()
        if pressed == Qt.Key.Key_Delete and not self.field.text():
            self.dismiss()
        elif pressed in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.panel.focus_row(self.panel.rows.index(self) + (1 if pressed == Qt.Key.Key_Down else -1))
        else:
            return False
        return True


class OwedPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.typed_ahead = False  # the digits came from the tracker
        self.rows: list[OwedRow] = []
        self._shown = 0
        self.switch = Segments("Who rolls the NPCs’ dice", {"app": "Program", "table": "Real dice"})
        self.switch.setToolTip(tip("Who rolls what the NPCs owe. A PC’s roll always waits."))
        self.switch.picked.connect(self._switch)
        self.roll_all = Button("All", None, "die", "flat", "Roll or skip many at once")
        self.roll_all.setMenu(live_menu("", self._items_for_all, self))
        self.note = Label(muted=True, wrap=True)
        self.list = column(self.note, STRETCH, gap=4)
        self.scroller = scrolled(boxed(self.list))
        self.scroller.setMinimumHeight(40)
        top = row(Label("NPCs’ dice", muted=True), self.switch, STRETCH, self.roll_all)
        self.setLayout(column(top, self.scroller, grow=self.scroller, margin=GAP))

    def _switch(self, value: str) -> None:
        if value != self.desk.campaign.scene.options.dice and not self.desk.do(SetOption("dice", value)):
            self.refresh()

    def _items_for_all(self) -> list[Item]:
        desk, campaign = self.desk, self.desk.campaign
        npcs = (*campaign.side("ally"), *campaign.side("foe"))
        return [
            Act("Roll all that the NPCs owe", partial(desk.do, Answer(Which(npcs, every=True)))),
            Act("The NPCs make no defense", partial(desk.do, Skip(Which(npcs, "defense", every=True)))),
            Act("Skip all that the NPCs owe", partial(desk.do, Skip(Which(npcs, every=True)))),
        ]

    def refresh(self) -> None:
        campaign = self.desk.campaign
        subjects = {who.id: who for who in campaign.combatants} if campaign.owed else {}
        shown = list(campaign.owed[:MOST_SHOWN])
        selected = next((owed for owed in campaign.owed if self.desk.concerns_selection(owed)), None)
        if selected and selected not in shown:
            shown[-1] = selected
        while len(self.rows) < len(shown):
            self.rows.append(OwedRow(self))
            self.list.insertWidget(len(self.rows) - 1, self.rows[-1])
        for owed, each in zip(shown, self.rows, strict=False):
            each.show_roll(owed, subjects[owed.subject])
        for at, each in enumerate(self.rows):
            if at >= len(shown) and each.field.hasFocus():
                self.desk.go_home()
            each.setVisible(at < len(shown))
        self._shown, more = len(shown), len(campaign.owed) - len(shown)
        self.note.setText(
            f"And {more} more." if more else "No rolls are owed. Any that the rules call for will wait here."
        )
        self.note.setVisible(bool(more) or not shown)
        self.switch.pick(campaign.scene.options.dice)
        self.roll_all.setVisible(any(subjects[owed.subject].side != "pc" for owed in campaign.owed))

    def focus_row(self, at: int) -> None:
        each = self.rows[min(max(at, 0), self._shown - 1)]
        each.field.take_keys()
        self.list.activate()
        self.scroller.ensureWidgetVisible(each, 0, 4)

    def take_keys(self, field: str) -> None:
        self.typed_ahead = False
        owing = (
            at for at, each in enumerate(self.rows[: self._shown]) if self.desk.concerns_selection(each.owed)
        )
        if self._shown:
            self.focus_row(next(owing, 0))
        else:
            self.switch.buttons[self.switch.value].setFocus()

    def take_text(self, text: str) -> None:
        self.typed_ahead = True
        next(each for each in self.rows if each.field is self.focusWidget()).field.take_keys(text)

    def answered(self, typing: bool) -> None:
        """The keys go on to the next roll, unless they came from the tracker for just the one."""
        if self.typed_ahead or (typing and not self._shown):
            self.typed_ahead = False
            self.desk.go_home()
        elif typing and not any(each.field.hasFocus() for each in self.rows):
            self.focus_row(0)
