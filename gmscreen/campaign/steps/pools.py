"""HP and FP going down and up, and the thresholds that they cross."""

from typing import Literal

from gmscreen.campaign.records import Cause, Ids
from gmscreen.campaign.step import Command, Step, handles
from gmscreen.campaign.steps.conditions import finish
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.character import Shock
from gmscreen.rules.dice import LARGEST_NUMBER
from gmscreen.rules.effects import Exhaust, Mark
from gmscreen.rules.wording import number

Pool = Literal["hp", "fp"]


class ChangePool(Command, frozen=True):
    """Bookkeeping, not a wound: thresholds apply, but there is no shock or knockdown."""

    who: Ids
    pool: Pool
    amount: int
    absolute: bool = False  # `amount` is the new total

    def apply(self, step: Step) -> None:
        within("The amount", self.amount, -LARGEST_NUMBER, LARGEST_NUMBER)
        for who in step.each(self.who):
            now = step.rules.statistics(step[who])
            left, full = (now.hp, now.max_hp) if self.pool == "hp" else (now.fp, now.max_fp)
            if left is None or full is None:
                if len(self.who) == 1:
                    raise Refusal(f"{step[who].name} has no FP.")
                step.add(who, "has no FP")
                continue
            if self.absolute and self.amount > full:
                raise Refusal(f"{step[who].name} has {full} {self.pool.upper()} at most. Raise that first.")
            change = self.amount - left if self.absolute else self.amount
            if change < 0:
                (lose_hp if self.pool == "hp" else lose_fp)(step, who, -change)
            else:
                regain(step, who, self.pool, change)
            now = step.rules.statistics(step[who])
            step.report(hp=now.hp, fp=now.fp)


class Exert(Command, frozen=True):
    """FP lost to effort, heat and the like, which fitness scales (B55, B160)."""

    who: Ids
    amount: int

    def apply(self, step: Step) -> None:
        within("The amount", self.amount, 1, LARGEST_NUMBER)
        for who in step.each(self.who):
            rate = step.rules.exertion_rate(step[who])
            cost, half = divmod(int(2 * self.amount * rate) + step[who].half_fp_spent, 2)
            step.update(who, half_fp_spent=bool(half))
            step.add(who, f"exertion {self.amount}{f' × {rate} for fitness' if rate != 1 else ''}")
            lose_fp(step, who, cost)


class Heal(Command, frozen=True):
    """Whole again, with nothing marked and nothing owed."""

    who: Ids

    def apply(self, step: Step) -> None:
        for who in step.each(self.who):
            shock = {"coming_shock": Shock(), "turn_shock": step[who].turn_shock and Shock()}
            step.update(
                who,
                hp_lost=0,
                fp_lost=0,
                rested=0,
                half_fp_spent=False,
                posture="standing",
                conditions=(),
                **shock,
            )
            step.add(who, "healed fully")
        healed = set(self.who)
        step.owed = {key: owed for key, owed in step.owed.items() if owed.subject not in healed}


def _change(step: Step, who: int, pool: Pool, change: int) -> None:
    """Move a pool, and say so with any state that this brings on."""
    before = step.rules.statistics(step[who])
    left, full = getattr(before, pool), getattr(before, f"max_{pool}")
    after = step.rules.statistics(step.update(who, **{f"{pool}_lost": max(full - left - change, 0)}))
    step.add(who, f"{pool.upper()} {number(left)} → {number(getattr(after, pool))}")
    for state in after.states:
        if state not in before.states:
            step.add(who, state)


def lose_hp(step: Step, who: int, amount: int) -> None:
    before = step.rules.statistics(step[who]).hp
    _change(step, who, "hp", -amount)
    step.apply(who, step.rules.hp_thresholds(step[who], before))
    mook = step[who].mook
    if (mook == "injury" or (mook == "zero" and before <= amount)) and not step[who].has("down"):
        step.apply(who, (Mark("down"),))


def lose_fp(step: Step, who: int, amount: int) -> None:
    fp, hp = step.rules.fatigue_cost(step[who], amount)
    if fp:
        step.update(who, rested=0)
        _change(step, who, "fp", -fp)
    if hp:
        lose_hp(step, who, hp)
    if fp:
        step.apply(who, step.rules.fp_thresholds(step[who]))


def regain(step: Step, who: int, pool: Pool, amount: int) -> None:
    _change(step, who, pool, amount)
    wake_if_rested(step, who)
    for condition in step[who].conditions if pool == "hp" and not step[who].hp_lost else ():
        if step.rules.condition(condition.name).heals:
            finish(step, who, condition)


def wake_if_rested(step: Step, who: int) -> None:
    fp = step.rules.statistics(step[who]).fp
    if fp is None or fp > 0:
        for condition in step[who].conditions:
            if condition.until_rested:
                finish(step, who, condition)


@handles(Exhaust)
def _exhaust(step: Step, who: int, effect: Exhaust, cause: Cause) -> None:
    now = step.rules.statistics(step[who])
    if now.fp is not None and now.max_fp is not None:
        _change(step, who, "fp", -now.fp - now.max_fp)
        step.apply(who, step.rules.fp_thresholds(step[who]))
