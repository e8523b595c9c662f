"""The turn order and the round (B363). `Fight.waiting` is what keeps a turn from coming twice."""

from collections import deque

from msgspec.structs import replace

from gmscreen.campaign.plugins import Effort
from gmscreen.campaign.records import Combatant, Fight, Ids
from gmscreen.campaign.status import order_facts
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.conditions import let_go, note_doing_nothing
from gmscreen.campaign.steps.magazines import spend_unmet_suppression
from gmscreen.campaign.steps.timers import owe_turn_recoveries, run_timers
from gmscreen.campaign.timing import hand_on_moments
from gmscreen.rules.base import Refusal
from gmscreen.rules.character import Condition, Shock
from gmscreen.rules.effects import Owe, of_kind
from gmscreen.rules.maneuvers import Stance
from gmscreen.rules.time import MINUTE
from gmscreen.rules.wording import counted, listed
lazy from gmscreen.campaign.steps.cripplings import owe_crippling_rolls
lazy from gmscreen.campaign.steps.pools import exert_for

LONG_FIGHT = 10  # seconds, past which it costs FP (B426)


class StartFight(Command, frozen=True):
    def apply(self, step: Step) -> None:
        if step.scene.fight:
            raise Refusal("A fight is already on. End it first.")
        if not any(_able(step, who) for who in step.combatants):
            raise Refusal("Nobody is able to fight. Add some combatants first.")
        step.update_scene(fight=Fight(1, None, tuple(step.combatants)))
        step.say("The fight begins", heading=True)
        for who in step.combatants:
            _show_players(step, who)
        _pass_turn(step)
        _report(step)


class NextTurn(Command, frozen=True):
    def apply(self, step: Step) -> None:
        _fight(step)
        _pass_turn(step)
        _report(step)
        step.label = f"the turn passing to {step.facts['turn'] or 'nobody'}"


class EndFight(Command, frozen=True):
    """Wounds and lasting conditions stay."""

    clear_foes: bool = False

    def apply(self, step: Step) -> None:
        rounds = _fight(step).round
        step.say(f"The fight ends after {counted(rounds, 'round')}", heading=True)
        step.update_scene(fight=None)
        dropped = {(who, owe.kind) for who in step.combatants for owe in _rolls_to_act(step, who)}
        for owed in step.owed.values():
            if owed.kind == "defense":
                step.say(f"the defense {owed.cause.text} is dropped, with the attack", about=owed.subject)
                dropped.add((owed.subject, owed.kind))
        step.owed = {key: owed for key, owed in step.owed.items() if (owed.subject, owed.kind) not in dropped}
        for who in step.combatants.values():
            kept = tuple(held for held in who.conditions if _lasting(step, held))
            who = replace(who, conditions=kept, coming_shock=Shock(), turn_shock=None, did_nothing=False)
            who = replace(who, stance=Stance(), last_stance=Stance())
            grounded = who.crippled("leg", "foot") or any(
                step.rules.condition(held.name).falls for held in kept
            )
            step.combatants[who.id] = who if grounded else replace(who, posture="standing")
        put_in_order(step, tuple(step.combatants))
        if self.clear_foes and (foes := step.campaign().side("foe")):
            remove(step, foes)
        _aftermath(step, rounds)
        _report(step)


def _aftermath(step: Step, rounds: int) -> None:
    for plugin in step.plugins:
        plugin.fight_ended(step)
    for who in tuple(step.combatants):
        if step[who].fought:
            step.update(who, fought=False)
            if rounds > LONG_FIGHT and not step[who].has("down"):
                exert_for(step, who, 1, Effort("exertion"), "the fight")
        if step[who].conditions:
            owe_crippling_rolls(step, who)


def _lasting(step: Step, condition: Condition) -> bool:
    long_timed = condition.ends is not None and condition.ends.second - step.scene.clock > MINUTE
    return long_timed or not step.rules.condition(condition.name).fleeting


class Place(Command, frozen=True):
    """Overrule the order: `who` go just ahead of `before`, or last."""

    who: Ids
    before: int | None

    def apply(self, step: Step) -> None:
        moving = {who: step.update(who, placed=True) for who in step.each(self.who)}
        order = list(step.combatants.values())
        at = len(order) if self.before is None else order.index(step[self.before])
        ahead, behind = ([who for who in part if who.id not in moving] for part in (order[:at], order[at:]))
        step.combatants = {who.id: who for who in (*ahead, *(w for w in order if w.id in moving), *behind)}
        where = f"after {ahead[-1].name}" if ahead else "first"
        step.say(f"{listed(who.name for who in moving.values())} moved to go {where}")
        _report(step)


class SortOrder(Command, frozen=True):
    def apply(self, step: Step) -> None:
        put_in_order(step, tuple(step.combatants))
        step.say("The order goes by speed again")
        _report(step)


def put_in_order(step: Step, ids: Ids) -> None:
    """Give each the place that their speed earns, disturbing nobody else."""

    def rank(who: Combatant) -> tuple[float, ...]:
        return (*step.rules.rank(who), who.lot, -who.id)

    for moved in ids:
        if step[moved].placed:
            step.update(moved, placed=False)
    coming = deque(sorted((step.combatants.pop(who) for who in ids), key=rank, reverse=True))
    order = []
    for who in step.combatants.values():
        while coming and not who.placed and rank(coming[0]) > rank(who):
            order.append(coming.popleft())
        order.append(who)
    step.combatants = {who.id: who for who in (*order, *coming)}


def join(step: Step, ids: Ids) -> None:
    """Arrivals act this round only if their place has yet to come."""
    put_in_order(step, ids)
    if fight := step.scene.fight:
        order, new = list(step.combatants), set(ids)
        later = order if fight.turn is None else order[order.index(fight.turn) :]
        step.update_scene(
            fight=replace(fight, waiting=(*fight.waiting, *(who for who in later if who in new)))
        )


def remove(step: Step, ids: Ids) -> None:
    leaving = set(ids)
    step.say(f"Removed {listed(step[who].name for who in ids)}")
    hand_on_moments(step, leaving)
    let_go(step, leaving)
    step.combatants = {key: who for key, who in step.combatants.items() if key not in leaving}
    fight = step.scene.fight
    if fight and not step.combatants:
        step.update_scene(fight=None)
        step.say("The fight ends, with nobody left", heading=True)
    elif fight:
        waiting = tuple(who for who in fight.waiting if who not in leaving)
        step.update_scene(fight=Fight(fight.round, None if fight.turn in leaving else fight.turn, waiting))
        if fight.turn in leaving:
            _pass_turn(step)


def _fight(step: Step) -> Fight:
    if step.scene.fight is None:
        raise Refusal("No fight is on. Start one first.")
    return step.scene.fight


def _report(step: Step) -> None:
    step.report(**order_facts(step.scene, tuple(step.combatants.values())))


def _able(step: Step, who: int) -> bool:
    return not step[who].sitting_out and not step.rules.fallen(step[who])


def _pass_turn(step: Step) -> None:
    fight = _fight(step)
    if fight.turn is not None:
        step.update(fight.turn, turn_shock=None)
        for plugin in step.plugins:
            plugin.turn_ended(step, fight.turn)
    waiting = set(fight.waiting)
    if _next_able(step, fight.round, tuple(who for who in step.combatants if who in waiting)):
        return
    everyone = tuple(step.combatants)
    step.update_scene(clock=step.scene.clock + 1, fight=Fight(fight.round + 1, None, everyone))
    step.say(f"Round {fight.round + 1}", heading=True)
    if not _next_able(step, fight.round + 1, everyone):
        step.update_scene(fight=Fight(fight.round + 1, None, ()))
        step.say("Nobody is able to act")


def _next_able(step: Step, round_number: int, waiting: Ids) -> bool:
    """Time passes for those who are skipped, too."""
    for position, who in enumerate(waiting, 1):
        step.update_scene(fight=Fight(round_number, who, waiting[position:]))
        while step[who].conditions and run_timers(step, (who,)):
            pass
        if step[who].stance != Stance() or step[who].last_stance != Stance():
            spend_unmet_suppression(step, who)
            step.update(who, stance=Stance(), last_stance=step[who].stance)
        if able := _able(step, who):
            _begin_turn(step, who)
        for plugin in step.plugins:
            plugin.turn_began(step, who)
        if able:
            return True
        if step[who].coming_shock != Shock():
            step.update(who, coming_shock=Shock())
    return False


def _rolls_to_act(step: Step, who: int) -> list[Owe]:
    return of_kind(Owe, step.rules.rolls_to_act(step[who]))


def _show_players(step: Step, who: int) -> None:
    if not (step[who].seen or step[who].hidden or step[who].sitting_out):
        step.update(who, seen=True)


def _begin_turn(step: Step, who: int) -> None:
    _show_players(step, who)
    idle = step.rules.idle(step[who])
    step.update(who, turn_shock=step[who].coming_shock, coming_shock=Shock(), did_nothing=False)
    step.say(
        "must Do Nothing"
        if idle and not step.rules.acts_on_recovery
        else "to act, if able"
        if idle
        else "to act",
        about=who,
    )
    if idle:
        note_doing_nothing(step, who)
    passed = {owed.kind for owed in step.owed.values() if owed.subject == who}
    passed.update(step.rules.spared_by_idling if idle else ())
    step.apply(who, tuple(owe for owe in _rolls_to_act(step, who) if owe.kind not in passed))
    owe_turn_recoveries(step, who)
