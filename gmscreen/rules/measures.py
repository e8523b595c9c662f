"""The tables that are really functions: size, long distance, throwing, cover and time spent."""

import re
from fractions import Fraction
from math import ceil

from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.dice import Dice
from gmscreen.rules.distance import AMOUNT, UNITS, steps_beyond_two_yards
from gmscreen.rules.wording import plain

# The game takes a kilogram for two pounds (B9).
POUNDS = {
    spelling: pounds
    for pounds, spellings in (
        (Fraction(1), ("", "#", "lb", "lbs", "pound", "pounds")),
        (Fraction(1, 16), ("oz",)),
        (Fraction(2000), ("t", "tn", "ton", "tons")),
        (Fraction(2), ("kg",)),
        (Fraction(1, 500), ("g",)),
    )
    for spelling in spellings
}
Pair = tuple[str, str]
# In multiples of Basic Lift (B17, B353).
LOADS = (("none", 1), ("light", 2), ("medium", 3), ("heavy", 6), ("extra-heavy", 10))
LIFTS = (
    ("one hand", 2),
    ("two hands", 8),
    ("shove", 12),
    ("running shove", 24),
    ("on the back", 15),
    ("shift", 50),
)


def load_level(pounds: Fraction | int, lift: Fraction) -> int:
    return sum(pounds > lift * times for _, times in LOADS[:-1])


def exact(value: float) -> Fraction:
    return Fraction(value).limit_denominator(10**7)


def yards_in(printed: str) -> Fraction:
    amount, unit = printed.split()
    return Fraction(amount.replace(",", "")) * UNITS[unit]


def read_weight(text: str) -> Fraction | None:
    match = re.fullmatch(rf"({AMOUNT})\s*([a-z]*)", plain(text).strip())
    return Fraction(match[1].replace(",", "")) * POUNDS[match[2]] if match and match[2] in POUNDS else None


def dr_range(text: str) -> tuple[Fraction, Fraction]:
    match = re.fullmatch(r"(\d{1,6}(?:\.\d{1,3})?)(?:\s*-\s*(\d{1,6}(?:\.\d{1,3})?))?", plain(text).strip())
    if not match:
        raise Refusal(f"“{text}” is not a DR, such as 3 or 5–8.")
    return Fraction(match[1]), Fraction(match[2] or match[1])


DIFFICULTIES = ("easy", "average", "hard", "very hard")


class Measures(Record, frozen=True):
    sizes: tuple[Pair, ...]
    long_distances: tuple[str, ...]
    throwing: tuple[Pair, ...]
    thrown_damage: tuple[Pair, ...]
    extra_time: tuple[int, ...]
    cover: tuple[tuple[str, ...], ...]

    def size(self, yards: Fraction) -> int:
        """Between two rows the larger counts, and each factor of 10 is 6 rows (B550)."""
        if yards <= 0:
            raise Refusal("A size must be more than nothing.")
        if yards > 2:
            return steps_beyond_two_yards(float(yards))
        if yards * 10 <= yards_in(self.sizes[5][0]):
            return self.size(yards * 10) - 6
        return (
            next(at for at, (row, _) in enumerate(self.sizes) if yards <= yards_in(row)) + 1 - len(self.sizes)
        )

    def long_distance(self, yards: Fraction) -> int:
        """Past the last row, −2 for each factor of 10 (B241)."""
        limits, beyond = [yards_in(row) for row in self.long_distances], 0
        while yards > limits[-1] * 10**beyond:
            beyond += 1
        return -next((at for at, limit in enumerate(limits) if yards <= limit), len(limits) - 1) - 2 * beyond

    def throw(self, st: int, ratio: Fraction, thrust: Dice) -> tuple[Fraction, Dice]:
        """Yards and damage, for an object of `ratio` × Basic Lift (B355)."""
        per_die = next((Fraction(adds) for most, adds in self.thrown_damage if ratio <= Fraction(most)), None)
        if per_die is None:
            raise Refusal(
                f"That is over {self.thrown_damage[-1][0]} × Basic Lift: too heavy to throw (B355)."
            )
        factor = next(Fraction(times) for most, times in self.throwing if ratio <= Fraction(most))
        return st * factor, Dice(thrust.count, thrust.adds + int(per_die * thrust.count))

    def time_spent(self, share: Fraction) -> int:
        """For taking `share` of the usual time. Part of a tenth saved counts as a whole one (B346)."""
        return sum(share >= times for times in self.extra_time) if share >= 1 else -ceil((1 - share) * 10)


def tech_level_gap(skill: int, equipment: int, *, iq_based: bool) -> int | None:
    """None where it is impossible (B168)."""
    gap = equipment - skill
    if not iq_based:
        return -abs(gap)
    return None if gap > 3 else -5 * gap if gap >= 0 else 2 * gap + 1


def skill_points(difficulty: str, relative: int) -> int:
    """For a skill that far above its attribute; 0 where a point would buy more (B170)."""
    steps = relative + DIFFICULTIES.index(difficulty)
    return 0 if steps < 0 else 2**steps if steps < 2 else 4 * (steps - 1)
