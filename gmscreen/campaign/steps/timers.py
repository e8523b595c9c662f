"""What time does to conditions: they drain, run out, or call for a roll to recover."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.campaign import timing
from gmscreen.campaign.records import Cause, Combatant, Ids
from gmscreen.campaign.step import Step
from gmscreen.campaign.steps.conditions import DurationRoll, finish, held_by, revise, seconds_of
from gmscreen.campaign.steps.pools import regenerated
from gmscreen.campaign.steps.series import Recurring
from gmscreen.rules.character import Condition
from gmscreen.rules.dice import LARGEST_NUMBER, parse_dice
from gmscreen.rules.effects import Lose, Mark, Span
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, SuccessRoll, Target, total_of
from gmscreen.rules.time import Moment

MOST_COUNTED = 200  # rolls to recover; a week of them, one a minute, is no figure to show


def _each_turn(step: Step, who: int, condition: Condition) -> bool:
    return bool(condition.recovery and not condition.recovery.every and step.fighting(who))


def _due(condition: Condition) -> Moment | None:
    if condition.untimed:
        return None
    return condition.ends or (condition.began.later(1) if condition.recovery else None)


def _awaited(step: Step) -> set[int]:
    return {owed.condition for owed in step.owed.values() if isinstance(owed, RecoveryRoll)}


def _drain(step: Step, who: int) -> bool:
    """Charge the FP that have fallen due, until the victim is past feeling it."""
    for held in step[who].conditions:
        due, rule = held.drains, step.rules.condition(held.name)
        if due is None or not rule.drain or not timing.has_come(due, step.scene):
            continue
        until = min(step.scene.clock, held.ends.second) if held.ends else step.scene.clock
        if due.second > until:
            continue
        times = (until - due.second) // rule.drain + 1
        times -= not timing.has_come(due.later((times - 1) * rule.drain), step.scene)
        now = step.rules.statistics(step[who])
        revise(step, who, replace(held, drains=due.later(times * rule.drain)))
        most = 0 if step.rules.fallen(step[who]) else (now.fp or 0) + (now.max_fp or 0)
        if rule.relentless and not step[who].has("dead"):
            most = LARGEST_NUMBER
        lost = times * rule.drained
        if times > 1 and not rule.want:  # charged in bulk, so less what came back between the times
            back = regenerated(
                step.rules.regeneration(step[who]), due.second, due.second + (times - 1) * rule.drain
            )
            lost = max(lost - back, rule.drained)
        if lost := min(lost, most):
            step.apply(who, (Lose("fp", str(lost), want=rule.want),), Cause(held.name))
        if rule.injury and lost and now.fp is not None and not step[who].has("dead"):
            step.apply(who, (Lose("hp", str(times * rule.injury), how="quietly"),), Cause(held.name))
        if rule.fatal_after and until - held.began.second >= rule.fatal_after and not step[who].has("dead"):
            step.apply(who, (Mark("dead"),), Cause(held.name))
        return True
    return False


def run_timers(step: Step, ids: Ids) -> bool:
    """For each combatant, act on the earliest condition whose time is up. True if any was."""
    ids = tuple(who for who in ids if step.combatants[who].conditions)
    recovering = any(held.recovery for who in ids for held in step[who].conditions)
    awaited, acted = _awaited(step) if recovering else set(), False
    for who in ids:
        if _drain(step, who):
            acted = True
            continue
        ripe = [
            (due, held)
            for held in step[who].conditions
            if (due := _due(held)) and timing.has_come(due, step.scene)
            if held.id not in awaited and not _each_turn(step, who, held)
        ]
        if not ripe or step[who].has("dead"):
            continue
        acted = True
        due, condition = min(ripe, key=lambda pair: pair[0].second)
        if condition.recovery:
            _owe_recovery(step, who, condition)
        else:
            with step.at(due), step.unasked():
                finish(step, who, condition)
    return acted


def seconds_due(step: Step, who: int, quiet_until: int) -> Iterator[int]:
    """When each condition next needs attention. Up to `quiet_until`, frequent rolls pile up."""
    for held in step[who].conditions:
        rule = step.rules.condition(held.name)
        if (due := _due(held)) and due.second > step.scene.clock:
            yield max(due.second, quiet_until) if held.recovery and not rule.fallen else due.second
        if held.drains and held.drains.second > step.scene.clock and rule.stepwise:
            yield held.drains.second


def telling_drains(rules: Ruleset, who: Combatant, *, every: bool) -> Iterator[int]:
    """When a drain may kill, or take FP to 0 or to their least; with `every`, when it next takes any."""
    now, fallen = rules.statistics(who), rules.fallen(who)
    fp = now.fp or 0
    room = fp if fp > 0 else fp + (now.max_fp or 0)
    drains = [(held, held.drains, rules.condition(held.name)) for held in who.conditions if held.drains]
    for held, due, rule in drains:
        if rule.fatal_after:
            yield held.began.second + rule.fatal_after
        if (room or every) and (rule.relentless or not fallen):
            times = 1 if every else max(room // (rule.drained * len(drains)), 1)
            yield due.second + (times - 1) * rule.drain


def settle(step: Step, ids: Ids | None = None) -> None:
    """Let time do its work, and answer the rolls that need not wait, until neither has more to do."""
    with step.unasked():
        busy = True
        while busy:
            while step.newly_owed:
                owed = step.owed.get(step.newly_owed.popleft())
                if owed and step.matters(owed) and step.may_roll(owed):
                    step.answer(owed)
            busy = run_timers(step, ids or tuple(step.combatants))


def owe_turn_recoveries(step: Step, who: int) -> None:
    awaited = _awaited(step)
    for held in step[who].conditions:
        ripe = not held.untimed and (held.ends is None or timing.has_come(held.ends, step.scene))
        if ripe and _each_turn(step, who, held) and held.id not in awaited:
            _owe_recovery(step, who, held)


def _piled_up(step: Step, who: int, condition: Condition) -> int:
    """How many of its rolls have fallen due."""
    due = _due(condition)
    if not (condition.recovery and due and timing.has_come(due, step.scene)):
        return 0
    if _each_turn(step, who, condition):
        return 0
    every = condition.recovery.every or Span("1")
    if parse_dice(every.amount).count:
        return 1
    return 1 + (step.scene.clock - due.second) // seconds_of(step[who], every, 0)


def count_recoveries(step: Step) -> None:
    """Those that are waiting take in the ones that have fallen due since."""
    for owed in step.owed.values():
        if (
            isinstance(owed, RecoveryRoll)
            and owed.subject in step.combatants
            and (held := held_by(step[owed.subject], owed.condition))
        ):
            step.owed[owed.id] = replace(owed, times=max(_piled_up(step, owed.subject, held), 1))


def _owe_recovery(step: Step, who: int, condition: Condition) -> None:
    assert condition.recovery
    cause = Cause(f"{condition.name} ({condition.note})" if condition.note else condition.name)
    times = max(_piled_up(step, who, condition), 1)
    step.owe(RecoveryRoll(condition.id, condition.recovery.kind, subject=who, cause=cause, times=times))


class RecoveryRoll(Recurring, frozen=True, tag="recovery"):
    condition: int
    roll: str

    @property
    def kind(self) -> str:
        return self.roll

    def question(self, rules: Ruleset, who: Combatant) -> str:
        if self.times <= MOST_COUNTED:
            return super().question(rules, who)
        return f"{replace(self, times=1).question(rules, who)}, again and again"

    def target(self, rules: Ruleset, who: Combatant) -> Target | None:
        held = held_by(who, self.condition)
        return rules.recovery_target(who, held.recovery) if held and held.recovery else None

    def matters(self, rules: Ruleset, who: Combatant) -> bool:
        return super().matters(rules, who) and self.target(rules, who) is not None

    def after(self, step: Step, roll: SuccessRoll) -> Recurring:
        who = self.subject
        held = held_by(step[who], self.condition)
        assert held and held.recovery
        each_turn = _each_turn(step, who, held)
        recovery, critical = held.recovery, roll.outcome == "critical success"
        made = recovery.made + 1 if roll.succeeded and recovery.streak > 1 else 0
        enough = roll.succeeded and not recovery.needs_critical and max(made, 1) >= recovery.streak
        recovered = bool(recovery.streak) and (critical or enough)
        with step.at(None if each_turn else _due(held)):
            if recovered and each_turn and self.kind == "stun" and not step.rules.acts_on_recovery:
                ends = timing.next_turn(step, who)
                revise(step, who, replace(held, note="recovering", recovery=None, ends=ends))
                step.add(who, "recovers, and acts next turn")
            elif recovered:
                finish(step, who, held)
            else:
                eased = (Modifier(total_of(recovery.modifiers) + recovery.easing, "for each turn"),)
                recovery = replace(
                    recovery, made=made, modifiers=eased if recovery.easing else recovery.modifiers
                )
                revise(step, who, replace(held, recovery=recovery))
                worse = recovery.critical_failure if roll.outcome == "critical failure" else ()
                step.apply(who, () if roll.succeeded else recovery.failure + worse, Cause(held.name))
                self._put_off(step)
        again = held_by(step[who], self.condition)
        return replace(self, times=_piled_up(step, who, again) if again else 0)

    def dismiss(self, step: Step) -> None:
        """Skipping one skips all that have piled up."""
        self._put_off(step)

    def _put_off(self, step: Step) -> None:
        """Until it next falls due."""
        who = self.subject
        held = held_by(step[who], self.condition)
        if not held or not held.recovery:
            return
        every = held.recovery.every or Span("1")
        if _each_turn(step, who, held):
            revise(step, who, replace(held, ends=step.now))
        elif parse_dice(every.amount).count:
            revise(step, who, replace(held, ends=step.now, untimed=True))
            step.call_for(DurationRoll(held.id, every, subject=who, cause=self.cause))
        else:
            revise(step, who, replace(held, ends=step.now.later(seconds_of(step[who], every, 0))))
