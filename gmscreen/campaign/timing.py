"""Moments within a round. A second is up when the turn in which it began comes round again."""

from msgspec.structs import replace

from gmscreen.campaign.records import Scene
from gmscreen.campaign.step import Step
from gmscreen.rules.time import Moment

END_OF_ROUND = 0  # in place of a turn; no combatant has this id


def has_come(moment: Moment, scene: Scene) -> bool:
    fight = scene.fight
    if fight is None or moment.second != scene.clock or moment.turn is None:
        return moment.second <= scene.clock
    if moment.turn == END_OF_ROUND or moment.turn in fight.waiting:
        return False
    return not (moment.after_turn and moment.turn == fight.turn)


def next_turn(step: Step, who: int, *, after: bool = False) -> Moment:
    fight = step.scene.fight
    if fight is None:
        return Moment(step.now.second + 1)
    return Moment(step.scene.clock + (who not in fight.waiting), who, after)


def hand_on_moments(step: Step, leaving: set[int]) -> None:
    """Moments pinned to the turns of those who leave pass to the next in order, so none comes early."""
    fight = step.scene.fight
    if fight is None:
        return
    waiting = set(fight.waiting)
    heirs: dict[int | None, int] = {}
    next_of_all = next_waiting = END_OF_ROUND
    for who in reversed(step.combatants):
        if who in leaving:
            heirs[who] = next_waiting if who in waiting else next_of_all
        else:
            next_of_all = who
            next_waiting = who if who in waiting else next_waiting

    def moved(moment: Moment) -> Moment:
        return Moment(moment.second, heirs[moment.turn]) if moment.turn in heirs else moment

    for combatant in step.combatants.values():
        held = tuple(
            replace(
                c, began=moved(c.began), ends=c.ends and moved(c.ends), drains=c.drains and moved(c.drains)
            )
            for c in combatant.conditions
        )
        if held != combatant.conditions:
            step.update(combatant.id, conditions=held)
