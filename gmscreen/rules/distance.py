"""Distances in yards, and the Size and Speed/Range Table (B550)."""

import re
from fractions import Fraction

from gmscreen.rules.base import within
from gmscreen.rules.wording import plain

FARTHEST = 10**12
# The game takes a metre for a yard.
UNITS = {
    spelling: yards
    for yards, spellings in (
        (Fraction(1, 36), "in inch inches"),
        (Fraction(1, 3), "ft foot feet"),
        (Fraction(1), "y yd yds yard yards hex hexes m metre metres meter meters"),
        (Fraction(1760), "mi mile miles"),
        (Fraction(1, 1000), "mm"),
        (Fraction(1, 100), "cm"),
        (Fraction(1000), "km"),
    )
    for spelling in spellings.split()
}
AMOUNT = r"\d{1,3}(?:,\d{3}){1,5}|\d{0,18}\.?\d{1,18}"
_STEPS = (2, 3, 5, 7, 10, 15)  # and so on, by tens


def read_distance(text: str) -> float | None:
    """Yards in `17`, `1,500yd` or `2 ft`; None if the text is not a distance."""
    if height := re.fullmatch(r"(\d{1,4})['’] ?(?:(\d{1,2})[\"”]?)?", text.strip()):  # 5'10"
        text = f"{12 * int(height[1]) + int(height[2] or 0)}in"
    match = re.fullmatch(rf"({AMOUNT})\s*([a-z]*)", plain(text).strip())
    if not match or (match[2] or "yd") not in UNITS:
        return None
    yards = float(Fraction(match[1].replace(",", "")) * UNITS[match[2] or "yd"])
    within("A distance in yards", yards, 0, FARTHEST)
    return yards


def steps_beyond_two_yards(yards: float) -> int:
    """Between two rows, the larger counts."""
    row = 0
    while _STEPS[row % 6] * 10 ** (row // 6) < yards:
        row += 1
    return row


def in_yards(yards: float) -> str:
    return f"{round(yards, 2):,.10g} yd"
