"""The Initiative panel: the fight's controls, the tracker, and one form at a time beneath it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.status import scene_label
from gmscreen.game import Change
from gmscreen.rules.time import clock_face
from gmscreen.rules.wording import capital, counted
from gmscreen.ui.desk import Desk, Notice
from gmscreen.ui.fight_menus import remove_foes
from gmscreen.ui.panels.initiative.blow_bar import BlowBar
from gmscreen.ui.panels.initiative.controls import Controls
from gmscreen.ui.panels.initiative.tracker import Tracker
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.widgets.buttons import Button
from gmscreen.ui.widgets.layout import GAP, STRETCH, boxed, column, row
from gmscreen.ui.widgets.text import Label, Line, shortened
lazy from gmscreen.campaign.steps.sample import SampleFight
lazy from gmscreen.ui.panels.initiative.quick_form import QuickForm


class InitiativePanel(Panel):
    follows_selection = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.next = Button("", None, "start", "primary", "Space")
        self.round = Line()
        self.round.setProperty("strong", True)
        self.end = Button("End", None, "end", hint="End the fight (Ctrl+E)")
        self.add = Button("Add", partial(self.take_keys, "add"), "add", hint="Add fighters (A)")
        self.clock = Button("", None, "clock", "flat", "The game clock: wait (W) or rest (Shift+W)")
        self.scene = Button(
            "Scene", None, role="flat", hint="Darkness, fog and footing, for every attack and defense"
        )
        self.more = Button("", None, "more", "flat", "Act on the selection (right-click a row)")
        self.tracker = Tracker(desk)
        self.form: QuickForm | None = None
        self.offer: QWidget | None = None
        self.welcome: QWidget | None = None
        top = row(
            self.next, self.round, self.scene, self.clock, self.add, self.end, self.more, grow=self.round
        )
        self.blow_bar = BlowBar(desk)
        self.column = column(top, self.tracker, self.blow_bar, grow=self.tracker, margin=GAP)
        self.setLayout(self.column)
        self.controls = Controls(self)

    def refresh(self) -> None:
        campaign = self.desk.campaign
        fight = campaign.scene.fight
        self.tracker.follow()
        if self.next.text() != (label := "Next turn" if fight else "Start fight"):
            self.next.setText(label)
            self.next.setAccessibleName(label)
            self.next.wear("next" if fight else "start")
        acting = campaign.find(fight.turn) if fight else None
        self.round.say(
            f" Round {fight.round} · {acting.name if acting else 'nobody can act'}" if fight else ""
        )
        self.clock.setText(clock_face(campaign.scene.clock))
        self.scene.setText(shortened(capital(scene_label(campaign.scene)), 26) or "Scene")
        self.next.setEnabled(bool(campaign.combatants))
        self.end.setEnabled(fight is not None)
        if self.welcome or not campaign.combatants:
            self.welcome = self.welcome or self._make_welcome()
            self.welcome.setVisible(not campaign.combatants)
        if not self.desk.selection and campaign.combatants and not self.tracker.currentIndex().isValid():
            self.desk.select(((acting or campaign.combatants[0]).id,))

    def restyle(self) -> None:
        self.tracker.restyle()

    def changed(self, change: Change) -> None:
        campaign, before = self.desk.campaign, change.before
        if not self._showing:
            self.tracker.follow()  # its keys and its selection work behind a tab too
        super().changed(change)
        self._close_offer()
        fight, was = campaign.scene.fight, before.scene.fight
        arrivals = [who.id for who in campaign.combatants if who.id > before.scene.last_combatant]
        if fight and fight.turn and (was is None or (fight.round, fight.turn) != (was.round, was.turn)):
            ids = self.tracker.rows.ids
            for who in reversed(ids[ids.index(fight.turn) :][:2]):  # with whoever is next
                self.tracker.reveal(who)
            if any(owed.subject == fight.turn for owed in campaign.owed):
                self.desk.select((fight.turn,))  # so that its total can be typed at once
        elif arrivals and not change.opened:
            self.desk.select((min(arrivals),))
        defending = (
            o.subject for o in campaign.owed if o.kind == "defense" and o.id > before.scene.last_serial
        )
        if change.log == "grew" and (defender := next(defending, None)):
            self.desk.select((defender,))
        if was and not fight:
            self.desk.clear_blow()
        if was and not fight and change.log == "grew" and campaign.side("foe"):
            self._offer_to_clear()

    def take_keys(self, field: str) -> None:
        if field == "add":
            self._open_form()
            return
        if field == "blow":
            self._close_form()
            self._show_target()
        (self.blow_bar.field if field == "blow" else self.tracker).setFocus()

    def take_text(self, text: str) -> None:
        self._close_form()
        self._show_target()
        self.blow_bar.field.take_keys(text)

    def _show_target(self) -> None:
        for who in self.desk.selection[:1]:
            self.tracker.reveal(who)

    def _make_welcome(self) -> QWidget:
        words = Label(
            "Nobody is here yet. Add fighters, drop their files here, or try things out first.",
            muted=True,
            wrap=True,
        )
        words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        add = Button("Add fighters", self._open_form, "add", "primary", "A")
        bestiary = Button("Bestiary", lambda: self.desk.summoned.emit("bestiary", ""), "sheet", hint="J")
        self.sample = Button("Try a sample fight", lambda: self.desk.do(SampleFight()), "start")
        welcome = boxed(
            column(STRETCH, words, row(STRETCH, add, bestiary, self.sample, STRETCH), STRETCH, gap=12)
        )
        self.tracker.viewport().setLayout(column(welcome))
        return welcome

    def _open_form(self) -> None:
        if self.form is None:
            self.form = QuickForm(self.desk)
            self.form.closed.connect(self._close_form)
            self.column.addWidget(self.form)
        self.blow_bar.hide()
        self.form.show()
        self.form.name.take_keys()

    def _close_form(self) -> None:
        if self.form and not self.form.isHidden():
            self.tracker.setFocus()
            self.form.hide()
            self.blow_bar.show()
            if self.desk.previewing:
                self.desk.noticed.emit(Notice("hint", ""))

    def _offer_to_clear(self) -> None:
        foes = counted(len(self.desk.campaign.side("foe")), "foe")
        words = Line("The fight is over. Wounds and lasting conditions are kept.")
        self.clear_foes = Button(
            f"C&lear {foes}", partial(remove_foes, self.desk), role="primary", hint="Alt+L"
        )
        keep = Button("&Keep them", self._close_offer, hint="Alt+K")
        self.offer = boxed(row(words, self.clear_foes, keep, grow=words, margin=GAP), "news")
        self.column.insertWidget(1, self.offer)

    def _close_offer(self) -> None:
        if self.offer:
            self.offer.hide()
            self.offer.deleteLater()
            self.offer = None
