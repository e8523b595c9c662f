"""Climbing, marching in column and rescue from the water; falling objects, flame and weather."""

from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from gmscreen.campaign.plugins import Kept
from gmscreen.campaign.records import Cause, Combatant, Ids
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.checks import CheckRoll, attemptable, target_for
from gmscreen.campaign.steps.clock import pass_time
from gmscreen.campaign.steps.damage import DamageRoll
from gmscreen.campaign.steps.hazards import Plummet, strike
from gmscreen.campaign.steps.series import Recurring
from gmscreen.rules.base import Record, Refusal, within
from gmscreen.rules.combat import Strike
from gmscreen.rules.damage import Damage
from gmscreen.rules.effects import Clear, Lose, Series
from gmscreen.rules.measures import exact
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, Modifiers, SuccessRoll, Target
from gmscreen.rules.third import hazards
from gmscreen.rules.time import DAY, spoken
from gmscreen.rules.units import height, length, weight
from gmscreen.rules.wording import counted, figure, listed
from gmscreen.rules.wounds import Blow

COLUMN = 20  # marchers, and as many to each leader
LONGEST_IN_FLAME = 600


class Climb(Command, frozen=True):
    who: Ids
    surface: str
    yards: float
    pace: str = ""  # short or long; otherwise short if that is done within a minute
    modifiers: Modifiers = ()
    plan: bool = False

    def apply(self, step: Step) -> None:
        climb, feet = hazards.CLIMBS[self.surface], 3 * exact(self.yards)
        if not feet:
            raise Refusal("A climb needs some height.")
        short = self.pace == "short" or (not self.pace and feet / climb.short <= hazards.SHORT_CLIMB)
        rate = climb.short if short else climb.long
        within("The time in seconds", seconds := ceil(feet / rate), 1, DAY)
        times = 0 if climb.modifier is None else ceil(seconds / hazards.CLIMBING_ROLL)
        rolls = []
        for who in step.each(self.who):
            if step.rules.fallen(step[who]):
                raise Refusal(f"{step[who].name} is in no state to climb. Leave them out.")
            roll = ClimbingRoll(
                replace(self, who=()), seconds, times=times, subject=who, cause=Cause(climb.label.lower())
            )
            odds = (
                f"{counted(times, 'roll')} at {roll.target(step.rules, step[who]).working}"
                if times
                else "No roll"
            )
            speed = f"{figure(60 * rate)} ft a minute, as a {'short' if short else 'long'} climb"
            text = f"climbs {height(feet / 3, metric=step.metric)} in {spoken(seconds)}"
            step.say(text, f"{speed}. {odds} ({step.rules.pages['climbing']})", about=who)
            step.report(seconds=seconds, rolls=times)
            rolls += [roll] * bool(times)
        if not self.plan:
            step.label = step.entries[0].text
            with step.quietly():
                pass_time(step, seconds, "The time is now")
            for roll in rolls:
                step.call_for(roll)


class ClimbingRoll(Recurring, frozen=True, tag="lite:climbing"):
    """A failure is a fall, from the middle of the five minutes that the roll was for."""

    climb: Climb
    seconds: int

    @property
    def kind(self) -> str:
        return "climbing"

    def target(self, rules: Ruleset, who: Combatant) -> Target:
        surface, load = (
            Modifier(hazards.CLIMBS[self.climb.surface].modifier or 0, "surface"),
            Modifier(-who.sheet.enc, "load"),
        )
        return rules.target(who, "Climbing").plus(surface, load, *self.climb.modifiers)

    def after(self, step: Step, roll: SuccessRoll) -> Recurring:
        if roll.succeeded:
            return replace(self, times=self.times - 1)
        began = (ceil(self.seconds / hazards.CLIMBING_ROLL) - self.times) * hazards.CLIMBING_ROLL
        done = Fraction(began + min(began + hazards.CLIMBING_ROLL, self.seconds), 2 * self.seconds)
        descending = self.climb.surface in ("rope-down", "rappel")
        with step.unasked(), step.quietly():
            Plummet((), 0).land(
                step, self.subject, exact(self.climb.yards) * (1 - done if descending else done)
            )
        return replace(self, times=0)


class MarchInColumn(Command, frozen=True):
    marchers: int
    hiking: int  # their average
    leaders: int | None = None  # with Leadership 12 or more; enough, unless given
    modifiers: Modifiers = ()

    def apply(self, step: Step) -> None:
        page = step.rules.pages["hiking"]
        within("The number in a column", self.marchers, COLUMN, 10_000_000)
        if self.leaders is not None and self.leaders * COLUMN < self.marchers:
            raise Refusal(
                f"One roll for all needs a leader for each {COLUMN}: {ceil(self.marchers / COLUMN)} ({page})."
            )
        target = replace(target_for(step.rules, None, self.hiking, self.modifiers), name="Hiking")
        roll = step.roll_against(attemptable(step.rules, target), "The column")
        behind = 0 if roll.succeeded else self.marchers * min(-roll.margin, 10) // 10
        result = f"{behind:,} of {self.marchers:,} fall behind, and catching up costs each 2 FP"
        if roll.succeeded:
            result = "all go a fifth farther"
        elif roll.outcome == "critical failure":
            behind, result = self.marchers, "the whole column stalls"
        step.say(f"The column, {roll} · {result}", f"{target.working} ({page})")
        step.report_roll(roll)
        step.report(behind=behind)


class Rescue(Command, frozen=True):
    who: int
    victim: int
    modifiers: Modifiers = ()

    def apply(self, step: Step) -> None:
        rules, who = step.rules, step[self.who]
        if self.who == self.victim or rules.fallen(who):
            raise Refusal(f"{who.name} cannot be the rescuer.")
        gap = Modifier(rules.statistics(who).st - rules.statistics(step[self.victim]).st, "ST")
        stout = rules.traits.modifiers(who.sheet, "afloat") if who.sheet.skill("Swimming") else ()
        target = rules.target(who, "Swimming").plus(Modifier(-5, "rescue"), gap, *stout, *self.modifiers)
        step.call_for(
            CheckRoll(
                attemptable(rules, target), subject=self.who, cause=Cause(f"to save {step[self.victim].name}")
            )
        )


class DropObject(Command, frozen=True):
    who: Ids
    pounds: float
    yards: float
    soft: bool = False
    plan: bool = False

    def apply(self, step: Step) -> None:
        within("A weight in pounds", self.pounds, 0.01, 1_000_000)
        if self.yards <= 0:
            raise Refusal("A fall needs some height.")
        blow, working = hazards.falling_object(exact(self.pounds), exact(self.yards), soft=self.soft)
        assert blow.damage
        dice = f"{blow.damage.dice}" + f" ÷ {blow.divided}" * (blow.divided > 1)
        what = f"{weight(self.pounds, metric=step.metric)} from {length(self.yards, metric=step.metric)}"
        for who in step.each(self.who):
            step.say(
                f"is struck by {what}, for {dice}", f"{working} ({step.rules.pages['falling']})", about=who
            )
            step.report(dice=dice)
            if not self.plan:
                strike(step, who, blow, "a falling object")


class Singed(Record, frozen=True):
    seconds: int = 0  # in the fire, with no break
    until: int = 0


SINGED = Kept("flame", Singed)


class Burn(Command, frozen=True):
    """The clock stays where it is, since in a fight the turns move it."""

    who: Ids
    how: str
    seconds: int = 1

    def apply(self, step: Step) -> None:
        within("The time in seconds", self.seconds, 1, LONGEST_IN_FLAME)
        rules, dice, clock = step.rules, hazards.FLAMES[self.how], step.scene.clock
        for who in step.each(self.who):
            last = SINGED.of(step[who])
            earlier = last.seconds if clock <= last.until else 0
            SINGED.put(step, who, Singed(earlier + self.seconds, clock + self.seconds))
            safe = hazards.FLAMEPROOF * rules.body_of(step[who]).armor(step[who].sheet, "torso", "burn").dr
            working = f"Armor keeps out flame, and for {safe} turns its heat" if safe else f"{dice} a second"
            step.say(
                f"{self.how} in fire for {spoken(self.seconds)}",
                f"{working} ({rules.pages['flame']})",
                about=who,
            )
            if not safe:
                flames = Strike(Blow(Damage(dice, "burn")), hits=self.seconds)
                step.call_for(DamageRoll(who, flames, subject=who, cause=Cause("flame")))
            elif rolls := min(max(earlier + self.seconds - safe, 0), self.seconds):
                step.apply(
                    who, (Series("heat", (("ht", 0),), rolls, failure=(Lose("fp", "1"),)),), Cause("flame")
                )


class Weather(Command, frozen=True):
    who: Ids
    fahrenheit: int
    clothing: int = 0

    def apply(self, step: Step) -> None:
        within("A temperature in °F", self.fahrenheit, -460, 1000)
        within("The modifier for clothing", self.clothing, -20, 20)
        mark = hazards.weather(self.fahrenheit, self.clothing)
        for who in step.each(self.who):
            step.apply(who, (mark or Clear(("in the heat", "in the cold")),))
        if not step.entries:
            raise Refusal(
                f"At {self.fahrenheit}°F, {listed(step[who].name for who in self.who)} will come to no harm."
            )
