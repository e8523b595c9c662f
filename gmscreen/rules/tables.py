"""Rollable tables, read from `resources/tables` on first use."""

import re
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec
import tomli

from gmscreen.rules.base import Record
from gmscreen.rules.dice import parse_dice
from gmscreen.rules.effects import Effects, Reroll, holds, of_kind
from gmscreen.rules.wording import number

# Found by its package, since importlib.resources would add 5 ms to the start.
RESOURCES = Path(import_module("gmscreen_resources").__path__[0])


def resource(path: str) -> bytes:
    return (RESOURCES / path).read_bytes()


def load[T](
    path: str, shape: type[T], overlays: Iterable[str] = (), pages: Mapping[str, str] | None = None
) -> T:
    """With `pages`, `@dodging` in a file stands for the page of that name."""

    def read(path: str) -> dict[str, Any]:
        text = resource(path).decode()
        return tomli.loads(re.sub(r"@([a-z-]+)", lambda key: pages[key[1]], text) if pages else text)

    data = read(path)
    for overlay in overlays:
        if (RESOURCES / overlay).exists():
            _merge(data, read(overlay))
    return msgspec.convert(data, shape)


def _merge(data: dict[str, Any], more: dict[str, Any]) -> None:
    for key, value in more.items():
        if isinstance(data.get(key), dict):
            _merge(data[key], value)
        else:
            data[key] = data[key] + value if isinstance(data.get(key), list) else value


Cells = tuple[str, ...]
OWN = "own:"  # begins the id of a table that is not a version of the book's


class HouseTable(Record, frozen=True):
    """As the GM typed it. `rules.house` reads it."""

    id: str
    title: str
    rows: tuple[Cells, ...]
    dice: str = ""

    @property
    def checklist(self) -> str:
        """The modifier list that it stands in for, if any."""
        name = self.id.removesuffix("-modifiers")
        return "" if name == self.id else name


class Case(Record, frozen=True):
    """An exception to a row: other effects, or another row, in some circumstances."""

    when: tuple[str, ...]
    text: str = ""
    effects: Effects = ()
    see: int | None = None
    title: str = ""


class Row(Record, frozen=True):
    rolls: tuple[int, int]
    text: str = ""
    title: str = ""
    exception: str = ""  # the cases, in words
    effects: Effects = ()
    cases: tuple[Case, ...] = ()
    see: int | None = None  # the same result as another row


class Circumstance(Record, frozen=True):
    """Something that the GM knows and the table asks."""

    word: str
    label: str
    group: str = ""  # one of a group holds at a time
    implies: tuple[str, ...] = ()


class Table(Record, frozen=True):
    title: str
    page: str
    rows: tuple[Row, ...]
    open_below: bool = False
    open_above: bool = False
    circumstances: tuple[Circumstance, ...] = ()
    note: str = ""
    dice: str = "3d"

    def index(self, total: int) -> int:
        return next((i for i, row in enumerate(self.rows) if total <= row.rolls[1]), len(self.rows) - 1)

    def row(self, total: int) -> Row:
        row = self.rows[self.index(total)]
        return row if row.see is None else self.row(row.see)

    def result(self, total: int, circumstances: Collection[str] = (), *, final: bool = False) -> Row:
        """The row with its exceptions applied. A `final` total calls for no second roll."""
        known = self.implied(circumstances)
        row = self.row(total)
        for case in row.cases:
            if holds(case.when, known) and not (final and of_kind(Reroll, case.effects)):
                if case.see is not None:
                    return self.result(case.see, known, final=final)
                return Row(row.rolls, case.text, case.title or row.title, effects=case.effects)
        return row

    def followed(self, case: Case) -> Case:
        """The case with the row that it points to written out, for a table whose rows have moved."""
        row = None if case.see is None else self.row(case.see)
        return Case(case.when, row.text, row.effects, title=row.title) if row else case

    def implied(self, circumstances: Collection[str]) -> tuple[str, ...]:
        more = (word for c in self.circumstances if c.word in circumstances for word in c.implies)
        return tuple(dict.fromkeys((*circumstances, *more)))

    def span(self, row: Row) -> str:
        low, high = row.rolls
        if self.open_below and row is self.rows[0]:
            return f"≤ {number(high)}"
        if self.open_above and row is self.rows[-1]:
            return f"{low}+"
        return str(low) if low == high else f"{low}–{high}"

    def chance(self, row: Row, modifier: int = 0) -> Fraction:
        dice = parse_dice(self.dice)
        low, high = (total - modifier - dice.adds for total in row.rolls)
        below = 0 if row is self.rows[0] else dice.chance_up_to(low - 1)
        return (Fraction(1) if row is self.rows[-1] else dice.chance_up_to(high)) - below
