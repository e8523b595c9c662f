"""The numbers that a character rolls against, with the modifiers that the screen knows of."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.rules.base import Refusal
from gmscreen.rules.character import ATTRIBUTES, DEFENSES, SENSES, STATS, Character, Skill
from gmscreen.rules.common import conditions_of, hampered_defense, recovering_with, resisting_with
from gmscreen.rules.effects import Recovery
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, Modifiers, Target
from gmscreen.rules.third import index
from gmscreen.rules.third.characteristics import passive_defense
from gmscreen.rules.wording import fold

WILL_CAP = Modifier(13, "the rule that 14 always fails")  # W197
CLIMATES = {"heat": "Survival (Desert)", "cold": "Survival (Arctic)"}


def hindrances(rules: Ruleset, who: Character, attribute: str) -> Iterator[Modifier]:
    if attribute in ("dx", "iq", "will", "per"):
        yield Modifier(rules.shock(who)[0], "shock")
    yield from (Modifier(rule.rolls, rule.name) for rule in conditions_of(rules, who))


def _plain(rules: Ruleset, who: Character, score: str) -> Target:
    base: int | None = getattr(rules.statistics(who), score)
    if base is None:
        raise Refusal(f"There is no {STATS[score].label} on the sheet to roll against.")
    return Target(
        "Sense" if score == "per" else STATS[score].label, base, cap=WILL_CAP if score == "will" else None
    )


def target(rules: Ruleset, who: Character, score: str) -> Target:
    if score in DEFENSES:
        return _plain(rules, who, score).plus(*defense_modifiers(rules, who))
    if score in ATTRIBUTES:
        return _plain(rules, who, score).plus(
            *rules.traits.modifiers(who.sheet, score), *hindrances(rules, who, score)
        )
    if score in SENSES:
        sense = target(rules, who, "per")
        sense = replace(sense, name=SENSES[score], base=sense.base + dict(who.sheet.edges).get(score, 0))
        return sense.plus(*rules.traits.modifiers(who.sheet, score))
    sheet = rules.sheet(who)
    weapons = (Skill(weapon.name, weapon.skill) for weapon in sheet.weapons)
    held = next((skill for skill in (*sheet.skills, *weapons) if fold(skill.name) == fold(score)), None)
    if held := held or sheet.skill(score):
        spent = Modifier(rules.statistics(who).st - sheet.st if held.attribute == "st" else 0, "fatigue")
        return Target(held.name, held.level).plus(spent, *hindrances(rules, who, held.attribute))
    return _default(rules, who, score)


def _default(rules: Ruleset, who: Character, name: str) -> Target:
    entry = index.looked_up(index.skills(rules.book), name)
    if entry is None:
        raise Refusal(f"There is no skill “{name}” on the sheet or in the index. Add it, or give a number.")
    if not entry.defaults:
        raise Refusal(f"{entry.name} is not on the sheet, and has no default ({entry.page(rules.book)}).")
    now = rules.statistics(who)
    levels = {each: getattr(now, each[0]) for each in entry.defaults}
    (attribute, penalty), level = max(levels.items(), key=lambda item: item[1] + item[0][1])
    gifts = (
        Modifier(known.skills.get(entry.name, 0) * known.level_of(trait), known.name)
        for trait in who.sheet.traits
        if (known := index.looked_up(index.traits(rules.book), trait.name))
    )
    default = Modifier(penalty, f"default from {STATS[attribute].label}")
    return Target(entry.name, level).plus(
        default, Modifier(entry.for_wits(now.iq), "IQ"), *gifts, *hindrances(rules, who, attribute)
    )


def defense_modifiers(rules: Ruleset, who: Character) -> Modifiers:
    modifiers = (Modifier(passive_defense(rules, who.sheet), "PD"), *hampered_defense(rules, who))
    return tuple(modifier for modifier in modifiers if modifier.value)


def resistance(rules: Ruleset, who: Character, score: str, *purposes: str) -> Target:
    plain = _plain(rules, who, score)
    if rules.influences.keys() & set(purposes):
        plain = replace(plain, cap=None)
    return resisting_with(rules, who, plain, score, *purposes)


def recovery_target(rules: Ruleset, who: Character, recovery: Recovery) -> Target:
    surprised = (recovery.kind, recovery.score) == ("stun", "iq")
    purpose = "fright" if recovery.as_caused else "mental stun" if surprised else recovery.kind
    best = resistance(rules, who, recovery.score, purpose)
    for skill in who.sheet.skills if recovery.kind in CLIMATES else ():
        if fold(skill.name) == fold(CLIMATES[recovery.kind]) and skill.level > best.score:
            best = Target(skill.name, skill.level)
    return recovering_with(who, best, recovery)


def fright_target(rules: Ruleset, who: Character | int, modifiers: Modifiers) -> Target | None:
    if isinstance(who, int):
        return Target("Will", who, cap=WILL_CAP).plus(*modifiers)
    if "Unfazeable" in rules.traits.levels(who.sheet):
        return None
    edge = Modifier(dict(who.sheet.edges).get("fright", 0), "on the sheet")
    return resistance(rules, who, "will", "fright").plus(edge, *modifiers)
