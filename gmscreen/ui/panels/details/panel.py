"""The Details panel, whose pages are built when first turned to."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.details.lists import ArmorPage, ConditionsPage, SkillsPage, TraitsPage
from gmscreen.ui.panels.details.notes import NotesPage
from gmscreen.ui.panels.details.page import Page
from gmscreen.ui.panels.details.statistics import StatisticsPage
from gmscreen.ui.panels.details.weapons import WeaponsPage
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.widgets.buttons import Segments
from gmscreen.ui.widgets.keys import PAGING
from gmscreen.ui.widgets.layout import GAP, STRETCH, column, row
from gmscreen.ui.widgets.text import Label, Line

PAGES: dict[str, Callable[[Desk], Page]] = {
    "statistics": StatisticsPage,
    "armor": ArmorPage,
    "weapons": WeaponsPage,
    "traits": TraitsPage,
    "skills": SkillsPage,
    "conditions": ConditionsPage,
    "notes": NotesPage,
}


class DetailsPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.pages: dict[str, Page] = {}
        self.which = Segments("Page", {name: name.title() for name in PAGES} | {"statistics": "Stats"})
        self.title = Line()
        self.title.setProperty("strong", True)
        self.nobody = Label(
            "Select a combatant in the tracker to see and edit everything about them.", muted=True, wrap=True
        )
        if desk.settings.zoom > 1:
            self.column = column(self.title, row(self.which, STRETCH), margin=GAP, gap=3)
        else:
            self.title.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            self.column = column(row(self.which, self.title, grow=self.title, gap=12), margin=GAP)
        self.column.addWidget(self.nobody, 1, Qt.AlignmentFlag.AlignCenter)
        self.setLayout(self.column)
        self.which.picked.connect(self.take_keys)

    def refresh(self) -> None:
        who, name, others = self.desk.chosen, self.which.value, len(self.desk.selection) - 1
        if name not in self.pages:
            self.pages[name] = PAGES[name](self.desk)
            self.column.addWidget(self.pages[name], 1)
        for each, page in self.pages.items():
            page.setVisible(each == name and who is not None)
        self.nobody.setVisible(who is None)
        self.title.say(
            "" if who is None else f"{who.name} and {others} more" if others and name != "notes" else who.name
        )
        if who:
            self.pages[name].show_combatant(who)

    def take_keys(self, field: str) -> None:
        self.which.pick(field or self.which.value)
        self.refresh()
        if self.desk.chosen:
            self.pages[self.which.value].take_keys()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Page Up and Page Down turn the pages."""
        if step := PAGING.get(event.key()):
            self.take_keys(self.which.beside(step))
        else:
            super().keyPressEvent(event)
