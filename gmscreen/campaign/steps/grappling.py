"""What follows a grapple: breaking free, takedowns and pins (B370-371)."""

from typing import Literal

from msgspec.structs import replace

from gmscreen.campaign.plugins import Deed
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.contests import Contest, Party, Stakes, hold
from gmscreen.campaign.steps.maneuvers import begin_action, declare
from gmscreen.campaign.steps.pools import note_fighting
from gmscreen.rules.base import Refusal
from gmscreen.rules.effects import Clear, Fall, Mark
from gmscreen.rules.success import Modifier, Modifiers

HOLDS = ("grappled", "held", "pinned")
Move = Literal["break-free", "takedown", "pin"]
MOVES: dict[Move, str] = {"break-free": "Break free", "takedown": "Takedown", "pin": "Pin"}


class Wrestle(Command, frozen=True):
    move: Move
    who: int
    foe: int | None = None  # None for the one who is holding, or held
    one_handed: bool = False  # the holder's grip
    modifiers: Modifiers = ()
    force: bool = False

    def carrying(self, modifiers: Modifiers) -> Command:
        return replace(self, modifiers=self.modifiers + modifiers)

    def apply(self, step: Step) -> None:
        rules, who = step.rules, step[self.who]
        rules.require(self.move)
        foe = step[self._foe(step)]
        holder, held = (foe, who) if self.move == "break-free" else (who, foe)
        if not self.force:
            hindered = (
                any("attack" in rules.condition(c.name).stops for c in who.conditions)
                and self.move != "break-free"
            )
            if rules.fallen(who) or rules.idle(who) or hindered:
                raise Refusal(f"{who.name} is in no state to wrestle. Add “force” to overrule that.")
            if not any(c.name in HOLDS and c.by in (None, holder.id) for c in held.conditions):
                raise Refusal(f"{holder.name} has no hold on {held.name}. Add “force” to overrule that.")
            if self.move == "pin" and foe.posture not in ("lying", "crawling"):
                raise Refusal(
                    f"Only a foe on the ground can be pinned, and {foe.name} is {foe.posture} (B370)."
                )
        own, other = (
            rules.wrestling(each) if self.move == "takedown" else rules.target(each, "st")
            for each in (who, foe)
        )
        title, released = MOVES[self.move], Clear(HOLDS, holder.id)
        if self.move == "break-free":
            grip = (0 if self.one_handed else 5) + (5 if who.has("pinned") else 0)
            other, stakes = other.plus(Modifier(grip, "grip")), Stakes(title, ((who.id, (released,)),))
        elif self.move == "takedown":
            stakes = Stakes(title, ((foe.id, (Fall(),)),), lost=((who.id, (Fall(),)), (foe.id, (released,))))
        else:
            stakes = Stakes(title, ((foe.id, (Mark("pinned", f"by {who.name}", by=who.id),)),))
        begin_action(step, who.id, attacking=True)
        if not rules.maneuver(step[who.id].stance).to_hit:
            declare(step, who.id, rules.maneuvers["attack"], foe.id)
        step.did(who.id, Deed("wrestle", force=self.force))
        for each in (who, foe):
            note_fighting(step, each.id)
        parties = Party(who.name, own.plus(*self.modifiers), who.id), Party(foe.name, other, foe.id)
        hold(step, Contest(parties, regular=self.move == "pin", stakes=replace(stakes, kind="grapple")))

    def _foe(self, step: Step) -> int:
        if self.foe == self.who:
            raise Refusal(f"{step[self.who].name} cannot be their own target.")
        if self.move == "break-free":
            found = (c.by for c in step[self.who].conditions if c.name in HOLDS and c.by in step.combatants)
        else:
            found = (
                each.id for each in step.combatants.values() if any(c.by == self.who for c in each.conditions)
            )
        foe = self.foe or next(found, None)
        if foe is None:
            raise Refusal(f"{step[self.who].name} is in no grapple. Name the foe.")
        return foe
