"""Lost hits and fatigue (W203-205), and the rolls to stay up, awake and alive."""

from fractions import Fraction

from gmscreen.rules.character import Character
from gmscreen.rules.common import building_up
from gmscreen.rules.effects import Effects, Fall, KnockOut, Mark, Owe, Recovery, Spoil, Test
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import SuccessRoll, Target
from gmscreen.rules.third.characteristics import LAST_GASPS
from gmscreen.rules.time import MINUTE
from gmscreen.rules.wording import number

ROLLS = ("knockdown", "death", "consciousness")
BETWEEN_DEATH_ROLLS = 5
MOST_DEATH_ROLLS = 500  # for one blow; the hardiest survive as many once in 10,000


def hp_thresholds(rules: Ruleset, who: Character, hp_before: int) -> Effects:
    now = rules.statistics(who)
    if now.hp <= -5 * now.max_hp:
        return () if who.has("dead") else (Mark("dead"),)
    marks, passed = (range(-now.max_hp, hp - 1, -BETWEEN_DEATH_ROLLS) for hp in (now.hp, hp_before))
    return tuple(
        Owe("death", cause=f"at {number(mark)} HP") for mark in marks[len(passed) :][:MOST_DEATH_ROLLS]
    )


def fatigue_cost(rules: Ruleset, who: Character, amount: int, cause: str = "") -> tuple[int, int]:
    """Hunger and weather take hits once ST is down to 3, and thirst takes both from the start."""
    left = rules.statistics(who).fp
    if left is None:
        return 0, 0
    if cause in ("food", "exposure"):
        fatigue = min(amount, max(left - LAST_GASPS, 0))
        return fatigue, amount - fatigue
    return min(amount, left), amount if cause == "water" else 0


def exertion_rate(rules: Ruleset, who: Character) -> Fraction:
    return Fraction(1, 2 if "Very Fit" in rules.traits.levels(who.sheet) else 1)


def fp_thresholds(rules: Ruleset, who: Character) -> Effects:
    return (Mark("unconscious", "fatigue", until="rested"),) if rules.statistics(who).fp == 0 else ()


def rest_per_fp(rules: Ruleset, who: Character) -> int:
    return MINUTE * (5 if rules.traits.levels(who.sheet).keys() & {"Fit", "Very Fit"} else 10)


def rolls_to_act(rules: Ruleset, who: Character) -> Effects:
    cause = f"at {number(rules.statistics(who).hp)} HP"
    return (Owe("consciousness", cause=cause),) if matters(rules, who, "consciousness") else ()


def matters(rules: Ruleset, who: Character, kind: str) -> bool:
    if kind == "death":
        return not who.has("dead") and not who.has("down")
    if "Vehicle" in rules.traits.levels(who.sheet):
        return False
    failing = rules.statistics(who).hp <= 0 and not who.has("revived")
    return (failing if kind == "consciousness" else who.posture != "lying") and not rules.fallen(who)


def target(rules: Ruleset, who: Character, kind: str) -> Target:
    return rules.resistance(who, "ht", kind)


def result(rules: Ruleset, who: Character, kind: str, roll: SuccessRoll) -> Effects:
    if roll.succeeded:
        return ()
    return (Mark("dead"),) if kind == "death" else (KnockOut(),) if kind == "consciousness" else (Fall(),)


def disturbed(rules: Ruleset, who: Character, *, defending: bool) -> Effects:
    if building_up(rules, who) != "aim":
        return ()
    return (Spoil() if defending else Test("will", "aim", failure=(Spoil(),)),)


def surprised(rules: Ruleset, who: Character, seconds: int | None) -> Effects:
    return (Mark("stunned", "surprised", recovery=Recovery("iq", "stun")),)
