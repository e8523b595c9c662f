"""What rest restores: FP, the FP lost to wants, and the rolls of natural healing (B424, B426-427)."""

from bisect import bisect_right
from functools import partial

from msgspec.structs import replace

from gmscreen.campaign.plugins import Effort
from gmscreen.campaign.records import Cause, Combatant, Ids
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.care import tend
from gmscreen.campaign.steps.pools import lose_fp, regain
from gmscreen.rules.base import Record, Refusal, within
from gmscreen.rules.effects import Clear
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.time import HOUR
from gmscreen.rules.wording import listed

MOST_MISSED = 10_000
BREAK = HOUR // 2  # up and about for no longer, a day of rest goes on


class Passing(Record, frozen=True):
    """A wait or a rest, as one fighter spends it."""

    seconds: int
    resting: bool = False
    provided: tuple[str, ...] = ()


def helpless(who: Combatant) -> bool:
    """Lying senseless counts as rest and as sleep (B426)."""
    return any(held.until_rested or held.name == "unconscious" for held in who.conditions)


def weariness(rules: Ruleset, who: Combatant) -> int:
    """The FP that rest alone will bring back."""
    now = rules.statistics(who)
    lost = (now.max_fp or 0) - (now.fp or 0)
    return max(lost - sum(want.fp for want in who.wants), 0) if who.wants else lost


def unchanged_for(rules: Ruleset, who: Combatant) -> int:
    """Seconds in which rest will change nothing."""
    return min(HOUR, rules.rest_for(who, 1) - who.rested - 1) if who.fp_lost else HOUR


def until_up(rules: Ruleset, who: Combatant, provided: tuple[str, ...]) -> int | None:
    """For one who is out until rested: the seconds to the next moment at which that may end."""
    if not any(held.until_rested for held in who.conditions):
        return None
    needed, rules_of = 1 - (rules.statistics(who).fp or 0), rules.recovery.wants
    waits = [rules.rest_for(who, needed) - who.rested] if needed <= weariness(rules, who) else []
    for want in who.wants:
        if want.name in (*provided, "sleep"):
            rule = rules_of[want.name]
            waits.append(rule.time_for(rule.restored(want.cured, MOST_MISSED) + 1) - want.cured)
    return max(min(waits), 1) if waits else None


def _end_going_without(step: Step, who: int, wants: tuple[str, ...]) -> None:
    if ended := [held.name for held in step[who].conditions if step.rules.condition(held.name).want in wants]:
        step.apply(who, (Clear(tuple(ended)),))


def provide(step: Step, who: int, provided: tuple[str, ...]) -> None:
    """Going without is over, and a meal may be worth FP."""
    _end_going_without(step, who, provided)
    meal = step.rules.recovery.tables.meal
    if meal and "food" in provided and weariness(step.rules, step[who]) and not step.rules.fallen(step[who]):
        step.add(who, "a meal")
        regain(step, who, "fp", meal)


def spend(step: Step, who: int, seconds: int, passing: Passing) -> None:
    """`seconds` of `passing` go by, with no event among them."""
    fighter = step[who]
    asleep = bool(fighter.conditions) and helpless(fighter)
    broken = not passing.resting and passing.seconds > BREAK
    if passing.resting or asleep:
        _regain_fp(step, who, seconds)
    elif fighter.rested and "lost interval" not in step.rules.lifted:
        step.update(who, rested=0)
    if fighter.wants and (passing.resting or asleep or broken):
        _cure_wants(step, who, seconds, (*passing.provided, *("sleep",) * asleep))
    if passing.resting and fighter.hp_lost:
        _heal(step, who, seconds)
    elif fighter.mending and (passing.resting or broken):
        step.update(who, mending=0)


def _regain_fp(step: Step, who: int, seconds: int) -> None:
    rules, fighter = step.rules, step[who]
    lacking = weariness(rules, fighter) if fighter.fp_lost else 0
    points, rested, so_far = lacking, 0, fighter.rested + seconds
    if lacking and so_far < rules.rest_for(fighter, lacking):
        points = bisect_right(range(1, lacking), so_far, key=partial(rules.rest_for, fighter))
        rested = so_far - rules.rest_for(fighter, points)
    if rested != fighter.rested:
        step.update(who, rested=rested)
    if points:
        regain(step, who, "fp", points)


def _cure_wants(step: Step, who: int, seconds: int, provided: tuple[str, ...]) -> None:
    wants, back = [], 0
    for want in step[who].wants:
        rule, cured = step.rules.recovery.wants[want.name], want.cured + seconds
        if want.name not in provided:
            wants.append(replace(want, cured=0))
            continue
        earlier = rule.restored(want.cured, MOST_MISSED)
        points = rule.restored(cured, earlier + want.fp) - earlier
        back += points
        if points:  # one who has dropped off is no longer up past bedtime
            _end_going_without(step, who, (want.name,))
        wants += [replace(want, fp=want.fp - points, cured=cured)] * (points < want.fp)
    step.update(who, wants=tuple(wants))
    if back:
        regain(step, who, "fp", back)
        for plugin in step.plugins:
            plugin.made_up(step, who, back)


def unhealing(rules: Ruleset, who: Combatant) -> str:
    """The condition, if any, that stops natural healing."""
    return next((held.name for held in who.conditions if "healing" in rules.condition(held.name).stops), "")


def _heal(step: Step, who: int, seconds: int) -> None:
    fighter = step[who]
    healing = None if unhealing(step.rules, fighter) else step.rules.recovery.healing(fighter)
    if healing is None:
        step.update(who, mending=0)
        return
    rolls, left = divmod(fighter.mending + seconds, healing[0])
    step.update(who, mending=left)
    step.apply(who, (replace(healing[1], times=rolls),) if rolls else (), Cause("rest"))
    tend(step, who, seconds)


class GoWithout(Command, frozen=True):
    """Meals, water or sleep missed."""

    who: Ids
    want: str
    times: int = 1
    degree: str = ""

    def apply(self, step: Step) -> None:
        wants = step.rules.recovery.wants
        if self.want not in wants:
            raise Refusal(f"One can go without {listed(wants, 'or')}.")
        within("The number missed", self.times, 1, MOST_MISSED)
        rule = wants[self.want]
        if self.degree and self.degree not in rule.degrees:
            raise Refusal(f"“{self.degree}” is no way to go without {rule.name}.")
        for who in step.each(self.who):
            if step.rules.statistics(step[who]).fp is None or step[who].has("dead"):
                step.add(who, f"needs no {rule.name}")
                continue
            step.say(
                f"goes without {rule.name}"
                + f" ({self.degree})" * bool(self.degree)
                + f" × {self.times}" * (self.times > 1),
                f"Back only by its cure: {rule.cure}",
                about=who,
            )
            lose_fp(step, who, self.times * rule.degrees.get(self.degree, rule.cost), Effort(want=self.want))
            step.report(fp=step.rules.statistics(step[who]).fp)
