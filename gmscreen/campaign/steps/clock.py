"""Time passing outside the turn order."""

from gmscreen.campaign.records import Combatant, Ids
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.pools import regain
from gmscreen.rules import time
from gmscreen.rules.base import within
from gmscreen.rules.character import Shock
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
        for who in tuple(step.combatants.values()):
            step.update(who.id, coming_shock=Shock(), turn_shock=who.turn_shock and Shock())
            if not who.has("dead"):
                _rest(
                    step,
                    who,
                    self.seconds if who.id in resting else self._helpless(step, who, began),
                    self.seconds,
                )

    def _helpless(self, step: Step, who: Combatant, began: int) -> int:
        """Seconds of rest that come of lying senseless or spent (B426)."""
        spans = [0]
        for held in who.conditions:
            if held.until_rested:
                needed = 1 - (step.rules.statistics(who).fp or 0)
                spans.append(needed * step.rules.rest_per_fp(who) - who.rested)
            elif held.name == "unconscious":
                spans.append(held.ends.second - began if held.ends else self.seconds)
        return min(max(spans), self.seconds)


def _rest(step: Step, who: Combatant, seconds: int, elapsed: int) -> None:
    now = step.rules.statistics(who)
    lacking = (now.max_fp or 0) - (now.fp or 0)
    gained, spare = divmod(who.rested + seconds, step.rules.rest_per_fp(who))
    step.update(who.id, rested=spare if seconds == elapsed and gained < lacking else 0)
    if gained and lacking:
        regain(step, who.id, "fp", gained)
