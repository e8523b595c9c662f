"""How looks, Status, reputation and stigma bear on a reaction (W177-180), and what wealth brings."""

from collections.abc import Iterator
from fractions import Fraction

from gmscreen.rules.character import Character, Sheet, Trait
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, Modifiers
from gmscreen.rules.third import index
from gmscreen.rules.third.characteristics import is_beast

REPUTATION = "Reputation"
AMONG = ", among "  # in a reputation's name, before the class that has heard of it
WORST_SNUB = -4
ROMANTIC = {"Charisma", "Handsome", "Very Handsome"}  # with which an eye patch does no harm (W185)
# Starting wealth as a multiple of the standard, and the hours worked in a week of WWII.
WEALTH = {
    "Dead Broke": (Fraction(0), 0),
    "Poor": (Fraction(1, 5), 50),
    "Struggling": (Fraction(1, 2), 40),
    "Average": (Fraction(1), 40),
    "Comfortable": (Fraction(2), 40),
    "Wealthy": (Fraction(5), 20),
    "Very Wealthy": (Fraction(20), 10),
    "Filthy Rich": (Fraction(100), 10),
}
STANDARD_WEALTH = {"wwii": 1500, "ths": 30_000}
PAY = {"Very Wealthy": 2, "Filthy Rich": 10}


def held(rules: Ruleset, sheet: Sheet) -> Iterator[tuple[Trait, index.TraitEntry]]:
    return ((trait, entry) for trait in sheet.traits if (entry := index.entry_of(rules.book, trait)))


def _levels(rules: Ruleset, sheet: Sheet) -> dict[str, int]:
    return {entry.name: entry.level_of(trait) for trait, entry in held(rules, sheet)}


def wealth_level(rules: Ruleset, sheet: Sheet) -> str:
    levels = _levels(rules, sheet)
    return (
        "Filthy Rich"
        if "Multimillionaire" in levels
        else next((name for name in WEALTH if name in levels), "Average")
    )


def starting_wealth(rules: Ruleset, level: str, multimillionaire: int = 0) -> int:
    return int(STANDARD_WEALTH[rules.book] * WEALTH[level][0] * 10**multimillionaire)


def means(rules: Ruleset, sheet: Sheet) -> int:
    return starting_wealth(
        rules, wealth_level(rules, sheet), min(_levels(rules, sheet).get("Multimillionaire", 0), 20)
    )


def working_hours(rules: Ruleset, level: str) -> int:
    return WEALTH[level][1] // (2 if rules.book == "ths" else 1)


def free_status(rules: Ruleset, sheet: Sheet) -> int:
    levels = _levels(rules, sheet)
    rich = WEALTH[wealth_level(rules, sheet)][0] >= WEALTH["Wealthy"][0]
    ranked = levels.get("Military Rank", 0) // 3 * (rules.book == "ths")
    return rich + min(levels.get("Multimillionaire", 0), 2) + ranked


def status(rules: Ruleset, sheet: Sheet) -> int:
    """A level on the sheet includes any that are free."""
    given, free = _levels(rules, sheet).get("Status", 0), free_status(rules, sheet)
    return given if given < 0 else max(given, free)


def _all(rules: Ruleset, sheet: Sheet) -> Iterator[tuple[Modifier, bool]]:
    """Each modifier, and whether it holds for everyone."""
    for trait, entry in held(rules, sheet):
        if entry.name == REPUTATION and trait.level:
            yield Modifier(trait.level, trait.name, known_on=trait.control or 0), AMONG not in trait.name
        if entry.name == "One Eye" and _levels(rules, sheet).keys() & ROMANTIC:
            continue
        for value, when in entry.reaction:
            reason = f"{entry.name}: {when}" if when else entry.name
            yield Modifier(value * entry.level_of(trait), reason), not when


def bearing(rules: Ruleset, speaker: Character, listener: Character | None) -> Modifiers:
    if listener and is_beast(listener.sheet):
        return ()
    own = status(rules, speaker.sheet)
    gap = own - (status(rules, listener.sheet) if listener else 0)
    standing = Modifier(gap if gap > 0 else max(gap, WORST_SNUB) * (own < 0), "Status")
    modifiers = (*(each for each, always in _all(rules, speaker.sheet) if always), standing)
    if listener and "Chummy" in _levels(rules, listener.sheet):
        modifiers += (Modifier(2, "a Chummy listener"),)
    return tuple(each for each in modifiers if each.value)


def impressions(rules: Ruleset, speaker: Character) -> Modifiers:
    return (*(each for each, always in _all(rules, speaker.sheet) if not always), *speaker.sheet.reactions)
