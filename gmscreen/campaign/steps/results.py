"""Rolls on tables, and their results landing on the fighter concerned."""

from msgspec.structs import replace

from gmscreen.campaign.records import Cause, Combatant, Ids, Owed
from gmscreen.campaign.step import Command, Step, handles
from gmscreen.rules.base import Refusal
from gmscreen.rules.body import SIDES, Body
from gmscreen.rules.character import Character, OwnBody, Sheet
from gmscreen.rules.damage import Damage, family
from gmscreen.rules.dice import ONE_DIE, THREE_DICE, Dice, parse_dice
from gmscreen.rules.effects import BLOW_EFFECTS, Reroll, Tell, of_kind
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, summed
from gmscreen.rules.tables import OWN
from gmscreen.rules.weapons import Weapon
from gmscreen.rules.wording import capital, listed, number
from gmscreen.rules.wounds import Blow

BLOW_TABLES = ("hit", "head")
CRITICAL_TABLES = (*BLOW_TABLES, "miss", "unarmed", "spell", "malfunction")


class RollCritical(Command, frozen=True):
    """With nobody named it only reads the table."""

    table: str
    who: Ids = ()
    circumstances: tuple[str, ...] = ()
    row: int | None = None  # a result already arrived at, rerolls and all
    damage: Damage | None = None  # the fighter's own, should they hit themselves

    def apply(self, step: Step) -> None:
        step.rules.require("crit")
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
            tl = step.scene.options.tl or 0
            inferred = (*(_circumstances_of(step[who]) if who else ()), *("modern",) * (tl >= MODERN))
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
MODERN = 5  # the TL from which guns do not explode (B407)


def _circumstances_of(who: Combatant) -> tuple[str, ...]:
    known = {"grounded": who.posture in ("lying", "crawling"), "animal": 3 <= who.sheet.iq <= 5}  # B557
    return tuple(word for word, true in known.items() if true)


class TableRoll(Owed, frozen=True, tag="table"):
    table: str
    adds: int = 0
    confirming: Reroll | None = None
    final: bool = False
    rolled_on: str = "3d"

    @property
    def kind(self) -> str:
        return "table" if self.table.startswith(OWN) else f"{self.table}-table"

    @property
    def dice(self) -> Dice:
        dice = parse_dice(self.rolled_on)
        return replace(dice, adds=dice.adds + self.adds)

    def question(self, rules: Ruleset, who: Combatant) -> str:
        return f"{self.name}, {self.rolled_on}" + (f" (then + {self.adds})" if self.adds else "")

    def matters(self, rules: Ruleset, who: Combatant) -> bool:
        own = self.table.startswith(OWN)
        return not who.has("dead") and (
            not own or (self.table in rules.house and rules.house[self.table].dice == self.rolled_on)
        )

    def call(self, step: Step) -> None:
        if self.subject == NOBODY:
            self.resolve(step, step.roller.throw(self.dice, step.rules.table(self.table).title))
        else:
            step.call_for(self)

    def resolve(self, step: Step, faces: int) -> None:
        table, total = step.rules.table(self.table), self.dice.total(faces)
        rolled = summed(str(faces), (Modifier(total - faces),), total)
        final = self.final
        if again := self.confirming:
            final = total in again.confirms or again.otherwise is not None
            total = total if total in again.confirms else again.otherwise or total
        row = table.result(total, self.cause.circumstances, final=final)
        title = f"{table.title} {'reroll' if self.confirming else 'table'} {rolled}"
        about = self.subject or None
        step.say(title, f"{row.text} ({table.page})", about=about, table=self.table, total=total)
        step.report(roll=faces, total=total)
        step.facts |= {"row": total, "result": row.title or row.text}
        if rerolls := of_kind(Reroll, row.effects):
            replace(self, confirming=rerolls[0]).call(step)
        elif about:
            step.apply(about, tuple(e for e in row.effects if not isinstance(e, BLOW_EFFECTS)), self.cause)


@handles(Tell)
def _tell(step: Step, who: int, effect: Tell, cause: Cause) -> None:
    dice = [parse_dice(text) for text in effect.dice]
    totals = [each.total(step.roller.throw(each, f"{step[who].name}: {cause.text}")) for each in dice]
    step.add(who, effect.text.format(*totals))


def fumble(step: Step, who: int, weapon: Weapon | None, *, parrying: bool = False) -> None:
    """Owe the critical miss table that fits the weapon (B556-557)."""
    if "crit" in step.rules.lacks:
        step.add(who, "the GM says what goes wrong")
        return
    weapon = weapon or Weapon("", 0)
    damage = weapon.damage
    pointed = damage is not None and family(damage.type) in ("imp", "pi")
    solid = damage is not None and damage.type == "cr" and not weapon.ranged
    known = {
        "parry": parrying,
        "ranged": weapon.ranged,
        "unswung": parrying or (bool(weapon.name) and not weapon.swung),
        "pointed": pointed,
        "cheap": weapon.has("cheap"),
        "sturdy": not weapon.has("cheap")
        and (weapon.has("sturdy") or solid or (weapon.firearm and not weapon.has("beam"))),
        "kick": weapon.has("kicking"),
        "bite": weapon.has("biting"),
        "claws": weapon.has("biting") or (damage is not None and damage.type != "cr"),
    }
    circumstances = (*(word for word, true in known.items() if true), *_circumstances_of(step[who]))
    cause = Cause("critical miss", circumstances, damage=damage, weapon=weapon.name)
    step.owe(TableRoll("unarmed" if weapon.has("unarmed") else "miss", subject=who, cause=cause))


class RollLocation(Command, frozen=True):
    behind: bool = False
    body: str = "humanoid"
    own: OwnBody | None = None

    def apply(self, step: Step) -> None:
        step.rules.require("location")
        body = step.rules.body_of(Character(sheet=Sheet(body=self.body, own_body=self.own)))
        location = roll_location(
            step, step.roller.throw(THREE_DICE, "location"), body, Blow(None, behind=self.behind)
        )
        step.report(location=location, penalty=body.part(location).penalty)


def roll_location(step: Step, total: int, body: Body, blow: Blow, who: int | None = None) -> str:
    location = body.table.result(total, ("behind",) * blow.behind).text
    part = body.part(location)
    if part.paired and location == part.name and body.name == "humanoid":  # the other tables give no sides
        label = f"{'' if who is None else f'{step[who].name}: '}which {location}"
        location = f"{SIDES[step.roller.throw(ONE_DIE, label) > 3]} {location}"
    text = f"location {total}, {location} ({number(part.penalty)})"
    working = f"{part.text} ({body.table.page})" if who is None else ""
    step.say(
        text if who else capital(text), working, about=who, table="location", total=total, result=location
    )
    for plugin in step.plugins if who and blow.damage else ():
        location = plugin.located(
            step, who or 0, location, blow.damage.type if blow.damage else "", behind=blow.behind
        )
    return location
