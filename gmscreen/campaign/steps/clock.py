"""Time passing outside the turn order, and the reminders that it brings up."""

from gmscreen.campaign import names
from gmscreen.campaign.records import Combatant, Ids, Reminder
from gmscreen.campaign.step import Command, Facts, Step
from gmscreen.campaign.steps import rest
from gmscreen.campaign.steps.care import review_care
from gmscreen.campaign.steps.cripplings import owe_crippling_rolls
from gmscreen.campaign.steps.timers import count_recoveries, next_due, settle
from gmscreen.rules import time
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.character import Shock
from gmscreen.rules.maneuvers import Stance
from gmscreen.rules.wording import fold, listed

MOST_REMINDERS = 500


class PassTime(Command, frozen=True):
    """The clock runs for everyone, as far as the next reminder. `resting` recover as it does, and have
    `provided` (B424, B427)."""

    seconds: int
    resting: Ids = ()
    provided: tuple[str, ...] = ()

    def apply(self, step: Step) -> None:
        within("The time in seconds", self.seconds, 1, time.LONGEST)
        ahead = (each.due - step.scene.clock for each in step.scene.reminders)
        seconds = min(self.seconds, next((each for each in ahead if each > 0), self.seconds))
        everyone = set(self.resting) == step.combatants.keys()
        whose = "" if everyone else f" for {listed(step[who].name for who in self.resting)}"
        having = f", with {listed(self.provided)}" * bool(self.provided)
        step.label = f"{time.spoken(seconds)} {f'of rest{whose}{having}' if self.resting else 'of waiting'}"
        short = f", stopped {time.spoken(self.seconds - seconds)} short" if seconds < self.seconds else ""
        pass_time(step, seconds, step.label + short, self.resting, self.provided)


def pass_time(step: Step, seconds: int, what: str, resting: Ids = (), provided: tuple[str, ...] = ()) -> None:
    began, at_rest = step.scene.clock, set(resting)
    step.update_scene(clock=began + seconds)
    step.say(f"{what}: {time.clock_face(step.scene.clock)}", heading=True)
    step.report(clock=step.scene.clock)
    with step.quietly():
        for who in tuple(step.combatants):
            shock = {"coming_shock": Shock(), "turn_shock": step[who].turn_shock and Shock()}
            fighter = step.update(who, stance=Stance(), last_stance=Stance(), **shock)
            if _whole(fighter) and not (step.plugins or step.newly_owed):
                continue
            step.update_scene(clock=began)
            if step.scene.fight is None and step[who].conditions:
                owe_crippling_rolls(step, who)
            review_care(step, who)
            if provided and who in at_rest:
                rest.provide(step, who, provided)
            if (
                who in at_rest
                and seconds >= time.DAY
                and step[who].hp_lost
                and (why := rest.unhealing(step.rules, step[who]))
            ):
                step.add(who, f"no healing while {why}")
            for plugin in step.plugins:
                plugin.time_ahead(step, who, seconds)
            _live_through(step, who, began + seconds, provided if who in at_rest else None)
    step.update_scene(clock=began + seconds)
    count_recoveries(step)


def _whole(who: Combatant) -> bool:
    """Time does nothing to them."""
    return not (who.hp_lost or who.fp_lost or who.conditions or who.wants or who.rested or who.mending)


def _live_through(step: Step, who: int, end: int, provided: tuple[str, ...] | None) -> None:
    """From one event to the next, so that recovery takes its place among them. None is no rest."""
    while step.scene.clock < end and not step[who].has("dead"):
        if step.newly_owed:
            settle(step, (who,))
        began = step.scene.clock
        waking = rest.until_up(step.rules, step[who], provided or ())
        stop = min(
            end,
            next_due(step, who, began + rest.unchanged_for(step.rules, step[who])) or end,
            began + waking if waking else end,
        )
        step.update_scene(clock=stop)
        rest.spend(step, who, stop - began, provided)
        for plugin in step.plugins:
            plugin.time_passed(step, who, stop - began)
        if step[who].conditions or step.newly_owed:
            settle(step, (who,))


class Remind(Command, frozen=True):
    seconds: int
    text: str

    def apply(self, step: Step) -> None:
        within("The time in seconds", self.seconds, 1, time.LONGEST)
        text = names.readable(" ".join(self.text.split()), "A reminder", 300)
        if not text:
            raise Refusal("Say what to be reminded of.")
        within("The number of reminders", len(step.scene.reminders) + 1, 0, MOST_REMINDERS)
        due = step.scene.clock + self.seconds
        reminders = sorted((*step.scene.reminders, Reminder(due, text)), key=lambda each: each.due)
        step.update_scene(reminders=tuple(reminders))
        step.say(f"Reminder set for {time.clock_face(due)}: {text}")


class DropReminders(Command, frozen=True):
    """Those that begin with `text`; with `due`, only that one."""

    text: str = ""
    due: int | None = None

    def apply(self, step: Step) -> None:
        reminders = step.scene.reminders
        gone = [
            r for r in reminders if fold(r.text).startswith(fold(self.text)) and self.due in (None, r.due)
        ]
        if not gone:
            raise Refusal(f"No reminder begins “{self.text}”." if self.text else "No reminders are set.")
        step.update_scene(reminders=tuple(each for each in reminders if each not in gone))
        step.say(f"Reminder dropped: {listed(each.text for each in gone)}")


def ring_reminders(step: Step) -> Facts:
    due = [each for each in step.scene.reminders if each.due <= step.scene.clock]
    if not due:
        return {}
    step.update_scene(reminders=step.scene.reminders[len(due) :])
    for each in due:
        step.say(f"Reminder: {each.text}", f"Due {time.clock_face(each.due)}")
    return {"reminders": [each.text for each in due]}
