"""The Speed/Range and Size Table (W201)."""

from fractions import Fraction

_STEPS = ("1", "1.5", "2", "3", "4.5", "7")  # and so on, by tens
NEAREST = -2  # the row for 1 yard or less


def yards_at(step: int) -> Fraction:
    tens, row = divmod(step - NEAREST, len(_STEPS))
    return Fraction(_STEPS[row]) * int(10**tens)


def steps(yards: float | Fraction) -> int:
    """Between two rows, the larger counts."""
    step = NEAREST
    while yards_at(step) < yards:
        step += 1
    return step
