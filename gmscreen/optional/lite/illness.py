"""Catching a disease or an infection, and its daily course (W204)."""

from msgspec.structs import replace

from gmscreen.campaign.plugins import Kept
from gmscreen.campaign.records import Cause, Combatant, Ids, Owed
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.pools import lose_hp, regain
from gmscreen.campaign.steps.series import Recurring
from gmscreen.rules.base import Record
from gmscreen.rules.effects import Clear, Mark
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, Modifiers, SuccessRoll, Target
from gmscreen.rules.third.hazards import CONTACTS
from gmscreen.rules.time import DAY


class Illness(Record, frozen=True):
    lost: int = 0  # HP, to it
    seconds: int = 0  # towards the next roll
    severity: int = 0  # to the daily roll


ILLNESS = Kept("illness", Illness)


class Expose(Command, frozen=True):
    """One day's risk. The GM rolls it, for PCs too."""

    who: Ids
    contact: str
    modifiers: Modifiers = ()
    severity: int = 0

    def apply(self, step: Step) -> None:
        value, text = CONTACTS[self.contact]
        for who in step.each(self.who):
            if reason := next(filter(step[who].has, ("dead", "ill", "incubating")), ""):
                step.add(who, f"is already {reason}")
            elif "Immunity to Disease" in step.rules.traits.levels(step[who].sheet):
                step.add(who, "is immune")
            else:
                modifiers = (Modifier(value, "contact"), *self.modifiers)
                step.call_for(ContagionRoll(modifiers, self.severity, subject=who, cause=Cause(text)))


class ContagionRoll(Owed, frozen=True, tag="lite:contagion"):
    modifiers: Modifiers
    severity: int

    @property
    def kind(self) -> str:
        return "contagion"

    @property
    def gms_roll(self) -> bool:
        return True

    def target(self, rules: Ruleset, who: Combatant) -> Target:
        return rules.resistance(who, "ht", self.kind).plus(*self.modifiers)

    def resolve(self, step: Step, faces: int) -> None:
        if not step.judge(self, faces).succeeded:
            ILLNESS.put(step, self.subject, Illness(severity=self.severity))
            step.apply(self.subject, (Mark("incubating", seconds=DAY, then=(Mark("ill"),)),))


def waste_away(step: Step, who: int, seconds: int) -> None:
    """In catatonia, the Nth day without care costs N HP."""
    held = next((each for each in step[who].conditions if each.name == "catatonic"), None)
    if held and not step[who].has("in care"):
        lasted = step.scene.clock - held.began.second
        if lost := sum(range(max(lasted - seconds, 0) // DAY + 1, lasted // DAY + 1)):
            lose_hp(step, who, lost)


def run_its_course(step: Step, who: int, seconds: int) -> None:
    if not step[who].has("ill"):
        if not step[who].has("incubating"):
            ILLNESS.put(step, who, Illness())
        return
    days, left = divmod(ILLNESS.of(step[who]).seconds + seconds, DAY)
    ILLNESS.change(step, who, seconds=left)
    waiting = (each for each in step.owed.values() if isinstance(each, IllnessRoll) and each.subject == who)
    if days:
        roll = next(waiting, IllnessRoll(times=0, subject=who))
        step.keep_owing(replace(roll, times=roll.times + days))


class IllnessRoll(Recurring, frozen=True, tag="lite:illness"):
    @property
    def kind(self) -> str:
        return "illness"

    def target(self, rules: Ruleset, who: Combatant) -> Target:
        severity, care = (
            Modifier(ILLNESS.of(who).severity, "severity"),
            Modifier(int(who.has("in care")), "physician"),
        )
        return rules.resistance(who, "ht", self.kind).plus(severity, care)

    def matters(self, rules: Ruleset, who: Combatant) -> bool:
        return who.has("ill") and not who.has("dead")

    def after(self, step: Step, roll: SuccessRoll) -> Recurring:
        who = self.subject
        lost = min(ILLNESS.of(step[who]).lost, step[who].hp_lost)
        if not roll.succeeded:
            lose_hp(step, who, 1)
        elif lost and roll.roll > 4:
            regain(step, who, "hp", 1)
        ILLNESS.change(step, who, lost=lost - 1 if roll.succeeded else lost + 1)
        if roll.roll <= 4 or (roll.succeeded and lost <= 1):
            ILLNESS.put(step, who, Illness())
            step.apply(who, (Clear(("ill",)),))
            return replace(self, times=0)
        return replace(self, times=self.times - 1)
