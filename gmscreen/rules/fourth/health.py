"""Lost HP and FP (B419, B426), and the rolls to stay up, awake and alive."""

from fractions import Fraction

from gmscreen.rules.character import Character
from gmscreen.rules.common import building_up
from gmscreen.rules.damage import Damage
from gmscreen.rules.dice import Dice
from gmscreen.rules.effects import Drop, Effects, Fall, KnockOut, Mark, Owe, Span, Spoil, Tell, Test
from gmscreen.rules.fourth import anatomy, armor
from gmscreen.rules.fourth.targets import hindrances
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, SuccessRoll, Target
from gmscreen.rules.time import MINUTE
from gmscreen.rules.wording import number
from gmscreen.rules.wounds import Blow

ROLLS = ("knockdown", "death", "consciousness", "exhaustion", "knockback", "hallucination")


def hp_thresholds(rules: Ruleset, who: Character, hp_before: int) -> Effects:
    now = rules.statistics(who)

    def passed(multiple: int) -> bool:
        return now.hp <= -multiple * now.max_hp < hp_before

    if now.hp <= -5 * now.max_hp:
        destroyed = (Tell("the body is destroyed, at −10 × HP (B419)"),) if passed(10) else ()
        return destroyed if who.has("dead") else (Mark("dead"), *destroyed)
    return tuple(Owe("death", cause=f"−{multiple} × HP") for multiple in range(1, 5) if passed(multiple))


def fatigue_cost(rules: Ruleset, who: Character, amount: int, cause: str = "") -> tuple[int, int]:
    now = rules.statistics(who)
    if now.fp is None or now.max_fp is None:
        return 0, 0
    cost = min(amount, now.fp + now.max_fp), max(amount - max(now.fp, 0), 0)
    for rule in rules.optional:
        cost = rule.fatigue(rules, who, amount, cost)
    return cost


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
    return MINUTE * (5 if "Fit" in traits or "Very Fit" in traits else 20 if "Very Unfit" in traits else 10)


def rolls_to_act(rules: Ruleset, who: Character) -> Effects:
    now = rules.statistics(who)
    pools = (("consciousness", now.hp, "HP"), ("exhaustion", now.fp, "FP"))
    causes = {kind: f"at {number(left or 0)} {pool}" for kind, left, pool in pools} | {"hallucination": ""}
    return tuple(Owe(kind, cause=cause) for kind, cause in causes.items() if matters(rules, who, kind))


def _failing(rules: Ruleset, who: Character) -> bool:
    return rules.statistics(who).hp <= 0 and not who.has("revived")  # B423


def rolls_to_defend(rules: Ruleset, who: Character) -> Effects:
    return (Owe("consciousness", cause="defending at 0 HP or less"),) if _failing(rules, who) else ()


def matters(rules: Ruleset, who: Character, kind: str) -> bool:
    if kind == "death":
        return not who.has("dead") and not who.has("down")
    now = rules.statistics(who)
    needed = {
        "consciousness": _failing(rules, who),
        "exhaustion": "exhausted" in now.states,
        "knockback": who.posture != "lying",
        "hallucination": who.has("hallucinating") and not who.has("disoriented") and not who.has("raving"),
    }.get(kind, True)
    return needed and not rules.fallen(who)


def target(rules: Ruleset, who: Character, kind: str) -> Target:
    if kind == "knockback":  # B378
        sheet = rules.sheet(who)
        skill = sheet.skill("Acrobatics", "Judo")
        best = Target(skill.name, skill.level) if skill and skill.level > sheet.dx else Target("DX", sheet.dx)
        moving = Modifier(-2 * rules.maneuver(who.stance).on_the_move, "Move and Attack")  # B365
        unsteady = (each for each in hindrances(rules, who, "dx") if each.reason != "shock")
        return best.plus(*rules.traits.modifiers(who.sheet, kind), *unsteady, moving)
    plain = rules.resistance(who, "will" if kind in ("exhaustion", "hallucination") else "ht", kind)
    if kind != "consciousness":
        return plain
    now = rules.statistics(who)
    multiples = max(-now.hp, 0) // now.max_hp
    return plain.plus(Modifier(-multiples, f"at −{multiples} × HP"))


def result(rules: Ruleset, who: Character, kind: str, roll: SuccessRoll) -> Effects:
    if kind == "death":
        return _death(rules, who, roll)
    if kind == "hallucination":  # B429
        return (
            Mark("disoriented", time=Span("2d"))
            if roll.succeeded
            else Mark("raving", time=Span("1d", "min")),
        )
    if roll.succeeded:
        return ()
    if kind == "knockback":
        return (Fall(),)
    critical = roll.outcome == "critical failure"
    if kind == "exhaustion":
        strain = (Test("ht", "heart-attack", failure=(Mark("heart attack"),)),) if critical else ()
        return (Mark("collapsed", until="rested"), *strain)
    if kind == "knockdown" and not critical and roll.margin > -5:  # B420
        return (Mark("stunned"), Fall(), Drop())
    return (KnockOut(),)


def _death(rules: Ruleset, who: Character, roll: SuccessRoll) -> Effects:
    if not roll.succeeded:
        dying = roll.margin >= -2 and not who.has("mortally wounded")  # B423
        return (Mark("mortally wounded" if dying else "dead"),)
    hard_to_kill = rules.traits.levels(who.sheet).get("Hard to Kill", 0)
    if not SuccessRoll(roll.score - hard_to_kill, roll.roll).succeeded:  # B58
        return (KnockOut("seems dead"),)
    return ()


def disturbed(rules: Ruleset, who: Character, *, defending: bool) -> Effects:
    """B364, B366: a defense always spoils an aim; otherwise it takes a Will roll to carry on."""
    building = building_up(rules, who)
    if building == "aim":
        return (Spoil() if defending else Test("will", "aim", failure=(Spoil(),)),)
    if building == "concentrate":
        return (Test("will", "concentration", (Modifier(-3, "disturbed"),), failure=(Spoil(),)),)
    return ()


def resisting(rules: Ruleset, who: Character, blow: Blow, *, inside: bool) -> Effects:
    """B35-36: DR helps, and so does being past 1/2D."""
    assert blow.affliction
    affliction = blow.affliction
    against = Damage(Dice(0), "tox", affliction.divisor)
    where = anatomy.site(rules, who, blow.location, "tox")
    dr = 0 if inside else armor.protection(rules, who, where, blow, against).dr
    modifiers = (
        Modifier(affliction.modifier, "affliction"),
        Modifier(dr, "DR"),
        Modifier(3 * blow.half, "past 1/2D"),
    )
    rule = rules.condition(affliction.condition)
    if affliction.seconds or rule.recovery:
        failure = (Mark(affliction.condition, seconds=affliction.seconds),)
        return (Test(affliction.score, "resistance", modifiers, failure),)
    return (Test(affliction.score, "resistance", modifiers, minutes_of=affliction.condition),)
