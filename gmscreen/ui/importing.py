"""Bringing characters in through the window: by dialog, by drop, and by pasting."""

import time
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMenu, QPlainTextEdit, QProgressDialog, QWidget

from gmscreen.campaign.names import tidy
from gmscreen.campaign.records import SIDE_LABELS, Band, Creature, Side
from gmscreen.commands.requests import Admit, ExportRoster, ImportCharacters
from gmscreen.importers.characters import SUFFIXES, Batch
from gmscreen.importers.statblock import Block
from gmscreen.rules.base import Refusal
from gmscreen.rules.wording import counted
from gmscreen.store.folders import located
from gmscreen.ui.actions import Act, fill
from gmscreen.ui.desk import Desk, Notice
from gmscreen.ui.files import ARRIVALS, choose_new
from gmscreen.ui.widgets.buttons import Button
from gmscreen.ui.widgets.creature_view import CreatureView
from gmscreen.ui.widgets.dialog import Dialog
from gmscreen.ui.widgets.fields import Field
from gmscreen.ui.widgets.layout import STRETCH, captioned, row
from gmscreen.ui.widgets.pick import Pick
from gmscreen.ui.widgets.spin import Spin
from gmscreen.ui.widgets.text import Label

SLICE = 0.010  # seconds of reading between the window's events


def import_files(parent: QWidget, desk: Desk, side: Side | None) -> None:
    kinds = f"Characters ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"
    if paths := QFileDialog.getOpenFileNames(parent, "Import characters", str(Path.home()), kinds)[0]:
        desk.do(ImportCharacters(tuple(paths), side))


def import_folder(parent: QWidget, desk: Desk, side: Side | None) -> None:
    if path := QFileDialog.getExistingDirectory(parent, "Import a folder of characters", str(Path.home())):
        desk.do(ImportCharacters((path,), side))


def export_roster(parent: QWidget, desk: Desk) -> None:
    if path := choose_new(parent, "Export the NPCs", desk.game.path, "NPCs", ".csv"):
        desk.do(ExportRoster(path))


def paste_block(parent: QWidget, desk: Desk) -> None:
    BlockDialog(parent, desk).show()


def offer(parent: QWidget, desk: Desk, paths: tuple[str, ...], point: QPoint) -> None:
    menu = QMenu(parent)
    menu.aboutToHide.connect(menu.deleteLater)
    fill(
        menu,
        [Act(label, partial(desk.do, ImportCharacters(paths, side))) for side, label in ARRIVALS.items()],
    ).popup(point)


def start(parent: QWidget, desk: Desk, request: ImportCharacters) -> str:
    batch = Batch([located(path) for path in request.paths], desk.campaign.rules, request.side)
    Progress(parent, desk, batch).show()
    return f"Reading {counted(len(batch.files), 'file')}…"


class Progress(QProgressDialog):
    """Nothing arrives until all are read, so cancelling changes nothing."""

    def __init__(self, parent: QWidget, desk: Desk, batch: Batch) -> None:
        super().__init__(
            f"Reading {counted(len(batch.files), 'file')}…", "Cancel", 0, len(batch.files) + 1, parent
        )
        self.desk, self.batch, self._campaign = desk, batch, desk.game.path
        self.setWindowTitle("Import")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._read)
        self.canceled.connect(self._cancel)
        self._timer.start()

    def _cancel(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            self.desk.noticed.emit(Notice("hint", "The import was cancelled, and nothing has changed."))
            self.close()

    def _read(self) -> None:
        batch, until = self.batch, time.perf_counter() + SLICE
        if batch.side and self.desk.game.path != self._campaign:
            self._cancel()
            return
        while batch.read_next():
            if time.perf_counter() > until:
                self.setValue(batch.done)
                return
        self._timer.stop()
        self.close()
        self.desk.do(Admit(tuple(batch.bands), tuple(batch.troubles), batch.side is None))


class BlockDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, desk, "Paste a stat block")
        self.creature: Creature | None = None
        self.text, self.view = QPlainTextEdit(), CreatureView(desk)
        self.text.setAccessibleName("Stat block")
        self.text.setPlaceholderText("Paste a stat block here, just as it comes from the PDF.")
        self.text.setTabChangesFocus(True)
        self.name, self.count, self.side = (
            Field("Name"),
            Spin("How many", 1, 999, 1),
            Pick("Side", SIDE_LABELS),
        )
        self.keep = Button("Keep in the bestiary", partial(self._admit, to_bestiary=True))
        self.add = Button(
            "Add to the fight", partial(self._admit, to_bestiary=False), "add", "primary", "Ctrl+Enter"
        )
        self.add.setShortcut("Ctrl+Return")
        both = row(captioned("As pasted", self.text), captioned("As read", self.view), gap=12)
        buttons = row(
            Label("Name"),
            self.name,
            self.count,
            self.side,
            STRETCH,
            Button("Close", self.close),
            self.keep,
            self.add,
        )
        self.lay_out(both, buttons, grow=both, ems=(60, 30))
        self.text.textChanged.connect(self._read)
        self.text.setPlainText(QGuiApplication.clipboard().text())
        if self.creature is None:  # the clipboard held something else
            self.text.clear()
        self._read()
        self.text.setFocus()

    def _read(self) -> None:
        self.creature = None
        self.fault.clear()
        try:
            if text := self.text.toPlainText().strip():
                self.creature = Block(self.desk.campaign.rules, text).creature()
        except Refusal as refusal:
            self.fault.setText(str(refusal))
        self.view.show_creature(self.creature)
        self.name.show_value(self.creature.name if self.creature else "")
        for button in (self.keep, self.add):
            button.setEnabled(self.creature is not None)

    def _admit(self, *, to_bestiary: bool) -> None:
        def plan() -> tuple[Admit, tuple[()]]:
            assert self.creature
            named = replace(self.creature, name=tidy(self.name.text()))
            return Admit((Band(named, self.count.value(), self.side.value),), (), to_bestiary), ()

        if self.attempt(plan):
            self.close()
