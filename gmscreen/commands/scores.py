"""What is rolled against: a number, a statistic or a skill, perhaps somebody's."""

import re
from collections.abc import Iterable

from gmscreen.campaign.records import Campaign
from gmscreen.campaign.steps.checks import Score
from gmscreen.commands.slots import MODIFIERS, Line, Rank, Slot, Taken
from gmscreen.commands.who import WHO, one
from gmscreen.commands.words import Word
from gmscreen.rules.base import Record
from gmscreen.rules.character import ATTRIBUTES, DEFENSES, SENSES
from gmscreen.rules.success import Modifier, Modifiers
from gmscreen.rules.wording import fold

OTHER_NAMES = {"perception": "per", "smell": "taste", "sight": "vision", "sense": "per"}


def _scores(campaign: Campaign) -> list[str]:
    rules = campaign.rules
    skills = (*rules.defaulting, *(skill.name for who in campaign.combatants for skill in who.sheet.skills))
    return list(dict.fromkeys((*ATTRIBUTES, *SENSES, *DEFENSES, *skills, *rules.health_rolls)))


class ScoreSlot(Slot):
    """Its value is the score, and any modifiers joined on to it, as in `dx-2`."""

    rank = Rank.KEYWORD
    example = "12, dx or a skill on the sheet"

    def take(self, line: Line, at: int) -> Taken:
        known = OTHER_NAMES | {fold(name): name for name in _scores(line.campaign)}
        if any(fold(who.name) == fold(line.words[at].text) for who in line.campaign.combatants):
            # A Sailor is somebody first, unless the skill is on a sheet too.
            named = fold(line.words[at].text)
            held = any(
                fold(each.name) == named for who in line.campaign.combatants for each in who.sheet.skills
            )
            if not held and known.get(named, "") in line.campaign.rules.defaulting and at == 0:
                return None
        for phrase, used in line.phrases(at) if line.words[at].key else [(line.words[at].text, 1)]:
            parts = re.fullmatch(r"([^-+].{0,99}?)((?:[+-]\d{1,4}){0,20})", phrase)
            if parts is None or parts[1].endswith(" "):
                continue
            score: Score | None = (
                int(parts[1]) if re.fullmatch(r"\d{1,15}", parts[1]) else known.get(fold(parts[1]))
            )
            if score is not None:
                return (score, tuple(Modifier(int(text)) for text in re.findall(r"[+-]\d+", parts[2]))), used
        return None

    def complaint(self, line: Line, word: Word) -> str:
        return f"“{word.text}” is no combatant, statistic or skill here. Give a number to roll against."

    def choices(self, campaign: Campaign) -> Iterable[str]:
        return _scores(campaign)


SCORE = ScoreSlot("SCORE")


class Entrant(Record, frozen=True):
    who: int | None
    score: Score | None
    modifiers: Modifiers


class EntrantSlot(Slot):
    """One side of a contest: a name, a score or both, and then its modifiers."""

    rank = Rank.NAME
    example = "14, or ada st"

    def take(self, line: Line, at: int) -> Taken:
        def next_up(slot: Slot) -> Taken:
            return slot.take(line, end) if end < len(line.words) else None

        end, who, score = at, None, None
        modifiers: Modifiers = ()
        if not next_up(SCORE) and (taken := next_up(WHO)):
            who, end = one(taken[0]), end + taken[1]
        if taken := next_up(SCORE):
            (score, modifiers), end = taken[0], end + taken[1]
        if end == at:
            return None
        while taken := next_up(MODIFIERS):
            modifiers, end = (*modifiers, taken[0]), end + 1
        return Entrant(who, score, modifiers), end - at

    def complaint(self, line: Line, word: Word) -> str:
        return SCORE.complaint(line, word)

    def choices(self, campaign: Campaign) -> Iterable[str]:
        return (*(who.name for who in campaign.combatants), *_scores(campaign))
