"""Creatures that arrive from outside: from files, and from encounters prepared beforehand."""

from itertools import count
from typing import Any
from zlib import crc32

from msgspec.structs import replace

from gmscreen.campaign import names
from gmscreen.campaign.records import Band, Campaign, Creature, Encounter
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.roster import (
    MOST_COMBATANTS,
    MOST_COPIES,
    SIDE_NAMES,
    AddFighters,
    hang_portrait,
)
from gmscreen.campaign.steps.sheets import check_thresholds
from gmscreen.campaign.steps.turns import put_in_order
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.character import Sheet
from gmscreen.rules.editions import adopted
from gmscreen.rules.wording import counted, fold, listed

MOST_ENCOUNTERS = 1000
MOST_BANDS = 100


def summary(bands: tuple[Band, ...]) -> str:
    return (
        listed((f"{band.count} × " * (band.count > 1) + band.creature.name for band in bands), most=12)
        or "nobody yet"
    )


def free_name(campaign: Campaign) -> str:
    taken = {each.id for each in campaign.encounters}
    return next(name for number in count(1) if fold(name := f"Encounter {number}") not in taken)


def entries(sheet: Sheet) -> dict[int, tuple[str, Any]]:
    """Each entry in the sheet's lists, by a number that stands for its name."""
    lists = {
        "traits": (each.name for each in sheet.traits),
        "skills": (each.name for each in sheet.skills),
        "weapons": (each.name for each in sheet.weapons),
        "spells": (each.name for each in sheet.spells),
        "reactions": (each.reason for each in sheet.reactions),
        "armor": (f"{each.location}/{each.type}" for each in sheet.armor),
    }
    return {
        crc32(f"{field}/{fold(name)}".encode()): (field, entry)
        for field, named in lists.items()
        for name, entry in zip(named, getattr(sheet, field), strict=True)
    }


class Arrive(Command, frozen=True):
    bands: tuple[Band, ...]
    troubles: tuple[str, ...] = ()

    def apply(self, step: Step) -> None:
        total = sum(band.count for band in self.bands)
        within("The number of combatants", len(step.combatants) + total, 1, MOST_COMBATANTS)
        arrived = []
        for band in self.bands:
            step.facts = {}
            AddFighters(
                band.creature.name, band.count, band.side, mook=band.mook, creature=band.creature
            ).apply(step)
            arrived += step.facts["names"]
        for trouble in self.troubles:
            step.say(f"Not read: {trouble}")
        step.label = f"Added {listed(arrived, most=4)}"
        step.facts = {"names": arrived, "failed": list(self.troubles)}


class Refresh(Command, frozen=True):
    """New sheets. Wounds, conditions, the name, the notes and whatever the GM has added to the lists stay."""

    sheets: tuple[tuple[int, Creature], ...]

    def apply(self, step: Step) -> None:
        reranked = []
        for who, creature in self.sheets:
            before = step[who]
            new = (line for line in creature.notes.splitlines() if line not in before.notes)
            notes = "\n".join(filter(None, (before.notes, *new)))[: names.LONGEST_NOTES]
            portrait = hang_portrait(step, creature.portrait)
            sheet, theirs = adopted(creature.sheet, step.rules), {*before.sourced, *creature.sourced}
            for key, (field, entry) in entries(before.sheet).items():
                if key not in theirs:
                    sheet = replace(sheet, **{field: (*getattr(sheet, field), entry)})
            after = step.update(who, sheet=sheet, notes=notes, portrait=portrait, sourced=creature.sourced)
            step.say("is as the file has it" if after == before else "refreshed", creature.source, about=who)
            reranked += [who] * (step.rules.rank(after) != step.rules.rank(before))
            check_thresholds(step, before)
        put_in_order(step, tuple(reranked))


def _named(step: Step, name: str) -> Encounter:
    if fold(name) not in step.encounters:
        known = listed((each.name for each in step.encounters.values()), most=20)
        raise Refusal(f"There is no encounter “{name}”." + f" There are: {known}." * bool(known))
    return step.encounters[fold(name)]


class Prepare(Command, frozen=True):
    """Make an encounter, or change one. A band replaces its like, and with a count of 0 removes it."""

    name: str
    bands: tuple[Band, ...] = ()
    notes: str | None = None
    renamed: str = ""

    def apply(self, step: Step) -> None:
        name = names.tidy(self.name, "An encounter’s name")
        encounter = step.encounters.get(fold(name)) or Encounter(fold(name), name)
        if self.renamed:
            step.encounters.pop(encounter.id, None)
            if fold(name := names.tidy(self.renamed, "An encounter’s name")) in step.encounters:
                raise Refusal(f"There is already an encounter called {name}.")
            encounter = replace(encounter, id=fold(name), name=name)
        for band in self.bands:
            within("The number of copies", band.count, 0, MOST_COPIES)
            sides = [each.side for each in encounter.bands if each.creature == band.creature]
            if not band.count and sides and band.side not in sides:
                raise Refusal(f"{band.creature.name} is there as {SIDE_NAMES[sides[0]]}. Add “{sides[0]}”.")
        merged = {(band.creature, band.side): band for band in (*encounter.bands, *self.bands)}
        bands = tuple(band for band in merged.values() if band.count)
        within("The kinds of creature in an encounter", len(bands), 0, MOST_BANDS)
        notes = (
            encounter.notes
            if self.notes is None
            else names.readable(self.notes, "Notes", names.LONGEST_NOTES)
        )
        step.encounters[encounter.id] = replace(encounter, bands=bands, notes=notes)
        within("The number of encounters", len(step.encounters), 0, MOST_ENCOUNTERS)
        step.say(f"Prepared {encounter.name}: {summary(bands)}", notes[:300])


class Discard(Command, frozen=True):
    name: str

    def apply(self, step: Step) -> None:
        step.say(f"The encounter {step.encounters.pop(_named(step, self.name).id).name} is deleted")


class Deploy(Command, frozen=True):
    """In a fight, they are reinforcements. The encounter can be used again."""

    name: str

    def apply(self, step: Step) -> None:
        encounter = _named(step, self.name)
        if not encounter.bands:
            raise Refusal(f"{encounter.name} has nobody in it.")
        total = counted(sum(band.count for band in encounter.bands), "combatant")
        step.say(f"{encounter.name}: {total}", encounter.notes, heading=True)
        Arrive(encounter.bands).apply(step)
        step.label = f"the encounter {encounter.name}"
