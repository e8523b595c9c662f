"""A blow as it is typed: `9 cut neck`, or at speed `9cn`."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from gmscreen.campaign.records import Campaign
from gmscreen.campaign.steps.blows import Hit
from gmscreen.commands import words
from gmscreen.commands.combat_slots import DISTANCE, WHOLE_DAMAGE, Extensible
from gmscreen.commands.grammar import Parsed, Verb
from gmscreen.commands.slots import (
    MODIFIERS,
    Choice,
    Keyed,
    Line,
    Pattern,
    Phrase,
    Rank,
    Slot,
    Taken,
    count,
    flag,
)
from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.character import Character
from gmscreen.rules.damage import Damage, read_type, split_damage
from gmscreen.rules.dice import parse_dice
from gmscreen.rules.success import Modifiers, total_of
from gmscreen.rules.wording import fold, listed

# No letter is in both, so either may be left out.
TYPE_KEYS = {
    "c": "cut",
    "r": "cr",
    "i": "imp",
    "p": "pi",
    "p-": "pi-",
    "p+": "pi+",
    "p++": "pi++",
    "b": "burn",
}
LOCATION_KEYS = {
    "t": "torso",
    "v": "vitals",
    "s": "skull",
    "f": "face",
    "e": "eye",
    "n": "neck",
    "g": "groin",
    "a": "arm",
    "h": "hand",
    "l": "leg",
    "o": "foot",
    "?": "random",
}
_TYPE_LETTER = r"p\+\+|p[+-]|[cripb]"
_SHORTHAND = re.compile(rf"({_TYPE_LETTER})?([{''.join(LOCATION_KEYS)}])?(!)?")


class Particulars(Record, frozen=True):
    type: str = ""
    location: str = ""
    critical: bool = False


def locations(campaign: Campaign) -> dict[str, str]:
    """Those of the humanoid, and of any other body here."""
    rules = campaign.rules
    bodies = {
        (who.sheet.body, who.sheet.own_body): rules.body_of(who)
        for who in (Character(), *campaign.combatants)
    }
    aliases = {alias: part.name for part in rules.body.parts for alias in part.aliases}
    return aliases | {name: name for body in bodies.values() for name in body.locations}


def _particulars(text: str, campaign: Campaign) -> Particulars | None:
    word = text.removesuffix("!")
    if damage_type := read_type(word):
        return Particulars(damage_type, critical=word != text)
    if location := next((place for name, place in locations(campaign).items() if fold(name) == word), ""):
        return Particulars(location=location, critical=word != text)
    if keys := _SHORTHAND.fullmatch(text):
        return Particulars(TYPE_KEYS.get(keys[1], ""), LOCATION_KEYS.get(keys[2], ""), bool(keys[3]))
    return None


class Amount(Slot):
    """Dice or a number, a divisor, and any letters that are joined on."""

    example = "9 cut or 2d+1 imp"

    def take(self, line: Line, at: int) -> Taken:
        if not re.match(r"\d|d\d", line.words[at].key):
            return None
        for phrase, used in line.phrases(at):
            damage, rest = split_damage(phrase.replace(",", "") if _thousands(phrase) else phrase) or (
                None,
                "",
            )
            joined_on = not rest or not phrase.endswith(f" {rest}")
            if (
                damage
                and joined_on
                and " " not in rest
                and (particulars := _particulars(rest, line.campaign))
            ):
                return (damage, particulars), used
        return None


def _thousands(phrase: str) -> bool:
    return bool(re.fullmatch(r"\d{1,3}(,\d{3})+[^,]*", phrase))


class DamageType(Phrase):
    rank = Rank.KEYWORD

    def __init__(self) -> None:
        super().__init__("TYPE", read_type)

    def choices(self, campaign: Campaign) -> Iterable[str]:
        return campaign.rules.damage_types


class Shorthand(Slot):
    rank = Rank.TEXT

    def take(self, line: Line, at: int) -> Taken:
        particulars = _particulars(line.words[at].key or " ", line.campaign)
        return (particulars, 1) if particulars else None


AMOUNT = Amount("DAMAGE")
TYPE = DamageType()
LOCATION = Extensible(lambda campaign: locations(campaign) | {"random": "random"}, "LOCATION")
BODY = Choice(lambda campaign: list(campaign.rules.bodies), "BODY")
BLOW: dict[str, Slot] = {
    "amount": AMOUNT,
    "damage_type": TYPE.optional(""),
    "location": LOCATION.optional(""),
    "explosive": flag("ex"),
    "fragments": Pattern("[DICE]", r"\[.+\]", lambda text: parse_dice(text[1:-1])).optional(),
    "distance": Keyed("at", DISTANCE).optional((0,)),
    "chinks": flag("chinks"),
    "half": flag("half"),
    "shotgun": flag("shotgun"),
    "follow_up": Keyed("follow-up", WHOLE_DAMAGE).optional(),
    "crit": Choice({"crit": True, "critical": True}, "crit").optional(False),
    "dr": Keyed("dr", count()).optional(),
    "behind": flag("behind"),
    "modifiers": MODIFIERS,
}


def typed_damage(amount: tuple[Damage, Particulars], damage_type: str) -> Damage:
    return replace(amount[0], type=_only("type", (damage_type, amount[1].type)) or "cr")


def _only(what: str, said: Iterable[str]) -> str:
    given = list(dict.fromkeys(filter(None, said)))
    if len(given) > 1:
        raise Refusal(f"A blow has one {what}, not {listed(given)}.")
    return "".join(given)


def build_hit(
    basis: Hit,
    amount: tuple[Damage, Particulars],
    damage_type: str,
    location: str,
    crit: bool,
    dr: int | None,
    behind: bool,
    modifiers: Modifiers,
    letters: tuple[Particulars, ...] = (),
    **more: Any,
) -> Hit:
    """`basis` gives the targets, and whatever the words leave unsaid."""
    said = (*letters, amount[1], Particulars(damage_type, location))
    damage = replace(amount[0], type=_only("type", (p.type for p in said)) or basis.damage.type)
    return replace(
        basis,
        damage=replace(
            damage.plus(total_of(modifiers)),
            explosive=more["explosive"] or bool(more["fragments"]),
            fragments=more["fragments"],
        ),
        distance=more["distance"][0],
        chinks=more["chinks"],
        half=more["half"],
        shotgun=more["shotgun"],
        follow_up=more["follow_up"],
        location=_only("location", (p.location for p in said)) or basis.location,
        critical=crit or basis.critical or any(p.critical for p in said),
        dr=basis.dr if dr is None else dr,
        behind=behind or basis.behind,
    )


def read_blow(text: str, basis: Hit, campaign: Campaign) -> Parsed:
    """The tracker's blow field: the words of `hit` without the names, so that single letters are free."""
    slots = BLOW | {"letters": Shorthand("").many()}
    verb = Verb("a blow:", (), slots, lambda **values: build_hit(basis, **values), "")
    return verb.read(text, words.split(text), campaign, ())


def reaimed(text: str, location: str, campaign: Campaign) -> str:
    """A half-typed blow, with `location` in place of any that it names."""
    names = "|".join(name.replace(" ", "[ -]?") for name in (*locations(campaign), "random", "left", "right"))
    letter = f"(?:{_TYPE_LETTER})?)[{''.join(LOCATION_KEYS)}]"
    # After a verb, letters may be names.
    ahead = r"[\d)]\s*|\s" if text.lstrip()[:1].isdigit() else r"\s\d[\dd+x().-]*"
    rest = re.sub(rf"(?i)(?:\s+|(?<=\d))(?:{names})(?!\S)", "", text)
    rest = re.sub(rf"(?i)((?:{ahead}){letter}(?=!?(?!\S))", r"\1", rest).rstrip()
    return f"{rest} {location.replace(' ', '-')} "
