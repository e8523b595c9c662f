"""Lost HP and FP (B419, B426), and the rolls to stay up, awake and alive."""

from fractions import Fraction

from gmscreen.rules.character import Character
from gmscreen.rules.effects import Effects, Fall, Mark, Owe, Tell, Test
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, SuccessRoll, Target
from gmscreen.rules.time import MINUTE
from gmscreen.rules.wording import number

ROLLS = ("knockdown", "death", "consciousness", "exhaustion")


def hp_thresholds(rules: Ruleset, who: Character, hp_before: int) -> Effects:
    now = rules.statistics(who)

    def passed(multiple: int) -> bool:
        return now.hp <= -multiple * now.max_hp < hp_before

    if now.hp <= -5 * now.max_hp:
        destroyed = (Tell("the body is destroyed, at −10 × HP (B419)"),) if passed(10) else ()
        return destroyed if who.has("dead") else (Mark("dead"), *destroyed)
    return tuple(Owe("death", cause=f"−{multiple} × HP") for multiple in range(1, 5) if passed(multiple))


def fatigue_cost(rules: Ruleset, who: Character, amount: int) -> tuple[int, int]:
    now = rules.statistics(who)
    if now.fp is None or now.max_fp is None:
        return 0, 0
    return min(amount, now.fp + now.max_fp), max(amount - max(now.fp, 0), 0)


def exertion_rate(rules: Ruleset, who: Character) -> Fraction:
    traits = rules.traits.levels(who.sheet)  # B55, B160
    return (
        Fraction(1, 2)
        if "Very Fit" in traits
        else Fraction(2 if traits.keys() & {"Unfit", "Very Unfit"} else 1)
    )


def fp_thresholds(rules: Ruleset, who: Character) -> Effects:
    now = rules.statistics(who)
    if now.max_fp is not None and now.fp == -now.max_fp:
        return (Mark("unconscious", "fatigue", until="rested"),)
    return ()


def rest_per_fp(rules: Ruleset, who: Character) -> int:
    traits = rules.traits.levels(who.sheet)  # B55, B160, B427
    return MINUTE * (5 if traits.keys() & {"Fit", "Very Fit"} else 20 if "Very Unfit" in traits else 10)


def rolls_to_act(rules: Ruleset, who: Character) -> Effects:
    now = rules.statistics(who)
    pools = (("consciousness", now.hp, "HP"), ("exhaustion", now.fp, "FP"))
    return tuple(
        Owe(kind, cause=f"at {number(left)} {pool}")
        for kind, left, pool in pools
        if left is not None and matters(rules, who, kind)
    )


def rolls_to_defend(rules: Ruleset, who: Character) -> Effects:
    return (Owe("consciousness", cause="defending at 0 HP or less"),) if rules.statistics(who).hp <= 0 else ()


def matters(rules: Ruleset, who: Character, kind: str) -> bool:
    if kind == "death":
        return not who.has("dead") and not who.has("down")
    now = rules.statistics(who)
    needed = {"consciousness": now.hp <= 0, "exhaustion": "exhausted" in now.states}.get(kind, True)
    return needed and not rules.fallen(who)


def target(rules: Ruleset, who: Character, kind: str) -> Target:
    plain = rules.resistance(who, "will" if kind == "exhaustion" else "ht", kind)
    if kind != "consciousness":
        return plain
    now = rules.statistics(who)
    multiples = max(-now.hp, 0) // now.max_hp
    return plain.plus(Modifier(-multiples, f"at −{multiples} × HP"))


def result(rules: Ruleset, who: Character, kind: str, roll: SuccessRoll) -> Effects:
    if kind == "death":
        return _death(rules, who, roll)
    if roll.succeeded:
        return ()
    critical = roll.outcome == "critical failure"
    if kind == "exhaustion":
        strain = (Test("ht", "heart-attack", failure=(Mark("heart attack"),)),) if critical else ()
        return (Mark("collapsed", until="rested"), *strain)
    if kind == "knockdown" and not critical and roll.margin > -5:  # B420
        return (Mark("stunned"), Fall(), Tell("drops whatever is held"))
    return (Mark("unconscious"),)


def _death(rules: Ruleset, who: Character, roll: SuccessRoll) -> Effects:
    if not roll.succeeded:
        dying = roll.margin >= -2 and not who.has("mortally wounded")  # B423
        return (Mark("mortally wounded" if dying else "dead"),)
    hard_to_kill = rules.traits.levels(who.sheet).get("Hard to Kill", 0)
    if not SuccessRoll(roll.score - hard_to_kill, roll.roll).succeeded:  # B58
        return (Mark("unconscious", "seems dead"),)
    return ()
