"""Less damage, and a better armor divisor."""

from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from gmscreen.rules.damage import Damage
from gmscreen.rules.dice import Dice

FAST = "high-velocity"
DIE = Fraction(7, 2)
GAUSS = 3  # the armor divisor by which a Gauss gun is known


def average(dice: Dice) -> Fraction:
    return Fraction(dice.count * (dice.sides + 1), 2) * dice.multiplier + dice.adds


def _scaled(dice: Dice, share: Fraction) -> Dice:
    """The nearest roll from Nd−1 to Nd+2, and of two as near, the higher."""
    if not dice.count:
        return Dice(0, int(dice.adds * share))
    times = dice.multiplier
    if not dice.adds and dice.sides == 6 and (times * share).denominator == 1:
        return replace(dice, multiplier=int(times * share))
    wanted = average(dice) * share / times
    about = max(int(wanted / DIE), 1)
    rolls = [Dice(count, adds) for count in (about, about + 1) for adds in range(-3 if count == 1 else -1, 3)]
    best = min(rolls, key=lambda each: (abs(average(each) - wanted), -average(each)))
    return Dice(best.count, best.adds * times, times)


@lru_cache(maxsize=256)
def converted(damage: Damage) -> Damage:
    """Doubling the divisor makes hardcore (2) into (4), and leaves hollow point (0.5) with none."""
    if damage.base or damage.divisor is None:
        return damage
    if damage.divisor == GAUSS:
        return replace(damage, dice=_scaled(damage.dice, Fraction(3, 4)), divisor=4.0)
    return replace(damage, dice=_scaled(damage.dice, Fraction(1, 2)), divisor=2 * damage.divisor)
