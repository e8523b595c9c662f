"""Tables, rulebooks and paper."""

from collections.abc import Iterable

from gmscreen.campaign.records import Campaign, Ids
from gmscreen.campaign.step import Command, RollsFor
from gmscreen.campaign.steps.house import DropHouseTable, RollTable, SetHouseTable
from gmscreen.commands import requests
from gmscreen.commands.grammar import verb
from gmscreen.commands.requests import Reply, Request
from gmscreen.commands.slots import (
    MODIFIERS,
    NUMBER,
    SECRET,
    Choice,
    Keyed,
    Line,
    Pattern,
    Rank,
    Rest,
    Slot,
    Taken,
    Text,
    flag,
)
from gmscreen.commands.who import WHO
from gmscreen.importers.tables import read_table
from gmscreen.reference.from_rules import ROLL_FORM
from gmscreen.reference.library import library, topic_named
from gmscreen.rules.base import Refusal
from gmscreen.rules.dice import parse_dice
from gmscreen.rules.success import Modifiers
from gmscreen.rules.tables import OWN, HouseTable
from gmscreen.rules.wording import fold


def _titles(campaign: Campaign) -> Iterable[str]:
    return (topic.title for topic in library(campaign).values())


class OneWord(Slot):
    """A single word, or anything in quotes."""

    rank = Rank.TEXT

    def take(self, line: Line, at: int) -> Taken:
        return line.words[at].text, 1


TABLE = Text("TABLE", _titles)
DICE = Pattern("DICE", r"d[\d%]\S*|\d+[a-z]\S*", str).optional("")


@verb("table", "table postures", name=TABLE)
def table(name: str, line: Line) -> Request:
    """Show a table of the reference, by its title or the beginning of it."""
    topic = topic_named(line.campaign, name)
    rows = (" | ".join(cells) for cells in (topic.headings, *topic.rows))
    text = "\n".join(filter(None, (f"{topic.title} ({topic.page})", *rows, topic.note)))
    return Reply(
        text, facts={"topic": topic.id, "title": topic.title, "headings": topic.headings, "rows": topic.rows}
    )


@verb(
    "roll-table",
    "roll-table fright +4 for orc",
    name=TABLE,
    who=Keyed("for", WHO).optional(()),
    modifiers=MODIFIERS,
    secret=SECRET,
)
def roll_table(name: str, who: Ids, modifiers: Modifiers, secret: RollsFor, line: Line) -> Command:
    """Roll on any rollable table. Its effects land on WHO, if named."""
    topic = topic_named(line.campaign, name)
    if not topic.rollable:
        raise Refusal(
            f"{topic.title} is not a table to roll on. {topic.note if topic.housed else ''}".strip()
        )
    return RollTable(topic.id, who, modifiers, rolls_for=secret)


def house_id(campaign: Campaign, name: str) -> tuple[str, str]:
    """The table that has this very title, or else a new one: its id and its title."""
    same = (topic for topic in library(campaign).values() if fold(topic.title) == fold(name))
    return next(((topic.id, topic.title) for topic in same), (OWN + fold(name), name))


def table_from_text(campaign: Campaign, name: str, dice: str, text: str) -> Command:
    topic_id, title = house_id(campaign, name)
    known = library(campaign).get(topic_id)
    if known and known.form is None:
        raise Refusal(f"{title} is worked out by the rules, so it has no house version.")
    if known and known.form and known.form[0] != ROLL_FORM:
        separator = "\t" if "\t" in text else "|"
        return SetHouseTable(
            HouseTable(
                topic_id,
                title,
                tuple(tuple(row.split(separator)) for row in text.splitlines() if row.strip()),
            )
        )
    pasted = read_table(text)
    dice = str(parse_dice(dice)) if dice else pasted.dice
    if topic_id.startswith(OWN) and not dice:
        raise Refusal("The totals do not tell which dice to roll. Give them, as in 2d or d20.")
    return SetHouseTable(
        HouseTable(topic_id, title, pasted.rows, dice * topic_id.startswith(OWN)), pasted.numbers
    )


@verb(
    "house",
    'house Weather 1d "1-4 Fair // 5 Rain // 6 Storm"',
    name=OneWord("NAME"),
    dice=DICE,
    rows=Rest("ROWS"),
)
def house(name: str, dice: str, rows: str, line: Line) -> Command:
    """Make a rollable table, or with a built-in one's title replace that. `//` parts rows, and `|` cells."""
    return table_from_text(line.campaign, name, dice, "\n".join(row.strip() for row in rows.split("//")))


@verb(
    "house-import",
    "house-import weather.csv 2d",
    path=OneWord("FILE"),
    dice=DICE,
    name=Keyed("as", Text("NAME")).optional(""),
)
def house_import(path: str, dice: str, name: str) -> Request:
    """Make a rollable table from a CSV file. It takes the file's name unless told."""
    return requests.FromFile(
        path, lambda campaign, stem, text: table_from_text(campaign, name or stem, dice, text)
    )


@verb("house-reset", "house-reset postures", name=TABLE)
def house_reset(name: str, line: Line) -> Command:
    """Go back to the book's version of a table, or delete one of your own."""
    topic = topic_named(line.campaign, name)
    return DropHouseTable(topic.id, topic.title)


@verb("page", "page B380", reference=Rest("REFERENCE"))
def page(reference: str) -> Request:
    """Open your own PDF at that page."""
    return requests.OpenPage(reference)


@verb(
    "book",
    'book B337 "Campaigns.pdf" offset -334',
    name=OneWord("PREFIX").optional(""),
    path=OneWord("FILE").optional(""),
    offset=Keyed("offset", NUMBER).optional(0),
    off=flag("off"),
)
def book(name: str, path: str, offset: int, off: bool) -> Request:
    """Name the PDF for a page prefix, or list them. A number after the prefix is where a later volume
    begins."""
    if name and bool(path) == off:
        raise Refusal("Give the book’s file, or say off.")
    return requests.SetBook(name, path, offset)


@verb(
    "print",
    "print screen.pdf postures maneuvers",
    path=OneWord("FILE"),
    roster=flag("roster"),
    names=OneWord("TABLE").many(),
)
def print_pdf(path: str, roster: bool, names: tuple[str, ...], line: Line) -> Request:
    """Write tables to a PDF as landscape pages, or the roster as a control sheet."""
    if bool(names) == roster:
        raise Refusal("Name the tables to print, or else say roster.")
    titles = (each for name in names for each in name.split(","))
    return requests.ExportPdf(
        path, tuple(dict.fromkeys(topic_named(line.campaign, name).id for name in titles))
    )


@verb("export-log", "export-log session.md", path=Rest("FILE"))
def export_log(path: str) -> Request:
    """Write the whole log as Markdown."""
    return requests.ExportLog(path)


@verb("dock", "dock postures", name=TABLE)
def dock(name: str, line: Line) -> Request:
    """In the window, pin a table into a dock of its own, or unpin it."""
    return requests.Pin(topic_named(line.campaign, name).id)


@verb("layout", "layout save Dungeon", how=Choice(["save", "delete"]).optional("use"), name=Rest("NAME"))
def layout(how: str, name: str) -> Request:
    """In the window, switch to a named layout, or save or delete one."""
    return requests.Layout(name, how)
