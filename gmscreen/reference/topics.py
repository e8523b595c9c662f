"""A topic of the reference: a table as it is shown, searched and printed."""

import re

from gmscreen.rules.base import Record
from gmscreen.rules.success import Modifier
from gmscreen.rules.tables import Cells
from gmscreen.rules.wording import plain

PAGE = re.compile(r"\b(B|MA|P)(\d{1,3})\b")
MODIFIER_COLUMNS = ("Value", "Modifier", "To hit", "Attack", "Bonus", "IQ-based skill")


class Topic(Record, frozen=True):
    id: str
    title: str
    group: str
    page: str
    headings: Cells
    rows: tuple[Cells, ...]
    note: str = ""
    words: str = ""  # others by which it is sought
    calculator: str = ""  # the verb that works it out
    rollable: bool = False
    form: tuple[Cells, ...] | None = (
        None  # the headings and rows that a house version starts from, if it can have one
    )
    housed: bool = False  # this campaign has its own version
    key: str = ""  # a few letters that find it first

    def line(self, row: int) -> str:
        """A row's cells after the first, with a heading for each bare figure."""
        cells = zip(self.headings[1:], self.rows[row][1:], strict=False)
        return " · ".join(
            f"{name} {cell}" if len(cell) < 12 and name not in ("Value", "Modifier") else cell
            for name, cell in cells
            if cell
        )

    def modifier(self, row: int) -> Modifier | None:
        """The signed number in the row's column of modifiers, if the table has one."""
        cells = dict(zip(self.headings, self.rows[row], strict=False))
        names = ("SM",) if self.id == "size" else MODIFIER_COLUMNS
        cell = next((cells[name] for name in names if name in cells), "")
        match = re.match(r"[+-]\d+(?![\d/.]| ?x| to )", plain(cell))
        return match and Modifier(int(match[0]), self.rows[row][0].partition(":")[0].lower()[:60])
