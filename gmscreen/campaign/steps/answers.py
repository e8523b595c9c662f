"""Answering and dismissing owed rolls."""

from collections.abc import Iterator

from gmscreen.campaign.records import Ids, Owed
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.damage import DamageRoll
from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.damage import Damage
from gmscreen.rules.wording import listed


class Which(Record, frozen=True):
    """For each of `who`, the oldest owed roll that fits, or all that do."""

    who: Ids
    kind: str = ""
    id: int | None = None
    every: bool = False

    def pick(self, step: Step) -> Iterator[Owed]:
        fitting: dict[int, list[Owed]] = {}
        for owed in step.owed.values():
            if self.kind in ("", owed.kind) and self.id in (None, owed.id):
                fitting.setdefault(owed.subject, []).append(owed)
        owing = tuple(who for who in self.who if who in fitting)
        if not owing:
            names = listed(step[who].name for who in self.who)
            raise Refusal(f"No {f'{self.kind} ' if self.kind else ''}roll is owed by {names or 'anyone'}.")
        for who in step.each(owing):
            for owed in fitting[who] if self.every else fitting[who][:1]:
                if step.matters(owed):
                    yield owed


class Answer(Command, frozen=True):
    which: Which
    damage: Damage | None = None  # as announced, in place of the dice; with no type, the weapon's
    location: str = ""

    def apply(self, step: Step) -> None:
        for owed in self.which.pick(step):
            if self.damage and not isinstance(owed, DamageRoll):
                raise Refusal(f"A {owed.kind} roll takes the total of its dice, typed like =11.")
            if self.damage and isinstance(owed, DamageRoll):
                owed = owed.told(self.damage, self.location)
            step.answering = owed
            if owed.dice is None and self.which.every:
                step.add(owed.subject, "the damage is still to be typed")
            elif owed.dice is None:
                raise Refusal("Give the weapon’s damage with its type, such as 5 cut or 1d+2 cut.")
            elif step.roller.real(owed.dice, step.throw_label(owed)):
                with step.unasked():  # real dice for one roll ask the program for no other
                    step.answer(owed)
            else:
                step.rolls_for = "npcs" if self.damage else "anyone"
                step.answer(owed)


class Skip(Command, frozen=True):
    which: Which

    def apply(self, step: Step) -> None:
        for owed in self.which.pick(step):
            del step.owed[owed.id]
            step.add(owed.subject, f"{owed.kind.replace('-', ' ')} roll skipped")
            with step.unasked():
                owed.dismiss(step)
