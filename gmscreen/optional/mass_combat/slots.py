"""The words that a battle's commands take."""

import re
from collections.abc import Iterable, Sequence
from copy import copy

from gmscreen.campaign.records import Campaign, Ids
from gmscreen.commands.slots import WHOLE, Choice, Keyed, Line, Pattern, Slot, Taken, count, flag
from gmscreen.commands.who import Named, Who
from gmscreen.commands.words import Word
from gmscreen.optional.mass_combat import records
from gmscreen.optional.mass_combat.reading import GROUND
from gmscreen.optional.mass_combat.records import battle_of
from gmscreen.optional.mass_combat.troops import troops_of
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.wording import fold


class Elements(Who):
    """By name; a force, or a name without its number, stands for all that are left of it."""

    candidates: Sequence[Named] | None = None

    def among(self, campaign: Campaign) -> Sequence[Named]:
        return list(troops_of(campaign).values()) if self.candidates is None else self.candidates

    def take(self, line: Line, at: int) -> Taken:
        """Whole names and groups are looked up, so that only part of a name is sought among them all."""
        campaign, word = line.campaign, line.words[at]
        exact = [records.ELEMENTS.get(campaign, text) for text, _ in word.items]
        whole = all(
            element or (not was_quoted and self.group(campaign, text))
            for element, (text, was_quoted) in zip(exact, word.items, strict=True)
        )
        if word.comma or not whole:
            return super().take(line, at)
        joined = (records.ELEMENTS.get(campaign, text) for text, used in line.phrases(at) if used > 1)
        narrowed = copy(self)
        narrowed.candidates = list(filter(None, (*exact, *joined)))
        return Who.take(narrowed, line, at)

    def group(self, campaign: Campaign, word: str) -> Ids | None:
        key = fold(word)
        if records.ELEMENTS.get(campaign, word):
            return None
        if span := re.fullmatch(r"(.*?\D)(\d{1,4})\.\.(\d{1,4})", key):
            wanted = (
                records.ELEMENTS.get(campaign, f"{span[1]}{n}") for n in range(int(span[2]), int(span[3]) + 1)
            )
            members = sorted(filter(None, wanted), key=lambda each: each.id)
        else:
            members = troops_of(campaign).group(word)
        return tuple(each.id for each in members if not each.fate) if members else None

    def lacking(self, line: Line) -> Ids:
        if self.required:
            raise Refusal("Name the elements.")
        return ()

    def complaint(self, line: Line, word: Word) -> str:
        name = word.items[0][0] if word.items else ""
        return f"No element is called “{name}”." if name[:1].isalpha() or not word.key else ""

    def choices(self, campaign: Campaign) -> Iterable[str]:
        return (*(each.name for each in self.among(campaign)), *forces(campaign))


class NewName(Slot):
    """The first word, even if it is also a class or a feature."""

    def take(self, line: Line, at: int) -> Taken:
        return None if at else (line.words[0].text, 1)


class Hexes(Choice):
    """A kind of hex, and how many in a row: `clear x3`."""

    def take(self, line: Line, at: int) -> Taken:
        if (taken := super().take(line, at)) is None:
            return None
        following = line.words[at + taken[1] :][:1]
        times = re.fullmatch(r"x(\d{1,9})", following[0].key) if following else None
        within("The number of hexes", int(times[1]) if times else 1, 1, 100)
        return (taken[0],) * (int(times[1]) if times else 1), taken[1] + bool(times)


def forces(campaign: Campaign) -> list[str]:
    return [each.name for each in battle_of(campaign).forces]


def the_one(elements: Ids) -> int:
    if len(elements) > 1:
        raise Refusal(f"That takes one element, not {len(elements)}.")
    return elements[0] if elements else 0


def amount(usage: str = "N") -> Pattern:
    return Pattern(usage, rf"(?:{WHOLE})(?:\.\d{{1,4}})?", lambda text: float(text.replace(",", "")))


ELEMENTS = Elements("ELEMENTS")
ELEMENT = Elements("ELEMENT")
ARMY = Choice(forces, "FORCE", quotable=True)
TERRAIN = Choice(GROUND, "TERRAIN")
PATH = Hexes(GROUND | {"road": "road", "stream": "stream"}, "HEX").many()
BESIDE = Keyed("beside", ELEMENTS).optional(())
FORCE = flag("force")
INFLUENCE: dict[str, Slot] = {
    "cp": Choice({"cp": "near", "far-cp": "far"}).optional(""),
    "their_cp": Choice({"their-cp": "near", "their-far-cp": "far"}).optional(""),
}
HEXES = count("HEXES")
