"""HP and FP going down and up, and the thresholds that they cross."""

import re
from typing import Literal

from msgspec.structs import replace

from gmscreen.campaign.plugins import Effort
from gmscreen.campaign.records import Cause, Ids
from gmscreen.campaign.step import Command, Step, handles
from gmscreen.campaign.steps.conditions import drop, end_shock, finish
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.character import OUT, Condition, Want
from gmscreen.rules.dice import LARGEST_NUMBER
from gmscreen.rules.effects import Exhaust, KnockOut, Mark, Regain
from gmscreen.rules.success import summed, total_of
from gmscreen.rules.time import HOUR
from gmscreen.rules.wording import number, plain

Pool = Literal["hp", "fp"]
UNWILLING = Effort()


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
            elif left == full:
                step.add(who, f"{self.pool.upper()} are full already")
            else:
                regain(step, who, self.pool, change)
            now = step.rules.statistics(step[who])
            step.report(hp=now.hp, fp=now.fp)


class Exert(Command, frozen=True):
    """FP lost to effort, heat and the like, which fitness scales (B55, B160)."""

    who: Ids
    amount: int
    skill: str = ""

    def apply(self, step: Step) -> None:
        within("The amount", self.amount, 1, LARGEST_NUMBER)
        for who in step.each(self.who):
            step.add(who, f"exertion {self.amount}")
            exert(step, who, self.amount, Effort("exertion", self.skill))


def exert(step: Step, who: int, amount: int, effort: Effort) -> None:
    rate = step.rules.exertion_rate(step[who])
    cost, half = divmod(int(2 * amount * rate) + step[who].half_fp_spent, 2)
    step.update(who, half_fp_spent=bool(half), mending=0)
    if rate != 1 and not (
        step.entries and "for fitness" in step.entries[-1].text and step.entries[-1].subject == who
    ):
        step.add(who, f"× {rate} for fitness")
    lose_fp(step, who, cost, effort)


def exert_for(step: Step, who: int, times: int, effort: Effort, what: str = "") -> None:
    """A long fight, or so many hours on the march."""
    if step[who].has("dead") or step.rules.statistics(step[who]).fp is None:
        return
    recovery = step.rules.recovery
    first, *more = parts = recovery.exertion(step[who], step.scene.options.weather, marching=not what)
    working = summed(str(first.value), tuple(more), total_of(parts))
    working += f" an hour, for {times} h" * (times > 1)
    step.say(
        f"{what or 'the march'} costs {times * total_of(parts)}",
        f"{working} ({recovery.pages['fatigue']})",
        about=who,
    )
    exert(step, who, times * total_of(parts), effort)


class Fought(Command, frozen=True):
    """They have attacked or defended with rolls that the screen did not see."""

    who: Ids

    def apply(self, step: Step) -> None:
        for who in step.each(self.who):
            if step.scene.fight:
                step.update(who, fought=True)
                step.add(who, "has fought, and will pay for it if the fight runs over 10 seconds")
            else:
                exert_for(step, who, 1, Effort("exertion"), "the fight")


def note_fighting(step: Step, who: int) -> None:
    if step.scene.fight and not step[who].fought:
        step.update(who, fought=True)


class Heal(Command, frozen=True):
    """Whole again, with nothing marked, and nothing owed that concerns only the healed."""

    who: Ids

    def apply(self, step: Step) -> None:
        for who in step.each(self.who):
            end_shock(step, who)
            step.update(
                who,
                hp_lost=0,
                fp_lost=0,
                rested=0,
                mending=0,
                tended="",
                old_wounds=0,
                wants=(),
                half_fp_spent=False,
                posture="standing",
                conditions=(),
            )
            step.add(who, "healed fully")
            for plugin in step.plugins:
                plugin.healed(step, who)
        healed = set(self.who)
        step.owed = {
            key: owed for key, owed in step.owed.items() if not healed >= {owed.subject, *owed.falls_on}
        }


def say_change(step: Step, who: int, pool: str, old: int, new: int) -> None:
    """One change that follows another the same way is told as one."""
    last = step.entries[-1] if step.entries else None
    if last and last.subject == who:
        phrases, name = last.text.split(" · "), f"{step[who].name}: "
        for at in range(len(phrases))[:-3:-1]:
            if " → " not in (phrase := phrases[at]):
                break
            told = re.fullmatch(rf"{pool} (−?\d+) → {number(old)}", phrase.removeprefix(name))
            if told and (old - int(plain(told[1]))) * (new - old) >= 0:
                phrases[at] = phrase.removesuffix(number(old)) + number(new)
                step.entries[-1] = replace(last, text=" · ".join(phrases))
                return
    step.add(who, f"{pool} {number(old)} → {number(new)}")


def _change(step: Step, who: int, pool: Pool, change: int) -> None:
    """Move a pool, and say so with any state that this brings on."""
    before = step.rules.statistics(step[who])
    if pool == "hp":
        after = step.rules.statistics(step.update(who, hp_lost=max(before.max_hp - before.hp - change, 0)))
        say_change(step, who, "HP", before.hp, after.hp)
    else:
        left, full = before.fp or 0, before.max_fp or 0
        after = step.rules.statistics(step.update(who, fp_lost=max(full - left - change, 0)))
        say_change(step, who, "FP", left, after.fp or 0)
    for state in after.states:
        if state not in before.states:
            step.add(who, state)


def lose_hp(step: Step, who: int, amount: int) -> None:
    before = step.rules.statistics(step[who]).hp
    step.update(who, tended="")
    _change(step, who, "hp", -amount)
    drop(step, who, [held for held in step[who].conditions if held.name == "revived"])
    step.apply(who, step.rules.hp_thresholds(step[who], before))
    reconsider_waking(step, who)
    mook = step[who].mook
    if (mook == "injury" or (mook == "zero" and before <= amount)) and not step[who].has("down"):
        step.apply(who, (Mark("down"),))


def lose_fp(step: Step, who: int, amount: int, effort: Effort = UNWILLING) -> None:
    for plugin in step.plugins:
        amount = plugin.paying(step, who, amount, effort)
    before = step[who]
    fp, hp = step.rules.fatigue_cost(before, amount, effort.want or effort.kind)
    if fp:
        wants = {want.name: want for want in before.wants}
        if effort.want:
            wants[effort.want] = Want(
                effort.want, fp + (wants[effort.want].fp if effort.want in wants else 0)
            )
        step.update(who, rested=0, wants=tuple(wants.values()))
        _change(step, who, "fp", -fp)
    if hp:
        lose_hp(step, who, hp)
    if fp:
        step.apply(who, step.rules.fp_thresholds(step[who]))
    for plugin in step.plugins if fp or hp else ():
        plugin.fatigued(step, before, amount, effort)


def regain(step: Step, who: int, pool: Pool, amount: int) -> None:
    _change(step, who, pool, amount)
    fighter = step[who]
    if fighter.old_wounds > fighter.hp_lost:
        step.update(who, old_wounds=fighter.hp_lost)
    if pool == "fp" and fighter.wants:
        _trim_wants(step, who)
    if not fighter.conditions:
        return
    wake_if_rested(step, who)
    if pool == "hp":
        reconsider_waking(step, who)
        for held in step[who].conditions:
            healed = not step[who].hp_lost and (held.until_healed or step.rules.condition(held.name).heals)
            if healed or (held.name == "revived" and step.rules.statistics(step[who]).hp > 0):
                finish(step, who, held)


def regenerated(rate: int, since: int, until: int) -> int:
    """They come at fixed seconds of the clock, so that it does not matter how time is divided."""
    return rate * until // HOUR - rate * since // HOUR


def next_regenerated(rate: int, now: int) -> int:
    return -(-(regenerated(rate, 0, now) + 1) * HOUR // rate)


def _trim_wants(step: Step, who: int) -> None:
    """FP that the GM gives back come off them last."""
    left, wants = step[who].fp_lost, []
    for want in step[who].wants:
        wants += [replace(want, fp=min(want.fp, left))] * (left > 0)
        left -= want.fp
    step.update(who, wants=tuple(wants))


def _knocked_out(step: Step, who: int) -> Condition | None:
    return next((held for held in step[who].conditions if held.role.startswith(OUT)), None)


@handles(KnockOut)
def _knock_out(step: Step, who: int, effect: KnockOut, cause: Cause) -> None:
    mark = step.rules.recovery.waking(step[who], sinking=effect.sinking)
    drop(step, who, [held] if (held := _knocked_out(step, who)) else [])
    step.apply(who, (replace(mark, note=mark.note or effect.note),), cause)


def reconsider_waking(step: Step, who: int) -> None:
    """Wounds or healing may change how the unconscious wake."""
    held = _knocked_out(step, who)
    if held and step.rules.recovery.waking(step[who]).role != held.role:
        step.apply(who, (KnockOut(held.note if held.note != "sinking" else ""),))


@handles(Regain)
def _regain(step: Step, who: int, effect: Regain, cause: Cause) -> None:
    regain(step, who, "hp", effect.hp)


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
