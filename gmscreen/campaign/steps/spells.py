"""Casting a spell: its roll, cost, resistance, duration and upkeep (B235-238)."""

from typing import Self

from msgspec.structs import replace

from gmscreen.campaign import names
from gmscreen.campaign.plugins import Deed, Effort
from gmscreen.campaign.records import Cause, Combatant, Ids, Owed
from gmscreen.campaign.step import Command, Step, handles
from gmscreen.campaign.steps.checks import attemptable
from gmscreen.campaign.steps.contests import Contest, Party, Stakes, hold
from gmscreen.campaign.steps.maneuvers import begin_action, declare
from gmscreen.campaign.steps.pools import lose_fp
from gmscreen.campaign.steps.results import TableRoll
from gmscreen.campaign.steps.sheets import MOST_ENTRIES, having
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.dice import Dice
from gmscreen.rules.effects import Effects, Mark, Upkeep
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifiers, Target
from gmscreen.rules.time import Moment
from gmscreen.rules.weapons import Spell
from gmscreen.rules.wording import fold


def _learn(step: Step, who: int, spell: Spell) -> Spell:
    spell = replace(spell, name=names.tidy(spell.name, "A spell’s name"))
    within("A spell’s skill", spell.skill, 0, 100)
    for cost in (spell.cost, spell.upkeep or 0):
        within("A spell’s cost", cost, 0, 100_000)
    if spell.upkeep is not None and not spell.seconds:
        raise Refusal("A spell with an upkeep needs a duration, as in: for 1min")
    known = {fold(each.name): each for each in step[who].sheet.spells} | {fold(spell.name): spell}
    within("The number of spells", len(known), 0, MOST_ENTRIES)
    step.update(who, sheet=replace(step[who].sheet, spells=tuple(known.values())))
    return spell


class ForgetSpell(Command, frozen=True):
    who: Ids
    name: str

    def apply(self, step: Step) -> None:
        for who in having(step, self.who, self.name, lambda sheet: sheet.spells):
            sheet = step[who].sheet
            kept = tuple(spell for spell in sheet.spells if fold(spell.name) != fold(self.name))
            step.update(who, sheet=replace(sheet, spells=kept))
            step.add(who, f"no longer has {self.name}")


class Cast(Command, frozen=True):
    """The spell stays on the sheet, so that next time its name is enough."""

    who: int
    spell: Spell
    on: int | None = None
    yards: float = 0
    modifiers: Modifiers = ()
    force: bool = False

    def carrying(self, modifiers: Modifiers) -> Command:
        return replace(self, modifiers=self.modifiers + modifiers)

    def apply(self, step: Step) -> None:
        rules, who = step.rules, self.who
        rules.require("cast")
        spell = _learn(step, who, self.spell)
        held = (rules.condition(condition.name) for condition in step[who].conditions)
        if not self.force and (
            unable := [r.name for r in held if r.fallen or r.idle or {"concentrate", "attack"} & set(r.stops)]
        ):
            raise Refusal(f"{step[who].name} is {unable[0]}, so cannot cast. Add “force” to overrule that.")
        resistance = None
        if spell.resisted_by and self.on not in (None, who):
            resistance = rules.resistance(step[self.on or who], spell.resisted_by, "magic")
        target = rules.casting(step[who], spell, self.yards, resistance.score if resistance else None)
        target = target.plus(*self.modifiers)
        attemptable(rules, target)
        begin_action(step, who)
        declare(step, who, rules.maneuvers["concentrate"])
        # It is cast, so nothing is left to disturb.
        step.update(who, stance=replace(step[who].stance, turns=0))
        step.did(who, Deed("maneuver"))
        note = f"on {step[self.on].name}" if self.on not in (None, who) and self.on else ""
        step.call_for(CastRoll(spell, target, self.on, resistance, subject=who, cause=Cause(note)))


def _switched_on(spell: Spell, note: str) -> Effects:
    if not spell.seconds:
        return ()
    then = () if spell.upkeep is None else (Upkeep(spell, note),)
    role = "concentration" if spell.concentration else "spell"
    return (Mark(f"{spell.name} spell", note, then=then, seconds=spell.seconds, role=role),)


def _pay(step: Step, who: int, spell: Spell, cost: int) -> None:
    step.add(who, f"costs {cost}" if cost else "costs nothing")
    lose_fp(step, who, cost, Effort("spell", spell.name))


class CastRoll(Owed, frozen=True, tag="casting"):
    spell: Spell
    against: Target
    on: int | None
    resistance: Target | None

    @property
    def kind(self) -> str:
        return "casting"

    def target(self, rules: Ruleset, who: Combatant) -> Target:
        return self.against

    def resolve(self, step: Step, faces: int) -> None:
        who, spell = self.subject, self.spell
        roll = step.judge(self, faces, f"{spell.name} {self.cause.text}".strip())
        full = step.rules.energy(spell, spell.cost)
        cost = {"critical success": 0, "failure": min(full, 1)}.get(roll.outcome, full)
        step.report(cost=cost)
        _pay(step, who, spell, cost)
        works = _switched_on(spell, self.cause.text)
        if roll.outcome == "critical failure":
            step.owe(TableRoll("spell", subject=who, cause=Cause("critical spell failure")))
        elif roll.outcome == "success" and self.resistance and self.on in step.combatants and self.on:
            parties = (
                Party(step[who].name, self.against, who),
                Party(step[self.on].name, self.resistance, self.on),
            )
            hold(
                step,
                Contest(parties, rolls=(faces,), stakes=Stakes(f"Resisting {spell.name}", ((who, works),))),
            )
        elif roll.succeeded:
            step.apply(who, works)


@handles(Upkeep)
def _upkeep(step: Step, who: int, effect: Upkeep, cause: Cause) -> None:
    why = Cause("answering maintains it; skipping ends it")
    choice = UpkeepChoice(effect, step.now, subject=who, cause=why)
    if step.matters(choice):
        step.owe(choice)
    else:
        choice.dismiss(step)


def let_spells_lapse(step: Step, resting: set[int]) -> None:
    """An upkeep paid after a rest would come out of FP that the rest had time to restore."""
    for choice in [owed for owed in step.owed.values() if isinstance(owed, UpkeepChoice)]:
        who, overdue = choice.subject, step.scene.clock - choice.since.second
        if who in resting and overdue >= step.rules.rest_per_fp(step[who]):
            del step.owed[choice.id]
            choice.dismiss(step)


class UpkeepChoice(Owed, frozen=True, tag="upkeep"):
    """No roll, but the caster's choice, which the program never makes."""

    upkeep: Upkeep
    since: Moment

    @property
    def kind(self) -> str:
        return "upkeep"

    @property
    def dice(self) -> Dice:
        return Dice(0)

    @property
    def waits(self) -> bool:
        return True

    def matters(self, rules: Ruleset, who: Combatant) -> bool:
        return not rules.fallen(who)

    def renamed(self, rename: names.Renaming) -> Self:
        return replace(self, upkeep=replace(self.upkeep, note=rename(self.upkeep.note)))

    def question(self, rules: Ruleset, who: Combatant) -> str:
        spell = self.upkeep.spell
        return f"upkeep, {spell.name} for {rules.energy(spell, spell.upkeep or 0)} FP"

    def resolve(self, step: Step, faces: int) -> None:
        spell = self.upkeep.spell
        step.say(f"maintains {spell.name}", about=self.subject)
        _pay(step, self.subject, spell, step.rules.energy(spell, spell.upkeep or 0))
        with step.at(self.since):
            step.apply(self.subject, _switched_on(spell, self.upkeep.note))

    def dismiss(self, step: Step) -> None:
        step.add(self.subject, f"{self.upkeep.spell.name} spell ends, not being maintained")
