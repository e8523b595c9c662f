"""The Battle panel: the acting force on the left, the others on the right, and the orders below."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QBoxLayout, QWidget

from gmscreen.campaign.records import Ledger
from gmscreen.commands.words import quoted
from gmscreen.optional.mass_combat import listing
from gmscreen.optional.mass_combat.records import ELEMENTS, Battle, battle_of
from gmscreen.optional.mass_combat.sequence import NextPhase
from gmscreen.optional.mass_combat.setting_up import End
from gmscreen.optional.mass_combat.troops import Troops, troops_of
from gmscreen.rules.base import Refusal
from gmscreen.ui.actions import Act, Item, live_menu
from gmscreen.ui.desk import Desk
from gmscreen.ui.files import choose_file
from gmscreen.ui.panels.battle.forms import BOTH, BY_PHASE, EITHER, FOE, FORMS, OWN
from gmscreen.ui.panels.battle.troop_list import TroopList, TroopRow
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.widgets.buttons import Button
from gmscreen.ui.widgets.layout import GAP, boxed, column, row, tab_through
from gmscreen.ui.widgets.line_form import Forms, Subjects
from gmscreen.ui.widgets.text import Paragraph

Sides = tuple[list[str], list[str]]  # the forces on the left, and on the right


class OrderForms(Forms):
    """The tabs are at the foot, where they stay put while the lists take what room each form leaves."""

    def __init__(self, desk: Desk, subjects: Subjects) -> None:
        super().__init__(desk, "Battle", FORMS, 2, subjects, widest=80)
        self.column.setDirection(QBoxLayout.Direction.BottomToTop)

    def refresh(self) -> None:
        super().refresh()
        tabs: list[QWidget] = [*self.which.findChildren(QAbstractButton)] or [self.which]
        tab_through(self.view.roll.button, *tabs)  # a new form is last for Tab


class BattlePanel(Panel):
    follows_selection = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.own, self.foe = TroopList("The acting force"), TroopList("The other forces")
        self._latest = self.own
        self._moment: tuple[int, str, str] | None = None
        # What the lists show at present.
        self._rows: dict[int, TroopRow] = {}
        self._ledgers: tuple[Ledger, ...] = ()
        self._posts: set[int] = set()
        self._sides: Sides | None = None
        subjects: Subjects = {
            OWN: partial(self._names, "on the left", self.own),
            FOE: partial(self._names, "on the right", self.foe),
            EITHER: lambda: self._names("in either list", self._latest),
            BOTH: partial(self._names, "in either list", self.own, self.foe),
        }
        self.forms = OrderForms(desk, subjects)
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
        self.load = Button("Import CSV…", None)
        imports: list[Item] = [
            Act("A new army…", partial(self._import, "")),
            Act("Reinforcements, with names already here…", partial(self._import, "force")),
        ]
        self.load.setMenu(live_menu("", imports.copy, self))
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

    def _import(self, force: str) -> None:
        if path := choose_file(self, "Import elements", "Spreadsheets (*.csv *.tsv *.txt)"):
            self.desk.submit(
                partial(self.desk.reading, f"element-import {quoted(path, True)} {force}"),
                worded=lambda refusal: refusal.replace("add “force”", "choose Reinforcements"),
            )

    def refresh(self) -> None:
        campaign = self.desk.campaign
        battle, troops = battle_of(campaign), troops_of(campaign)
        acting = battle.turn or next((force.name for force in battle.forces), "")
        sides = [acting] * bool(acting), [force.name for force in battle.forces if force.name != acting]
        with QSignalBlocker(self.own), QSignalBlocker(self.foe):
            if self._update_rows(battle, troops) or sides != self._sides:
                self._deal(sides, troops)
        self.heading.say(listing.moment(battle))
        tally = (listing.standing(force, troops) for force in battle.forces)
        self.tally.say(" · ".join(tally) or "Add or import the elements of two forces, then set up.")
        for button in (self.end, self.next_phase, self.next_turn):
            button.setVisible(bool(battle.round))
        self._follow(battle, troops)
        self.forms.refresh()

    def _update_rows(self, battle: Battle, troops: Troops) -> bool:
        """Only those that can have changed. Gives whether any has joined or left a force."""
        campaign = self.desk.campaign
        gone, come = ELEMENTS.between(self._ledgers, campaign.ledgers)
        posts = {force.commander.post for force in battle.forces if force.commander}
        ridden = troops.having("ridden", *(force.name for force in battle.forces))  # a rider may be renamed
        for key in {each.id for each in (*gone, *come, *ridden)} | posts | self._posts:
            if (element := troops.get(key)) is None:
                self._rows.pop(key, None)
                continue
            riders = (who.name for who in map(campaign.find, element.riders) if who)
            notes = listing.whereabouts(element, troops), "commander" * (key in posts), *riders
            state = ", ".join(filter(None, notes))
            if key in self._rows:
                self._rows[key].follow(element, state)
            else:
                self._rows[key] = TroopRow(element, state)
        self._ledgers, self._posts = campaign.ledgers, posts
        before, after = ({(each.id, each.force, each.name) for each in some} for some in (gone, come))
        return before != after

    def _deal(self, sides: Sides, troops: Troops) -> None:
        """Share the rows out between the two lists."""
        self._sides, lists = sides, (self.own, self.foe)
        chosen = [[self._rows[each.id] for each in shown.chosen if each.id in self._rows] for shown in lists]
        for shown in lists:
            shown.release()
        for shown, forces, kept in zip(lists, sides, chosen, strict=True):
            rows = [self._rows[each.id] for force in forces for each in troops.having("any", force)]
            shown.fill(forces, rows, kept)

    def _follow(self, battle: Battle, troops: Troops) -> None:
        """Each phase turns to its form."""
        moment, self._moment = self._moment, (battle.round, battle.turn, battle.phase)
        if moment != self._moment:
            flying = battle.phase == "air" and troops.count("winged", battle.turn)
            self.forms.which.pick(
                "Orders" if flying else BY_PHASE.get(battle.phase, "Assault") if battle.round else "Add"
            )

    def restyle(self) -> None:
        self._sides = None  # the columns are measured again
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
