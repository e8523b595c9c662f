"""Rolls that recur. However many fall due, they are one entry, which takes their totals in turn."""

from msgspec.structs import replace

from gmscreen.campaign.records import Cause, Combatant, Owed
from gmscreen.campaign.step import Step, handles
from gmscreen.rules.base import within
from gmscreen.rules.dice import THREE_DICE
from gmscreen.rules.effects import Series
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import SuccessRoll, Target
from gmscreen.rules.wording import counted, listed

MOST_IN_A_SERIES = 200_000
MOST_LISTED = 40


class Recurring(Owed, frozen=True, kw_only=True):
    times: int = 1

    def after(self, step: Step, roll: SuccessRoll) -> Recurring:
        """Do what one roll does, and give the rolls that are left."""
        raise NotImplementedError

    def question(self, rules: Ruleset, who: Combatant) -> str:
        return super().question(rules, who) + f", up to {self.times:,} times" * (self.times > 1)

    def resolve(self, step: Step, faces: int) -> None:
        who, rules, label = self.subject, step.rules, step.throw_label(self)
        first = self.target(rules, step[who])
        assert first
        at, rest = len(step.entries), self
        rolls: list[SuccessRoll] = []
        waiting = len(step.newly_owed)
        step.say(self.name, about=who)
        heading = step.entries[at].text
        carried = step.take_carried() if step.answering is self else ()
        while True:
            target = rest.target(rules, step[who]) if rolls else first.plus(*carried)
            assert target
            rolls.append(target.rolled(faces))
            rest = rest.after(step, rolls[-1])
            interrupted = len(step.newly_owed) > waiting  # by a death roll, say, which comes first
            if rest.times <= 0 or interrupted or not (step.matters(rest) and step.may_roll(rest)):
                break
            faces = step.roller.throw(THREE_DICE, label) if step.roller.random or step.roller.typed else 0
            if not faces:  # a preview goes no further than what was typed
                break
        made = sum(roll.succeeded for roll in rolls)
        summary = str(rolls[0]) if len(rolls) == 1 else f"{made:,} of {len(rolls):,} rolls succeed"
        working = ": ".join(filter(None, (self.cause.text, first.plus(*carried).working)))
        if len(rolls) > 1:
            working += f"; rolled {listed((str(roll.roll) for roll in rolls), most=MOST_LISTED)}"
        entry = step.entries[at]
        step.entries[at] = replace(
            entry, text=f"{heading}, {summary}{entry.text.removeprefix(heading)}", working=working
        )
        step.report_roll(rolls[0])
        step.report(rolls=len(rolls), made=made)
        if rest.times > 0:
            step.keep_owing(rest)


class SeriesRoll(Recurring, frozen=True, tag="series"):
    series: Series
    shaken: bool = False  # the last roll failed

    @property
    def kind(self) -> str:
        return self.series.kind

    def target(self, rules: Ruleset, who: Combatant) -> Target:
        return series_target(rules, who, self.series)

    def matters(self, rules: Ruleset, who: Combatant) -> bool:
        if self.series.lasts == "hurt":
            return who.hp_lost > 0 and not who.has("dead")
        fp = rules.statistics(who).fp
        return not rules.fallen(who) and fp is not None and (fp > 0 or self.series.lasts == "awake")

    def after(self, step: Step, roll: SuccessRoll) -> Recurring:
        step.apply(self.subject, self.series.success if roll.succeeded else self.series.failure, self.cause)
        again = self.shaken if roll.succeeded else self.series.retry
        rest = replace(
            self, times=self.times - (not again), shaken=self.series.confirm and not roll.succeeded
        )
        if rest.times and self.series.lasts == "fresh" and not step.matters(rest):
            step.add(self.subject, f"is spent, and stops {counted(rest.times, 'roll')} short of the end")
        return rest


def series_target(rules: Ruleset, who: Combatant, series: Series) -> Target:
    return rules.best_target(who, *series.scores, purpose=series.kind).plus(*series.modifiers)


@handles(Series)
def _series(step: Step, who: int, effect: Series, cause: Cause) -> None:
    """More of the same join the entry that is waiting."""
    roll = SeriesRoll(replace(effect, times=1), times=effect.times, subject=who, cause=Cause(cause.text))
    within("The number of rolls", effect.times, 1, MOST_IN_A_SERIES)
    for owed in step.owed.values():
        if isinstance(owed, SeriesRoll) and (owed.subject, owed.series) == (who, roll.series):
            step.keep_owing(replace(owed, times=owed.times + roll.times))
            step.owed_again.add(owed.id)
            return
    step.owe(roll)
