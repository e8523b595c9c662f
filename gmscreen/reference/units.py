"""Lengths and weights, imperial or metric by the game's own rounding (B9)."""

from fractions import Fraction


def figure(value: Fraction | float) -> str:
    return f"{float(round(Fraction(value), 2)):,.2f}".rstrip("0").rstrip(".")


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
