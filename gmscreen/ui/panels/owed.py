"""The rolls that are waiting, and the switch for who rolls the NPCs' dice."""

from functools import partial

from gmscreen.ui.actions import Act, Item, live_menu
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.widgets.buttons import Button, Segments
from gmscreen.ui.widgets.layout import GAP, STRETCH, boxed, column, held, row, scrolled
from gmscreen.ui.widgets.text import Label, tip
lazy from gmscreen.campaign.steps.answers import Answer, Skip, Which
lazy from gmscreen.campaign.steps.options import SetOption
lazy from gmscreen.ui.panels.owed_row import OwedRow

MOST_SHOWN = 8


class OwedPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.typed_ahead = False  # the digits came from the tracker
        self.rows: list[OwedRow] = []
        self._shown = 0
        self.switch = Segments("Who rolls the NPCs’ dice", {"app": "Program", "table": "Real dice"})
        self.switch.setToolTip(tip("Who rolls what the NPCs owe. A PC’s roll always waits."))
        desk.defense_picked.connect(self.outdate)
        self.switch.picked.connect(self._switch)
        self.roll_all = Button("All", None, "die", "flat", "Roll or skip many at once")
        self.roll_all.setMenu(live_menu("", self._items_for_all, self))
        self.note = Label(muted=True, wrap=True)
        self.list = column(self.note, STRETCH, gap=4)
        self.scroller = scrolled(boxed(self.list))
        self.scroller.setMinimumHeight(40)
        top = row(Label("NPCs’ dice", muted=True), self.switch, STRETCH, self.roll_all)
        self.column = column(top, self.scroller, grow=self.scroller, margin=GAP)
        self.setLayout(self.column)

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
        with held(self.list, self.column):
            self._show_rolls()

    def _show_rolls(self) -> None:
        campaign = self.desk.campaign
        subjects = {who.id: who for who in campaign.combatants} if campaign.owed else {}
        shown = list(campaign.owed[:MOST_SHOWN])
        selected = self.desk.owed_in_hand()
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
        in_hand = self.desk.owed_in_hand()
        owing = (at for at, each in enumerate(self.rows[: self._shown]) if each.owed == in_hand)
        if self._shown:
            self.focus_row(next(owing, 0))
        else:
            self.switch.buttons[self.switch.value].setFocus()

    def take_text(self, text: str) -> None:
        self.typed_ahead = True
        next(each for each in self.rows if each.field is self.focusWidget()).field.take_keys(text)

    def answered(self, typing: bool, subject: int, serial: int) -> None:
        """The keys go on to the next roll, unless they came from the tracker for just the one.

        What that player's roll has led to, which is later than `serial`, comes first.
        """
        rolls = (each.owed for each in self.rows[: self._shown])
        led_to = next(
            (at for at, owed in enumerate(rolls) if owed.subject == subject and owed.id > serial), None
        )
        if self.typed_ahead or (typing and not self._shown):
            self.typed_ahead = False
            self.desk.go_home()
        elif typing and led_to is not None:
            self.focus_row(led_to)
        elif typing and not any(each.field.hasFocus() for each in self.rows):
            self.focus_row(0)
