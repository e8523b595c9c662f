"""Rolls on tables, and their results landing on the fighter concerned."""

from msgspec.structs import replace

from gmscreen.campaign.records import Cause, Combatant, Ids, Owed
from gmscreen.campaign.step import Command, Step, handles
from gmscreen.rules.base import Refusal
from gmscreen.rules.body import SIDES
from gmscreen.rules.damage import Damage
from gmscreen.rules.dice import ONE_DIE, THREE_DICE, Dice, parse_dice
from gmscreen.rules.effects import Reroll, Tell, of_kind
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.wording import capital, listed, number

BLOW_TABLES = ("hit", "head")
CRITICAL_TABLES = (*BLOW_TABLES, "miss", "unarmed", "spell")


class RollCritical(Command, frozen=True):
    """With nobody named it only reads the table."""

    table: str
    who: Ids = ()
    circumstances: tuple[str, ...] = ()
    row: int | None = None  # a result already arrived at, rerolls and all
    damage: Damage | None = None  # the fighter's own, should they hit themselves

    def apply(self, step: Step) -> None:
        table = step.rules.table(self.table)
        asked = {circumstance.word: circumstance for circumstance in table.circumstances}
        if unknown := [word for word in self.circumstances if word not in asked]:
            known = f" It asks about {listed(asked, most=12)}." if asked else ""
            raise Refusal(f"The {table.title.lower()} table takes no account of “{unknown[0]}”.{known}")
        groups = [asked[word].group or word for word in self.circumstances]
        if clash := [
            word for word, group in zip(self.circumstances, groups, strict=True) if groups.count(group) > 1
        ]:
            raise Refusal(f"Choose one of {listed(clash)}.")
        if self.who and self.table in BLOW_TABLES:
            raise Refusal("A critical hit belongs to a blow, as in: hit orc 2d cut crit")
        if self.row is not None:
            THREE_DICE.check(self.row)
        for who in step.each(self.who) if self.who else (NOBODY,):
            if who and step[who].has("dead"):
                raise Refusal(f"{step[who].name} is dead.")
            inferred = _circumstances_of(step[who]) if who else ()
            known_of = (word for word in inferred if word not in asked or asked[word].group not in groups)
            cause = Cause(
                table.title.lower(), table.implied((*self.circumstances, *known_of)), damage=self.damage
            )
            roll = TableRoll(self.table, final=self.row is not None, subject=who, cause=cause)
            if self.row is None:
                roll.call(step)
            else:
                roll.resolve(step, self.row)


NOBODY = 0


def _circumstances_of(who: Combatant) -> tuple[str, ...]:
    known = {"grounded": who.posture in ("lying", "crawling"), "animal": 3 <= who.sheet.iq <= 5}  # B557
    return tuple(word for word, true in known.items() if true)


class TableRoll(Owed, frozen=True, tag="table"):
    table: str
    adds: int = 0
    confirming: Reroll | None = None
    final: bool = False

    @property
    def kind(self) -> str:
        return f"{self.table}-table"

    @property
    def dice(self) -> Dice:
        return Dice(3, self.adds)

    def question(self, rules: Ruleset, who: Combatant) -> str:
        return f"{self.table} table, 3d" + (f" (then + {self.adds})" if self.adds else "")

    def call(self, step: Step) -> None:
        if self.subject == NOBODY:
            self.resolve(step, step.roller.throw(self.dice, step.rules.table(self.table).title))
        else:
            step.call_for(self)

    def resolve(self, step: Step, faces: int) -> None:
        table, total = step.rules.table(self.table), self.dice.total(faces)
        rolled = f"{faces} + {self.adds} = {total}" if self.adds else str(total)
        final = self.final
        if again := self.confirming:
            final = total in again.confirms or again.otherwise is not None
            total = total if total in again.confirms else again.otherwise or total
        row = table.result(total, self.cause.circumstances, final=final)
        title = f"{table.title} {'reroll' if self.confirming else 'table'} {rolled}"
        about = self.subject or None
        step.say(title, f"{row.text} ({table.page})", about=about, table=self.table, total=total)
        step.report(roll=faces, total=total)
        step.facts |= {"row": total, "result": row.text}
        if rerolls := of_kind(Reroll, row.effects):
            replace(self, confirming=rerolls[0]).call(step)
        elif about:
            step.apply(about, row.effects, self.cause)


@handles(Tell)
def _tell(step: Step, who: int, effect: Tell, cause: Cause) -> None:
    dice = [parse_dice(text) for text in effect.dice]
    totals = [each.total(step.roller.throw(each, f"{step[who].name}: {cause.text}")) for each in dice]
    step.add(who, effect.text.format(*totals))


class RollLocation(Command, frozen=True):
    behind: bool = False

    def apply(self, step: Step) -> None:
        location = roll_location(step, ("behind",) * self.behind)
        step.report(location=location, penalty=step.rules.body.part(location).penalty)


def roll_location(step: Step, circumstances: tuple[str, ...], who: int | None = None) -> str:
    body, prefix = step.rules.body, "" if who is None else f"{step[who].name}: "
    total = step.roller.throw(THREE_DICE, f"{prefix}location")
    location = body.table.result(total, circumstances).text
    part = body.part(location)
    if part.paired and location == part.name:
        location = f"{SIDES[step.roller.throw(ONE_DIE, f'{prefix}which {location}') > 3]} {location}"
    text = f"location {total}, {location} ({number(part.penalty)})"
    working = f"{part.text} ({body.table.page})" if who is None else ""
    step.say(
        text if who else capital(text), working, about=who, table="location", total=total, result=location
    )
    return location
