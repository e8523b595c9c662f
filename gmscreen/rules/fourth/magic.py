"""Casting a spell, as far as bookkeeping goes (B235-238)."""

from math import ceil

from gmscreen.rules.character import Character
from gmscreen.rules.distance import in_yards
from gmscreen.rules.fourth.targets import hindrances
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, Target
from gmscreen.rules.weapons import Spell


def casting(rules: Ruleset, who: Character, spell: Spell, yards: float, resistance: int | None) -> Target:
    roles = [held.role for held in who.conditions]
    cap = None if resistance is None else Modifier(max(16, resistance), "the Rule of 16")  # B349
    return Target(spell.name, spell.skill, cap=cap).plus(
        Modifier(rules.sheet(who).iq - who.sheet.iq, "lowered IQ"),
        *hindrances(rules, who, "iq"),
        Modifier(-roles.count("spell"), "spells on"),
        Modifier(-3 * roles.count("concentration"), "concentrating"),
        Modifier(-ceil(yards), in_yards(yards)),
    )


def energy(rules: Ruleset, spell: Spell, cost: int) -> int:
    return max(cost - max((spell.skill - 10) // 5, 0), 0)
