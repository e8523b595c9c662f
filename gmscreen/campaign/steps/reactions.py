"""Reaction rolls (B494), and the reactions that Influence wins (B359)."""

from msgspec.structs import replace

from gmscreen.campaign.step import Command, Step
from gmscreen.rules.dice import THREE_DICE
from gmscreen.rules.success import Modifiers, summed, total_of
from gmscreen.rules.wording import signed


class React(Command, frozen=True):
    modifiers: Modifiers = ()

    def carrying(self, modifiers: Modifiers) -> Command:
        return replace(self, modifiers=self.modifiers + modifiers)

    def apply(self, step: Step) -> None:
        _announce(step, *_roll(step, self.modifiers))


def influenced(step: Step, skill: str, modifiers: Modifiers, *, won: bool) -> None:
    way = step.rules.influences[skill]
    total, working = way.won if won else way.lost, f"{skill} {'won' if won else 'did not win'}"
    if way.also_reacts:
        rolled, sum_of_it = _roll(step, modifiers)
        total, working = max(total, rolled), f"The better of: {working}, and a reaction roll of {sum_of_it}"
    _announce(step, total, working)


def _roll(step: Step, modifiers: Modifiers) -> tuple[int, str]:
    faces = step.roller.throw(THREE_DICE, "Reaction", f"At {signed(total_of(modifiers))}")
    total = faces + total_of(modifiers)
    return total, summed(str(faces), modifiers, total)


def _announce(step: Step, total: int, working: str) -> None:
    table = step.rules.table("reaction")
    row = table.row(total)
    step.say(f"Reaction: {row.title}", f"{working}. {row.text} ({table.page})", table="reaction", total=total)
    step.report(total=total, result=row.title.lower())
