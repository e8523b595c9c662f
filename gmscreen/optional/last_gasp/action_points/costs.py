"""What things cost in AP."""

from fractions import Fraction

from gmscreen.optional.last_gasp.formulas import nearest
from gmscreen.rules.base import Refusal
from gmscreen.rules.maneuvers import Maneuver

# What the screen cannot see for itself.
EVENTS = {
    "fast-draw": ("Fast-Draw, or any quick readying", 1),
    "hard-ready": ("A strenuous Ready: a bow, a grip, a reach", 1),
    "technique": ("A technique that is an attack", 1),
    "all-out-technique": ("A technique that is an All-Out Attack", 2),
    "resist": ("Resisting a grappling move", 1),
}
PAIN = {"mild pain": 2, "moderate pain": 4, "severe pain": 8, "terrible pain": 12}
PAIN |= dict.fromkeys(("agony", "enduring agony", "doubled agony"), 20)
LEVELS = {"standing": 3, "crouching": 3, "kneeling": 2, "sitting": 1, "crawling": 1, "lying": 0}
REGENERATION = tuple(map(Fraction, ("1/10", "1/5", "1/2", "1", "2", "5")))  # × HT a second, by level
POINTS_TO_A_FLURRY = 12
GUARD = 2  # All-Out Defense's


def all_out_defense(maneuver: Maneuver) -> bool:
    return not maneuver.to_hit and bool(maneuver.defenses or maneuver.second_defense)


def attacks(maneuver: Maneuver, blows: int, most: int | None) -> int:
    """For a turn's melee attacks and feints. Paying by maneuver, there are `most` maneuvers to pay for."""
    if not blows:
        return 0
    if maneuver.to_hit and maneuver.word.startswith(("all-out", "committed")):
        more = max(blows - (2 if maneuver.feint else maneuver.attacks), 0)
        return 2 + (more if most is None else min(more, most - 1))
    return blows if most is None else min(blows, most)


def posture(left: str, taken: str) -> int:
    rise = LEVELS[taken] - LEVELS[left]
    return rise if rise > 0 else -rise // 2


def facing(sides: int) -> int:
    return max(sides - 1, 0)


def step_of(move: int) -> int:
    return max(-(-move // 10), 1)


def steps(yards: Fraction, move: int) -> int:
    """Outside a Move, the first step is free and each other is 1."""
    return max(-(-yards // step_of(move)) - 1, 0)


def running(yards: Fraction, before: Fraction, move: int, style: str) -> int:
    """For a turn's `yards`, after `before` in the last one."""
    step = step_of(move)
    if style == "simple":
        return nearest(10 * max(yards - max(before, Fraction(step)), Fraction(0)) / move)
    if max(yards, before) <= step:
        return 0
    if yards < before:
        return nearest(3 * (before - yards) / move)
    if yards - before > (most := Fraction(move, 1 if style == "acceleration" else 2)):
        raise Refusal(
            f"Speed can rise by {float(most):g} yd a turn at most, and last turn’s was {float(before):g}."
        )
    return nearest((5 if style == "acceleration" else 10) * (yards - before) / move)


def second_wind(ht: int, level: int) -> int:
    return -(-ht * (5 + level) // 10)


def recovered(margin: int, *, breath_control: bool) -> int:
    return 1 + margin // (2 if breath_control else 4)
