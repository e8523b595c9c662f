"""Slow recovery. The mildest FP come back first, and each one spent undoes the last that came back.

So all that needs keeping is the most that has been lost since the last full recovery.
"""

from collections.abc import Iterable

from gmscreen.campaign.plugins import Effort, Kept, Plugin
from gmscreen.campaign.records import Cause, Combatant, Ids, Owed
from gmscreen.campaign.status import Badge
from gmscreen.campaign.step import Command, Facts, Step
from gmscreen.campaign.steps.options import require
from gmscreen.campaign.steps.pools import regain, regenerated
from gmscreen.campaign.steps.rest import weariness
from gmscreen.optional.last_gasp.formulas import PAGE, points_of, time_to_recover
from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.character import Character
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Target
from gmscreen.rules.time import HOUR, MINUTE, spoken

USUAL = 10 * MINUTE  # for each FP, which fitness scales
REGENERATION = {"hour": HOUR, "minute": MINUTE, "second": 1}


class Strain(Record, frozen=True):
    deepest: int = 0
    breathed: int = 0  # the FP lost when Breath Control was last tried, which is once an interval
    left_at: int = 0  # the FP lost when the rule was switched off


STRAIN = Kept("slow-recovery", Strain)


def _stage(rules: Ruleset, who: Character) -> tuple[int, int, int]:
    """The FP recovered so far, those still lost, and the maximum."""
    now = rules.statistics(who)
    full = now.max_fp or 0
    lost = full - (now.fp or 0)
    return min(max(STRAIN.of(who).deepest, lost), 2 * full) - lost if lost else 0, lost, full


def outstanding(rules: Ruleset, who: Character) -> dict[str, int]:
    recovered, lost, full = _stage(rules, who)
    left, start = {}, 0
    for depth, count in points_of(full).items():
        left[depth] = max(min(start + count, recovered + lost) - max(start, recovered), 0)
        start += count
    return left


class SlowRecovery(Plugin):
    folder = "slow-recovery"
    lifts = ("lost interval",)  # being up and about pauses it; only spending FP loses it

    def rest(self, rules: Ruleset, who: Character, points: int, so_far: int) -> int:
        recovered, _, full = _stage(rules, who)
        before, after = (
            -(-time_to_recover(each, full) * rules.rest_per_fp(who) // USUAL)
            for each in (recovered, recovered + points)
        )
        return after - before

    def paying(self, step: Step, who: int, amount: int, effort: Effort) -> int:
        return min(amount, 1) if effort.kind == "spell" and self.choices["spell-fp"] == "one" else amount

    def fatigued(self, step: Step, before: Combatant, amount: int, effort: Effort) -> None:
        recovered, lost, _ = _stage(step.rules, before)
        STRAIN.put(step, before.id, Strain(max(recovered + lost, step[before.id].fp_lost)))

    def made_up(self, step: Step, who: int, amount: int) -> None:
        """They come off the deep end, so that the interval under way is the same one."""
        was = STRAIN.of(step[who])
        STRAIN.change(step, who, deepest=max(was.deepest - amount, 0), breathed=max(was.breathed - amount, 0))

    def regeneration(self, rules: Ruleset, who: Character) -> int:
        traits = rules.traits.levels(who.sheet)
        return sum(
            traits.get(f"Regeneration (FP per {unit})", 0) * HOUR // span
            for unit, span in REGENERATION.items()
        )

    def time_passed(self, step: Step, who: int, seconds: int) -> None:
        if not step[who].fp_lost or step[who].has("dead"):
            return
        rate, now = self.regeneration(step.rules, step[who]), step.scene.clock
        if gained := min(regenerated(rate, now - seconds, now), weariness(step.rules, step[who])):
            regain(step, who, "fp", gained)

    def turn_began(self, step: Step, who: int) -> None:
        if step.scene.fight and step.scene.fight.round > 1:
            self.time_passed(step, who, 1)

    def switched(self, step: Step, *, on: bool) -> None:
        for who in step.combatants.values():
            if not on:
                STRAIN.change(step, who.id, left_at=who.fp_lost)
            elif STRAIN.of(who).left_at != who.fp_lost:
                STRAIN.put(step, who.id, Strain(who.fp_lost))

    def badges(self, rules: Ruleset, who: Combatant) -> Iterable[Badge]:
        left = outstanding(rules, who) if who.fp_lost else {}
        if left.get("severe") or left.get("deep"):
            parts = ", ".join(f"{count} {depth}" for depth, count in left.items() if count)
            yield Badge(f"fatigue: {parts}", f"They come back in that order ({PAGE}6).", "plain")

    def facts(self, rules: Ruleset, who: Combatant) -> Facts:
        return {"fatigue": outstanding(rules, who)}


class Breathe(Command, frozen=True):
    """Breath Control, from the middle of a recovery interval, ends it at once."""

    who: Ids

    def apply(self, step: Step) -> None:
        require(step, "slow-recovery")
        for who in step.each(self.who):
            resting = step[who]
            if not resting.sheet.skill("Breath Control"):
                raise Refusal(f"{resting.name} has no Breath Control.")
            if not weariness(step.rules, resting):
                raise Refusal(f"{resting.name} has no FP for rest to restore.")
            if (early := -(-step.rules.rest_for(resting, 1) // 2) - resting.rested) > 0:
                raise Refusal(
                    f"{resting.name} can try in the middle of the interval, after {spoken(early)} more."
                )
            if STRAIN.of(resting).breathed == resting.fp_lost:
                raise Refusal(f"{resting.name} has already tried in this interval.")
            STRAIN.change(step, who, breathed=resting.fp_lost)
            step.call_for(BreathRoll(subject=who, cause=Cause("for 1 FP")))


class BreathRoll(Owed, frozen=True, tag="slow-recovery:breath"):
    @property
    def kind(self) -> str:
        return "breath-control"

    def target(self, rules: Ruleset, who: Combatant) -> Target:
        return rules.best_target(who, ("Breath Control", 0))

    def matters(self, rules: Ruleset, who: Combatant) -> bool:
        return not rules.fallen(who) and bool(weariness(rules, who) and who.sheet.skill("Breath Control"))

    def resolve(self, step: Step, faces: int) -> None:
        if step.judge(self, faces).succeeded:
            step.update(self.subject, rested=0)
            regain(step, self.subject, "fp", 1)


PLUGIN = SlowRecovery
