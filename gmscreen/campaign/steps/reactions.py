"""Reaction rolls (B494), and the reactions that Influence wins (B359)."""

from msgspec.structs import replace

from gmscreen.campaign.step import Command, Step
from gmscreen.rules.base import Refusal
from gmscreen.rules.dice import THREE_DICE
from gmscreen.rules.success import Modifier, Modifiers, summed, total_of
from gmscreen.rules.wording import fold, listed, signed


class React(Command, frozen=True):
    modifiers: Modifiers = ()
    npc: int | None = None  # who remembers it
    speaker: int | None = None
    situations: tuple[str, ...] = ()  # words of the speaker's own modifiers that hold here

    def carrying(self, modifiers: Modifiers) -> Command:
        return replace(self, modifiers=self.modifiers + modifiers)

    def apply(self, step: Step) -> None:
        if self.npc is not None and self.npc == self.speaker:
            raise Refusal(f"{step[self.npc].name} cannot react to themselves.")
        modifiers = (*self._picked(step), *self.modifiers)
        _announce(step, *_roll(step, modifiers, self.speaker, self.npc), self.npc, self.speaker)

    def _picked(self, step: Step) -> Modifiers:
        if self.situations and self.speaker is None:
            raise Refusal("Whose modifiers? Name the speaker, as in: to ada")
        offered = step.rules.impressions(step[self.speaker]) if self.speaker else ()
        picked: list[Modifier] = []
        for words in self.situations:
            if not (fitting := [each for each in offered if fold(words) in fold(each.reason)]):
                known = listed(f"“{each.reason}”" for each in offered) or "none"
                raise Refusal(f"No reaction modifier mentions “{words}”. There are: {known}.")
            picked += fitting
        return tuple(dict.fromkeys(picked))


def influenced(
    step: Step, skill: str, modifiers: Modifiers, speaker: int | None, npc: int | None, *, won: bool
) -> None:
    way = step.rules.influences[skill]
    total, working = way.won if won else way.lost, f"{skill} {'won' if won else 'did not win'}"
    if way.also_reacts:
        rolled, sum_of_it = _roll(step, modifiers, speaker, npc)
        total, working = max(total, rolled), f"The better of: {working}, and a reaction roll of {sum_of_it}"
    elif way.safe and not won:
        total, sum_of_it = _roll(step, modifiers, speaker, npc)
        working = f"{working}, so a reaction roll: {sum_of_it}"
    _announce(step, total, working, *(who if who in step.combatants else None for who in (npc, speaker)))


def _roll(step: Step, modifiers: Modifiers, speaker: int | None, npc: int | None) -> tuple[int, str]:
    if speaker in step.combatants:
        modifiers = (*step.rules.bearing(step[speaker or 0], step.combatants.get(npc or 0)), *modifiers)
    faces = step.roller.throw(THREE_DICE, "Reaction", f"At {signed(total_of(modifiers))}")
    heard = {
        each: step.roller.throw(THREE_DICE, f"Recognition: {each.reason}")
        for each in modifiers
        if each.known_on
    }
    modifiers = tuple(each for each in modifiers if heard.get(each, 0) <= each.known_on)
    total = faces + total_of(modifiers)
    rolls = (
        f"; {each.reason} is {'known' if roll <= each.known_on else 'not known'}, "
        f"with {roll} against {each.known_on}"
        for each, roll in heard.items()
    )
    return total, summed(str(faces), modifiers, total) + "".join(rolls)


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
