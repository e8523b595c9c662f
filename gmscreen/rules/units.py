"""Lengths and weights, imperial or metric by the game's own rounding (B9)."""

from fractions import Fraction

from gmscreen.rules.wording import figure


def length(yards: Fraction | float, *, metric: bool) -> str:
    if metric:
        scale, unit = (
            (1000, "km")
            if yards >= 10_000
            else (1, "m")
            if yards >= 1 or not yards
            else (Fraction(1, 100), "cm")
        )
    else:
        scale, unit = (1, "yd") if yards >= 1 or not yards else (Fraction(1, 36), "in")
    return f"{figure(Fraction(yards) / scale)} {unit}"


def weight(pounds: Fraction | float, *, metric: bool) -> str:
    return f"{figure(pounds / 2)} kg" if metric else f"{figure(pounds)} lb"


def long_length(yards: Fraction, *, metric: bool) -> str:
    """In miles or kilometres, from a mile up."""
    if yards < 1760:
        return length(yards, metric=metric)
    return f"{figure(yards / 1000)} km" if metric else f"{figure(yards / 1760)} mi"


def height(yards: Fraction, *, metric: bool) -> str:
    """In feet and inches, or metres."""
    if metric:
        return length(yards, metric=True)
    feet, inches = divmod(int(36 * yards), 12)
    return " ".join([f"{feet:,} ft"] * bool(feet) + [f"{figure(inches)} in"] * bool(inches or not feet))
