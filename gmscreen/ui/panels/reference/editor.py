"""Editing a house table in a grid, with its faults named by row as they are typed."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QMessageBox,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from gmscreen.campaign.steps.house import MOST_ROWS, SetHouseTable
from gmscreen.commands.verbs.reference import house_id
from gmscreen.game import Action, Totals
from gmscreen.importers.tables import MOST_BYTES, read_table
from gmscreen.importers.text import read_text
from gmscreen.reference.from_rules import ROLL_FORM
from gmscreen.reference.library import library
from gmscreen.reference.topics import Topic
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.dice import parse_dice
from gmscreen.rules.house import EFFECT_FORMS
from gmscreen.rules.tables import OWN, Cells, HouseTable
from gmscreen.ui.desk import Desk
from gmscreen.ui.files import choose_file
from gmscreen.ui.widgets.buttons import Button
from gmscreen.ui.widgets.dialog import Dialog
from gmscreen.ui.widgets.fields import Field
from gmscreen.ui.widgets.layout import STRETCH, row
from gmscreen.ui.widgets.text import Label

ADVICE = (
    f"A roll is 7, 3-4 or 18+. An effect is optional, and is written like: {EFFECT_FORMS}, "
    "which does what that row of the book’s table does."
)


def new_table(parent: QWidget, desk: Desk) -> None:
    HouseEditor(parent, desk, None).show()


def edit_table(parent: QWidget, desk: Desk, topic: Topic) -> None:
    HouseEditor(parent, desk, topic).show()


def import_table(parent: QWidget, desk: Desk) -> None:
    """The file opens in the editor, where its faults can be mended."""
    if not (path := choose_file(parent, "Import a table", "Tables (*.csv *.tsv *.txt)")):
        return
    editor = HouseEditor(parent, desk, None)
    editor.name.setText(Path(path).stem)
    try:
        editor.paste(read_text(Path(path), MOST_BYTES))
    except Refusal as refusal:
        editor.fault.setText(str(refusal))
    editor.show()


class Grid(QTableWidget):
    """It always ends in an empty row, to type the next one into."""

    pasted = Signal()

    def __init__(self, headings: Cells) -> None:
        super().__init__(1, len(headings))
        self.setObjectName("grid")
        self.setAccessibleName("Rows")
        self.setHorizontalHeaderLabels(headings)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        if headings == ROLL_FORM:
            for at in (0, 2):
                self.horizontalHeader().setSectionResizeMode(at, QHeaderView.ResizeMode.Interactive)
        self.setCurrentCell(0, 0)
        self.cellChanged.connect(lambda at: self.setRowCount(max(self.rowCount(), at + 2)))

    def fill(self, rows: Sequence[Cells]) -> None:
        self.blockSignals(True)
        self.clearContents()
        self.setRowCount(len(rows) + 1)
        for number, cells in enumerate(rows):
            for at, text in enumerate(cells[: self.columnCount()]):
                self.setItem(number, at, QTableWidgetItem(text))
        self.blockSignals(False)

    def rows(self) -> dict[int, Cells]:
        """Those that hold anything, by the number shown beside them."""
        every = (
            tuple(item.text() if (item := self.item(number, at)) else "" for at in range(self.columnCount()))
            for number in range(self.rowCount())
        )
        return {number: cells for number, cells in enumerate(every, 1) if "".join(cells).strip()}

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter goes on to the next row, as in a spreadsheet: to its beginning, if it is a new one."""
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            below = min(self.currentRow() + 1, self.rowCount() - 1)
            self.setCurrentCell(below, self.currentColumn() if below + 1 in self.rows() else 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.pasted.emit()
        elif event.key() == Qt.Key.Key_Delete:
            for item in self.selectedItems():
                item.setText("")
        else:
            super().keyPressEvent(event)


class HouseEditor(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, topic: Topic | None) -> None:
        super().__init__(parent, desk, f"Edit {topic.title}" if topic else "New house table")
        self.topic, self._campaign = topic, desk.game.path
        self.own = topic is None or topic.id.startswith(OWN)
        self.headings, *rows = topic.form if topic and topic.form else (ROLL_FORM,)
        self.name, self.dice = Field("Name", "Weather"), Field("Dice", "2d, d20", 9)
        self.grid = Grid(self.headings)
        self.grid.fill(rows)
        if topic:
            self.name.setText(topic.title)
            self.name.setEnabled(False)
            if self.own:
                self.dice.setText(desk.campaign.rules.house[topic.id].dice)
        top = row(Label("Name"), self.name, *([Label("Dice"), self.dice] if self.own else []), grow=self.name)
        self.paste_button = Button(
            "Paste", self._paste_clipboard, hint="Replace the rows with the clipboard’s (Ctrl+V)"
        )
        self.save = Button("Save", self._save, role="primary", hint="Ctrl+Enter")
        self.save.setShortcut("Ctrl+Return")
        buttons = row(
            Button("Insert row", lambda: self.grid.insertRow(max(self.grid.currentRow(), 0))),
            Button("Remove row", self._remove_row),
            self.paste_button,
            STRETCH,
            Button("Cancel", self.accept),
            self.save,
        )
        advice = Label(ADVICE if self.headings == ROLL_FORM else "", muted=True, wrap=True)
        self.lay_out(top, self.grid, advice, buttons, grow=self.grid, ems=(48, 34))
        self._opened_with = self.grid.rows()
        self.grid.pasted.connect(self._paste_clipboard)
        self.grid.cellChanged.connect(self._check)
        self.dice.editingFinished.connect(self._check)
        (self.grid if topic else self.name).setFocus()

    def _remove_row(self) -> None:
        if self.grid.currentRow() < self.grid.rowCount() - 1:
            self.grid.removeRow(self.grid.currentRow())
            self._check()

    def _paste_clipboard(self) -> None:
        text = QGuiApplication.clipboard().text()
        if "\n" not in text.strip() and "\t" not in text:  # one cell's worth
            self.grid.setItem(
                self.grid.currentRow(), self.grid.currentColumn(), QTableWidgetItem(text.strip())
            )
            return
        try:
            self.paste(text)
        except Refusal as refusal:
            self.fault.setText(str(refusal))

    def paste(self, text: str) -> None:
        if self.headings == ROLL_FORM:
            pasted = read_table(text)
            rows, dice = pasted.rows, pasted.dice
        else:
            rows, dice = tuple(tuple(line.split("\t")) for line in text.splitlines() if line.strip()), ""
        within("A table’s rows", len(rows), 1, MOST_ROWS)
        self.grid.fill(rows)
        self.dice.setText(dice or self.dice.text())
        self._check()

    def _plan(self, unnamed: str = "") -> tuple[Action, Totals]:
        if self.desk.game.path != self._campaign:
            raise Refusal("Another campaign is open now. Go back to the first to save this table.")
        name, rows = self.name.text().strip() or unnamed, self.grid.rows()
        topic_id, title = (
            (self.topic.id, self.topic.title) if self.topic else house_id(self.desk.campaign, name)
        )
        if not name:
            raise Refusal("Give the table a name.")
        if not self.topic and topic_id in library(self.desk.campaign):
            raise Refusal(f"There is already a table called {title}. Edit that, or choose another name.")
        if self.own and not self.dice.text().strip():
            raise Refusal("Give the dice to roll, such as 2d or d20.")
        dice = str(parse_dice(self.dice.text())) if self.own else ""
        return SetHouseTable(HouseTable(topic_id, title, tuple(rows.values()), dice), tuple(rows)), ()

    def _check(self) -> None:
        notice = self.desk.foresee(lambda: self._plan("Unnamed"))
        self.fault.setText(notice.text if notice.tone == "hint" and self.grid.rows() else "")

    def _save(self) -> None:
        self.grid.setFocus()  # which closes a cell that is being typed in
        if self.attempt(self._plan):
            self.desk.looked_up.emit(
                self.topic.id if self.topic else house_id(self.desk.campaign, self.name.text())[0], None
            )
            self.accept()

    def reject(self) -> None:
        """Esc is too easily pressed to throw work away unasked."""
        discard, cancel = QMessageBox.StandardButton.Discard, QMessageBox.StandardButton.Cancel
        if self.grid.rows() == self._opened_with or discard == QMessageBox.question(
            self, "House table", "This table is not saved.", discard | cancel, cancel
        ):
            super().reject()
