"""The arithmetic of long-term fatigue, from which both the rules and the reference's tables are made."""

from fractions import Fraction
from functools import lru_cache
from math import ceil, floor

from gmscreen.rules.character import Sheet
from gmscreen.rules.success import Modifier
from gmscreen.rules.time import HOUR
from gmscreen.rules.wording import fold

PAGE = "PY"  # Pyramid 3/44
TRAINING = (1, 2, 4, 7, 10)  # the least relative skill for each point of bonus
DEPTHS = {"mild": 10, "severe": 40, "deep": 240}  # hours to recover from the whole of each


def nearest(value: Fraction) -> int:
    return floor(value + Fraction(1, 2))


def impairment(lost: int, full: int) -> int:
    """−1 to DX, IQ and HT for each, from the threshold itself."""
    return min(5 * lost // full, 10)


@lru_cache(maxsize=1024)
def strength_left(st: int, lost: int, full: int, *, fine: bool) -> int:
    gone = Fraction(lost, 2 * full) if fine else Fraction(impairment(lost, full), 10)
    return max(nearest(st * (1 - gone)), 0)


def training_bonus(relative: int) -> int:
    return sum(relative >= least for least in TRAINING)


def training(sheet: Sheet, name: str) -> Modifier:
    """For the skill, weapon or spell of that name."""
    relatives = [
        *(weapon.skill - sheet.dx for weapon in sheet.weapons if fold(weapon.name) == fold(name)),
        *(spell.skill - sheet.iq for spell in sheet.spells if fold(spell.name) == fold(name)),
    ]
    if name and (skill := sheet.skill(name)):
        base = getattr(sheet, skill.attribute) or sheet.iq  # Will and Per may be unset
        relatives.append(skill.level - base)
    return Modifier(training_bonus(max(relatives, default=0)), f"training in {name}")


def points_of(full: int) -> dict[str, int]:
    """How many FP are of each depth. With an odd number, the extra one is severe."""
    return {"mild": full // 2, "severe": full - full // 2, "deep": full}


@lru_cache(maxsize=1024)
def time_to_recover(points: int, full: int) -> int:
    """Seconds for the first `points` FP of a recovery: mild ones, then severe, then deep."""
    hours = Fraction(0)
    for depth, count in points_of(full).items():
        if taken := min(points, count):
            hours, points = hours + Fraction(taken * DEPTHS[depth], count), points - taken
    return ceil(hours * HOUR)
