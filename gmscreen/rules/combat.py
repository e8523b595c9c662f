"""What passes between a step and a ruleset in an attack and its defense."""

from fractions import Fraction
from functools import lru_cache
from typing import Literal

from gmscreen.rules.base import Record
from gmscreen.rules.character import Character, Sheet, Statistics
from gmscreen.rules.factors import Ticks
from gmscreen.rules.success import TOTALS, Modifiers, SuccessRoll, Target, ways
from gmscreen.rules.weapons import Weapon
from gmscreen.rules.wounds import Blow, Wound
lazy from gmscreen.rules.ruleset import Ruleset

Bars = dict[str, str]  # why something is not allowed, by a key that an optional rule can lift
COST = "cost"  # a bar that the fighter may yet get round, so that the defense is still offered
PASSIVE = "pd"  # the kind of defense that is armor alone
Purpose = Literal["blow", "grapple", "slam", "weapon", "disarm", "throw"]


class Order(Record, frozen=True):
    """An attack as the GM declares it."""

    weapon: str = ""
    maneuver: str = ""
    location: str = "torso"
    ticks: Ticks = ()
    modifiers: Modifiers = ()
    range: float | None = None
    speed: float = 0  # the target's; in a slam, the speed at which the two meet
    aim: int | None = None  # seconds, in place of those that the tracker has counted
    shots: int | None = None
    skill: int | None = None  # in place of the weapon's
    spacing: int = 1  # yards between the targets of spraying fire


class Strike(Record, frozen=True):
    """An attack on its way, as its target sees it."""

    blow: Blow
    attacker: int | None = None
    weapon: Weapon | None = None
    ticks: Ticks = ()  # of the defense checklist
    purpose: Purpose = "blow"
    hits: int = 1
    margin: int = 0
    critical: bool = False
    speed: float = 0
    cover: str = ""
    scene: Ticks = ()
    yards: float = 0
    as_one: bool = False  # one defense avoids all its hits, or none


class Reckoning(Record, frozen=True):
    target: Target
    strike: Strike
    bars: Bars
    maneuver: str
    projectiles: int = 1
    rcl: int = 1
    ammunition: int = 0
    fp: int = 0
    near_miss: str = ""  # where a miss by 1 lands

    by_margin: tuple[int, ...] = ()  # the hits of a group of shots, for each margin from −1 up
    recoils: int = 0  # as the stance is to count them
    further: tuple[Reckoning, ...] = ()  # the other rolls of the same attack
    sure: bool = False  # it hits with no roll

    def hits(self, roll: SuccessRoll, *, critical: bool = False) -> int:
        if not self.by_margin:
            return min(self.projectiles, 1 + roll.margin // self.rcl) if roll.succeeded else 0  # B373
        if critical or roll.outcome == "critical success":
            return self.projectiles
        if roll.succeeded:
            return self.by_margin[min(roll.margin + 1, len(self.by_margin) - 1)]
        return self.by_margin[0] if missed_by_one(roll) else 0


def missed_by_one(roll: SuccessRoll) -> bool:
    """An automatic miss is no near one."""
    return not roll.succeeded and roll.roll == roll.score + 1 and roll.roll < 17


class Guard(Record, frozen=True):
    """A defense as the GM declares it."""

    kind: str = ""  # dodge, parry, block or PASSIVE; nothing for the best that is allowed
    weapon: str = ""
    ticks: Ticks = ()
    modifiers: Modifiers = ()


class Defense(Record, frozen=True):
    guard: Guard
    target: Target
    bars: Bars
    ticks: dict[str, int]  # all that bear on it: the guard's, the attack's and the scene's
    weapon: Weapon | None = None
    fp: int = 0
    posture: str = "standing"  # from which it is made

    @property
    def why(self) -> str:
        return next(iter(self.bars.values()), "")


def hits_avoided(hits: int, kind: str, roll: SuccessRoll, *, as_one: bool = False) -> int:
    """A dodge avoids one more for each point of its margin (B375)."""
    if roll.outcome == "critical success" or (as_one and roll.succeeded):
        return hits
    return min(hits, 1 + (roll.margin if kind == "dodge" else 0)) if roll.succeeded else 0


@lru_cache(maxsize=64)
def _ways_to_stop(hits: int, kind: str, against: Target, *, as_one: bool) -> int:
    stopping = (
        each for each in TOTALS if hits_avoided(hits, kind, against.rolled(each), as_one=as_one) == hits
    )
    return sum(map(ways, stopping))


def chance_through(attack: Reckoning, defense: Defense | None) -> Fraction:
    """The exact chance that at least one hit lands where it is aimed."""
    weapon, through = attack.strike.weapon, 0
    for total in range(3, min(weapon.malf or 19, 19) if weapon else 19):
        roll = attack.target.rolled(total)
        hits, stopped = attack.hits(roll), 0
        if hits and defense and roll.outcome != "critical success":
            stopped = _ways_to_stop(hits, defense.guard.kind, defense.target, as_one=attack.strike.as_one)
        through += ways(total) * (216 - stopped) * bool(hits)
    return Fraction(through, 216**2)


class OptionalRule:
    """The points at which an optional rule joins in with a ruleset. Its tables overlay the edition's."""

    folder = ""
    lifts: tuple[str, ...] = ()  # rules that it does away with

    def sheet(self, rules: Ruleset, who: Character, so_far: Sheet) -> Sheet:
        """The sheet as it stands at present. The maximum HP and FP are to stay as they are."""
        return so_far

    def statistics(self, rules: Ruleset, who: Character, so_far: Statistics) -> Statistics:
        return so_far

    def fatigue(
        self, rules: Ruleset, who: Character, amount: int, so_far: tuple[int, int]
    ) -> tuple[int, int]:
        """The FP and HP that a loss of FP takes."""
        return so_far

    def rest(self, rules: Ruleset, who: Character, points: int, so_far: int) -> int:
        """The seconds that the next `points` FP take."""
        return so_far

    def regeneration(self, rules: Ruleset, who: Character) -> int:
        """The FP that it gives back in an hour, resting or not."""
        return 0

    def attack(
        self, rules: Ruleset, who: Character, foe: Character, order: Order, so_far: Reckoning
    ) -> Reckoning:
        return so_far

    def defense(self, rules: Ruleset, who: Character, strike: Strike, so_far: Defense) -> Defense:
        return so_far

    def injury(self, rules: Ruleset, who: Character, damage_type: str, so_far: Wound) -> Wound:
        return so_far
