"""What a character costs (W177-187), and what improving one does (W194)."""

from fractions import Fraction
from math import ceil

from gmscreen.rules.base import Record
from gmscreen.rules.character import STATS, Sheet, Skill, Trait
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.third import index, social
from gmscreen.rules.wording import fold

ATTRIBUTES = ("st", "dx", "iq", "ht")
_ATTRIBUTE_COSTS = (-80, -70, -60, -50, -40, -30, -20, -15, -10, 0, 10, 20, 30, 45, 60, 80, 100, 125)
BEYOND_18 = 25
DIFFICULTIES = ("easy", "average", "hard", "very hard")
HALF = Fraction(1, 2)
FREQUENCIES = {15: Fraction(3), 12: Fraction(2), 9: Fraction(1), 6: HALF}
DUTIES = {15: -15, 12: -10, 9: -5, 6: -2}
SECRET_OUT = 6
CIRCLES = {"": 1, "large": 2, "small": 3}  # what a reputation's cost is divided by
RECOGNITION = {0: 1, 10: 2, 7: 3}


class Item(Record, frozen=True):
    section: str
    name: str
    points: Fraction | None  # None until the GM has priced it
    note: str = ""


def attribute_cost(level: int) -> int:
    return _ATTRIBUTE_COSTS[min(max(level, 1), 18) - 1] + BEYOND_18 * max(level - 18, 0)


def skill_cost(kind: str, difficulty: str, above: int) -> Fraction:
    """For a level so far above its attribute. Below what half a point buys, it is a default."""
    bought = above + 1 + DIFFICULTIES.index(difficulty)  # levels past that half point
    if bought < 0:
        return Fraction(0)
    top = 8 if kind == "physical" else 4 if difficulty == "very hard" else 2  # the most that one level costs
    doublings = top.bit_length() + 1
    return Fraction(2**bought, 2) if bought <= doublings else Fraction(top * (2 + bought - doublings))


def price_of_skill(rules: Ruleset, sheet: Sheet, skill: Skill) -> Item:
    entry = index.looked_up(index.skills(rules.book), skill.name)
    gifts = sum(
        known.skills.get(entry.name, 0) * known.level_of(trait)
        for trait, known in social.held(rules, sheet)
        if entry
        and not (entry.name == "Swimming" and known.group == "build")  # that bonus is to the roll alone
    )
    gifts += entry.for_wits(sheet.iq) if entry else 0
    attribute = skill.attribute if skill.attribute in ATTRIBUTES else "iq"
    kind, difficulty = (
        (entry.kind, entry.difficulty)
        if entry
        else ("physical" if attribute == "dx" else "mental", "average")
    )
    cost = skill_cost(kind, difficulty, skill.level - gifts - getattr(sheet, attribute))
    if entry and entry.name == "Language" and "native" in skill.name.lower():
        cost = Fraction(max(skill.level - sheet.iq, 0))
    return Item("Skills", f"{skill.name}-{skill.level}", cost, "" if entry else "taken as Average")


def price_of_trait(rules: Ruleset, sheet: Sheet, trait: Trait) -> int | None:
    entry = index.looked_up(index.traits(rules.book), trait.name)
    if trait.points is not None or entry is None:
        return trait.points
    level = entry.level_of(trait)
    if entry.name == "Status" and level > 0:
        level = max(level - social.free_status(rules, sheet), 0)
    if entry.costs:
        return entry.costs[level - 1] if 0 < level <= len(entry.costs) else None
    return entry.cost if entry.per_level is None else entry.per_level * level


def racial_modifier(sheet: Sheet, attribute: str) -> int:
    return sum(dict(template.modifiers).get(attribute, 0) for template in sheet.templates)


def items(rules: Ruleset, sheet: Sheet) -> list[Item]:
    """Attributes are bought before a template modifies them, and its traits are in its own cost."""
    found = []
    for name in ATTRIBUTES:
        bought = getattr(sheet, name) - racial_modifier(sheet, name)
        found.append(Item("Attributes", f"{STATS[name].label} {bought}", Fraction(attribute_cost(bought))))
    found += (Item("Race", each.name, Fraction(each.points)) for each in sheet.templates)
    inborn = {fold(trait.name): trait for template in sheet.templates for trait in template.traits}
    for trait in sheet.traits:
        racial, cost = inborn.get(fold(trait.name)), price_of_trait(rules, sheet, trait)
        if racial == trait:
            continue
        if racial and cost is not None:
            cost -= price_of_trait(rules, sheet, racial) or 0
        section = (
            "Quirks"
            if fold(trait.name).startswith("quirk")
            else "Disadvantages"
            if (cost or 0) < 0
            else "Advantages"
        )
        found.append(Item(section, str(trait), None if cost is None else Fraction(cost)))
    return found + [price_of_skill(rules, sheet, skill) for skill in sheet.skills]


def total(rules: Ruleset, sheet: Sheet) -> Fraction:
    return sum((item.points or Fraction(0) for item in items(rules, sheet)), Fraction(0))


def raising_attribute(sheet: Sheet, attribute: str) -> int:
    bought = getattr(sheet, attribute) - racial_modifier(sheet, attribute)
    return 2 * (attribute_cost(bought + 1) - attribute_cost(bought))


def by_frequency(base: int, roll: int) -> int:
    """A half is rounded up in size."""
    size = ceil(abs(base) * FREQUENCIES[roll])
    return size if base > 0 else -size


def reputation_cost(level: int, circle: str, roll: int) -> int:
    size = 5 * abs(level) // CIRCLES[circle] // RECOGNITION[roll]
    return size if level > 0 else -size
