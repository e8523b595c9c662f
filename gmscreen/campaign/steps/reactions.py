"""Reaction rolls (B494), and the reactions that Influence wins (B359)."""

from msgspec.structs import replace

from gmscreen.campaign.step import Command, Step
from gmscreen.rules.base import Refusal
from gmscreen.rules.dice import THREE_DICE
from gmscreen.rules.success import Modifiers, summed, total_of
from gmscreen.rules.wording import signed


class React(Command, frozen=True):
    modifiers: Modifiers = ()
    npc: int | None = None  # who remembers it
    speaker: int | None = None

    def carrying(self, modifiers: Modifiers) -> Command:
        return replace(self, modifiers=self.modifiers + modifiers)

    def apply(self, step: Step) -> None:
        if self.npc is not None and self.npc == self.speaker:
            raise Refusal(f"{step[self.npc].name} cannot react to themselves.")
        _announce(step, *_roll(step, self.modifiers), self.npc, self.speaker)


def influenced(
    step: Step, skill: str, modifiers: Modifiers, speaker: int | None, npc: int | None, *, won: bool
) -> None:
    way = step.rules.influences[skill]
    total, working = way.won if won else way.lost, f"{skill} {'won' if won else 'did not win'}"
    if way.also_reacts:
        rolled, sum_of_it = _roll(step, modifiers)
        total, working = max(total, rolled), f"The better of: {working}, and a reaction roll of {sum_of_it}"
    _announce(step, total, working, *(who if who in step.combatants else None for who in (npc, speaker)))


def _roll(step: Step, modifiers: Modifiers) -> tuple[int, str]:
    faces = step.roller.throw(THREE_DICE, "Reaction", f"At {signed(total_of(modifiers))}")
    total = faces + total_of(modifiers)
    return total, summed(str(faces), modifiers, total)


def _announce(
    step: Step, total: int, working: str, npc: int | None = None, speaker: int | None = None
) -> None:
    table = step.rules.table("reaction")
    row = table.row(total)
    text = f"Reaction: {row.title}"
    if npc is not None:
        towards = step[speaker].name if speaker is not None else "the party"
        earlier = (each for each in step[npc].reacted if each[0] != towards)
        text += f", from {step.update(npc, reacted=(*earlier, (towards, row.title))).name} towards {towards}"
    step.say(text, f"{working}. {row.text} ({table.page})", table="reaction", total=total)
    step.report(total=total, result=row.title.lower())
