"""House tables: rows as the GM typed them, and reading them as rules. Every fault names its row."""

import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction

from msgspec.structs import replace

from gmscreen.rules.base import Refusal, within
from gmscreen.rules.character import POSTURES, PostureRule
from gmscreen.rules.damage import TYPES
from gmscreen.rules.dice import Dice, parse_dice
from gmscreen.rules.effects import AnyEffect, Fall, Lose, Mark, Multiply, Span
from gmscreen.rules.factors import Factor
from gmscreen.rules.measures import dr_range
from gmscreen.rules.tables import Cells, HouseTable, Row, Table
from gmscreen.rules.time import UNITS
from gmscreen.rules.wording import fold, listed, number, plain
lazy from gmscreen.rules.ruleset import Ruleset

MOST_FAULTS = 6
BELOW, ABOVE = -(10**9), 10**9
EFFECT_FORMS = "hp 1d, fp 2, fall, x2, stunned, drunk for 1d h, or as 14"
_N = r"-?\d{1,7}"


class Faults(Refusal):
    def __init__(self, faults: list[str]) -> None:
        more = [f"And {len(faults) - MOST_FAULTS} more."] * (len(faults) > MOST_FAULTS)
        super().__init__("\n".join([*faults[:MOST_FAULTS], *more]))


def by_row[T](rows: Iterable[Cells], read: Callable[[Cells], T], numbers: Iterable[int] = ()) -> list[T]:
    """`numbers` are the rows' places in the file that they came from."""
    found, faults, places = [], [], list(numbers)
    for at, cells in enumerate(rows):
        try:
            found.append(read((*cells, "", "", "", "")))
        except Refusal as fault:
            faults.append(f"Row {places[at] if places else at + 1}: {fault}")
    if faults:
        raise Faults(faults)
    return found


def read_span(text: str) -> tuple[int, int] | None:
    """The totals in `7`, `3-4`, `3 to 4`, `9, 10, 11`, `18+` or `0 or less`. On percentile dice 00 is 100."""
    text = plain(text).strip().lstrip("='").strip('"').rstrip(".:)")
    text = re.sub(r"^(?!99,00$)(\d+)[.,]0+$", r"\1", text)  # a spreadsheet's decimal places
    text = re.sub(r"(?<!\d)00(?!\d)", "100", text)
    if match := re.fullmatch(rf"({_N})\s*(?:\+|or (?:more|higher|better|above))|(?:≥|>=)\s*({_N})", text):
        return int(match[1] or match[2]), ABOVE
    if match := re.fullmatch(rf"({_N})\s*or (?:less|lower|below)|(?:≤|<=)\s*({_N})", text):
        return BELOW, int(match[1] or match[2])
    if match := re.fullmatch(rf"({_N})(?:\s*(?:-|to|\.\.+)\s*({_N}))?", text):
        return int(match[1]), int(match[2] or match[1])
    totals = (
        [int(each) for each in re.findall(r"\d+", text)]
        if re.fullmatch(r"\d{1,7}(\s*,\s*\d{1,7})+", text)
        else []
    )
    return (
        (totals[0], totals[-1])
        if totals and totals == list(range(totals[0], totals[0] + len(totals)))
        else None
    )


def is_date(text: str) -> bool:
    """As a spreadsheet rewrites a range such as 3-4."""
    forms = r"\d+[-.] ?[a-z]{3}(?:-\d+)?|[a-z]{3}-\d+|\d+[./-]\d+[./-]\d+.*"
    return bool(re.fullmatch(forms, plain(text).strip()))


def span_of(text: str) -> tuple[int, int]:
    span = read_span(text)
    if span is None and is_date(text):
        raise Refusal(
            f"“{text}” is a date, which a spreadsheet has made of a range. Format the column as text."
        )
    if span is None:
        raise Refusal(f"“{text[:40]}” is not a total or a range, such as 7 or 3-4.")
    if span[0] > span[1]:
        raise Refusal(f"“{text}” runs backwards.")
    return span


def _totals(low: int, high: int) -> str:
    return number(low) if low == high else f"{number(low)} to {number(high)}"


def _coverage(spans: list[tuple[tuple[int, int], int]], dice: Dice, *, open_ended: bool) -> Iterator[str]:
    """Gaps and overlaps. A table that takes modifiers may run past its dice."""
    lowest, highest = dice.total(dice.count), dice.total(dice.highest_faces)
    spans = sorted(spans)
    reached, by = (spans[0][0][0] if open_ended else min(spans[0][0][0], lowest)) - 1, 0
    for (low, high), row in spans:
        if low <= reached:
            yield f"Row {row}: {_totals(low, min(high, reached))} is also in row {by}."
        elif low > reached + 1:
            yield f"Row {row}: nothing has {_totals(reached + 1, low - 1)}, just before it."
        if not open_ended and (high < lowest or low > highest):
            totals = f"{low}+" if high == ABOVE else f"{high} or less" if low == BELOW else _totals(low, high)
            yield f"Row {row}: {dice} cannot roll {totals}."
        elif not open_ended and (highest < high < ABOVE or BELOW < low < lowest):
            open_row = f"{low}+" if high > highest else f"{high} or less"
            only = _totals(lowest, highest)
            yield f"Row {row}: {dice} rolls only {only}. For modified rolls, write {open_row}."
        if high > reached:
            reached, by = high, row
    if reached < highest and not open_ended:
        yield f"Row {by}: nothing has {_totals(reached + 1, highest)}, just after it."


def _effect(rules: Ruleset, text: str) -> AnyEffect:
    if match := re.fullmatch(r"(hp|fp) -?(.+)", text):
        parse_dice(match[2])
        return Lose("hp" if match[1] == "hp" else "fp", match[2])
    if match := re.fullmatch(r"x ?([1-9]\d?)", text):
        return Multiply(int(match[1]))
    if text in ("fall", "falls"):
        return Fall()
    name, _, lasts = text.partition(" for ")
    rule, span = rules.condition_named(name), re.fullmatch(r"(.*?(?:\d|\dd))\s*([a-z]+)", lasts)
    if rule is None or rule.derived or (lasts and (span is None or span[2] not in UNITS)):
        raise Refusal(f"“{text}” is not an effect. They are written like: {EFFECT_FORMS}.")
    if span:
        parse_dice(span[1])
    return Mark(rule.name, time=Span(span[1], span[2]) if span else None)


def rollable(rules: Ruleset, house: HouseTable, book: Table | None, numbers: Iterable[int] = ()) -> Table:
    """`as 14` gives a row the effects and exceptions of that row of the book's table."""
    dice = parse_dice(book.dice if book else house.dice)
    if not dice.count or dice.multiplier != 1:
        raise Refusal(f"A table is rolled with plain dice, such as 2d or d100, not {dice}.")

    def read(cells: Cells) -> Row:
        row = Row(span_of(cells[0]), cells[1].strip())
        if not row.text:
            raise Refusal("It has no result.")
        for text in filter(None, (" ".join(each.split()) for each in re.split("[;,]", plain(cells[2])))):
            if book and (like := re.fullmatch(rf"as ({_N})", text)):
                model = book.row(int(like[1]))
                cases = tuple(book.followed(case) for case in model.cases)
                row = replace(row, title=model.title, effects=row.effects + model.effects, cases=cases)
            else:
                row = replace(row, effects=(*row.effects, _effect(rules, text)))
        if house.id == "location":
            return replace(row, text=rules.book_body.find(plain(row.text).replace("-", " ")), effects=())
        title, colon, rest = row.text.partition(": ")
        return replace(row, title=title, text=rest if colon else "") if house.id == "reaction" else row

    places = list(numbers) or list(range(1, len(house.rows) + 1))
    rows = by_row(house.rows, read, places)
    if not rows:
        raise Refusal("The table has no rows.")
    open_ended = bool(book and book.open_above)
    if faults := list(
        _coverage(
            [(row.rolls, at) for row, at in zip(rows, places, strict=True)], dice, open_ended=open_ended
        )
    ):
        raise Faults(faults)
    rows.sort(key=lambda row: row.rolls)
    below, above = rows[0].rolls[0] == BELOW, rows[-1].rolls[1] == ABOVE
    if below:
        rows[0] = replace(rows[0], rolls=(min(rows[0].rolls[1], dice.total(dice.count)), rows[0].rolls[1]))
    if above:
        rows[-1] = replace(rows[-1], rolls=(rows[-1].rolls[0], rows[-1].rolls[0]))
    table = book or Table(house.title, "house table", ())
    return replace(table, rows=tuple(rows), dice=str(dice), open_below=below, open_above=above)


def whole(text: str, what: str) -> int:
    if not re.fullmatch(r"[+-]?\d{1,4}", plain(text).strip()):
        raise Refusal(f"{what} must be a whole number, not “{text[:40]}”.")
    return int(plain(text))


def in_force(house: HouseTable, book: tuple[Factor, ...]) -> tuple[Cells, ...]:
    """A row that is unknown and has no modifier belongs to a rule that is now off."""
    known = {fold(factor.label) for factor in book if factor.listed}
    return tuple(cells for cells in house.rows if fold(cells[0]) in known or "".join(cells[1:2]).strip())


def factors(house: HouseTable, book: tuple[Factor, ...], *, kept: bool) -> tuple[Factor, ...]:
    """Rows are known by their labels. One left out is gone from the list, and a new one is added to it."""
    known = {fold(factor.label): factor for factor in book if factor.listed}

    def read(cells: Cells) -> Factor:
        word = "-".join(re.findall(r"\w+", plain(cells[0])))
        if not word:
            raise Refusal("It has no label.")
        if (factor := known.get(fold(cells[0]))) and not cells[1].strip():
            return factor
        value = whole(cells[1], "The modifier")
        if factor and (factor.defenses or factor.mounts or factor.targeting) and value:
            raise Refusal(f"“{factor.label}” depends on more than the tick, so it takes no single modifier.")
        if factor is None and any(each.word == word for each in book):
            raise Refusal(f"“{cells[0]}” is already the word for another modifier.")
        section = "House rules" if book[0].section else ""
        return (
            replace(factor, value=value)
            if factor
            else Factor(word, cells[0].strip(), value, section=section, lists=book[0].lists)
        )

    rows = in_force(house, book) if kept else house.rows
    given = {factor.word: factor for factor in by_row(rows, read)}
    # The rules may still imply one that has been left out, so it stays, unlisted.
    return (*given.values(), *(replace(f, section="", hidden=True) for f in book if f.word not in given))


def postures(house: HouseTable, book: dict[str, PostureRule]) -> dict[str, PostureRule]:
    def read(cells: Cells) -> PostureRule:
        if (name := fold(cells[0])) not in POSTURES:
            raise Refusal(f"The postures are {listed(POSTURES)}.")
        attack, defense, target = (whole(cell, "A modifier") for cell in cells[1:4])
        return replace(
            book[name],
            attack=attack,
            defense=defense,
            target=target,
            text=cells[4].strip() or book[name].text,
        )

    return book | {posture.name: posture for posture in by_row(house.rows, read)}


def strength(house: HouseTable) -> dict[int, tuple[Dice, Dice]]:
    def read(cells: Cells) -> tuple[int, tuple[Dice, Dice]]:
        within("ST", st := whole(cells[0], "ST"), 1, 9999)
        return st, (parse_dice(cells[1]), parse_dice(cells[2]))

    rows = dict(by_row(house.rows, read))
    if 1 not in rows:
        raise Refusal("The damage table must begin at ST 1.")
    return dict(sorted(rows.items()))


def cover(house: HouseTable) -> tuple[Cells, ...]:
    def read(cells: Cells) -> Cells:
        dr_range(cells[1])
        if not fold(cells[0]):
            raise Refusal("It names no material.")
        return cells[:3]

    return tuple(by_row(house.rows, read))


def shown_multiplier(table: dict[str, dict[str, str]], place: str, kind: str) -> str:
    """A dash where that type cannot reach the place."""
    cell = table[place].get(kind) or ("–" if place == "vitals" else table["torso"][kind])
    return "1.5" if cell == "3/2" else cell


def wounding(house: HouseTable, book: dict[str, dict[str, str]], *, kept: bool) -> dict[str, dict[str, str]]:
    """A cell that is given stands. One that is not is the book's, which may be to follow the torso."""
    places, kinds = {fold(place): place for place in book}, [kind for kind in TYPES if kind != "fat"]

    def read(cells: Cells) -> tuple[str, dict[str, str]]:
        if (place := places.get(fold(cells[0]))) is None:
            raise Refusal(f"The rows are {listed(book, most=20)}.")
        given = {}
        for kind, cell in zip(kinds, map(str.strip, cells[1:]), strict=False):
            was = shown_multiplier(book, place, kind)
            unreached = was == "–", plain(cell) == plain("–")
            if not cell or (any(unreached) if kept else all(unreached)):
                continue
            if was == "–":
                raise Refusal(f"{kind} cannot reach the {place}.")
            if not re.fullmatch(r"\d{1,2}(\.\d{1,2}|/[1-9]\d?)?", cell):
                raise Refusal(f"“{cell[:40]}” is not a multiplier, such as 2, 1.5 or 1/3.")
            given[kind] = str(Fraction(cell))
        return place, given

    rows = dict(by_row(house.rows, read))
    torso = book["torso"] | rows.get("torso", {})

    def row(place: str) -> dict[str, str]:
        """What only repeats the torso, old and new, is left out, or Unliving's would hide a limb's."""
        own, given = book[place], rows.get(place, {}).items()
        return own | {
            kind: x for kind, x in given if kind in own or not x == torso[kind] == book["torso"][kind]
        }

    return {place: row(place) for place in book}
