"""Damage as a weapon lists it: dice, armor divisor and type (B268-269)."""

import re

from gmscreen.rules import dice
from gmscreen.rules.base import Record, Refusal, within
from gmscreen.rules.wording import plain

TYPES = {
    "cr": "crushing",
    "cut": "cutting",
    "imp": "impaling",
    "pi-": "small piercing",
    "pi": "piercing",
    "pi+": "large piercing",
    "pi++": "huge piercing",
    "burn": "burning",
    "tbb": "tight-beam burning",
    "cor": "corrosion",
    "tox": "toxic",
    "fat": "fatigue",
}
PIERCING = ("pi-", "pi", "pi+", "pi++")

_SPELLINGS = (
    {short: short for short in TYPES}
    | {name.replace("-", " "): short for short, name in TYPES.items()}
    | {"crush": "cr", "impale": "imp", "pierce": "pi", "fire": "burn", "tight beam": "tbb"}
    | {"corrosive": "cor", "corroding": "cor"}
)
_AMOUNT = re.compile(dice.PATTERN + r"\s*(?:\(\s*(?P<divisor>\d{0,6}\.?\d{1,3}|inf|∞)\s*\))?\s*(?P<rest>.*)")


class Damage(Record, frozen=True):
    dice: dice.Dice
    type: str = "cr"
    divisor: float | None = 1.0  # None ignores DR

    def __str__(self) -> str:
        divisor = "(inf)" if self.divisor is None else "" if self.divisor == 1 else f"({self.divisor:g})"
        return f"{self.dice}{divisor} {self.type}"


def read_type(text: str) -> str | None:
    text = plain(text).strip()
    return _SPELLINGS.get(text) or _SPELLINGS.get(re.sub(r"-(?=\w)", " ", text))


def family(damage_type: str) -> str:
    """The broad type by which armor and traits know a damage type."""
    return "pi" if damage_type in PIERCING else "burn" if damage_type == "tbb" else damage_type


def split_damage(text: str, default_type: str = "cr") -> tuple[Damage, str] | None:
    """The dice and divisor that begin `text`, and the rest of it."""
    match = _AMOUNT.fullmatch(plain(text).strip())
    if not match:
        return None
    divisor = None if match["divisor"] in ("inf", "∞") else float(match["divisor"] or 1)
    if divisor is not None:
        within("An armor divisor", divisor, 0.01, 1000)
    return Damage(dice.matched_dice(match), default_type, divisor), match["rest"]


def parse_damage(text: str) -> Damage:
    damage, rest = split_damage(text) or (None, "")
    damage_type = read_type(rest or "cr")
    if not damage or not damage_type:
        raise Refusal(f"“{text}” is not damage. Write it like 9 cut, 2d+1 imp or 3d(2) pi+.")
    return Damage(damage.dice, damage_type, damage.divisor)
