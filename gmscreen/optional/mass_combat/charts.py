"""The results tables, and the figures for movement and range."""

from collections import Counter
from fractions import Fraction
from functools import cache

from gmscreen.rules import tables
from gmscreen.rules.base import Record
from gmscreen.rules.dice import Dice
from gmscreen.rules.wording import percent

TWO_DICE = Dice(2)
RESULTS = {
    "AE": "attackers eliminated",
    "AR": "attackers retreat",
    "NE": "no effect",
    "P": "pinned",
    "DR": "defenders retreat",
    "DE": "defenders eliminated",
    "DO": "obliterated",
}


class Results(Record, frozen=True):
    odds: tuple[str, ...]
    rows: tuple[str, ...]
    bottomless: bool = False  # worse odds count as the first column's

    def column(self, attack: Fraction, defense: Fraction) -> str:
        """Rounded for the defender; nothing where the attack can have no effect."""
        reached = (
            odds
            for odds in reversed(self.odds)
            if attack and attack >= defense * Fraction(odds.replace(":", "/"))
        )
        return next(reached, self.odds[0] * self.bottomless)

    def result(self, odds: str, total: int) -> str:
        return self.rows[min(max(total, 2), 12) - 2].split()[self.odds.index(odds)] if odds else "NE"

    def chances(self, odds: str, bonus: int) -> str:
        ways = Counter(self.result(odds, one + other + bonus) for one in range(1, 7) for other in range(1, 7))
        return ", ".join(f"{code} {percent(Fraction(ways[code], 36))}" for code in RESULTS if ways[code])


class Mobility(Record, frozen=True):
    points: int
    costs: dict[str, float]


class Charts(Record, frozen=True):
    fire: Results
    close: Results
    mobilities: dict[str, Mobility]
    ranges: dict[str, tuple[int, ...]]


@cache
def charts() -> Charts:
    return tables.load("tables/4e/pyramid/battle.toml", Charts)
