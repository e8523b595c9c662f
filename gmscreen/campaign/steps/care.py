"""The rolls that a physician makes for a patient at rest (B424)."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Self

from msgspec.structs import replace

from gmscreen.campaign.names import Renaming
from gmscreen.campaign.records import Care, Cause, Combatant, Ids, Owed
from gmscreen.campaign.step import Step
from gmscreen.campaign.steps.conditions import drop, held_by
from gmscreen.campaign.steps.pools import lose_hp, regain
from gmscreen.campaign.steps.series import Recurring
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import TOTALS, SuccessRoll, Target, ways

RESTORED = {"critical success": 2, "success": 1, "failure": 0, "critical failure": -1}


def care_of(rules: Ruleset, who: Combatant) -> Care | None:
    return who.care if who.care and held_by(who, who.care.condition) and rules.recovery.healing(who) else None


def _restored(rules: Ruleset, who: Combatant, roll: SuccessRoll) -> int:
    hp = RESTORED[roll.outcome]
    return hp * rules.recovery.scale(who) if hp > 0 else hp


def hp_a_second(rules: Ruleset, who: Combatant) -> Fraction:
    """What they restore, on average."""
    if (care := care_of(rules, who)) is None:
        return Fraction(0)
    return _hp_a_roll(rules, who, care.against) / care.every


def hp_owed(rules: Ruleset, who: Combatant, owing: tuple[Owed, ...]) -> Fraction:
    """Likewise, for those that are owed already."""
    rolls = (owed for owed in owing if isinstance(owed, CareRoll) and owed.patient == who.id)
    return sum((owed.times * _hp_a_roll(rules, who, owed.against) for owed in rolls), Fraction(0))


def _hp_a_roll(rules: Ruleset, who: Combatant, against: Target) -> Fraction:
    return Fraction(sum(ways(total) * _restored(rules, who, against.rolled(total)) for total in TOTALS), 216)


class Ward:
    """Who tends whom as time passes, and when each physician falls."""

    def __init__(self, step: Step) -> None:
        self.step = step
        cares = ((who.id, care_of(step.rules, who)) for who in step.combatants.values() if who.care)
        self.medics = {who: care.medic for who, care in cares if care and care.medic is not None}
        self.on_duty = {
            medic
            for medic in self.medics.values()
            if medic in step.combatants and not step.rules.fallen(step[medic])
        }
        self.fell = {medic: step.scene.clock for medic in self.medics.values() if medic not in self.on_duty}

    def order(self) -> Iterable[Ids]:
        """Each group lives through the whole time before the next does, so a physician goes before the
        patient. Only those who tend one another, in a ring, share a group."""
        if not self.on_duty:
            return [(who,) for who in self.step.combatants]
        groups: dict[int, Ids] = {}
        for who in self.step.combatants:
            chain = [who]
            while (medic := self.medics.get(chain[-1], 0)) in self.on_duty and medic not in chain:
                chain.append(medic)
            ring = tuple(chain[chain.index(medic) :]) if medic in self.on_duty else ()
            for each in reversed(chain):
                groups.setdefault(each, ring if each in ring else (each,))
        return dict.fromkeys(groups.values())

    def care_ends(self, who: int) -> int | None:
        return self.fell.get(self.medics[who]) if who in self.medics else None

    def keep_up(self, who: int) -> None:
        """With the clock, for one who may be a physician, a patient or both."""
        step = self.step
        if who in self.on_duty and step.rules.fallen(step[who]):
            self.fell.setdefault(who, step.scene.clock)
        if (ends := self.care_ends(who)) is None or ends > step.scene.clock:
            return
        if care := care_of(step.rules, step[who]):
            drop(step, who, [held for held in step[who].conditions if held.id == care.condition])
            step.add(who, "no longer in care, since the physician cannot give it")


def tend(step: Step, who: int, seconds: int) -> None:
    """They have rested for that long."""
    if (care := care_of(step.rules, step[who])) is None:
        return
    rolls, waited = divmod(care.waited + seconds, care.every)
    step.update(who, care=replace(care, waited=waited))
    if not rolls:
        return
    title = f"physician for {step[who].name}" if care.medic else "the physician’s roll"
    cause = Cause(f"care ({step.rules.recovery.pages['healing']})")
    fresh = CareRoll(
        who, care.against, title, bool(care.medic), times=0, subject=care.medic or who, cause=cause
    )
    earlier = (owed for owed in step.owed.values() if isinstance(owed, CareRoll))
    waiting = next((owed for owed in earlier if replace(owed, id=0, times=0) == fresh), fresh)
    step.keep_owing(replace(waiting, times=waiting.times + rolls))


class CareRoll(Recurring, frozen=True, tag="care"):
    patient: int
    against: Target
    title: str
    by_subject: bool = False  # and not by a physician who is only a skill

    @property
    def kind(self) -> str:
        return "physician"

    @property
    def name(self) -> str:
        return self.title

    @property
    def others(self) -> Ids:
        return (self.patient,)

    @property
    def gms_roll(self) -> bool:
        return not self.by_subject

    def target(self, rules: Ruleset, who: Combatant) -> Target:
        return self.against

    def matters(self, rules: Ruleset, who: Combatant) -> bool:
        return True  # the care was given, though the physician has died since

    def matters_to(self, other: Combatant) -> bool:
        return other.hp_lost > 0 and not other.has("dead")

    def renamed(self, rename: Renaming) -> Self:
        return replace(super().renamed(rename), title=rename(self.title))

    def after(self, step: Step, roll: SuccessRoll) -> Recurring:
        if (hp := _restored(step.rules, step[self.patient], roll)) > 0:
            regain(step, self.patient, "hp", hp)
        elif hp:
            lose_hp(step, self.patient, -hp)
        return replace(self, times=self.times - 1)
