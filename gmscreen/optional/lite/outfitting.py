"""Making a character from the books' tables: weapons, armor and racial templates."""

import re
from collections.abc import Iterable
from math import ceil

from msgspec.structs import replace

from gmscreen.campaign import names
from gmscreen.campaign.ledgers import Ledgers
from gmscreen.campaign.plugins import Kept
from gmscreen.campaign.records import Ids
from gmscreen.campaign.status import weapon_line
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.sheets import MOST_ENTRIES, resheet, with_values
from gmscreen.rules.base import Record, Refusal, within
from gmscreen.rules.character import STATS, Sheet, Template, Trait, Worn
from gmscreen.rules.damage import Damage
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.third import points
from gmscreen.rules.third.gear import gear
from gmscreen.rules.wording import fold, listed, number, signed

TEMPLATES = Ledgers("template", Template, "racial template")


class Replaced(Record, frozen=True):
    """The traits that each template took the place of, by its name."""

    traits: dict[str, tuple[Trait, ...]] = {}  # noqa: RUF012


REPLACED = Kept("replaced-traits", Replaced)


def _carrying(rules: Ruleset, sheet: Sheet, pounds: float) -> Sheet:
    """Where encumbrance was set with no weight, it stays as it was set."""
    if not pounds or (sheet.load is None and sheet.enc):
        return sheet
    whole = ceil(pounds) if pounds > 0 else -ceil(-pounds)
    return with_values(rules, sheet, (("load", max((sheet.load or 0) + whole, 0)),))


class Arm(Command, frozen=True):
    who: Ids
    name: str
    damage: Damage | None = None  # a grenade's
    off: bool = False

    def apply(self, step: Step) -> None:
        rules, arm = step.rules, next(each for each in gear().arms if each.name == self.name)
        if self.damage and "grenade" not in arm.uses[0].qualities:
            raise Refusal(f"Only a grenade takes its damage from you. The {arm.name} goes by ST.")
        for who in step.each(self.who):
            sheet = step[who].sheet
            others = tuple(each for each in sheet.weapons if fold(rules.in_hand(each.name)) != fold(arm.name))
            had = others != sheet.weapons
            if self.off and not had and len(self.who) == 1:
                raise Refusal(f"{step[who].name} has no {arm.name}.")
            new = (
                []
                if self.off
                else arm.weapons(sheet.st, self.damage and replace(self.damage, explosive=True))
            )
            within("The number of weapons", len(others) + len(new), 0, MOST_ENTRIES)
            armed = rules.sheet(replace(step[who], sheet=replace(sheet, weapons=tuple(new)))).weapons
            lines = "; ".join(weapon_line(rules, step[who], each) for each in armed)
            step.say(f"{'no longer has' if self.off else 'has'} {arm.name}", lines, about=who)
            sheet = _carrying(
                rules, replace(sheet, weapons=(*others, *armed)), arm.pounds * (bool(new) - had)
            )
            resheet(step, who, sheet)


class Wear(Command, frozen=True):
    """It takes the place of the piece of the same name."""

    who: Ids
    piece: Worn
    off: bool = False

    def apply(self, step: Step) -> None:
        piece = replace(self.piece, name=names.tidy(self.piece.name, "The armor’s name"))
        if re.search(r"(?i)\b(helm|helmet|hat|cap|boots|shoes|gloves|gauntlets)\b", piece.name):
            piece = replace(piece, partial=True)
        with_values(step.rules, Sheet(), (("pd", piece.pd), ("dr", piece.dr), ("load", ceil(piece.pounds))))
        if not (self.off or piece.pd or piece.dr or piece.pounds):
            raise Refusal("Give its PD, DR or weight, as in: pd 2 dr 4 12lb")
        for who in step.each(self.who):
            sheet = step[who].sheet
            old = next((each for each in sheet.worn if fold(each.name) == fold(piece.name)), None)
            if self.off and not old and len(self.who) == 1:
                raise Refusal(f"{step[who].name} wears no {piece.name}.")
            for each, sign in ((old, -1), (None if self.off else piece, 1)):
                if each:
                    worn = (*sheet.worn, each) if sign > 0 else tuple(w for w in sheet.worn if w != each)
                    pd, dr = (
                        max(getattr(sheet, stat) + sign * getattr(each, stat) * (not each.partial), 0)
                        for stat in ("pd", "dr")
                    )
                    within("PD", pd, 0, STATS["pd"].high)
                    sheet = _carrying(step.rules, replace(sheet, pd=pd, dr=dr, worn=worn), sign * each.pounds)
            within("The pieces of armor", len(sheet.worn), 0, MOST_ENTRIES)
            step.add(
                who,
                (
                    f"{'takes off' if self.off else 'wears'} "
                    f"{piece if piece.partial and not self.off else piece.name}"
                ),
            )
            resheet(step, who, sheet)


def template_line(template: Template) -> str:
    modifiers = (f"{STATS[stat].label} {signed(value)}" for stat, value in template.modifiers)
    return (
        f"{template.name} [{number(template.points)}]: "
        f"{', '.join((*modifiers, *map(str, template.traits))) or 'nothing'}"
    )


class DefineTemplate(Command, frozen=True):
    """With no cost, it is the sum of its parts. Those who already have it keep the earlier version."""

    name: str
    modifiers: tuple[tuple[str, int], ...] = ()
    traits: tuple[Trait, ...] = ()
    cost: int | None = None

    def apply(self, step: Step) -> None:
        rules, name = step.rules, names.tidy(self.name, "A template’s name")
        within("The number of traits", len(self.traits), 0, MOST_ENTRIES)
        traits = tuple(
            rules.traits.spelled(replace(each, name=names.tidy(each.name, "A trait’s name")))
            for each in self.traits
        )
        prices = {each.name: points.price_of_trait(rules, Sheet(), each) for each in traits}
        if self.cost is None and (unknown := [name for name, price in prices.items() if price is None]):
            raise Refusal(
                f"The index has no price for {listed(unknown)}. Give the whole template’s, as in: cost 35"
            )
        modifiers = tuple((stat, value) for stat, value in dict(self.modifiers).items() if value)
        for _, value in modifiers:
            within("An attribute modifier", value, -9, 1000)
        summed = sum(points.attribute_cost(10 + value) for _, value in modifiers) + sum(
            filter(None, prices.values())
        )
        template = Template(name, summed if self.cost is None else self.cost, modifiers, traits)
        step.say(f"Template {template_line(TEMPLATES.put(step, template, name))}")
        step.report(points=template.points)


class DropTemplate(Command, frozen=True):
    name: str

    def apply(self, step: Step) -> None:
        step.say(f"The template {TEMPLATES.named(step, self.name).name} is deleted")
        TEMPLATES.drop(step, self.name)


def raised(rules: Ruleset, sheet: Sheet, attribute: str, by: int) -> Sheet:
    """Whatever is based on an attribute moves with it."""
    skills = (
        replace(each, level=max(each.level + by, 0)) if each.attribute == attribute else each
        for each in sheet.skills
    )
    weapons = (
        replace(each, skill=max(each.skill + by, 0)) if attribute == "dx" else each for each in sheet.weapons
    )
    moved = replace(sheet, skills=tuple(skills), weapons=tuple(weapons))
    return with_values(rules, moved, ((attribute, getattr(sheet, attribute) + by),))


class ApplyTemplate(Command, frozen=True):
    who: Ids
    name: str
    off: bool = False

    def apply(self, step: Step) -> None:
        for who in step.each(self.who):
            sheet = step[who].sheet
            old = next((each for each in sheet.templates if fold(each.name) == fold(self.name)), None)
            if self.off and not old and len(self.who) == 1:
                raise Refusal(f"{step[who].name} has no template “{self.name}”.")
            sheet = _shed(step, who, sheet, old) if old else sheet
            if self.off:
                step.add(who, f"is no longer {old.name if old else self.name}")
            else:
                new = TEMPLATES.named(step, self.name)
                within("The number of templates", len(sheet.templates) + 1, 0, 10)
                sheet = _assume(step, who, sheet, new)
                step.say(f"is {new.name}", template_line(new), about=who)
            resheet(step, who, sheet)


def _namesakes(traits: Iterable[Trait], others: Iterable[Trait]) -> tuple[Trait, ...]:
    named = {fold(each.name) for each in others}
    return tuple(each for each in traits if fold(each.name) in named)


def _shed(step: Step, who: int, sheet: Sheet, template: Template) -> Sheet:
    for stat, value in template.modifiers:
        sheet = raised(step.rules, sheet, stat, -value)
    replaced, at = dict(REPLACED.of(step[who]).traits), sheet.templates.index(template)
    earlier, later, traits = replaced.pop(template.name, ()), sheet.templates[at + 1 :], sheet.traits

    def without(held: tuple[Trait, ...], inborn: Trait) -> tuple[Trait, ...]:
        """One that the GM has changed since stays as it is."""
        rest = tuple(each for each in held if each != inborn)
        return rest if _namesakes(rest, [inborn]) else rest + _namesakes(earlier, [inborn])

    for trait in template.traits:
        # Where a later template has replaced it in turn, that one will give the earlier trait back.
        if heir := next((each.name for each in later if _namesakes(each.traits, [trait])), None):
            replaced[heir] = without(replaced.get(heir, ()), trait)
        else:
            traits = without(traits, trait)
    _keep(step, who, replaced)
    return replace(sheet, traits=traits, templates=sheet.templates[:at] + later)


def _assume(step: Step, who: int, sheet: Sheet, template: Template) -> Sheet:
    for stat, value in template.modifiers:
        sheet = raised(step.rules, sheet, stat, value)
    gone = _namesakes(sheet.traits, template.traits)
    _keep(step, who, REPLACED.of(step[who]).traits | {template.name: gone})
    own = (each for each in sheet.traits if each not in gone)
    return replace(sheet, traits=(*own, *template.traits), templates=(*sheet.templates, template))


def _keep(step: Step, who: int, replaced: dict[str, tuple[Trait, ...]]) -> None:
    REPLACED.put(step, who, Replaced({name: traits for name, traits in replaced.items() if traits}))
