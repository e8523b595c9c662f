"""Which PDF each page prefix opens."""

from PySide6.QtWidgets import QWidget

from gmscreen.commands.requests import OpenPage, SetBook
from gmscreen.rules.wording import signed
from gmscreen.store import books
from gmscreen.ui.desk import Desk
from gmscreen.ui.files import choose_file
from gmscreen.ui.widgets.buttons import Button
from gmscreen.ui.widgets.dialog import Dialog
from gmscreen.ui.widgets.fields import Field, whole_in
from gmscreen.ui.widgets.layout import STRETCH, captioned, column, row
from gmscreen.ui.widgets.result_table import ResultTable
from gmscreen.ui.widgets.text import Label

ADVICE = (
    "The prefix is B for the Basic Set, MA for Martial Arts, PY for Pyramid 3/44, "
    "W for GURPS WWII and T for Transhuman Space. "
    "If Campaigns is a file of its own, add it as "
    "B337, its first page. The offset is the PDF’s page number less the printed one."
)


class BooksDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, desk, "Rulebooks")
        self.table = ResultTable("Rulebooks", "<*>", ("Prefix", "File", "Offset"))
        self.prefix, self.path, self.offset = Field("Prefix", "B", 7), Field("File"), Field("Offset", "0", 6)
        self.path.setMaxLength(4096)
        self.browse, self.keep = Button("Choose…", self._browse), Button("Set", self._keep, role="primary")
        self.remove = Button("Remove", self._remove)
        self.test = Button(
            "Try it", self._try, hint="Open the book’s tenth printed page, to check the offset"
        )
        file = captioned("PDF file", self.path)
        form = row(
            captioned("Prefix", self.prefix),
            file,
            column(STRETCH, self.browse),
            captioned("Offset", self.offset),
            column(STRETCH, self.keep),
            grow=file,
        )
        buttons = row(self.test, self.remove, STRETCH, Button("Close", self.close))
        self.lay_out(
            Label(ADVICE, muted=True, wrap=True), form, self.table, buttons, grow=self.table, ems=(42, 21)
        )
        self.table.chosen.connect(self._choose)
        for field in (self.prefix, self.path, self.offset):
            field.returnPressed.connect(self._keep)
        self._list()

    def _list(self, name: str = "") -> None:
        self.books = books.shelf()
        self.table.fill([(book.name, book.path, signed(book.offset)) for book in self.books])
        self._choose(next((at for at, book in enumerate(self.books) if book.name == name.upper()), None))

    def _choose(self, at: int | None) -> None:
        self.table.light(at)
        self.remove.setEnabled(at is not None)
        self.test.setEnabled(at is not None)
        if at is not None:
            book = self.books[at]
            for field, text in ((self.prefix, book.name), (self.path, book.path), (self.offset, book.offset)):
                field.setText(str(text))

    def _browse(self) -> None:
        if path := choose_file(self, "Choose a rulebook", "PDF (*.pdf *.PDF)"):
            self.path.setText(path)

    def _keep(self) -> None:
        name, path = self.prefix.text().strip() or "B", self.path.text().strip()
        if not path:
            self.fault.setText("Choose the book’s PDF file.")
        elif self.attempt(lambda: (SetBook(name, path, whole_in(self.offset.text(), "The offset") or 0), ())):
            self._list(name)

    def _remove(self) -> None:
        if self.do(SetBook(self.books[self.table.lit or 0].name)):
            self._list()

    def _try(self) -> None:
        book = self.books[self.table.lit or 0]
        self.do(OpenPage(f"{book.prefix}{book.first_page + 9}"))
