"""Combatants and their sheets."""

import re

from gmscreen.campaign.names import GROUPS
from gmscreen.campaign.records import SIDES, Ids, Mook, Side
from gmscreen.campaign.step import Command
from gmscreen.campaign.steps.roster import AddFighters, ChangeSide, Duplicate, MakeMook, Remove, Rename
from gmscreen.campaign.steps.sheets import SetArmor, SetBody, SetSkill, SetStats, SetTrait, WriteNotes
from gmscreen.commands.blows import BODY, TYPE, locations
from gmscreen.commands.grammar import verb
from gmscreen.commands.requests import Request, Show
from gmscreen.commands.slots import (
    COPIES,
    MOOKS,
    WHOLE,
    Choice,
    Keyed,
    Line,
    Pattern,
    Rank,
    Rest,
    Taken,
    Text,
    count,
    flag,
    level_or_off,
    whole,
)
from gmscreen.commands.who import WHO, WHO_BEFORE_TEXT, one
from gmscreen.rules.base import Refusal
from gmscreen.rules.character import ATTRIBUTES, STATS, Sheet, Trait

Values = tuple[tuple[str, float | None], ...]


def _figure(text: str) -> float | None:
    return None if text in ("auto", "none") else float(text) if "." in text else whole(text)


FIGURE = Pattern("N", rf"[+-]?(?:{WHOLE})|\d{{0,9}}\.\d{{1,3}}|auto|none", _figure)
SEX = Choice({"male": True, "female": False, "sexless": False}, "male|female").optional()
MOOK: dict[str, Mook] = {"injury": "injury", "zero": "zero", "0": "zero", "off": "off"}


class StatValues(Keyed):
    def take(self, line: Line, at: int) -> Taken:
        taken = super().take(line, at)
        no_pool = taken and taken[0] == ("fp", None) and line.words[at + 1].key == "none"
        return (("fp", 0), 2) if no_pool else taken


VALUES = StatValues(Choice(list(STATS), "STAT"), FIGURE).many()


class NewName(Text):
    rank = Rank.NAME

    def take(self, line: Line, at: int) -> Taken:
        taken = super().take(line, at)
        words = line.words[at : at + taken[1]] if taken else []
        if len(words) > 2 and (
            stray := [i for i, word in enumerate(words) if i > 1 and word.key[0].isdigit()]
        ):
            raise Refusal(f"“{words[stray[0] - 1].text}” is not a statistic. For a name, use quotes.")
        for word in words[1:]:
            if joined := re.fullmatch(rf"({'|'.join(STATS)})(\d.*)", word.key):
                raise Refusal(f"Write “{word.text}” as {joined[1]} {joined[2]}. For a name, use quotes.")
        if len(words) == 1 and words[0].key in GROUPS:
            raise Refusal(f"“{words[0].text}” means a group. For a name, use quotes.")
        return taken


@verb(
    "add",
    "add Orc x6 st 12 ht 12 dr 2",
    name=NewName("NAME"),
    copies=COPIES,
    side=Choice(SIDES).optional("foe"),
    values=VALUES,
    male=SEX,
    body=BODY.optional("humanoid"),
    hidden=Choice({"hidden": True}).optional(False),
    mook=MOOKS,
)
def add(
    name: str,
    copies: int,
    side: Side,
    values: Values,
    male: bool | None,
    body: str,
    hidden: bool,
    mook: Mook,
    line: Line,
) -> Command:
    """Add combatants: foes with all 10s unless told. STAT is st dx iq ht hp fp will per speed move dodge
    parry block db pd dr sm enc or load."""
    sheet = Sheet(male=male is not False, body=body, edition=line.campaign.rules.edition)
    return AddFighters(name, copies, side, values, sheet, mook, hidden=hidden)


@verb("duplicate dup", "duplicate orc2 x3", who=WHO, copies=COPIES)
def duplicate(who: Ids, copies: int) -> Command:
    """Add unhurt copies."""
    return Duplicate(who, copies)


@verb("remove", "remove foes", who=WHO)
def remove(who: Ids) -> Command:
    """Take combatants out of the campaign."""
    return Remove(who)


@verb("show", "show orc2", who=WHO)
def show(who: Ids) -> Request:
    """Show present statistics, conditions and owed rolls."""
    return Show(who)


@verb("set", "set orc hp 15 parry 9", who=WHO, values=VALUES, male=SEX)
def set_stats(who: Ids, values: Values, male: bool | None) -> Command:
    """Set statistics as a sheet prints them; hp and fp are the maximums. `auto` derives one again, and `none`
    takes away FP, Parry or Block."""
    if not values and male is None:
        raise Refusal("Say what to set, as in: set orc hp 15")
    return SetStats(who, values, male)


@verb("rename", "rename orc2 Grishnak", who=WHO_BEFORE_TEXT, name=Rest("NAME"))
def rename(who: Ids, name: str) -> Command:
    """Change a name."""
    return Rename(one(who), name)


@verb("side", "side ogre ally", who=WHO, side=Choice(SIDES))
def side(who: Ids, side: Side) -> Command:
    """Change sides. The program never rolls for a PC unasked."""
    return ChangeSide(who, side)


@verb("mook", "mook foes zero", who=WHO, drops=Choice(MOOK, "injury|zero|off").optional("injury"))
def mook(who: Ids, drops: Mook) -> Command:
    """Make a combatant drop, with no rolls, at the first injury or at 0 HP."""
    return MakeMook(who, drops)


@verb(
    "armor armour dr",
    "armor ada 6 skull face",
    who=WHO,
    dr=Pattern("N|auto", f"{WHOLE}|auto", lambda text: None if text == "auto" else whole(text)),
    places=Choice(locations, "LOCATION").many(),
    types=TYPE.many(),
    flexible=flag("flexible"),
    rigid=Keyed("rigid", count()).optional(),
    hardened=Keyed("hardened", count()).optional(0),
)
def armor(
    who: Ids,
    dr: int | None,
    places: tuple[str, ...],
    types: tuple[str, ...],
    flexible: bool,
    rigid: int | None,
    hardened: int,
) -> Command:
    """Set DR at locations, against damage types, or both; it replaces the general figure there. `rigid N` is
    the part that lies on top of flexible armor."""
    soft = max((dr or 0) - (rigid or 0), 0) if flexible or rigid is not None else 0
    return SetArmor(who, dr, tuple(dict.fromkeys(places)), tuple(dict.fromkeys(types)), soft, hardened)


@verb("body", "body wolf quadruped", who=WHO, body=BODY)
def body(who: Ids, body: str) -> Command:
    """Give a combatant another body plan."""
    return SetBody(who, body)


@verb(
    "trait",
    'trait orc "Hard to Kill" 2',
    who=WHO,
    name=Text("NAME", lambda campaign: campaign.rules.traits.names),
    level=count("LEVEL").optional(),
    off=flag("off"),
)
def trait(who: Ids, name: str, level: int | None, off: bool) -> Command:
    """Give a trait, as a sheet spells it, or take it off."""
    return SetTrait(who, Trait(name, 0 if off else level))


@verb(
    "skill",
    "skill ada Stealth 13",
    who=WHO,
    name=Text("NAME"),
    level=level_or_off("LEVEL"),
    attribute=Choice(ATTRIBUTES).optional(""),
)
def skill(who: Ids, name: str, level: int | None, attribute: str) -> Command:
    """Give a skill, based on its usual attribute unless told, or take it off."""
    return SetSkill(who, name, level, attribute)


@verb("note", "note ogre Owes Ada a favour", who=WHO_BEFORE_TEXT, text=Rest("TEXT"))
def note(who: Ids, text: str) -> Command:
    """Add a line to a combatant's notes."""
    return WriteNotes(who, text, append=True)
