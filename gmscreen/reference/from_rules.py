"""The topics that every edition has, made from the very rows that its rules work from."""

from collections.abc import Iterator

from gmscreen.reference import combat
from gmscreen.reference.topics import Topic
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import CRITICALS, Target, chance
from gmscreen.rules.tables import Cells, Row, Table
from gmscreen.rules.wording import capital, percent

ROLLED = {
    "hit": "Criticals",
    "head": "Criticals",
    "miss": "Criticals",
    "unarmed": "Criticals",
    "spell": "Criticals",
    "malfunction": "Weapons",
    "fright": "Fright and reactions",
    "reaction": "Fright and reactions",
}
Rows = tuple[Cells, ...]
ROLL_FORM = ("Roll", "Result", "Effect")


def topics(rules: Ruleset) -> Iterator[Topic]:
    yield from combat.topics(rules)
    for name in (name for name in ROLLED if name in rules.rolled_tables):
        yield rolled(name, ROLLED[name], rules.table(name), rules.book_table(name))
    yield _influence(rules)
    yield _conditions(rules)
    yield from _success(rules)


def _result(table: Table, row: Row) -> str:
    row = table.row(row.rolls[0])
    titled = f"{row.title}: {row.text}".strip(": ") if row.title[:1].isupper() else row.text
    return f"{titled} {row.exception}".strip()


def rolled(name: str, group: str, table: Table, book: Table | None = None) -> Topic:
    rows: Rows = tuple(
        (table.span(row), _result(table, row), percent(table.chance(row))) for row in table.rows
    )
    if name == "fright":  # its odds depend on the margin
        rows = tuple(row[:2] for row in rows)
    form = (
        tuple((book.span(row), _result(book, row), f"as {row.rolls[0]}") for row in book.rows) if book else ()
    )
    headings = (table.dice, "Result", "Chance")[: len(rows[0])]
    return Topic(
        name,
        table.title,
        group,
        table.page,
        headings,
        rows,
        table.note,
        "table",
        rollable=True,
        form=(ROLL_FORM, *form),
    )


def _influence(rules: Ruleset) -> Topic:
    table = rules.table("reaction")
    rows = tuple(
        (
            way.skill,
            table.row(way.won).title,
            "A reaction roll"
            if way.safe
            else table.row(way.lost).title + ", or a better reaction roll" * way.also_reacts,
        )
        for way in rules.influences.values()
    )
    note = "A Quick Contest of the skill, with reaction modifiers, against Will."
    if "unopposed" not in rules.lacks:
        note = "A success roll; to coerce or manipulate, a Quick Contest against Will."
    return Topic(
        "influence",
        "Influence rolls",
        "Fright and reactions",
        rules.pages["influence"],
        ("Skill", "Won", "Otherwise"),
        rows,
        note,
    )


def _success(rules: Ruleset) -> Iterator[Topic]:
    rows = tuple(
        (
            f"{score}{'+' * (score == 16)}",
            percent(chance(score)),
            *(percent(Target("", score).chance_of(o)) for o in CRITICALS),
        )
        for score in range(3, 17)
    )
    headings: Cells = ("Skill", "Success", "Critical success", "Critical failure")
    yield Topic(
        "probability",
        "Probability of success",
        "Success rolls",
        rules.pages["odds"],
        headings,
        rows,
        calculator="odds",
    )


def _conditions(rules: Ruleset) -> Topic:
    rows = tuple((capital(rule.name), f"{rule.text} ({rule.page})") for rule in rules.conditions.values())
    page = rules.pages["conditions"]
    return Topic(
        "conditions", "Conditions", "Injury", page, ("Condition", "Effect"), rows, words="afflictions"
    )


def damage_table(rules: Ruleset, page: str) -> Topic:
    rows = tuple((str(st), str(thrust), str(swing)) for st, (thrust, swing) in rules.strength.items())
    headings, note = (
        ("ST", "Thrust", "Swing"),
        "Between rows, take the lower. Past the last, +1d for each full 10 ST.",
    )
    return Topic(
        "strength",
        "Damage table",
        "Strength",
        page,
        headings,
        rows,
        note,
        "strength",
        "st",
        form=(headings, *rows),
    )
