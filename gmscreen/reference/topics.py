"""A topic of the reference: a table as it is shown, searched and printed."""

import re

from gmscreen.rules.base import Record
from gmscreen.rules.distance import read_distance
from gmscreen.rules.success import Modifier, Modifiers
from gmscreen.rules.tables import Cells
from gmscreen.rules.wording import plain

PAGE = re.compile(r"\b(B|MA|P|PY|W|T)(\d{1,3})\b")
MODIFIER_COLUMNS = (
    "Value",
    "Modifier",
    "To hit",
    "Attack",
    "Defense",
    "Target",
    "Bonus",
    "IQ-based skill",
    "Other skill",
)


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
    # The headings and rows that a house version starts from, if it can have one.
    form: tuple[Cells, ...] | None = None
    housed: bool = False  # this campaign has its own version
    key: str = ""  # a few letters that find it first

    @property
    def takes_figures(self) -> bool:
        return self.rollable or bool(self.calculator)

    def line(self, row: int) -> str:
        """A row's cells after the first, with a heading for each bare figure."""
        cells = zip(self.headings[1:], self.rows[row][1:], strict=False)
        return " · ".join(
            f"{name} {cell}" if len(cell) < 12 and name not in ("Value", "Modifier") else cell
            for name, cell in cells
            if cell
        )

    def modifiers(self, row: int) -> Modifiers:
        """Those that the row offers, if the table is one of modifiers."""
        label, cells = (
            self.rows[row][0].lower()[:60],
            dict(zip(self.headings[1:], self.rows[row][1:], strict=False)),
        )
        names = [name for name in cells if name in MODIFIER_COLUMNS or (name, self.id) == ("SM", "size")]
        if self.id == "range":
            return (
                Modifier(int(plain(cells["Modifier"])), f"range {label}", (read_distance(label) or 0, 0)),
            )
        found = []
        for name in names:
            match = re.fullmatch(r"([+-]\d+)(?: (?:or|/) ([+-]\d+)| or more)?", plain(cells[name]))
            reason = f"{label}, {name.lower()}" if len(names) > 1 else label
            found += [Modifier(int(value), reason) for value in (match.groups() if match else ()) if value]
        return tuple(found)
