"""Between adventures: bonus points (W194), jobs and money (W205), and who turns up (W181)."""

from fractions import Fraction

from msgspec.structs import replace

from gmscreen.campaign import names
from gmscreen.campaign.plugins import Kept
from gmscreen.campaign.records import Combatant, Ids
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.checks import Score, target_for
from gmscreen.campaign.steps.series import Recurring
from gmscreen.campaign.steps.sheets import MOST_ENTRIES, resheet
from gmscreen.optional.lite.outfitting import raised
from gmscreen.rules.base import Record, Refusal, within
from gmscreen.rules.character import STATS, Sheet, Skill, Trait
from gmscreen.rules.dice import THREE_DICE
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, SuccessRoll, Target
from gmscreen.rules.third import index, points, social
from gmscreen.rules.weapons import Weapon
from gmscreen.rules.wording import figure, fold

MOST_MONEY = 10**12
TIES = ("Ally", "Patron", "Dependent", "Enemy", "Duty", "Secret")


class Job(Record, frozen=True):
    title: str
    score: Score
    modifier: int
    pay: float


class Career(Record, frozen=True):
    unspent: float = 0
    money: float = 0
    job: Job | None = None


CAREER = Kept("career", Career)


def amount(value: Fraction | float) -> str:
    return figure(value).replace("-", "−")


def dollars(value: float) -> str:
    return f"{'−' * (value < 0)}${abs(value):,.2f}".removesuffix(".00")


def point_rows(rules: Ruleset, who: Combatant) -> list[tuple[str, str, str]]:
    """Each section, its total and its items."""
    items, rows = points.items(rules, who.sheet), []
    for section in ("Attributes", "Race", "Advantages", "Disadvantages", "Quirks", "Skills"):
        if own := [each for each in items if each.section == section and each.points is not None]:
            each = (f"{i.name} [{amount(i.points or 0)}{f', {i.note}' * bool(i.note)}]" for i in own)
            rows.append((section, amount(sum(i.points or 0 for i in own)), ", ".join(each)))
    if unpriced := [each.name for each in items if each.points is None]:
        rows.append(("Unpriced", "?", ", ".join(unpriced)))
    return rows


def point_total(rules: Ruleset, who: Combatant) -> tuple[str, str]:
    unspent = CAREER.of(who).unspent
    total = f"{who.name}: {amount(points.total(rules, who.sheet))} points"
    working = ". ".join(f"{section} {cost}: {items}" for section, cost, items in point_rows(rules, who))
    return total + f", and {amount(unspent)} unspent" * bool(unspent), working


def means(rules: Ruleset, who: Combatant) -> tuple[str, str]:
    level, career = social.wealth_level(rules, who.sheet), CAREER.of(who)
    job = (
        f"; {career.job.title} pays {dollars(career.job.pay * social.PAY.get(level, 1))} a month"
        if career.job
        else ""
    )
    standing = f"Status {amount(social.status(rules, who.sheet))}"
    working = (
        f"Starts with {dollars(social.means(rules, who.sheet))}, "
        f"and works {social.working_hours(rules, level)} hours a week"
    )
    return (
        f"{who.name}: {level}, {standing}, with {dollars(career.money)}{job}",
        f"{working} ({rules.pages['wealth']})",
    )


class Award(Command, frozen=True):
    who: Ids
    points: int

    def apply(self, step: Step) -> None:
        within("An award", self.points, -1000, 1000)
        for who in step.each(self.who):
            unspent = CAREER.change(step, who, unspent=CAREER.of(step[who]).unspent + self.points).unspent
            step.add(who, f"{amount(self.points)} bonus points, for {amount(unspent)} unspent")
            step.report(unspent=unspent)


class Pay(Command, frozen=True):
    who: Ids
    money: float

    def apply(self, step: Step) -> None:
        within("An amount of money", self.money, -MOST_MONEY, MOST_MONEY)
        for who in step.each(self.who):
            _pay(step, who, self.money)
            step.report(money=CAREER.of(step[who]).money)


def _pay(step: Step, who: int, money: float) -> None:
    held = CAREER.change(step, who, money=round(CAREER.of(step[who]).money + money, 2)).money
    step.add(who, f"{'gets' if money >= 0 else 'pays'} {dollars(abs(money))}, and has {dollars(held)}")


class Improve(Command, frozen=True):
    """One level of an attribute, a skill or a trait; or a disadvantage bought off."""

    who: Ids
    what: str
    plan: bool = False
    force: bool = False  # on credit

    def apply(self, step: Step) -> None:
        for who in step.each(self.who):
            sheet, label, cost = _improved(
                step.rules, step[who].sheet, names.tidy(self.what, "What to improve")
            )
            unspent = CAREER.of(step[who]).unspent
            if cost > unspent and not (self.force or self.plan):
                raise Refusal(
                    f"{label} costs {amount(cost)}, and {step[who].name} has {amount(unspent)} unspent. "
                    "Add “force” to overrule that."
                )
            left = (
                f"{amount(unspent)} unspent, {amount(unspent - cost)} "
                f"after it ({step.rules.pages['improvement']})"
            )
            step.say(f"{label}, for {amount(cost)}", left, about=who)
            step.report(cost=float(cost))
            if not self.plan:
                CAREER.change(step, who, unspent=float(unspent - cost))
                resheet(step, who, sheet)


def _improved(rules: Ruleset, sheet: Sheet, what: str) -> tuple[Sheet, str, Fraction]:
    if (stat := fold(what)) in points.ATTRIBUTES:
        label = f"{STATS[stat].label} {getattr(sheet, stat) + 1}"
        return raised(rules, sheet, stat, 1), label, Fraction(points.raising_attribute(sheet, stat))
    held = next((each for each in sheet.skills if fold(each.name) == fold(what)), None)
    if held or index.looked_up(index.skills(rules.book), what):
        return _practised(rules, sheet, held, what)
    trait = rules.traits.spelled(Trait(what))
    old = next((each for each in sheet.traits if fold(each.name) == fold(trait.name)), None)
    entry, paid = (
        index.looked_up(index.traits(rules.book), trait.name),
        old and points.price_of_trait(rules, sheet, old),
    )
    rivals = [
        each
        for each in sheet.traits
        if each == old or (entry and entry.group and rules.traits.groups(each) == [entry.group])
    ]
    others = tuple(each for each in sheet.traits if each not in rivals)
    if old and (paid or 0) < 0:
        return replace(sheet, traits=others), f"{old} bought off", Fraction(-(paid or 0))
    if old and entry and entry.levelled and entry.level_of(old) < rules.traits.highest_level(old):
        trait = Trait(old.name, entry.level_of(old) + 1)
    elif old:
        raise Refusal(f"{old} has no further level.")
    if (price := points.price_of_trait(rules, sheet, trait)) is None:
        raise Refusal(f"“{what}” is no attribute or skill, nor a trait with a set price.")
    if (price := price - sum(points.price_of_trait(rules, sheet, each) or 0 for each in rivals)) < 0:
        raise Refusal(f"{trait} would give points, and after creation nothing does. Add it as a trait.")
    within("The number of traits", len(others) + 1, 0, MOST_ENTRIES)
    return replace(sheet, traits=(*others, trait)), str(trait), Fraction(price)


def _practised(rules: Ruleset, sheet: Sheet, held: Skill | None, name: str) -> tuple[Sheet, str, Fraction]:
    """A new skill starts at the first level that costs anything."""

    def cost(skill: Skill) -> Fraction:
        return points.price_of_skill(rules, sheet, skill).points or Fraction(0)

    entry = index.looked_up(index.skills(rules.book), name)
    proper = entry.name if entry and fold(entry.name) == fold(name) else name
    old = held or Skill(proper, -1, entry.base if entry else "dx")
    new = next(each for level in range(old.level + 1, 10**6) if cost(each := replace(old, level=level)))
    within("A skill level", new.level, 0, 100)
    skills = (*(each for each in sheet.skills if each != held), new)
    within("The number of skills", len(skills), 0, MOST_ENTRIES)
    weapons = tuple(
        replace(each, skill=new.level) if _goes_by(sheet, each, old) else each for each in sheet.weapons
    )
    price = cost(new) - (cost(held) if held else 0)
    return replace(sheet, skills=skills, weapons=weapons), f"{new.name}-{new.level}", price


def _goes_by(sheet: Sheet, weapon: Weapon, skill: Skill) -> bool:
    """A typed weapon at that level follows the skill that names it, or the only Guns skill at that level."""
    guns = [each for each in sheet.skills if each.name.startswith("Gun") and each.level == weapon.skill]
    named = fold(weapon.name) in map(fold, skill.name.rstrip(")").split("("))
    return weapon.skill == skill.level and (named or (weapon.firearm and guns == [skill]))


class Employ(Command, frozen=True):
    who: Ids
    job: Job | None

    def apply(self, step: Step) -> None:
        job = self.job and replace(self.job, title=names.tidy(self.job.title, "A job’s title"))
        within("The pay", job.pay if job else 0, 0, MOST_MONEY)
        for who in step.each(self.who):
            CAREER.change(step, who, job=job)
            if job:
                roll = target_for(step.rules, step[who], job.score, (Modifier(job.modifier),))
                step.say(f"works as {job.title}, for {dollars(job.pay)} a month", roll.working, about=who)
            else:
                step.add(who, "has no job")


class Payday(Command, frozen=True):
    who: Ids
    months: int = 1

    def apply(self, step: Step) -> None:
        within("The number of months", self.months, 1, 1200)
        rolls = [JobRoll(times=self.months, subject=who) for who in self.who]
        if not (employed := {roll.subject: roll for roll in rolls if step.matters(roll)}):
            raise Refusal("None of them has a job.")
        for who in step.each(tuple(employed)):
            step.call_for(employed[who])


class JobRoll(Recurring, frozen=True, tag="lite:job"):
    @property
    def kind(self) -> str:
        return "job"

    def target(self, rules: Ruleset, who: Combatant) -> Target | None:
        job = CAREER.of(who).job
        try:
            return (
                target_for(rules, who, job.score, (Modifier(job.modifier, "for the job"),)) if job else None
            )
        except Refusal:  # the skill has left the sheet
            return None

    def matters(self, rules: Ruleset, who: Combatant) -> bool:
        return not who.has("dead") and self.target(rules, who) is not None

    def after(self, step: Step, roll: SuccessRoll) -> Recurring:
        who, job = self.subject, CAREER.of(step[self.subject]).job
        assert job
        if roll.outcome == "critical failure":
            step.add(who, "a bad month, with no pay: the GM says what else is lost")
            return replace(self, times=self.times - 1)
        _pay(step, who, job.pay * social.PAY.get(social.wealth_level(step.rules, step[who].sheet), 1))
        if roll.outcome == "critical success":
            job = replace(job, pay=min(round(job.pay * 1.1, 2), MOST_MONEY))
            CAREER.change(step, who, job=job)
            step.add(who, f"a raise, to {dollars(job.pay)}")
        return replace(self, times=self.times - 1)


def ties(who: Combatant) -> dict[str, int]:
    """Each, with the roll on which it comes up."""
    kinds = ((trait, trait.name.partition("(")[0].strip()) for trait in who.sheet.traits)
    rolls = {
        trait.name: trait.control or points.SECRET_OUT * (kind == "Secret")
        for trait, kind in kinds
        if kind in TIES
    }
    return {name: roll for name, roll in rolls.items() if roll}


class BeginAdventure(Command, frozen=True):
    """The GM's rolls, for PCs too."""

    who: Ids

    def apply(self, step: Step) -> None:
        coming = []
        for who in (step[each] for each in self.who if not step[each].has("dead")):
            for name, most in ties(who).items():
                target = Target(name, most, bare=True)
                roll = step.roller.throw(THREE_DICE, f"{who.name}: {name}", target.working)
                text = (
                    f"{name} {'comes into it' if roll <= most else 'stays out of it'}, "
                    f"with {roll} against {most}"
                )
                step.say(text, f"{target.working} ({step.rules.pages['friends']})", about=who.id)
                coming += [name] * (roll <= most)
        if not step.entries:
            raise Refusal("None of them has an Ally, Patron, Dependent, Enemy, Duty or Secret with a roll.")
        step.label = "the rolls for friends and foes"
        step.report(appearing=coming)
