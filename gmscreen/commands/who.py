"""Naming combatants. The target of a change is never guessed."""

import re
from collections.abc import Iterable, Sequence
from typing import Protocol

from gmscreen.campaign.names import GROUPS
from gmscreen.campaign.records import Campaign, Ids
from gmscreen.commands.slots import Line, Rank, Slot, Taken
from gmscreen.commands.words import Word
from gmscreen.rules.base import Refusal
from gmscreen.rules.wording import fold, listed


class Named(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def name(self) -> str: ...


def _named(among: Sequence[Named], text: str) -> Named | None:
    key = fold(text)
    begun = [who for who in among if key and fold(who.name).startswith(key)]
    if whole := [who for who in begun if fold(who.name) == key]:
        return whole[0]
    if key[-1:].isdigit():  # orc1 is not the beginning of Orc 12
        begun = [who for who in begun if not fold(who.name)[len(key)].isdigit()]
    return _only(begun, text)


def ends_in(name: str, text: str) -> bool:
    """These are its last words: `odo` for Brother Odo. A number alone is no name."""
    key = fold(text)
    if not (key[:1].isalpha() and fold(name).endswith(key)):
        return False
    return any(fold(name[space.end() :]) == key for space in re.finditer(" ", name))


def _ending_in(among: Sequence[Named], text: str) -> list[Named]:
    return [who for who in among if ends_in(who.name, text)]


def _only(fitting: Sequence[Named], text: str) -> Named | None:
    if len(fitting) > 1:
        names = sorted((who.name for who in fitting), key=lambda name: (len(name), name))
        raise Refusal(f"“{text}” could be {listed(names, 'or')}.")
    return fitting[0] if fitting else None


def _joined_name(among: Sequence[Named], line: Line, at: int) -> Taken:
    """`rat 2` is Rat 2, but `rat1 2` is not Rat 12."""
    runs = {
        fold(phrase): used
        for phrase, used in line.phrases(at)
        if used > 1 and not re.search(r" -|\d \d", phrase)
    }
    if not runs:
        return None
    found = [((who.id,), runs[fold(who.name)]) for who in among if fold(who.name) in runs]
    longest = max(found, key=lambda taken: taken[1], default=None)
    listing = longest and any(word.comma for word in line.words[at : at + longest[1]])
    return None if listing else longest


class Who(Slot):
    rank = Rank.NAME
    default: Ids = ()

    def __init__(self, usage: str = "WHO") -> None:
        super().__init__(usage)

    def among(self, campaign: Campaign) -> Sequence[Named]:
        return campaign.combatants

    def group(self, campaign: Campaign, word: str) -> Ids | None:
        sides = GROUPS.get(fold(word))
        return tuple(who.id for who in campaign.combatants if who.side in sides) if sides else None

    def take(self, line: Line, at: int) -> Taken:
        among = self.among(line.campaign)
        if line.joins_names and (joined := _joined_name(among, line, at)):
            return joined
        end = at + 1
        while line.words[end - 1].comma and end < len(line.words):
            end += 1
        items = [item for word in line.words[at:end] for item in word.items]
        found: list[int] = []
        for text, was_quoted in items:
            if not was_quoted and (members := self.group(line.campaign, text)) is not None:
                found += members
            elif who := _named(among, text) or (not was_quoted and _only(_ending_in(among, text), text)):
                found.append(who.id)
            elif found:
                raise Refusal(f"Nobody here is called “{text}”.")
            else:
                return None
        if items and not found:
            raise Refusal(f"“{items[0][0]}” is nobody at present.")
        return (tuple(dict.fromkeys(found)), end - at) if found else None

    def lacking(self, line: Line) -> Ids:
        if self.required and not line.selection:
            stray = (
                self.complaint(line, line.words[0]) if line.words and not line.wanted(0, Rank.KEYWORD) else ""
            )
            raise Refusal(stray or "Name a combatant, or a group: pcs, foes or all.")
        return line.selection if self.required else ()

    def complaint(self, line: Line, word: Word) -> str:
        name = word.items[0][0] if word.items else ""
        return f"Nobody here is called “{name}”." if name[:1].isalpha() or not word.key else ""

    def choices(self, campaign: Campaign) -> Iterable[str]:
        return (*(who.name for who in campaign.combatants), *GROUPS)


class WhoBeforeText(Who):
    """With a selection to fall back on, the text's first word must not pass for the beginning of a name."""

    def take(self, line: Line, at: int) -> Taken:
        word, among = line.words[at], line.campaign.combatants
        names = {*GROUPS, *(fold(who.name) for who in among)}
        named = all(fold(text) in names or _ending_in(among, text) for text, _ in word.items)
        if line.selection and word.key and not named:
            return _joined_name(among, line, at) if line.joins_names else None
        return super().take(line, at)


WHO = Who()
WHO_BEFORE_TEXT = WhoBeforeText()


def one(who: Ids) -> int:
    if len(who) != 1:
        raise Refusal(f"This takes one combatant, not {len(who)}.")
    return who[0]


def two_roles(first: Ids, keyword: str | None, second: Ids, line: Line) -> tuple[Ids, Ids]:
    """In `aid by ada`, the one name is in the second role, and the first falls to the selection."""
    return (WHO.lacking(line), first) if keyword and not second else (first, second)


def one_if_any(who: Ids | None) -> int | None:
    return one(who) if who else None
