"""Success rolls (B343-348)."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from gmscreen.rules.base import Record
from gmscreen.rules.dice import THREE_DICE, ways_up_to
from gmscreen.rules.wording import number, percent

Outcome = Literal["critical success", "success", "failure", "critical failure"]
CRITICALS: tuple[Outcome, ...] = ("critical success", "critical failure")
LOWEST_ATTEMPT = 3  # B345
TOTALS = range(3, 19)


class Modifier(Record, frozen=True):
    value: int
    reason: str = ""
    shot: tuple[float, float] | None = None  # the range and speed that it stands for
    known_on: int = 0  # a reputation counts only on this roll or less

    def __str__(self) -> str:
        # Or the numbers run together.
        reason = f"({self.reason})" if self.reason[:1].isdigit() else self.reason
        return f"{'−' if self.value < 0 else '+'} {abs(self.value)} {reason}".rstrip()


Modifiers = tuple[Modifier, ...]


def total_of(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def summed(start: str, modifiers: Modifiers, total: int) -> str:
    """The working of a sum: `HT 12 − 5 vitals = 7`."""
    terms = [str(modifier) for modifier in modifiers if modifier.value]
    return " ".join([start, *terms, f"= {number(total)}"]) if terms else start


class Target(Record, frozen=True):
    """A number to roll against, with its working."""

    name: str
    base: int
    modifiers: Modifiers = ()
    cap: Modifier | None = None
    ranged: bool = False  # a wide miss is not critical (B382)
    unlucky: int = 0  # how much of the score does nothing for a critical success
    bare: bool = False  # a mere chance, with no automatic or critical results
    outshone: Modifier | None = None  # to the margin of a success, which stays one

    def rolled(self, roll: int) -> SuccessRoll:
        return SuccessRoll(
            self.score,
            roll,
            self.ranged,
            self.unlucky,
            self.bare,
            self.outshone.value if self.outshone else 0,
        )

    def reworded(self, change: Callable[[str], str]) -> Target:
        """Only the reason for being outshone names a combatant."""
        rival = self.outshone
        return replace(self, outshone=replace(rival, reason=change(rival.reason))) if rival else self

    @property
    def chance(self) -> Fraction:
        return THREE_DICE.chance_up_to(self.score) if self.bare else chance(self.score)

    def chance_of(self, *outcomes: Outcome) -> Fraction:
        return _chance_of(self.rolled(0), outcomes)

    @property
    def uncapped(self) -> int:
        return self.base + total_of(self.modifiers)

    @property
    def score(self) -> int:
        return min(self.uncapped, self.cap.value) if self.cap else self.uncapped

    @property
    def brief(self) -> str:
        return f"{self.name} {number(self.score)} ({percent(self.chance)})".lstrip()

    @property
    def working(self) -> str:
        return f"{self.sum} ({percent(self.chance)})"

    @property
    def odds(self) -> str:
        lucky, unlucky = (percent(self.chance_of(outcome)) for outcome in CRITICALS)
        return f"{self.working}; critical success {lucky}, critical failure {unlucky}"

    @property
    def sum(self) -> str:
        text = summed(f"{self.name} {number(self.base)}".lstrip(), self.modifiers, self.uncapped)
        if self.cap and self.score < self.uncapped:
            text += f", held to {self.score} by {self.cap.reason}"
        if self.outshone:
            text += f", with {number(self.outshone.value)} to the margin for {self.outshone.reason}"
        return text

    def plus(self, *modifiers: Modifier) -> Target:
        return replace(self, modifiers=(*self.modifiers, *(m for m in modifiers if m.value)))


class SuccessRoll(Record, frozen=True):
    score: int
    roll: int
    ranged: bool = False
    unlucky: int = 0
    bare: bool = False
    outshone: int = 0

    @property
    def succeeded(self) -> bool:
        return self.roll <= (self.score if self.bare else _highest_success(self.score))

    @property
    def margin(self) -> int:
        """An automatic result keeps its sign: 17 misses skill 20 by 1, and 4 makes skill 2 by 0."""
        difference = self.score - self.roll
        return max(difference + self.outshone, 0) if self.succeeded else min(difference, -1)

    @property
    def outcome(self) -> Outcome:
        if self.bare:
            return "success" if self.succeeded else "failure"
        if self.succeeded:
            return (
                "critical success"
                if self.roll <= min(max(self.score - self.unlucky - 10, 4), 6)
                else "success"
            )
        wide = self.roll >= self.score + 10 and not self.ranged
        botched = self.roll == 18 or (self.roll == 17 and self.score <= 15) or wide
        return "critical failure" if botched else "failure"

    def __str__(self) -> str:
        return f"{self.roll} against {number(self.score)}, {self.outcome} by {abs(self.margin)}"


def _highest_success(score: int) -> int:
    return min(max(score, 4), 16)


def ways(roll: int) -> int:
    return ways_up_to(roll) - ways_up_to(roll - 1)


@lru_cache(maxsize=256)
def _chance_of(like: SuccessRoll, outcomes: tuple[Outcome, ...]) -> Fraction:
    return Fraction(sum(ways(roll) for roll in TOTALS if replace(like, roll=roll).outcome in outcomes), 216)


def chance(score: int) -> Fraction:
    return Fraction(ways_up_to(_highest_success(score)), 216)
