"""The Battle panel: the acting force on the left, the others on the right, and the orders below."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from gmscreen.commands.words import quoted
from gmscreen.optional.mass_combat import listing
from gmscreen.optional.mass_combat.records import Battle, battle_of, elements_of
from gmscreen.optional.mass_combat.sequence import NextPhase
from gmscreen.optional.mass_combat.setting_up import End
from gmscreen.rules.base import Refusal
from gmscreen.ui.desk import Desk
from gmscreen.ui.files import choose_file
from gmscreen.ui.panels.battle.forms import BOTH, BY_PHASE, EITHER, FOE, FORMS, OWN
from gmscreen.ui.panels.battle.troop_list import TroopList
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.widgets.buttons import Button
from gmscreen.ui.widgets.layout import GAP, boxed, column, row
from gmscreen.ui.widgets.line_form import Forms, Subjects
from gmscreen.ui.widgets.text import Paragraph


class BattlePanel(Panel):
    follows_selection = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.own, self.foe = TroopList("The acting force"), TroopList("The other forces")
        self._latest = self.own
        self._moment: tuple[int, str, str] | None = None
        subjects: Subjects = {
            OWN: partial(self._names, "on the left", self.own),
            FOE: partial(self._names, "on the right", self.foe),
            EITHER: lambda: self._names("in either list", self._latest),
            BOTH: partial(self._names, "in either list", self.own, self.foe),
        }
        self.forms = Forms(desk, "Battle", FORMS, 2, subjects, widest=80)
        self.heading, self.tally = Paragraph(1, muted=False), Paragraph(1)
        self.heading.setProperty("strong", True)
        self.next_phase = Button("Next phase", lambda: desk.do(NextPhase()), hint="Next phase (. in a list)")
        self.next_turn = Button(
            "Next turn",
            lambda: desk.do(NextPhase("turn")),
            role="primary",
            hint="Next force’s turn (> in a list)",
        )
        self.end = Button("End", lambda: desk.do(End()), hint="End the battle, and count losses and loot")
        self.load = Button("Import CSV…", self._import)
        for troops in (self.own, self.foe):
            troops.itemSelectionChanged.connect(partial(self._picked, troops))
            troops.entered.connect(lambda: self.forms.view.roll.roll())
        self.forms.applied.connect(lambda: self.own.setFocus() if battle_of(desk.campaign).round else None)
        top = row(
            column(self.heading, self.tally, gap=0), self.load, self.end, self.next_phase, self.next_turn
        )
        top.setStretch(0, 1)
        lists = boxed(row(self.own, self.foe))
        self.setLayout(column(top, lists, self.forms, grow=lists, margin=GAP))

    def _names(self, where: str, *lists: TroopList) -> str:
        if not (chosen := [each for troops in lists for each in troops.chosen]):
            raise Refusal(f"Select elements {where}. Ctrl or Shift selects several.")
        return ",".join(quoted(each.name, True) for each in chosen)

    def _picked(self, troops: TroopList) -> None:
        self._latest = troops
        self.forms.refresh()

    def _import(self) -> None:
        if path := choose_file(self, "Import elements", "Spreadsheets (*.csv *.tsv *.txt)"):
            self.desk.run(f"element-import {quoted(path, True)}")

    def refresh(self) -> None:
        campaign = self.desk.campaign
        battle, everyone = battle_of(campaign), {each.id: each for each in elements_of(campaign)}
        acting = battle.turn or next((force.name for force in battle.forces), "")
        troops = {
            force.name: [each for each in everyone.values() if each.force == force.name]
            for force in battle.forces
        }
        posts = {force.commander.post for force in battle.forces if force.commander}
        names = {who.id: who.name for who in campaign.combatants}
        others = [name for name in troops if name != acting]
        for shown, forces in ((self.own, [acting] * bool(acting)), (self.foe, others)):
            rows = []
            for each in (each for name in forces for each in troops[name]):
                riders = (names[key] for key in each.riders if key in names)
                notes = (
                    each.force * (len(forces) > 1),
                    listing.whereabouts(each, everyone),
                    "commander" * (each.id in posts),
                    *riders,
                )
                rows.append((each, ", ".join(filter(None, notes))))
            shown.fill(forces[0] if len(forces) == 1 else "Others" * bool(forces), rows)
        self.heading.say(listing.moment(battle))
        tally = (listing.standing(force, troops[force.name]) for force in battle.forces)
        self.tally.say(" · ".join(tally) or "Add or import the elements of two forces, then set up.")
        for button in (self.end, self.next_phase, self.next_turn):
            button.setVisible(bool(battle.round))
        self._follow(battle)
        self.forms.refresh()

    def _follow(self, battle: Battle) -> None:
        """Each phase turns to its form."""
        moment, self._moment = self._moment, (battle.round, battle.turn, battle.phase)
        if moment != self._moment:
            flying = battle.phase == "air" and any(each.wings and not each.fate for each, _ in self.own.rows)
            self.forms.which.pick(
                "Orders" if flying else BY_PHASE.get(battle.phase, "Assault") if battle.round else "Add"
            )

    def restyle(self) -> None:
        self.own.rows = self.foe.rows = []
        self.own.clear()
        self.foe.clear()
        super().restyle()

    def take_keys(self, field: str) -> None:
        if battle_of(self.desk.campaign).round:
            self.own.setFocus()
        else:
            self.forms.take_keys(field)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, box = Qt.Key(event.key()), self.forms.view.roll
        if event.text() in (".", ">"):
            self.desk.do(NextPhase("turn" * (event.text() == ">")))
        elif key in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.forms.keyPressEvent(event)
        elif self.focusWidget() in (self.own, self.foe) and event.text().isdigit() and box.field.isVisible():
            box.field.setFocus()
            box.field.insert(event.text())
        else:
            super().keyPressEvent(event)
