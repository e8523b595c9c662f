"""Surprise (B393). The party is the PCs and their allies."""

from gmscreen.campaign.records import Cause, Combatant, Ids, Owed
from gmscreen.campaign.step import Command, Step
from gmscreen.rules.base import Refusal
from gmscreen.rules.character import Character
from gmscreen.rules.dice import ONE_DIE, Dice
from gmscreen.rules.success import Modifiers, summed, total_of


class Surprise(Command, frozen=True):
    who: Ids
    total: bool

    def apply(self, step: Step) -> None:
        step.rules.require(*("total",) * self.total)
        seconds = step.roller.throw(ONE_DIE, "Total surprise") if self.total else None
        _surprise(step, self.who, seconds)


def _surprise(step: Step, ids: Ids, seconds: int | None) -> None:
    for who in step.each(ids):
        step.apply(who, step.rules.surprised(step[who], seconds))
    if not step.entries:
        raise Refusal("None of them is in a state to be surprised.")


def _sides(step: Step) -> tuple[list[Combatant], list[Combatant]]:
    able = [who for who in step.combatants.values() if not who.sitting_out and not step.rules.fallen(who)]
    return [who for who in able if who.side != "foe"], [who for who in able if who.side == "foe"]


class RollInitiative(Command, frozen=True):
    """Each side rolls a die, and the loser is partly surprised."""

    leaders: Ids = ()

    def apply(self, step: Step) -> None:
        step.rules.require("initiative")
        sides = _sides(step)
        if not all(sides):
            raise Refusal("Initiative needs someone able on each side.")
        led = [[who for who in side if who.id in self.leaders] for side in sides]
        if any(len(leaders) > 1 for leaders in led):
            raise Refusal("A side has one leader at most.")
        leaders = [next(iter(each), None) for each in led]
        bonuses = [
            step.rules.surprise_modifiers(list[Character](side), leader, rival)
            for side, leader, rival in zip(sides, leaders, leaders[::-1], strict=True)
        ]
        roller = leaders[0] or next((who for who in sides[0] if who.side == "pc"), sides[0][0])
        step.call_for(InitiativeRoll(bonuses[0], bonuses[1], subject=roller.id, cause=Cause("for the party")))


class InitiativeRoll(Owed, frozen=True, tag="initiative"):
    party: Modifiers
    foes: Modifiers

    @property
    def kind(self) -> str:
        return "initiative"

    @property
    def dice(self) -> Dice:
        return ONE_DIE

    def resolve(self, step: Step, faces: int) -> None:
        rolls = ((faces, self.party), (step.roller.throw(ONE_DIE, "The foes’ initiative"), self.foes))
        party, foes = (die + total_of(modifiers) for die, modifiers in rolls)
        working = " against ".join(
            summed(str(die), modifiers, die + total_of(modifiers)) for die, modifiers in rolls
        )
        loser = "nobody" if party == foes else "foes" if party > foes else "party"
        verdict = {"nobody": "nobody is", "foes": "the foes are", "party": "the party is"}[loser]
        step.say(f"Initiative: {verdict} surprised", f"{working} (B393)")
        step.report(surprised=loser)
        if party != foes and (losers := _sides(step)[party > foes]):
            _surprise(step, tuple(who.id for who in losers), None)
