"""The Bestiary: find a creature, and send some to the fight or to an encounter."""

from functools import partial

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListView, QMessageBox

from gmscreen.campaign.records import SIDE_LABELS, Mook
from gmscreen.campaign.steps.encounters import free_name
from gmscreen.campaign.steps.roster import AddFighters
from gmscreen.commands.requests import DropCreature, Enlist, TagCreature
from gmscreen.rules.base import Refusal
from gmscreen.store.bestiary import Listed
from gmscreen.ui.actions import Act, Item, live_menu
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.widgets.buttons import Button, Tick
from gmscreen.ui.widgets.creature_view import CreatureView
from gmscreen.ui.widgets.fields import Field
from gmscreen.ui.widgets.keys import VERTICAL
from gmscreen.ui.widgets.layout import GAP, column, row
from gmscreen.ui.widgets.pick import Pick
from gmscreen.ui.widgets.spin import Spin
from gmscreen.ui.widgets.text import Label, shortened


class BestiaryPanel(Panel):
    follows_selection = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.bestiary = desk.game.bestiary
        self.found: list[Listed] = []
        self._index: object = None
        self.search, self.count = Field("Search the bestiary", "Name or tag"), Spin("How many", 1, 999, 1)
        self.side, self.mook = Pick("Side", SIDE_LABELS), Tick("Mooks", "They drop at the first injury")
        self.add = Button("Add", self._add, "add", "primary", "Add them to the fight (Enter)")
        self.names, self.list = QStringListModel(self), QListView()
        self.list.setObjectName("grid")
        self.list.setModel(self.names)
        self.list.setAccessibleName("Creatures")
        self.list.setUniformItemSizes(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view, self.tags = CreatureView(desk), Field("Tags", "With commas between")
        self.enlist = Button("To encounter…", None, hint="Put so many of it in a prepared encounter")
        self.enlist.setMenu(live_menu("", self._encounter_items, self))
        self.remove = Button("Remove…", self._remove, hint="Remove it from the bestiary")
        middle = row(self.list, self.view)
        middle.setStretch(0, 2)
        middle.setStretch(1, 4)
        top = row(self.search, self.count, self.side, self.mook, self.add, grow=self.search)
        bottom = row(Label("Tags", muted=True), self.tags, self.enlist, self.remove, grow=self.tags)
        self.setLayout(column(top, middle, bottom, grow=middle, margin=GAP))
        self.search.textChanged.connect(lambda: self._filter())
        self.list.selectionModel().currentChanged.connect(self._show)
        for signal in (self.search.returnPressed, self.count.entered, self.list.doubleClicked):
            signal.connect(self._add)
        self.tags.editingFinished.connect(self._tag)
        self.bestiary.listeners.append(self.outdate)

    @property
    def chosen(self) -> str:
        at = self.list.currentIndex().row()
        return self.found[at].name if 0 <= at < len(self.found) else ""

    def refresh(self) -> None:
        if (index := self.bestiary.index()) is not self._index:
            self._index = index
            self._filter(self.chosen)

    def restyle(self) -> None:
        self._show()

    def _filter(self, keep: str = "") -> None:
        self.found = self.bestiary.search(self.search.text())
        names = [each.name for each in self.found]
        self.names.setStringList(names)
        self.list.setCurrentIndex(self.names.index(names.index(keep) if keep in names else 0))
        if not names:
            self._show()

    def _show(self) -> None:
        creature = self.bestiary.get(self.chosen)
        self.view.show_creature(creature)
        self.view.setPlaceholderText(
            "" if creature else "No creature matches. The Characters menu imports more."
        )
        self.tags.setText(", ".join(creature.tags) if creature else "")
        for part in (self.add, self.tags, self.enlist, self.remove):
            part.setEnabled(creature is not None)

    def _add(self) -> None:
        def plan() -> tuple[AddFighters, tuple[()]]:
            if not self.chosen:
                raise Refusal("No creature matches.")
            return AddFighters(
                self.chosen,
                self.count.value(),
                self.side.value,
                mook=self._mook(),
            ), ()

        if self.desk.submit(plan):
            self.count.setValue(1)
            self.done()

    def _tag(self) -> None:
        if self.tags.isModified():
            self.tags.setModified(False)
            self.desk.do(TagCreature(self.chosen, tuple(self.tags.text().split(","))))

    def _remove(self) -> None:
        box = QMessageBox(
            QMessageBox.Icon.Question, "Bestiary", f"Remove {self.chosen} for good?", parent=self
        )
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setStandardButtons(QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.Cancel)
        box.setDefaultButton(QMessageBox.StandardButton.Cancel)
        if box.exec() == QMessageBox.StandardButton.Yes:
            self.desk.do(DropCreature(self.chosen))

    def _mook(self) -> Mook:
        return "injury" if self.mook.isChecked() else "off"

    def _encounter_items(self) -> list[Item]:
        def enlist(name: str) -> None:
            if self.desk.do(Enlist(name, self.chosen, self.count.value(), self.side.value, self._mook())):
                self.desk.typed_ahead.emit("encounters", name)

        names = [each.name for each in self.desk.campaign.encounters]
        new = free_name(self.desk.campaign)
        return [
            *(Act(shortened(name, 50), partial(enlist, name)) for name in names),
            None,
            Act("A new one", partial(enlist, new)),
        ]

    def take_keys(self, field: str) -> None:
        self.search.take_keys()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and down pick the creature."""
        step = VERTICAL.get(event.key())
        if step and self.found:
            self.list.setCurrentIndex(
                self.names.index((self.list.currentIndex().row() + step) % len(self.found))
            )
        else:
            super().keyPressEvent(event)
