"""Choosing what goes on paper."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget
lazy from PySide6.QtPrintSupport import QPrintDialog, QPrinter

from gmscreen.commands.requests import ExportPdf
from gmscreen.errands import printout
from gmscreen.reference.library import library
from gmscreen.rules.base import Refusal
from gmscreen.ui import paper
from gmscreen.ui.desk import Desk
from gmscreen.ui.files import choose_new
from gmscreen.ui.widgets.buttons import Button, Segments
from gmscreen.ui.widgets.dialog import Dialog
from gmscreen.ui.widgets.layout import STRETCH, row
from gmscreen.ui.widgets.topic_list import CLEAR, TICKED, TopicList

USUAL = (
    "maneuvers",
    "melee-modifiers",
    "ranged-modifiers",
    "defense-modifiers",
    "postures",
    "location",
    "range",
    "hit",
    "head",
    "miss",
    "lost-hp",
    "lost-fp",
    "reaction",
)


class PrintDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, desk, "Print or export PDF")
        self.what = Segments("What to print", {"tables": "Tables for a screen", "roster": "Control sheet"})
        self.list = TopicList(library(desk.campaign).values(), desk.settings.printed or USUAL)
        self.items = self.list.ticks
        self.all = Button("All", lambda: self._tick(TICKED))
        self.none = Button("None", lambda: self._tick(CLEAR))
        self.export = Button("Export PDF…", self._export, role="primary")
        self.print = Button("Print…", self._print)
        buttons = row(STRETCH, Button("Close", self.close), self.print, self.export)
        self.lay_out(
            row(self.what, STRETCH, self.all, self.none), self.list, buttons, grow=self.list, ems=(86, 44)
        )
        self.what.picked.connect(self._choose)

    def _choose(self, what: str) -> None:
        for part in (self.list, self.all, self.none):
            part.setEnabled(what == "tables")

    def _tick(self, state: Qt.CheckState) -> None:
        for item in self.items.values():
            item.setCheckState(state)

    def _topics(self) -> tuple[str, ...] | None:
        """Empty for the roster; None if there is nothing to print, and the GM has been told."""
        if self.what.value == "roster":
            return ()
        here = library(self.desk.campaign)
        ticked = tuple(
            name for name, item in self.items.items() if item.checkState() == TICKED and name in here
        )
        self.desk.settings.printed = list(ticked)
        self.fault.setText("" if ticked else "Tick the tables to print.")
        return ticked or None

    def _export(self) -> None:
        if (topics := self._topics()) is not None:
            name = "Screen" if topics else "Control sheet"
            path = choose_new(self, "Export PDF", self.desk.game.path, name, ".pdf")
            if path and self.do(ExportPdf(path, topics)):
                self.close()

    def _print(self) -> None:
        if (topics := self._topics()) is None:
            return
        try:
            pages = printout(self.desk.campaign, topics)
            printer = QPrinter(QPrinter.PrinterMode.HighResolution)
            printer.setPageLayout(paper.landscape())
            if QPrintDialog(printer, self).exec():
                paper.draw(pages, printer)
                self.close()
        except Refusal as refusal:
            self.fault.setText(str(refusal))
