"""A campaign's own tables, and the modifier that waits for the next roll."""

from msgspec.structs import replace

from gmscreen.campaign import names
from gmscreen.campaign.records import Cause, Ids
from gmscreen.campaign.register import OPTIONAL_RULES
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.results import NOBODY, TableRoll
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.factors import Factor
from gmscreen.rules.success import Modifiers, total_of
from gmscreen.rules.tables import OWN, Cells, HouseTable
from gmscreen.rules.wording import counted, fold, signed

MOST_TABLES = 500
MOST_ROWS = 1000
LONGEST_CELL = 2000
MOST_CARRIED = 30


class SetHouseTable(Command, frozen=True):
    """A table with any fault is refused whole."""

    table: HouseTable
    numbers: tuple[int, ...] = ()  # of its rows, in the file that they came from

    def apply(self, step: Step) -> None:
        within("A table’s rows", len(self.table.rows), 1, MOST_ROWS)
        rows = tuple(
            tuple(names.readable(" ".join(c.split()), "A cell", LONGEST_CELL) for c in row)
            for row in self.table.rows
        )
        table = replace(self.table, title=names.tidy(self.table.title, "A table’s name"), rows=rows)
        step.rules.read_house(table, self.numbers)
        table = replace(table, rows=rows + _unseen_rows(step, table))
        again = ", in place of the earlier version" * (table.id in step.rules.house)
        shelved = step.rules.shelved(table.id)
        tables = {each.id: each for each in step.house} | {shelved: replace(table, id=shelved)}
        within("The number of house tables", len(tables), 0, MOST_TABLES)
        step.house = tuple(sorted(tables.values(), key=lambda each: each.id))
        dice = f", on {table.dice}" if table.dice else ""
        step.say(f"House table {table.title}: {counted(len(rows), 'row')}{dice}{again}")
        step.report(topic=table.id, rows=len(rows), dice=table.dice)


def _unseen_rows(step: Step, table: HouseTable) -> tuple[Cells, ...]:
    """The GM has not left out the modifiers of rules that are off. With no value, a row is the book's."""
    if not table.checklist:
        return ()
    off = (name for name in OPTIONAL_RULES if name not in step.scene.options.optional)
    given = {fold(row[0]) for row in table.rows if row}
    return tuple(
        (factor.label, "")
        for name in off
        for factor in step.rules.added_by(name, "checklists", Factor)
        if factor.listed and table.checklist in factor.lists and fold(factor.label) not in given
    )


class DropHouseTable(Command, frozen=True):
    """The book's version comes back, if there is one."""

    id: str
    title: str

    def apply(self, step: Step) -> None:
        if self.id not in step.rules.house:
            raise Refusal(f"{self.title} is as the book has it.")
        step.house = tuple(table for table in step.house if table.id != step.rules.shelved(self.id))
        step.say(f"{self.title} is {'deleted' if self.id.startswith(OWN) else 'as the book has it again'}")


class RollTable(Command, frozen=True):
    table: str
    who: Ids = ()
    modifiers: Modifiers = ()

    def apply(self, step: Step) -> None:
        cause = Cause(step.rules.table(self.table).title)
        adds = total_of(self.modifiers)
        for who in step.each(self.who) if self.who else (NOBODY,):
            if who and step[who].has("dead"):
                raise Refusal(f"{step[who].name} is dead.")
            TableRoll(
                self.table, adds, rolled_on=step.rules.table(self.table).dice, subject=who, cause=cause
            ).call(step)
        step.report(topic=self.table)


class Carry(Command, frozen=True):
    """Add to what the next roll will take. With nothing, drop it all."""

    modifiers: Modifiers = ()

    def apply(self, step: Step) -> None:
        tidied = (
            replace(each, reason=names.readable(each.reason, "A reason", names.LONGEST_NAME))
            for each in self.modifiers
        )
        ranged = any(each.shot for each in self.modifiers)
        kept = (each for each in step.scene.carried if not (ranged and each.shot))  # there is only one range
        carried = (*kept, *tidied) if self.modifiers else ()
        within("The modifiers waiting", len(carried), 0, MOST_CARRIED)
        step.update_scene(carried=carried)
        text = f"is at {signed(total_of(carried))}" if carried else "has no modifier"
        step.say(f"The next roll {text}", " ".join(map(str, carried)))
        step.report(carried=total_of(carried))
