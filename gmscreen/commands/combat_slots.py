"""The words of a fight: maneuvers, checklist factors, distances, weapons and afflictions."""

import re
from collections.abc import Iterable

from gmscreen.campaign.records import Campaign
from gmscreen.campaign.register import OPTIONAL_RULES
from gmscreen.commands.slots import TIME, Choice, Line, Phrase, Rank, Slot, Taken, count
from gmscreen.commands.words import Word
from gmscreen.rules.base import Refusal
from gmscreen.rules.damage import DIVISOR, read_damage, read_divisor
from gmscreen.rules.distance import read_distance
from gmscreen.rules.factors import Factor
from gmscreen.rules.weapons import Affliction
from gmscreen.rules.wording import fold


class Distance(Phrase):
    """Its value is a tuple of one, since 0 yards is a distance too."""

    def __init__(self, usage: str = "DISTANCE") -> None:
        super().__init__(
            usage, lambda text: None if (yards := read_distance(text)) is None else (yards,), "17 or 2ft"
        )


DISTANCE = Distance()
WHOLE_DAMAGE = Phrase("DAMAGE", lambda text: not text.isdigit() and read_damage(text), "2d+1 cut")


def _switched_off(campaign: Campaign, word: Word) -> str:
    """If the word belongs to an optional rule that is off, say so."""
    for name in OPTIONAL_RULES.keys() - set(campaign.scene.options.optional):
        if fold(word.key) in map(fold, campaign.rules.words_added_by(name)):
            return f"“{word.text}” needs its optional rule. Switch it on with: option {name} on"
    return ""


class Extensible(Choice):
    """Keywords to which an optional rule may add."""

    def complaint(self, line: Line, word: Word) -> str:
        known = map(fold, self.options(line.campaign))
        return "" if fold(word.key) in known else _switched_off(line.campaign, word)


def _maneuvers(campaign: Campaign) -> dict[str, str]:
    known = campaign.rules.maneuvers.values()
    return {each.word: each.word for each in known} | {
        alias: each.word for each in known for alias in each.aliases
    }


MANEUVER = Extensible(_maneuvers, "MANEUVER")


class Factors(Slot):
    """A line of some checklists, with its size if it has one: `dark`, `monster 3`."""

    rank = Rank.KEYWORD

    def __init__(self, *lists: str) -> None:
        super().__init__("FACTOR")
        self.lists = lists

    def _known(self, campaign: Campaign) -> dict[str, Factor]:
        factors = (factor for name in self.lists for factor in campaign.rules.checklists[name])
        return {factor.word: factor for factor in factors if factor.listed}

    def take(self, line: Line, at: int) -> Taken:
        known = self._known(line.campaign)
        found = Choice(known).take(line, at)
        if found is None:
            return None
        factor, used = found
        size = count().take(line, at + used) if factor.most and at + used < len(line.words) else None
        return (factor.word, size[0] if size else factor.least), used + bool(size)

    def complaint(self, line: Line, word: Word) -> str:
        return _switched_off(line.campaign, word)

    def choices(self, campaign: Campaign) -> Iterable[str]:
        return self._known(campaign)


class AfflictionSlot(Slot):
    """`ht-3(0.5) stunned for 10s`."""

    example = "HT-3 stunned"

    def take(self, line: Line, at: int) -> Taken:
        pattern = rf"(ht|will|st|dx|iq|per)\s*([+-]\d{{1,3}})?\s*{DIVISOR}(?:\s*aff)?"
        rolls = ((match, used) for text, used in line.phrases(at) if (match := re.fullmatch(pattern, text)))
        roll, used = next(rolls, (None, 0))
        if roll is None:
            return None
        conditions = {
            name: rule.name
            for rule in line.campaign.rules.conditions.values()
            for name in (rule.name, *rule.aliases)
            if not rule.derived
        }
        condition = Choice(conditions).take(line, at + used) if at + used < len(line.words) else None
        if condition is None:
            raise Refusal(f"An affliction needs its condition after the roll, as in: {self.example}")
        used += condition[1]
        timed = at + used + 1 < len(line.words) and line.words[at + used].key == "for"
        time = TIME.take(line, at + used + 1) if timed else None
        affliction = Affliction(
            condition[0], int(roll[2] or 0), roll[1], read_divisor(roll["divisor"]), time and time[0]
        )
        return affliction, used + (1 + time[1] if time else 0)


AFFLICTION = AfflictionSlot("ROLL CONDITION")


class WeaponName(Slot):
    """One that somebody here has, or that anyone can use. The step finds it on the right sheet."""

    rank = Rank.KEYWORD

    def choices(self, campaign: Campaign) -> Iterable[str]:
        listed = (weapon.name for who in campaign.combatants for weapon in who.sheet.weapons)
        return dict.fromkeys((*listed, *campaign.rules.natural_attacks))

    def take(self, line: Line, at: int) -> Taken:
        names = {fold(name): name for name in self.choices(line.campaign)}
        runs = line.phrases(at) if line.words[at].key else [(line.words[at].text, 1)]
        somebody = any(fold(who.name) == fold(line.words[at].text) for who in line.campaign.combatants)
        if somebody and at < 2:  # the first words are the fighters
            return None
        return next(((names[fold(text)], used) for text, used in runs if fold(text) in names), None)


class WeaponPrefix(WeaponName):
    rank = Rank.TEXT

    def take(self, line: Line, at: int) -> Taken:
        text = line.words[at].text
        begun = any(fold(name).startswith(fold(text)) for name in self.choices(line.campaign))
        return (text, 1) if begun and fold(text) else None


WEAPON = {"weapon": WeaponName("WEAPON").optional(""), "weapon_begun": WeaponPrefix("").optional("")}
