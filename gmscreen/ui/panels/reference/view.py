"""One topic: its table, its calculator or its dice, and the modifier that can be sent from it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.steps.house import RollTable
from gmscreen.commands.requests import Reply
from gmscreen.reference.topics import Topic
from gmscreen.rules.success import Modifier, Modifiers
from gmscreen.rules.wording import capital, signed
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.reference.calculator import Calculator
from gmscreen.ui.widgets.buttons import Button, Tick
from gmscreen.ui.widgets.fields import ENTER
from gmscreen.ui.widgets.keys import SIDEWAYS, VERTICAL
from gmscreen.ui.widgets.layout import STRETCH, boxed, column, row
from gmscreen.ui.widgets.page_link import PageLink
from gmscreen.ui.widgets.result_table import ResultTable
from gmscreen.ui.widgets.roll_box import RollBox
from gmscreen.ui.widgets.spin import Spin
from gmscreen.ui.widgets.text import Label, tip

SHORT = 22  # letters, up to which a column does not wrap


def _columns(topic: Topic) -> str:
    longest = [max(map(len, cells)) for cells in zip(*topic.rows, strict=False)] or [99] * len(topic.headings)
    kinds = ["*" if most > SHORT else "^" if at and most < 10 else "<" for at, most in enumerate(longest)]
    return "".join(kinds) + "*" * ("*" not in kinds)  # with no text to wrap, an empty column takes the slack


class TopicTable(ResultTable):
    entered = Signal()

    def light(self, number: int | None) -> None:
        """The keys move the light, so the focus goes with it."""
        super().light(number)
        if number is not None:
            self.setCurrentCell(number, 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.entered.emit()
        elif (step := VERTICAL.get(event.key())) and self.rowCount():
            self.chosen.emit(0 if self.lit is None else min(max(self.lit + step, 0), self.rowCount() - 1))
        elif event.key() in SIDEWAYS:
            event.ignore()  # they turn to another topic
        else:
            super().keyPressEvent(event)


class TopicView(QWidget):
    """`page` and `send` are for the panel to place."""

    used = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.topic: Topic | None = None
        self.calculator: Calculator | None = None
        self.modifiers: Modifiers = ()
        self.table = TopicTable("Reference table", "*")
        self.note = Label(muted=True, wrap=True)
        self.page = PageLink(desk)
        self.sends = [Button("Send", partial(self._send, at)) for at in range(3)]
        self.send = boxed(row(*self.sends, gap=2))
        self.adds = Spin("Modifier to the roll")
        self.lands = Tick("On the selection", "The result’s effects land on whoever is selected")
        self.roll = RollBox(desk, "Roll on this table", self._roll)
        self.dice = boxed(row(Label("Modifier"), self.adds, self.roll, self.lands, STRETCH))
        self.parts = column(self.dice, self.table, self.note, grow=self.table, gap=4)
        self.setLayout(self.parts)
        self.table.chosen.connect(self.choose)
        self.table.entered.connect(self._enter)
        self.adds.entered.connect(self.roll.roll)
        self.roll.rolled.connect(self.used)

    def show_topic(self, topic: Topic) -> None:
        if topic == self.topic:
            return
        before, self.topic = self.topic, topic
        kinds = _columns(topic)
        self.table.reshape(kinds, (*topic.headings, "")[: len(kinds)])
        self.note.setText(topic.note)
        self.note.setVisible(bool(topic.note))
        self.dice.setVisible(topic.rollable)
        if topic.rollable:
            self.roll.field.setPlaceholderText(topic.headings[0])
        if before and before.id == topic.id and self.calculator:
            self.calculator.refresh()
        else:
            self.adds.setValue(0)
            self.roll.field.clear()
            self._set_calculator(topic.calculator)
        self.table.fill([(*cells, "")[: len(kinds)] for cells in topic.rows])
        self.table.scrollToTop()
        self.choose(None)

    def _set_calculator(self, verb: str) -> None:
        if self.calculator:
            self.calculator.hide()
            self.calculator.deleteLater()
        self.calculator = Calculator(self.desk, verb) if verb else None
        if self.calculator:
            self.parts.insertWidget(0, self.calculator)
            self.calculator.answered.connect(self._answered)
            self.calculator.entered.connect(self._enter)

    def choose(self, at: int | None) -> None:
        assert self.topic
        self.table.light(at)
        self.page.cite(*(() if at is None else self.topic.rows[at]), self.topic.page)
        self._offer(() if at is None else self.topic.modifiers(at))
        if at is not None and self.calculator:
            self.calculator.follow(self.topic.rows[at][0])

    def show_answer(self, reply: Reply) -> None:
        """Of a calculation that was typed as a command."""
        assert self.calculator
        self.calculator.show_instead(reply)
        self._answered(reply)

    def _answered(self, reply: Reply | None) -> None:
        assert self.topic
        self.table.light(reply.facts["row"] if reply and reply.facts["topic"] == self.topic.id else None)
        self._offer((reply.modifier,) if reply and reply.modifier else ())

    def _offer(self, modifiers: Modifiers) -> None:
        self.modifiers = modifiers
        self.send.setVisible(bool(modifiers))
        for at, button in enumerate(self.sends):
            button.setVisible(at < len(modifiers))
        several = len({each.reason for each in modifiers}) > 1
        for button, each in zip(self.sends, modifiers, strict=False):
            word = capital(each.reason.rpartition(", ")[2].partition(" ")[0]) if several else "Send"
            button.setText(f"{word} {signed(each.value)}")
            button.setToolTip(tip(f"Send {each} to the next roll"))

    def _enter(self) -> None:
        if len(self.modifiers) > 1:
            self.sends[0].setFocus()
        else:
            self._send(0)

    def _send(self, at: int) -> None:
        if not self.modifiers or self.desk.carry(self.modifiers[at]):
            self.used.emit()

    def _roll(self) -> RollTable:
        assert self.topic
        who = self.desk.selection if self.lands.isChecked() else ()
        return RollTable(self.topic.id, who, (Modifier(self.adds.value()),))

    def take_keys(self) -> None:
        if self.calculator:
            self.calculator.take_keys()
        elif self.topic and self.topic.rollable:
            self.roll.field.take_keys()
        else:
            self.table.setFocus()
