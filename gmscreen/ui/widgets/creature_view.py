"""A creature's whole sheet, to read."""

from html import escape

from PySide6.QtWidgets import QTextEdit

from gmscreen.campaign.records import Creature
from gmscreen.campaign.status import sheet_lines
from gmscreen.ui import theme
from gmscreen.ui.desk import Desk


class CreatureView(QTextEdit):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.setReadOnly(True)
        self.setAccessibleName("Sheet")
        self.setTabChangesFocus(True)

    def show_creature(self, creature: Creature | None) -> None:
        if creature is None:
            self.clear()
            return
        colours = theme.colours
        lines = [(line, colours.text) for line in sheet_lines(self.desk.campaign.rules, creature)]
        lines += [
            (line, colours.warn if line.startswith("Assumed:") else colours.muted)
            for line in creature.notes.splitlines()
        ]
        paragraphs = (f"<p style='margin: 3px 0 0 0; color: {ink}'>{escape(line)}</p>" for line, ink in lines)
        self.setHtml(f"<b>{escape(creature.name)}</b>{''.join(paragraphs)}")
