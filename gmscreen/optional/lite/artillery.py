"""Fire missions: firing, correcting, and the beaten zone of a machine gun (W202)."""

from msgspec.structs import replace

from gmscreen.campaign import names
from gmscreen.campaign.ledgers import Ledgers
from gmscreen.campaign.records import Ids
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.hazards import strike
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.damage import BULLET, Damage
from gmscreen.rules.dice import ONE_DIE, Dice
from gmscreen.rules.success import Modifiers, Target
from gmscreen.rules.third.artillery import BEATEN, Mission
from gmscreen.rules.time import spoken
from gmscreen.rules.units import length
from gmscreen.rules.wording import counted, number
from gmscreen.rules.wounds import Blow

MISSIONS = Ledgers("mission", Mission, "fire mission")
MOST_GUNS = 100
CORRECTING = Dice(2, 5)  # seconds


def describe(mission: Mission) -> tuple[str, str]:
    state = (
        "registered"
        if mission.correction is not None and mission.observer is None
        else counted(mission.fired, "shot") + " fired"
    )
    zone = f", beating a zone {mission.beaten_zone} yd by 1" * mission.machine_gun
    observer = f". {mission.observation.working}" if mission.observer is not None else ""
    return (
        f"{mission.name}: {state}, next at {number(mission.gunnery.score)}{zone}",
        mission.gunnery.working + observer,
    )


class PlanMission(Command, frozen=True):
    mission: Mission

    def apply(self, step: Step) -> None:
        mission = replace(self.mission, name=names.tidy(self.mission.name, "A mission’s name"))
        for skill in (mission.gunner, mission.observer or 0):
            within("A skill", skill, 0, 100)
        within("The range in yards", mission.yards, 1, 10_000_000)
        within("A correction", mission.correction or 0, -100, 100)
        step.say(*describe(MISSIONS.put(step, mission, mission.name)))
        step.report(target=mission.gunnery.score)


class EndMission(Command, frozen=True):
    name: str

    def apply(self, step: Step) -> None:
        step.say(f"The fire mission {MISSIONS.named(step, self.name).name} is over")
        MISSIONS.drop(step, self.name)


class Shell(Command, frozen=True):
    """Each gun of a battery rolls against the spotting gun's number, however low it is."""

    name: str
    guns: int = 1
    modifiers: Modifiers = ()

    def carrying(self, modifiers: Modifiers) -> Command:
        return replace(self, modifiers=self.modifiers + modifiers)

    def apply(self, step: Step) -> None:
        mission, page = MISSIONS.named(step, self.name), step.rules.pages["indirect"]
        within("The number of guns", self.guns, 1, MOST_GUNS)
        target, misses = mission.gunnery.plus(*self.modifiers), []
        for gun in range(1, self.guns + 1):
            label = mission.name + f", gun {gun}" * (self.guns > 1)
            roll = step.roll_against(target, label)
            off = 0 if roll.succeeded else mission.missed_by(-roll.margin)
            way = step.rules.scatter[step.roller.throw(ONE_DIE, f"{label}: direction") - 1] if off else ""
            where = f"{length(off, metric=step.metric)} {way}" if off else "on target"
            made = (
                f"{roll.roll} against {number(roll.score)}, "
                f"{'hits' if roll.succeeded else 'misses'} by {abs(roll.margin)}"
            )
            step.say(f"{label}: {made} · {where}", f"{target.working} ({page})")
            step.report_roll(roll)
            step.report(scatter=float(off), direction=way)
            misses.append(float(off))
        step.report(misses=misses)
        MISSIONS.put(step, replace(mission, fired=mission.fired + 1), mission.name)


class Correct(Command, frozen=True):
    name: str
    modifiers: Modifiers = ()

    def carrying(self, modifiers: Modifiers) -> Command:
        return replace(self, modifiers=self.modifiers + modifiers)

    def apply(self, step: Step) -> None:
        mission = MISSIONS.named(step, self.name)
        if mission.observer is None:
            raise Refusal(f"{mission.name} has no observer. Give one, as in: observer 12 at 800")
        if mission.corrected == mission.fired:
            raise Refusal("The observer has no new shot to correct from. Fire first.")
        target = mission.observation.plus(*self.modifiers)
        roll = step.roll_against(target, f"{mission.name}: observer")
        seconds = (
            1
            if mission.machine_gun
            else CORRECTING.total(step.roller.throw(CORRECTING, "The correction’s seconds"))
        )
        mission = MISSIONS.put(
            step, replace(mission, corrected=mission.fired, correction=roll.margin), mission.name
        )
        text = (
            f"{mission.name}: observer, {roll} · after {spoken(seconds)}, "
            f"the gunner’s skill is {number(mission.gunnery.score)}"
        )
        step.say(text, f"{target.working} ({step.rules.pages['indirect']})")
        step.report_roll(roll)
        step.report(gunner=mission.gunnery.score, seconds=seconds)


class Beat(Command, frozen=True):
    """Those in a machine gun's zone. Bullets that fall do half damage."""

    who: Ids
    damage: Damage

    def apply(self, step: Step) -> None:
        if self.damage.base or self.damage.explosive:
            raise Refusal("Give the damage of one bullet, such as 7d.")
        target = Target("Beaten zone", BEATEN, bare=True)
        for who in step.each(self.who):
            roll = step.roll_against(target, f"{step[who].name}: beaten zone")
            text = (
                f"beaten zone, {roll.roll} against {BEATEN}, {'struck' if roll.succeeded else 'not struck'}"
            )
            step.say(text, f"{target.working} ({step.rules.pages['indirect']})", about=who)
            step.report(hits=int(roll.succeeded))
            if roll.succeeded:
                strike(step, who, Blow(replace(self.damage, type=BULLET), half=True), "falling bullets")
