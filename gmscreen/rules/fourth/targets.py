"""The numbers that a character rolls against, with the modifiers that the screen knows of."""

from collections.abc import Iterator

from gmscreen.rules.base import Refusal
from gmscreen.rules.character import ATTRIBUTES, DEFENSES, SENSES, STATS, Character, Skill
from gmscreen.rules.common import conditions_of, hampered_defense, recovering_with, resisting_with
from gmscreen.rules.effects import Recovery
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, Modifiers, Target
from gmscreen.rules.wording import fold

RULE_OF_14 = Modifier(13, "the Rule of 14")  # B360
MENTAL = ("iq", "will", "per")  # a penalty to IQ is one to Will and Per too (B421)


def hindrances(rules: Ruleset, who: Character, attribute: str, *, skill: bool = False) -> Iterator[Modifier]:
    traits = rules.traits.levels(who.sheet)
    if attribute == "dx" or attribute in MENTAL:
        yield Modifier(rules.shock(who)[0], "shock")
    for rule in conditions_of(rules, who):
        penalty = (
            rule.dx
            if attribute == "dx"
            else rule.iq
            if attribute in MENTAL or (skill and rule.all_skills)
            else 0
        )
        if rule.pain and "High Pain Threshold" in traits:  # B428
            penalty //= 2
        elif rule.pain and "Low Pain Threshold" in traits:
            penalty *= 2
        yield Modifier(penalty + rule.rolls + rule.actions["High Pain Threshold" in traits], rule.name)


def target(rules: Ruleset, who: Character, score: str) -> Target:
    if score in ATTRIBUTES or score in DEFENSES:
        base: int | None = getattr(rules.statistics(who), score)
        if base is None:
            raise Refusal(f"There is no {STATS[score].label} on the sheet to roll against.")
        plain = Target(STATS[score].label, base)
        if score in DEFENSES:
            return plain.plus(*defense_modifiers(rules, who))
        return plain.plus(*rules.traits.modifiers(who.sheet, score), *hindrances(rules, who, score))
    if score in SENSES:  # B358
        per = target(rules, who, "per")
        return Target(SENSES[score], per.base + dict(who.sheet.edges).get(score, 0), per.modifiers).plus(
            *rules.traits.modifiers(who.sheet, score)
        )
    weapons = (Skill(weapon.name, weapon.skill) for weapon in rules.sheet(who).weapons)
    for skill in (*rules.sheet(who).skills, *weapons):
        if fold(skill.name) == fold(score):
            return Target(skill.name, skill.level).plus(*hindrances(rules, who, skill.attribute, skill=True))
    raise Refusal(f"There is no skill “{score}” on the sheet. Add it, or give a number.")


def defense_modifiers(rules: Ruleset, who: Character) -> Modifiers:
    modifiers = (Modifier(who.sheet.db, "shield"), *hampered_defense(rules, who))
    return tuple(modifier for modifier in modifiers if modifier.value)


def resistance(rules: Ruleset, who: Character, score: str, *purposes: str) -> Target:
    plain = Target(STATS[score].label, getattr(rules.statistics(who), score))
    return resisting_with(rules, who, plain, score, *purposes)


def recovery_target(rules: Ruleset, who: Character, recovery: Recovery) -> Target:
    purposes = {("stun", "iq"): "mental stun", ("mortal-wound", "ht"): "death", ("survival", "ht"): "death"}
    purpose = "fright" if recovery.as_caused else purposes.get((recovery.kind, recovery.score), recovery.kind)
    return recovering_with(who, resistance(rules, who, recovery.score, purpose), recovery)


def fright_target(rules: Ruleset, who: Character | int, modifiers: Modifiers) -> Target | None:
    if isinstance(who, int):
        will = Target("Will", who)
    elif "Unfazeable" in rules.traits.levels(who.sheet):
        return None
    else:
        will = resistance(rules, who, "will", "fright")
        will = will.plus(Modifier(dict(who.sheet.edges).get("fright", 0), "on the sheet"))
    return Target(will.name, will.base, will.modifiers, RULE_OF_14).plus(*modifiers)
