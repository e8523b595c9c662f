"""Falls and collisions (B430-432)."""

from fractions import Fraction
from typing import Literal

from msgspec.structs import replace

from gmscreen.campaign.records import Cause, Combatant, Ids, Owed
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.damage import DamageRoll
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.character import STATS
from gmscreen.rules.combat import Strike
from gmscreen.rules.damage import Damage
from gmscreen.rules.dice import Dice
from gmscreen.rules.measures import exact
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Target
from gmscreen.rules.units import length
from gmscreen.rules.wording import figure
from gmscreen.rules.wounds import Blow

BROKEN_FALL = 5  # yards
FASTEST = 100_000
Angle = Literal["side-on", "head-on", "rear-end"]


def strike(step: Step, who: int, blow: Blow, cause: str) -> None:
    """Damage that nobody deals."""
    step.call_for(DamageRoll(who, Strike(blow), subject=who, cause=Cause(cause)))


class Plummet(Command, frozen=True):
    who: Ids
    yards: float
    soft: bool = False
    gravity: float = 1
    controlled: bool = False  # Acrobatics may shorten it
    location: str = "torso"
    plan: bool = False  # it is only worked out

    def apply(self, step: Step) -> None:
        within("Gravity", self.gravity, 0.01, 100)
        step.rules.require(*("gravity",) * (self.gravity != 1), self.location)
        if self.yards <= 0:
            raise Refusal("A fall needs some height.")
        for who in step.each(self.who):
            if self.controlled and not self.plan and not step.rules.fallen(step[who]):
                step.call_for(BreakfallRoll(replace(self, who=()), subject=who, cause=Cause("a fall")))
            else:
                self.land(step, who, exact(self.yards))

    def land(self, step: Step, who: int, yards: Fraction) -> None:
        feats = step.rules.feats
        blow, working = feats.fall(step[who], yards, exact(self.gravity), soft=self.soft)
        assert blow.damage
        text = f"falls {length(yards, metric=step.metric)}, for {blow.damage}"
        step.say(text, f"{working} ({feats.pages['fall']})", about=who)
        step.report(dice=str(blow.damage.dice))
        if not self.plan and blow.damage.dice.count:
            step.update(who, posture="lying")
            place = (
                self.location
                if self.location == "random"
                else step.rules.body_of(step[who]).find(self.location)
            )
            if feats.soft_landing(step[who]):
                step.call_for(LandingRoll(replace(blow, location=place), subject=who, cause=Cause("a fall")))
            else:
                strike(step, who, replace(blow, location=place), "a fall")


class LandingRoll(Owed, frozen=True, tag="landing"):
    blow: Blow

    @property
    def kind(self) -> str:
        return "landing"

    def target(self, rules: Ruleset, who: Combatant) -> Target:
        return rules.feats.soft_landing(who) or rules.target(who, "dx")

    def resolve(self, step: Step, faces: int) -> None:
        strike(step, self.subject, replace(self.blow, half=step.judge(self, faces).succeeded), "a fall")

    def dismiss(self, step: Step) -> None:
        strike(step, self.subject, self.blow, "a fall")


class BreakfallRoll(Owed, frozen=True, tag="breakfall"):
    fall: Plummet

    @property
    def kind(self) -> str:
        return "acrobatics"

    def target(self, rules: Ruleset, who: Combatant) -> Target:
        return rules.feats.breakfall(who)

    def resolve(self, step: Step, faces: int) -> None:
        yards = exact(self.fall.yards) - BROKEN_FALL * step.judge(self, faces).succeeded
        if yards > 0:
            self.fall.land(step, self.subject, yards)
        else:
            step.add(self.subject, "lands unhurt")
            step.report(dice="0", injury=0)

    def dismiss(self, step: Step) -> None:
        self.fall.land(step, self.subject, exact(self.fall.yards))


class Collide(Command, frozen=True):
    """`who` strikes `other` or something immovable; or else an object of `hp` strikes `who`."""

    who: int
    speed: float
    other: int | None = None
    hp: int | None = None
    angle: Angle = "side-on"
    other_speed: float = 0  # of whoever is struck
    soft: bool = False
    plan: bool = False

    def apply(self, step: Step) -> None:
        step.rules.require("collide")
        for speed in (self.speed, self.other_speed):
            within("A speed in yards a second", speed, 0, FASTEST)
        if self.other == self.who or (self.other and self.hp is not None):
            raise Refusal("A collision is with one other: a combatant, an object, or something immovable.")
        closing = self.speed + {"head-on": 1, "rear-end": -1}.get(self.angle, 0) * self.other_speed
        if closing <= 0:
            raise Refusal("At those speeds they never meet.")
        feats, own = step.rules.feats, step.rules.statistics(step[self.who]).max_hp
        if self.other is None and self.hp is None:
            if self.angle != "side-on":
                raise Refusal("Something immovable has no speed. Name the other, or give an object’s HP.")
            dice = feats.collision(own * (1 if self.soft else 2), closing)
            sums = f"{own} HP{'' if self.soft else ' × 2 for a hard obstacle'}"
            self._deal(step, {self.who: dice}, f"{sums} × {figure(closing)} yd a second ÷ 100")
            return
        if self.hp is not None:
            within("An object’s HP", self.hp, 1, STATS["hp"].high)
        striker, struck = (None, self.who) if self.other is None else (self.who, self.other)
        masses = [self.hp or own, step.rules.statistics(step[struck]).max_hp]
        weaker = 0 if self.angle == "head-on" and self.speed < self.other_speed else 1
        working = f"{masses[0]} HP and {masses[1]} HP, × {figure(closing)} yd a second ÷ 100"
        if masses[weaker] > min(masses) and (self.angle != "head-on" or self.speed != self.other_speed):
            masses[weaker] = min(masses)
            working += "; the slower or the struck deals no more dice than the other"
        dealt, returned = (feats.collision(mass, closing) for mass in masses)
        working += f"; the object takes {returned}" * (striker is None)
        self._deal(step, {struck: dealt} | ({striker: returned} if striker else {}), working)

    def _deal(self, step: Step, taken: dict[int, Dice], working: str) -> None:
        shares = ", ".join(f"{step[who].name} takes {dice} cr" for who, dice in taken.items())
        step.say(f"Collision: {shares}", f"{working} ({step.rules.feats.pages['collision']})")
        step.report(
            dice=str(next(iter(taken.values()))), taken={step[w].name: str(d) for w, d in taken.items()}
        )
        for who, dice in () if self.plan else taken.items():
            strike(step, who, Blow(Damage(dice), shoves=False), "a collision")
