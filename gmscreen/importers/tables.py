"""A rollable table from a CSV file or the clipboard: a column of totals, and the results beside it."""

import csv
import io
import re
from contextlib import suppress

from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.dice import Dice, parse_dice
from gmscreen.rules.house import ABOVE, BELOW, by_row, is_date, read_span, span_of
from gmscreen.rules.tables import Cells
from gmscreen.rules.wording import fold, plain

MOST_BYTES = 1_000_000
MOST_COLUMNS = 100
MOST_LINES = 10_000  # well above the most rows, for blank lines and comments
SEPARATORS = "\t;,|"
Grid = list[tuple[int, list[str]]]  # each row that holds anything, with its number as a spreadsheet shows it
_MARKDOWN = re.compile(r"^(?:```\w*|\|[-:| ]+)(?=\r?$)", re.MULTILINE)  # fences, and the rule under a header
_LINE = re.compile(r"\s*((?:[≤≥]\s*)?\d+(?:\s*(?:[-–—,]|to)\s*\d+)*(?:\+| or \w+)?)\s*[.:)–—-]?\s+(.*)")


class Pasted(Record, frozen=True):
    rows: tuple[Cells, ...]  # total, result, effect
    numbers: tuple[int, ...]
    dice: str  # nothing if the text does not tell


def split_rows(text: str, separator: str, *, keep_lines: bool = False) -> Grid:
    try:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        return [
            (at, [cell.strip() if keep_lines else " ".join(cell.split()) for cell in row])
            for at, row in enumerate(rows, 1)
            if "".join(row).strip()
        ]
    except csv.Error:
        return []


def _split_lines(text: str) -> Grid:
    lines = (
        (at, line, _LINE.fullmatch(line)) for at, line in enumerate(text.splitlines(), 1) if line.strip()
    )
    return [
        (at, [match[1], " ".join(match[2].split())] if match else [line.strip()]) for at, line, match in lines
    ]


def _totals_column(grid: Grid) -> tuple[int, int]:
    """How many rows have a total with something beside it, and the column that has most."""
    counts: dict[int, int] = {}
    for _, cells in grid:
        worded = any(cell and not _begins(cell) for cell in cells[:MOST_COLUMNS])
        for at, cell in enumerate(cells[:8]):
            counts[at] = counts.get(at, 0) + bool(worded and _begins(cell))
    column = max(counts, key=lambda at: counts[at], default=0)
    return counts.get(column, 0), column


def read_table(text: str) -> Pasted:
    if len(text) > MOST_BYTES:
        raise Refusal(f"A table can have at most {MOST_BYTES:,} characters.")
    text = _MARKDOWN.sub("", text.removeprefix("\ufeff"))
    if text.count("\n") > MOST_LINES:
        raise Refusal(f"A table can have at most {MOST_LINES:,} lines.")
    grid = max(
        (*(split_rows(text, each) for each in SEPARATORS), _split_lines(text)),
        key=lambda grid: _totals_column(grid)[0],
    )
    found, column = _totals_column(grid)
    if not found:
        raise Refusal("No row has a total and a result, such as: 3-4, A patrol passes")
    width = max(len(cells) for _, cells in grid)
    if width > MOST_COLUMNS:
        raise Refusal(f"A table can have at most {MOST_COLUMNS} columns, not {width:,}.")
    grid = [(at, cells + [""] * (width + 1 - len(cells))) for at, cells in grid]
    start = next(i for i, (_, cells) in enumerate(grid) if _begins(cells[column]))
    above = [cells for _, cells in grid[:start]]
    headings = set(map(tuple, above))
    body = [(at, c) for at, c in grid[start:] if tuple(c) not in headings and not c[0].startswith("#")]
    if not body:
        raise Refusal("Every row with a total begins with #, which makes it a comment.")
    header = list(map(fold, above[-1])) if above else []
    effect = next((at for at, name in enumerate(header) if name in ("effect", "effects")), None)
    if not above and "|" in text and width == 3:  # typed by hand as total|result|effect
        effect = 2
    paired = all(re.fullmatch(r"\d*", cells[column + 1]) for _, cells in body) and any(
        c[column + 1] for _, c in body
    )
    used = {column, column + paired}
    if not any(cell for _, cells in body for at, cell in enumerate(cells) if at not in (*used, effect)):
        effect = None  # it is the results that are headed Effect

    def row(cells: list[str]) -> Cells:
        total = f"{cells[column]}-{cells[column + 1]}" if paired and cells[column + 1] else cells[column]
        result = ", ".join(cell for at, cell in enumerate(cells) if cell and at not in (*used, effect))
        return total, result, "" if effect is None else cells[effect]

    rows, numbers = tuple(row(cells) for _, cells in body), tuple(at for at, _ in body)
    spans = by_row(rows, lambda cells: span_of(cells[0]), numbers)
    tidied = tuple((_written(span), *cells[1:]) for span, cells in zip(spans, rows, strict=True))
    return Pasted(tidied, numbers, _dice_named(above[-1][column] if above else "") or _dice_implied(spans))


def _begins(cell: str) -> bool:
    """A total, or one that has gone wrong; anything else is a heading."""
    return bool(read_span(cell)) or is_date(cell)


def _written(span: tuple[int, int]) -> str:
    low, high = span
    return (
        f"{high} or less"
        if low == BELOW
        else f"{low}+"
        if high == ABOVE
        else str(low)
        if low == high
        else f"{low}-{high}"
    )


def _dice_named(heading: str) -> str:
    with suppress(Refusal):
        if match := re.search(r"(?<![a-z])\d*d(?:\d+|%|(?<=\dd))(?:[+-]\d+)?(?![a-z])", plain(heading)):
            return str(parse_dice(match[0].replace("%", "100")))
    return ""


def _dice_implied(spans: list[tuple[int, int]]) -> str:
    """Only where there is no doubt: 3 to 18 is 3d, and 1 to 20 one die."""
    low, high = min(low for low, _ in spans), max(high for _, high in spans)
    if low >= 1 and high == 6 * low:
        return str(Dice(low))
    return str(Dice(1, sides=high)) if low == 1 and high in (2, 3, 4, 8, 10, 12, 20, 100) else ""
