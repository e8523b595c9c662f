"""Threshold Values, and what a price is to a buyer. Money is in cents."""

from functools import cache

from gmscreen.rules import tables
from gmscreen.rules.base import Record
from gmscreen.rules.success import Outcome
from gmscreen.rules.time import DAY, MONTH, WEEK

POOREST, RICHEST = 5, 24
TECH_LEVELS = range(4, 13)
RETRY = {"cheap": DAY, "normal": WEEK, "expensive": MONTH}


class Level(Record, frozen=True):
    name: str
    cost: int
    thresholds: tuple[float, ...] = ()


@cache
def levels() -> dict[int, Level]:
    return dict(
        enumerate(tables.load("tables/4e/pyramid/wealth.toml", dict[str, list[Level]])["levels"], POOREST)
    )


def threshold(wealth: int, tl: int) -> int:
    row = levels()[max(wealth, POOREST)].thresholds
    return round(100 * row[max(tl - TECH_LEVELS.start, 0)]) if row else 10 * threshold(wealth - 1, tl)


def dollars(cents: int) -> str:
    return f"${cents // 100:,}" + f".{cents % 100:02}" * bool(cents % 100)


class Price(Record, frozen=True):
    cents: int
    threshold: int
    pooled: bool = False

    @property
    def kind(self) -> str:
        if self.cents > self.threshold:
            return "expensive"
        if 2 * self.cents > self.threshold:
            return "normal"
        return "cheap" if 10 * self.cents > self.threshold or self.pooled else "trivial"

    @property
    def penalty(self) -> int:
        """1 past the threshold, and 1 more at each doubling."""
        return (self.cents // self.threshold).bit_length() if self.cents > self.threshold else 0

    def strain(self, outcome: Outcome) -> tuple[int, bool]:
        """For how many seconds later rolls are at −1, and whether Wealth itself is lower for that time."""
        if self.kind != "expensive":
            return (WEEK if self.kind == "cheap" else MONTH) * (
                outcome in ("success", "critical failure")
            ), False
        if outcome == "failure":
            return MONTH * (self.penalty >= 3), False
        return self.penalty * MONTH, outcome == "success"
