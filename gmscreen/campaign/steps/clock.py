"""Time passing outside the turn order, and the reminders that it brings up."""

from collections import deque
from collections.abc import Iterator
from heapq import merge

from gmscreen.campaign import names
from gmscreen.campaign.records import Ids, Reminder
from gmscreen.campaign.step import Command, Facts, Step
from gmscreen.campaign.steps import rest
from gmscreen.campaign.steps.care import Ward
from gmscreen.campaign.steps.conditions import end_shock
from gmscreen.campaign.steps.cripplings import owe_crippling_rolls
from gmscreen.campaign.steps.pools import next_regenerated
from gmscreen.campaign.steps.rest import Passing
from gmscreen.campaign.steps.spells import let_spells_lapse
from gmscreen.campaign.steps.timers import count_recoveries, seconds_due, settle, telling_drains
from gmscreen.rules import time
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.maneuvers import Stance
from gmscreen.rules.wording import fold, listed

MOST_REMINDERS = 500
MOST_STOPS = 300  # in one fighter's time; after that, FP are drained and regenerated in bulk
NO_STANCE = Stance()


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
    began, ward = step.scene.clock, Ward(step)
    step.update_scene(clock=began + seconds)
    step.say(f"{what}: {time.clock_face(step.scene.clock)}", heading=True)
    step.report(clock=step.scene.clock)
    at_rest, at_ease, about = set(resting), Passing(seconds, True, provided), Passing(seconds)
    optional = bool(step.plugins)
    with step.quietly():
        for group in ward.order():
            lives = []
            for who in group:
                fighter, passing = step.combatants[who], at_ease if who in at_rest else about
                if fighter.stance != NO_STANCE or fighter.last_stance != NO_STANCE:
                    step.update(who, stance=NO_STANCE, last_stance=NO_STANCE)
                end_shock(step, who)
                if (
                    fighter.conditions
                    or optional
                    or step.newly_owed
                    or (passing.provided and fighter.fp_lost)
                ):
                    lives.append(_live_through(step, who, began, passing, ward))
                else:  # nothing can happen part-way
                    rest.spend(step, who, seconds, passing)
                    if step.newly_owed:
                        settle(step, (who,))
            if lives:
                deque(merge(*lives), maxlen=0)  # whoever has the earliest event goes on to it
                step.update_scene(clock=began + seconds)
        for who in ward.medics:  # a physician may fall at the last moment
            ward.keep_up(who)
    let_spells_lapse(step, at_rest)
    count_recoveries(step)


def _set_out(step: Step, who: int, passing: Passing, ward: Ward) -> None:
    """What happens as the time begins."""
    if step.scene.fight is None and step[who].conditions:
        owe_crippling_rolls(step, who)
    ward.keep_up(who)
    if passing.provided:
        rest.provide(step, who, passing.provided)
    hopeful = passing.resting and passing.seconds >= time.DAY and step[who].hp_lost
    if hopeful and (why := rest.unhealing(step.rules, step[who])):
        step.add(who, f"no healing while {why}")
    for plugin in step.plugins:
        plugin.time_ahead(step, who, passing.seconds)


def _live_through(step: Step, who: int, began: int, passing: Passing, ward: Ward) -> Iterator[int]:
    """From one event to the next, so that recovery takes its place among them.

    It pauses before each, giving its second, so that a physician's earlier fall can come first.
    """
    end, stops = began + passing.seconds, 0
    step.update_scene(clock=began)
    _set_out(step, who, passing, ward)
    while step.scene.clock < end and not step[who].has("dead"):
        if step.newly_owed:
            settle(step, (who,))
            ward.keep_up(who)
        began, stops = step.scene.clock, stops + 1
        stop = min((end, *_events(step, who, passing, stepwise=stops <= MOST_STOPS)))
        yield stop
        if ward.care_ends(who) is not None:
            step.update_scene(clock=began)
            ward.keep_up(who)
        if (untended := ward.care_ends(who)) and began < untended < stop:
            stop = untended
        step.update_scene(clock=stop)
        rest.spend(step, who, stop - began, passing)
        for plugin in step.plugins:
            plugin.time_passed(step, who, stop - began)
        if step[who].conditions or step.newly_owed:
            settle(step, (who,))
            ward.keep_up(who)


def _events(step: Step, who: int, passing: Passing, *, stepwise: bool) -> Iterator[int]:
    """Seconds still to come at which their state may change."""
    rules, fighter, now = step.rules, step[who], step.scene.clock
    rate = rules.regeneration(fighter) if fighter.fp_lost or fighter.conditions else 0
    if rate and stepwise and rest.weariness(rules, fighter):
        yield next_regenerated(rate, now)
    if not fighter.conditions:
        return
    yield from seconds_due(step, who, now + rest.unchanged_for(rules, fighter))
    drained = any(held.drains for held in fighter.conditions)
    if waking := rest.until_up(rules, fighter, passing.provided):
        # A drain spares the fallen, so it is brought up to date while they still are.
        yield now + waking - (drained and waking > 1)
    if drained and stepwise:
        recovering = rate or ((passing.resting or rest.helpless(fighter)) and rest.weariness(rules, fighter))
        yield from (
            second for second in telling_drains(rules, fighter, every=bool(recovering)) if second > now
        )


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
