"""Weapons, spells and explosions."""

import re
from typing import Any

from msgspec.structs import replace

from gmscreen.campaign.records import Ids
from gmscreen.campaign.step import Command, RollsFor
from gmscreen.campaign.steps.arms import RemoveWeapon, SetAmmunition, SetWeapon
from gmscreen.campaign.steps.blows import Afflict, Blast
from gmscreen.campaign.steps.results import RollCritical
from gmscreen.campaign.steps.spells import Cast, ForgetSpell
from gmscreen.commands.blows import LOCATION
from gmscreen.commands.combat_slots import AFFLICTION, DISTANCE, WEAPON, WHOLE_DAMAGE
from gmscreen.commands.grammar import verb
from gmscreen.commands.slots import (
    MODIFIERS,
    NUMBER,
    SECRET,
    TIME,
    Choice,
    Keyed,
    Line,
    Pattern,
    Phrase,
    Slot,
    Taken,
    Text,
    count,
    flag,
    level_or_off,
)
from gmscreen.commands.who import WHO, Who, one, one_if_any
from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.character import ATTRIBUTES
from gmscreen.rules.damage import Damage
from gmscreen.rules.distance import read_distance
from gmscreen.rules.measures import read_weight
from gmscreen.rules.weapons import MALF_CRIT, QUALITIES, Affliction, Spell, Weapon
from gmscreen.rules.wording import fold


def read_ranges(text: str) -> tuple[float | None, float] | None:
    """`100/1500` is 1/2D and Max; one figure is Max alone."""
    *half, most = (read_distance(part) for part in text.split("/", 1))
    return None if most is None or None in half else (next(iter(half), None), most)


class Figures(Record, frozen=True):
    first: int
    second: int | None = None
    quality: str = ""
    turns: int = 1  # to each shot


def _figures(text: str) -> Figures:
    text = re.sub(r"^(\d+)\+1(?=\()", lambda shots: str(int(shots[1]) + 1), text)  # one in the chamber
    first, *more = map(int, re.findall(r"\d+", text))
    if "/" in text:
        return Figures(1, turns=more[0] // max(first, 1))
    marks = {"!": "full-auto", "i": "singly", "*": "selective"}
    return Figures(first, next(iter(more), None), next((marks[mark] for mark in marks if mark in text), ""))


def _pair(usage: str, between: str, example: str) -> Pattern:
    return Pattern(usage, rf"\d{{1,9}}(?:{between})?", _figures, example)


class OwnName(Text):
    """A name runs up to its skill, whatever keywords it holds: Beam Rifle, Small Knife."""

    def take(self, line: Line, at: int) -> Taken:
        words = line.words[at:]
        end = next((i for i, word in enumerate(words) if i and re.fullmatch(r"\d+|off", word.key)), None)
        if not words[0].key or end is None or words[0].key.isdigit():
            return super().take(line, at)
        return " ".join(word.text for word in words[:end]), end


class AfterSkill(Slot):
    """A word that counts only once the skill has been given."""

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot.usage)
        self.slot, self.rank, self.required = slot, slot.rank, slot.required
        self.default, self.repeats = slot.default, slot.repeats
        self.choices = slot.choices  # type: ignore[method-assign]

    def take(self, line: Line, at: int) -> Taken:
        return self.slot.take(line, at) if any(word.key.isdigit() for word in line.words[1:at]) else None


WEIGHT = Phrase("WEIGHT", read_weight, "20lb or 10kg")
WEAPON_WORDS: dict[str, Slot] = {
    "damage": WHOLE_DAMAGE.optional(),
    "acc": Keyed("acc", _pair("N", r"\+\d{1,3}", "5, or 5+2 with a scope")).optional(Figures(0)),
    "ranges": Keyed("range", Phrase("A/B", read_ranges, "100/1500")).optional((None, None)),
    "rof": Keyed("rof", _pair("N", r"x\d{1,4}|[!~*]|/\d{1,3}", "3, or 2x9 for a shotgun")).optional(
        Figures(1)
    ),
    "shots": Keyed(
        "shots", _pair("N", r"(?:\+1)?\(\d{1,5}i?\)", "30, or 30(3) with the time to reload")
    ).optional(Figures(0)),
    "reload": Keyed("reload", count()).optional(),
    "rcl": Keyed("rcl", NUMBER).optional(),
    "bulk": Keyed("bulk", NUMBER).optional(0),
    "malf": Keyed(
        "malf", Pattern("N", r"\d{1,9}|crit\.?", lambda text: int(text) if text.isdigit() else MALF_CRIT)
    ).optional(),
    "weight": Keyed("weight", WEIGHT).optional(0),
    "ss": Keyed("ss", count()).optional(),
    "st": Keyed("st", Pattern("N", r"\d{1,9}[rbm]?[†‡]?", lambda text: _figures(text).first, "9")).optional(
        0
    ),
    "parry": Keyed("parry", NUMBER).optional(0),
    "qualities": Choice(list(QUALITIES), "QUALITY").many(),
    "follow_up": Keyed("follow-up", WHOLE_DAMAGE).optional(),
    "affliction": Keyed("afflicts", AFFLICTION).optional(),
}


@verb(
    "weapon",
    "weapon orc Rifle 13 5d pi acc 5 range 500/3500 rof 12 rcl 2 shots 30(3)",
    who=WHO,
    name=OwnName("NAME"),
    skill=level_or_off("SKILL", "14"),
    **{name: AfterSkill(slot) for name, slot in WEAPON_WORDS.items()},
)
def weapon(who: Ids, name: str, skill: int | None, line: Line, **words: Any) -> Command:
    """Give a weapon, or take it off. With a range it is ranged; otherwise it gives a Parry."""
    if skill is None:
        return RemoveWeapon(who, name)
    if not words["damage"] and not words["affliction"] and fold(name) not in ("slam", "grapple"):
        raise Refusal("DAMAGE is missing, such as sw+1 cut or 2d+2 pi.")
    acc, rof, shots = words["acc"], words["rof"], words["shots"]
    weapon = Weapon(
        name,
        skill,
        qualities=tuple(dict.fromkeys(filter(None, (*words["qualities"], rof.quality, shots.quality)))),
        half_range=words["ranges"][0],
        max_range=words["ranges"][1],
        acc=acc.first,
        scope=acc.second or 0,
        rof=rof.first,
        pellets=1 if rof.second is None else rof.second,
        shots=shots.first,
        reload=words["reload"] or 1 if shots.second is None else shots.second,
        rcl=line.campaign.rules.least_recoil if words["rcl"] is None else abs(words["rcl"]),
        slow=rof.turns,
        pounds=float(words["weight"]),
        bulk=-abs(words["bulk"]),
        **{
            field: words[field]
            for field in ("damage", "malf", "ss", "st", "parry", "follow_up", "affliction")
        },
    )
    return SetWeapon(who, weapon)


@verb("ammo", "ammo sniper rifle 12", who=WHO, **WEAPON, shots=count().optional())
def ammo(who: Ids, weapon: str, weapon_begun: str, shots: int | None) -> Command:
    """Set the shots left, or refill at once. To reload in a fight, take Ready maneuvers."""
    return SetAmmunition(who, weapon or weapon_begun, shots)


@verb(
    "malfunction",
    "malfunction sniper revolver",
    who=WHO.optional(),
    kinds=Choice(["revolver", "beam", "grenade", "modern"], "revolver|beam|grenade|modern").many(),
    secret=SECRET,
)
def malfunction(who: Ids, kinds: tuple[str, ...], secret: RollsFor) -> Command:
    """Roll on the malfunction table. The result lands on WHO, if named."""
    return RollCritical("malfunction", who, tuple(dict.fromkeys(kinds)), rolls_for=secret)


class Placed(Slot):
    """`orc1,orc2 at 3`."""

    rank = WHO.rank
    choices = WHO.choices
    complaint = WHO.complaint

    def take(self, line: Line, at: int) -> Taken:
        who = WHO.take(line, at)
        if who is None:
            return None
        yards = Keyed("at", DISTANCE).take(line, at + who[1]) if at + who[1] < len(line.words) else None
        if yards is None:
            raise Refusal(f"Give the distance of “{line.words[at].text}”, as in: at 3. A direct hit is at 0.")
        return tuple((each, yards[0][0]) for each in who[0]), who[1] + yards[1]


@verb(
    "blast",
    "blast 6d cr ex [2d] orc1 at 0 orc2,orc3 at 3",
    damage=WHOLE_DAMAGE,
    places=Placed("WHO at DISTANCE").many(),
    airburst=flag("airburst"),
)
def blast(damage: Damage, places: tuple[tuple[tuple[int, float], ...], ...], airburst: bool) -> Command:
    """One explosion, rolled once, with its fragments, on targets at their own distances."""
    return Blast(damage, tuple(place for group in places for place in group), airburst)


@verb(
    "afflict",
    "afflict orc HT-3(2) stunned",
    who=WHO,
    affliction=AFFLICTION,
    location=LOCATION.optional("torso"),
)
def afflict(who: Ids, affliction: Affliction, location: str) -> Command:
    """Land an affliction, which DR helps to resist. It lasts a minute for each point of failure, unless `for`
    gives a time."""
    return Afflict(who, affliction, location)


@verb(
    "cast",
    "cast odo Sleep 15 cost 4 resisted ht on orc2 range 3",
    who=WHO,
    name=Text(
        "NAME", lambda campaign: (spell.name for who in campaign.combatants for spell in who.sheet.spells)
    ),
    skill=count("SKILL").optional(),
    cost=Keyed("cost", count()).optional(),
    upkeep=Keyed("upkeep", count()).optional(),
    seconds=Keyed("for", TIME).optional(),
    resisted_by=Keyed("resisted", Choice(ATTRIBUTES, "STAT")).optional(),
    concentration=Choice({"concentration": True}).optional(),
    on=Keyed("on", Who("SUBJECT")).optional(),
    yards=Keyed("range", DISTANCE).optional((0,)),
    modifiers=MODIFIERS,
    force=flag("force"),
    secret=SECRET,
)
def cast(who: Ids, name: str, on: Ids | None, yards: tuple[float], line: Line, **words: Any) -> Command:
    """Cast a spell, and pay for it. Its figures stay on the sheet, so next time the name is enough."""
    caster = line.campaign.find(one(who))
    known = (
        next((spell for spell in caster.sheet.spells if fold(spell.name) == fold(name)), None)
        if caster
        else None
    )
    if known is None and words["skill"] is None:
        raise Refusal(f"“{name}” is not on the sheet yet. Give its skill and cost, as in: {name} 14 cost 2")
    fields = ("skill", "cost", "upkeep", "seconds", "resisted_by", "concentration")
    spell = replace(
        known or Spell(name, 0), **{field: words[field] for field in fields if words[field] is not None}
    )
    subject = one_if_any(on)
    return Cast(
        one(who), spell, subject, yards[0], words["modifiers"], words["force"], rolls_for=words["secret"]
    )


@verb("forget", "forget odo Sleep", who=WHO, name=Text("SPELL"))
def forget(who: Ids, name: str) -> Command:
    """Take a spell off the sheet. To end one that is on, `clear` it."""
    return ForgetSpell(who, name)
