"""Who is here: arrivals, departures, names and sides."""

from collections import Counter
lazy from hashlib import sha256

from msgspec.structs import replace

from gmscreen.campaign import names
from gmscreen.campaign.records import MOOKS, Combatant, Creature, Ids, Mook, Portrait, Side
from gmscreen.campaign.status import pools
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps import turns
from gmscreen.campaign.steps.sheets import with_values
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.character import Condition, Sheet
from gmscreen.rules.editions import adopted
from gmscreen.rules.effects import renoted
from gmscreen.rules.wording import fold, listed, number

MOST_COPIES = 999
MOST_COMBATANTS = 3000
SIDE_NAMES: dict[Side, str] = {"pc": "a PC", "ally": "an ally", "foe": "a foe"}


def hang_portrait(step: Step, image: bytes) -> str:
    if not image:
        return ""
    key = sha256(image).hexdigest()[:20]
    step.portraits.setdefault(key, Portrait(key, image))
    return key


class AddFighters(Command, frozen=True):
    name: str
    count: int = 1
    side: Side = "foe"
    values: tuple[tuple[str, float | None], ...] = ()
    sheet: Sheet = Sheet()
    mook: Mook = "off"
    notes: str = ""
    creature: Creature | None = None  # it stands in for `sheet` and `notes`
    origin: str = ""  # where that came from, in words
    hidden: bool = False
    alias: str = ""

    def apply(self, step: Step) -> None:
        creature = self.creature or Creature(self.name, self.sheet, self.notes)
        within("The number of copies", self.count, 1, MOST_COPIES)
        within("The number of combatants", len(step.combatants) + self.count, 1, MOST_COMBATANTS)
        sheet = with_values(step.rules, adopted(creature.sheet, step.rules), self.values)
        given = names.numbered(
            names.tidy(self.name), self.count, (who.name for who in step.combatants.values())
        )
        ids = tuple(range(step.scene.last_combatant + 1, step.scene.last_combatant + 1 + self.count))
        portrait = hang_portrait(step, creature.portrait)
        for who, name in zip(ids, given, strict=True):
            lot = step.roller.lot()
            step.combatants[who] = Combatant(
                id=who,
                name=name,
                side=self.side,
                sheet=sheet,
                lot=lot,
                mook=self.mook,
                notes=creature.notes,
                hp_lost=creature.hp_lost,
                fp_lost=creature.fp_lost,
                source=creature.source,
                source_name=creature.source_name,
                sourced=creature.sourced,
                portrait=portrait,
                hidden=self.hidden,
                alias=self.alias,
            )
        step.update_scene(last_combatant=ids[-1])
        turns.join(step, ids)
        now = step.rules.statistics(step[ids[0]])
        figures = (
            f"{pools(step.rules, step[ids[0]])}, Speed {number(now.speed)}, Dodge {now.dodge}, DR {sheet.dr}"
        )
        step.label = f"Added {given[0] if self.count == 1 else f'{self.count}: {given[0]} to {given[-1]}'}"
        origin = f", from {self.origin}" if self.origin else ""
        step.say(
            step.label + origin, f"{'Each is ' if self.count > 1 else ''}{SIDE_NAMES[self.side]}: {figures}"
        )
        step.report(names=given)


class Duplicate(Command, frozen=True):
    """Another of the same, unhurt."""

    who: Ids
    count: int = 1

    def apply(self, step: Step) -> None:
        alike: Counter[AddFighters] = Counter()
        campaign = step.campaign()
        for who in step.each(self.who):
            model = step[who]
            creature = campaign.creature(model)
            adding = AddFighters(creature.name, 1, model.side, mook=model.mook, creature=creature)
            alike[replace(adding, hidden=model.hidden, alias=model.alias)] += self.count
        for adding, count in alike.items():
            replace(adding, count=count).apply(step)


class Remove(Command, frozen=True):
    who: Ids

    def apply(self, step: Step) -> None:
        turns.remove(step, tuple(step.each(self.who)))


class Rename(Command, frozen=True):
    who: int
    name: str

    def apply(self, step: Step) -> None:
        name = names.tidy(self.name)
        if twins := [
            who.name
            for who in step.combatants.values()
            if who.id != self.who and fold(who.name) == fold(name)
        ]:
            raise Refusal(f"There is already someone called {listed(twins)}.")
        old = step[self.who].name
        step.say(f"{old} is now called {name}")
        rename = names.Renaming(old, name, (who.name for who in step.combatants.values()))
        step.update(self.who, name=name)
        for other in step.combatants.values():
            step.update(
                other.id,
                conditions=tuple(_renoted(held, rename) for held in other.conditions),
                reacted=tuple((name if whom == old else whom, how) for whom, how in other.reacted),
            )
        step.owed = {key: owed.renamed(rename) for key, owed in step.owed.items()}


def _renoted(held: Condition, rename: names.Renaming) -> Condition:
    """A spell's note names its subject, and a hold's the holder."""
    if not (held.by or held.note.startswith("on ")):
        return held
    return replace(held, note=rename(held.note), then=renoted(held.then, rename))


class ChangeSide(Command, frozen=True):
    who: Ids
    side: Side

    def apply(self, step: Step) -> None:
        for who in step.each(self.who):
            step.update(who, side=self.side)
            step.add(who, f"now {SIDE_NAMES[self.side]}")


class SitOut(Command, frozen=True):
    who: Ids
    out: bool = True

    def apply(self, step: Step) -> None:
        for who in step.each(self.who):
            step.update(who, sitting_out=self.out)
            step.add(who, "sits out" if self.out else "rejoins")


class MakeMook(Command, frozen=True):
    who: Ids
    mook: Mook

    def apply(self, step: Step) -> None:
        for who in step.each(self.who):
            step.update(who, mook=self.mook)
            step.add(who, MOOKS[self.mook])
