"""The Reference, and a table pinned from it."""

from functools import partial

from PySide6.QtGui import QKeyEvent

from gmscreen.campaign.steps.house import DropHouseTable
from gmscreen.commands.requests import Pin, Reply
from gmscreen.game import Change
from gmscreen.reference.library import GROUPS, library
from gmscreen.rules.tables import OWN
from gmscreen.ui.actions import Act, Item, Submenu, live_menu
from gmscreen.ui.desk import Desk
from gmscreen.ui.panels.panel import Panel
from gmscreen.ui.panels.reference.view import TopicView
from gmscreen.ui.widgets.buttons import Button
from gmscreen.ui.widgets.keys import SIDEWAYS
from gmscreen.ui.widgets.layout import GAP, STRETCH, column, row
from gmscreen.ui.widgets.pick import Pick
from gmscreen.ui.widgets.text import Label
lazy from gmscreen.ui.panels.reference import editor


def topic_items(desk: Desk) -> list[Item]:
    topics = library(desk.campaign).values()

    def within(group: str) -> list[Item]:
        return [
            Act(t.title, partial(desk.visit, t.id, None, typing=t.takes_figures))
            for t in topics
            if t.group == group
        ]

    return [Submenu(group, partial(within, group)) for group in GROUPS if within(group)]


class TopicPanel(Panel):
    follows_selection = False

    def __init__(self, desk: Desk, topic: str) -> None:
        super().__init__(desk)
        self.topic = topic
        self.view = TopicView(desk)
        self.view.used.connect(self.done)

    def changed(self, change: Change) -> None:
        super().changed(change)
        if self.view.topic and self.view.topic.rollable and change.log != "grew":
            self._light_last_roll()

    def _light_last_roll(self) -> None:
        topic = self.view.topic
        if topic and topic.rollable and topic.id in library(self.desk.campaign):
            lit = self.desk.lit(topic.id)
            self.view.choose(self.desk.campaign.rules.table(topic.id).index(lit.total) if lit else None)

    def restyle(self) -> None:
        self.view.table.fit()

    def look_up(self, topic: str, row: int | Reply | None) -> None:
        self.topic = topic
        self.refresh()
        if isinstance(row, Reply):
            self.view.show_answer(row)
        else:
            self.view.choose(row)
        if row is None:
            self._light_last_roll()

    def take_keys(self, field: str) -> None:
        self.view.take_keys()


class PinnedPanel(TopicPanel):
    def __init__(self, desk: Desk, topic: str) -> None:
        super().__init__(desk, topic)
        self.missing = Label(
            "This table belongs to another campaign, or has been deleted.", muted=True, wrap=True
        )
        self.unpin = Button("Unpin", partial(desk.do, Pin(topic)), role="flat")
        foot = row(self.view.send, STRETCH, self.view.page, self.unpin)
        self.setLayout(column(self.view, self.missing, foot, grow=self.view, margin=GAP, gap=2))

    def refresh(self) -> None:
        topic = library(self.desk.campaign).get(self.topic)
        self.view.setVisible(topic is not None)
        self.missing.setVisible(topic is None)
        if topic:
            self.view.show_topic(topic)
        else:
            self.view.send.hide()


class ReferencePanel(TopicPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, desk.topic)
        self.topics = Pick("Table (← → turn to the next)")
        self.topics.narrow(12)
        self.pin = Button(
            "Pin",
            lambda: desk.do(Pin(self.topic)),
            hint="Give this table a dock of its own, or take that away",
        )
        self.more = Button("", None, "more", hint="House tables")
        self.more.setMenu(live_menu("", self._house_items, self))
        top = row(self.topics, self.view.send, self.view.page, self.pin, self.more, grow=self.topics, gap=4)
        self.setLayout(column(top, self.view, grow=self.view, margin=GAP, gap=4))
        self.topics.activated.connect(lambda: self.look_up(self.topics.value, None))

    def refresh(self) -> None:
        topics = library(self.desk.campaign)
        if self.topic not in topics:
            self.topic = "maneuvers"
        self.desk.topic = self.topic
        self.topics.offer(
            {
                name: f"{topic.group} › {topic.title}"
                + " (house version)" * (topic.housed and not name.startswith(OWN))
                for name, topic in topics.items()
            }
        )
        self.topics.pick(self.topic)
        self.view.show_topic(topics[self.topic])

    def _house_items(self) -> list[Item]:
        desk, topic = self.desk, library(self.desk.campaign)[self.topic]
        own = topic.id.startswith(OWN)
        return [
            Act(
                "Edit…"
                if own
                else "Edit for this campaign…"
                if topic.form
                else "The rules work this one out",
                partial(editor.edit_table, self, desk, topic),
                enabled=lambda: topic.form,
            ),
            Act(
                "Delete" if own else "Reset to the book",
                partial(desk.do, DropHouseTable(topic.id, topic.title)),
                enabled=lambda: topic.housed,
            ),
            None,
            Act("New house table…", partial(editor.new_table, self, desk)),
            Act("Import a CSV table…", partial(editor.import_table, self, desk)),
        ]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = SIDEWAYS.get(event.key())
        if step and self.view.table.hasFocus():
            names = list(library(self.desk.campaign))
            self.look_up(names[(names.index(self.topic) + step) % len(names)], None)
        else:
            super().keyPressEvent(event)
