"""Time passing outside the turn order."""

from gmscreen.campaign.records import Ids
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.conditions import next_due, settle
from gmscreen.campaign.steps.pools import regain
from gmscreen.rules import time
from gmscreen.rules.base import within
from gmscreen.rules.character import Shock
from gmscreen.rules.maneuvers import Stance
from gmscreen.rules.wording import listed


class PassTime(Command, frozen=True):
    """The clock runs for everyone; `resting` regain FP as it does (B427)."""

    seconds: int
    resting: Ids = ()

    def apply(self, step: Step) -> None:
        within("The time in seconds", self.seconds, 1, time.LONGEST)
        began, resting = step.scene.clock, set(self.resting)
        step.update_scene(clock=began + self.seconds)
        everyone = resting == set(step.combatants)
        whose = "" if everyone else f" for {listed(step[who].name for who in self.resting)}"
        step.label = f"{time.spoken(self.seconds)} {f'of rest{whose}' if resting else 'of waiting'}"
        step.say(f"{step.label}: {time.clock_face(step.scene.clock)}", heading=True)
        step.report(clock=step.scene.clock)
        for who in tuple(step.combatants):
            step.update(who, coming_shock=Shock(), turn_shock=step[who].turn_shock and Shock())
            step.update(who, stance=Stance(), last_stance=Stance())
            step.update_scene(clock=began)
            _live_through(step, who, began + self.seconds, resting=who in resting)
        step.update_scene(clock=began + self.seconds)


def _live_through(step: Step, who: int, end: int, *, resting: bool) -> None:
    """From one event to the next, so that FP come back in their place among them."""
    while step.scene.clock < end and not step[who].has("dead"):
        now, per_fp = step.rules.statistics(step[who]), step.rules.rest_per_fp(step[who])
        spent = any(held.until_rested for held in step[who].conditions)
        waking = step.scene.clock + max((1 - (now.fp or 0)) * per_fp - step[who].rested, 1) if spent else end
        stop = min(end, waking, next_due(step, who) or end)
        helpless = spent or step[who].has("unconscious")  # which is rest too (B426)
        rested = step[who].rested + stop - step.scene.clock if resting or helpless else 0
        lacking = (now.max_fp or 0) - (now.fp or 0)
        step.update_scene(clock=stop)
        step.update(who, rested=rested % per_fp if rested // per_fp < lacking else 0)
        if lacking and rested >= per_fp:
            regain(step, who, "fp", rested // per_fp)
        if step[who].conditions:
            settle(step, (who,))
