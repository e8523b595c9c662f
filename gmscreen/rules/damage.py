"""Damage as a weapon lists it: dice, armor divisor and type (B268-269)."""

import re
from typing import Literal

from msgspec.structs import replace

from gmscreen.rules import dice
from gmscreen.rules.base import Record, Refusal, within
from gmscreen.rules.dice import Dice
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
    | {"corrosive": "cor", "corroding": "cor", "bullet": "pi", "flame": "burn"}
)
BULLET = "bullet"  # how the 3rd edition names piercing damage, on its way to a wound
DIVISOR = r"(?:\(\s*(?P<divisor>\d{0,6}\.?\d{1,3}|inf|∞)\s*\))?"


class Damage(Record, frozen=True):
    dice: Dice
    type: str = "cr"
    divisor: float | None = 1.0  # None ignores DR
    base: Literal["", "sw", "thr"] = ""  # the wielder's own damage, to which `dice` are added
    explosive: bool = False
    fragments: Dice | None = None
    most: Dice | None = None  # the cap on a wielder's own damage

    def __str__(self) -> str:
        amount = f"{self.base}{f'{self.dice.adds:+}' if self.dice.adds else ''}" if self.base else self.dice
        divisor = shown_divisor(self.divisor)
        blast = " ex" * self.explosive + (f" [{self.fragments}]" if self.fragments else "")
        return f"{amount}{divisor} {self.type}{blast}" + (f" max {self.most}" if self.most else "")

    def plus(self, adds: int) -> Damage:
        return replace(self, dice=replace(self.dice, adds=self.dice.adds + adds))


def read_type(text: str) -> str | None:
    text = plain(text).strip()
    return _SPELLINGS.get(text) or _SPELLINGS.get(re.sub(r"-(?=\w)", " ", text))


def family(damage_type: str) -> str:
    """The broad type by which armor and traits know a damage type."""
    return "pi" if damage_type in (*PIERCING, BULLET) else "burn" if damage_type == "tbb" else damage_type


def shown_divisor(divisor: float | None) -> str:
    return "(inf)" if divisor is None else "" if divisor == 1 else f"({divisor:g})"


def read_divisor(text: str | None) -> float | None:
    divisor = None if text in ("inf", "∞") else float(text or 1)
    if divisor is not None:
        within("An armor divisor", divisor, 0.01, 1000)
    return divisor


def split_damage(text: str) -> tuple[Damage, str] | None:
    """The dice and divisor that begin `text`, and the rest of it."""
    text = plain(text).strip()
    base = re.match(r"(sw|thr)(?:ing|ust)?(?![a-z])", text)
    match = re.fullmatch(
        rf"{dice.PATTERN}\s*{DIVISOR}\s*(?P<rest>.*)", f"0{text[base.end() :]}" if base else text
    )
    if not match or (base and not match["fixed"]):
        return None
    basis: Literal["", "sw", "thr"] = "" if not base else "sw" if base[1] == "sw" else "thr"
    return Damage(dice.matched_dice(match), "cr", read_divisor(match["divisor"]), basis), match["rest"]


def read_damage(text: str) -> Damage | None:
    """A whole entry, such as `6d cr ex [2d]`. It is crushing if no type is given."""
    damage, rest = split_damage(text) or (None, "")
    if damage and damage.base and (cap := re.search(r"\bmax (\d{1,3}d(?:[+-]\d{1,3})?)$", rest)):
        damage, rest = replace(damage, most=dice.parse_dice(cap[1])), rest[: cap.start()]
    fragments = re.search(r"\[([^\[\]]*)\]", rest)
    words = (rest.replace(fragments[0], " ") if fragments else rest).split()
    damage_type = read_type(" ".join(word for word in words if word != "ex") or "cr")
    if not damage or not damage_type:
        return None
    shards = dice.parse_dice(fragments[1]) if fragments else None
    return replace(damage, type=damage_type, explosive="ex" in words or bool(shards), fragments=shards)


def parse_damage(text: str) -> Damage:
    damage = read_damage(text)
    if damage is None:
        fault = f"“{text}” is not damage" if text.strip() else "The damage is needed"
        raise Refusal(f"{fault}. Write it like 9 cut, sw+1 cut, 3d(2) pi+ or 6d cr ex [2d].")
    return damage
