"""Rounds, turns and the six phases."""

from gmscreen.campaign.records import Ids
from gmscreen.campaign.steps.clock import pass_time
from gmscreen.optional.mass_combat import command
from gmscreen.optional.mass_combat.field import Field, Order, named
from gmscreen.optional.mass_combat.listing import moment, phase_name
from gmscreen.optional.mass_combat.muster import arrive
from gmscreen.optional.mass_combat.records import PHASES, Element
from gmscreen.rules.base import Refusal
from gmscreen.rules.dice import ONE_DIE
from gmscreen.rules.time import MINUTE

ROUND = 5 * MINUTE
OVERRULE = "Add “force” to overrule that."


def _under_way(field: Field) -> None:
    if not field.battle.round:
        raise Refusal("No battle is under way. Begin one first.")


def _exiting(field: Field) -> list[Element]:
    return field.elements.having("aloft", *(each.name for each in field.enemies(field.battle.turn)))


def why_idle(field: Field, element: Element) -> str:
    """Why it cannot attack at all."""
    reasons = {
        "is pinned": element.pinned,
        "is aboard a transport": element.aboard,
        "is confused on its first turn": field.forces[element.force].confused,
        "is demoralized, unless it is rallied": field.daunted(element),
        "has not flown in": element.flying and not element.aloft,
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def act(field: Field, ids: Ids, phase: str, *, force: bool) -> list[Element]:
    """The elements, once it is their turn and that phase. Phases with nothing in them are passed over."""
    _under_way(field)
    chosen, battle = field.standing(ids), field.battle
    if len({each.force for each in chosen}) > 1:
        raise Refusal("Elements of different forces act in different turns.")
    if chosen and chosen[0].force != battle.turn:
        if not force:
            raise Refusal(f"It is {battle.turn}’s turn. {OVERRULE}")
    elif PHASES.index(phase) < PHASES.index(battle.phase):
        if not force:
            raise Refusal(f"The {phase_name(phase)} phase is over. {OVERRULE}")
    else:
        if PHASES.index(battle.phase) < PHASES.index("air-exit") < PHASES.index(phase) and _exiting(field):
            raise Refusal("Enemy aircraft leave first. Go on a phase at a time, or type: phase air-exit")
        while field.battle.phase != phase:
            _next_phase(field, force=force)
    return [field[key] for key in ids]


def _next_phase(field: Field, *, force: bool) -> None:
    battle, step = field.battle, field.step
    if battle.phase == "close-combat" and not force:
        rash = (
            each for each in field.elements.having("engaged", battle.turn) if each.has("impetuous", "fanatic")
        )
        if bound := [
            each for each in rash if not (each.support or "assaulted" in each.done or why_idle(field, each))
        ]:
            raise Refusal(f"{named(bound)} must attack, being Impetuous or Fanatic. {OVERRULE}")
    field.update(chain=(), halvings=0, vacated=None, advancing=())
    if battle.phase == PHASES[-1]:
        _next_turn(field)
        return
    field.update(phase=PHASES[PHASES.index(battle.phase) + 1])
    for each in _exiting(field) if field.battle.phase == "air-exit" else ():
        roll = step.roller.throw(ONE_DIE, f"{each.name}: exit", "On 1 to 3 it does not come back")
        step.say(f"{each.name} leaves on a {roll}, and {'can return' if roll > 3 else 'cannot return'}")
        field.part(each)
        field.change(each, aloft=False, off_map=0 if each.mobility else None)
        field.remove([each] * (roll <= 3), "gone")
    if field.battle.phase == PHASES[-1]:
        freed = [
            field.change(each, pinned=False)
            for each in field.elements.having("pinned", battle.turn)
            if not each.beside
        ]
        if freed:
            step.say(f"{named(freed)}: no longer pinned")
        command.superiority(field, battle.turn)


def _next_turn(field: Field) -> None:
    battle, order = field.battle, list(field.forces)
    field.order(battle.turn, confused=False)
    later = [each for each in field.present() if order.index(each.name) > order.index(battle.turn)]
    if not later:
        _next_round(field)
    if not (later := later or field.present()):
        raise Refusal("No force is left. End the battle.")
    begin_turn(field, later[0].name)


def begin_turn(field: Field, name: str) -> None:
    field.update(turn=name, phase=PHASES[0])
    field.order(name, done=())
    for each in field.elements.having("acted", name):
        field.change(each, spent=0.0, done=())


def _next_round(field: Field) -> None:
    step, passed = field.step, field.battle.round
    for force in [each for each in field.forces.values() if each.late is not None]:
        due = force.late == passed + 1
        if force.late == 0 and passed > 1:
            roll = step.roller.throw(ONE_DIE, f"{force.name}: arrival", f"It comes on less than {passed}")
            step.say(f"{force.name} rolls {roll} to arrive, needing less than {passed}")
            due = roll < passed
        if due:
            arrive(field, force)
    field.update(round=passed + 1)
    if step.scene.fight is None:
        pass_time(step, ROUND, f"Round {passed} of the battle ends")


class NextPhase(Order, frozen=True):
    """On to the next phase, or the one that is named, or with `turn` to the next force."""

    to: str = ""
    force: bool = False

    def carry_out(self, field: Field) -> None:
        _under_way(field)
        wanted = PHASES[0] if self.to == "turn" else self.to
        _next_phase(field, force=self.force)
        while wanted and field.battle.phase != wanted:
            _next_phase(field, force=self.force)
        battle = field.battle
        field.step.label = moment(battle)
        field.step.say(
            moment(battle), "Confused: it cannot move or attack" * field.forces[battle.turn].confused
        )
        field.step.report(round=battle.round, turn=battle.turn, phase=battle.phase)


class Regroup(Order, frozen=True):
    staff: int = 0

    def carry_out(self, field: Field) -> None:
        act(field, (), PHASES[-1], force=False)
        command.plan(field, field.standing((self.staff,))[0] if self.staff else None)
