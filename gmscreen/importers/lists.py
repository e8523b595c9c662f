"""Attacks, traits and skills as stat blocks and spreadsheets write them."""

import re

from msgspec.structs import replace

from gmscreen.importers.draft import Draft, tidied
from gmscreen.importers.weapons import Printed, damage_in, weapon_from, whole
from gmscreen.rules.character import Armor, Character, Sheet, Trait
from gmscreen.rules.damage import read_type
from gmscreen.rules.weapons import QUALITIES, Spell

FIGURES = {
    "reach": r"Reach:? ?((?:C|\d+)(?: ?[,-] ?(?:C|\d+)(?![\dd]))*\*?)",
    "range": r"Ranged?:? ?(\d[\d,.]*(?<![.,])(?: ?/ ?\d[\d,.]*(?<![.,]))?)",
    "acc": r"Acc:? ?(\d+(?:\+\d+)?)",
    "rof": r"RoF:? ?(1/[2-9]\b|\d+(?: ?x ?\d+)?[!~*]?)",
    "shots": r"Shots:? ?((?:T|\d+(?:\+1)?)(?: ?\(\d+i?\))?)",
    "rcl": r"Rcl:? ?[-−]?(\d+)",
    "bulk": r"Bulk:? ?(-?\d+)",
    "st": r"\bST:? ?(\d+[†‡B]*)",
    "malf": r"Malf\.?:? ?(\d+|Crit\b)",
    "half": r"1/2D:? ?(\d[\d,]*(?<!,))",
    "max": r"Max:? ?(?!\d+d)(\d[\d,]*(?<!,))",  # with dice it is a cap on damage
    "ss": r"\bSS:? ?(\d{1,2})",
    "weight": r"\bweight:? ?(\d{1,6}(?:\.\d{1,3})?)(?=[,;]|\.?\s*$)",
    "parry": r"Parry:? ?([+-]?\d+[UF]?)",
}
PLACES = {
    "limbs": ["arm", "leg"],
    "head": ["skull", "face"],
    "extremities": ["hand", "foot"],
    "torso": ["torso", "groin"],
}
_FIGURES = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in FIGURES.items()}
_COST = re.compile(r"\[(-?\d{1,4})\]")
_QUALITY = re.compile(rf"(?<=[,.;] )({'|'.join(QUALITIES)})(?=[,.;]|$)", re.IGNORECASE)


def read_attack(
    draft: Draft, name: str, skill: int | None, text: str, resisted: str, parry: str = "yes"
) -> None:
    """One that does no damage, or is only resisted, is for the GM to run from the notes."""
    whole_line, found = f"{name} ({resisted or skill}): {text}".rstrip("•; "), {}
    qualities = [each.lower() for each in _QUALITY.findall(text)]
    text = _QUALITY.sub("", text)
    for figure, pattern in _FIGURES.items():
        if (figure not in ("ss", "weight") or figure not in draft.rules.lacks) and (
            match := pattern.search(text)
        ):
            found[figure], text = match[1], f"{text[: match.start()]}{text[match.end() :]}"
    reach = found.pop("range", "") or "/".join(filter(None, (found.get("half"), found.get("max"))))
    own_parry = found.pop("parry", "")
    figures = {key: value for key, value in found.items() if key not in ("half", "max")}
    ranged = bool(reach or found.keys() & {"acc", "rof", "shots"})
    text = re.sub(r"(?<![,.; ])[,.; ]+follow-up", " follow-up", text)
    damage, rest = damage_in(text)
    other = re.match(r"or (.*)", rest) if damage else None
    modes = [text.removesuffix(rest).strip(), other[1]] if other and damage_in(other[1])[0] else [text]
    for mode in modes if damage and skill is not None else ():
        assert skill is not None
        printed = Printed(name, skill, mode, ranged, parry=own_parry or parry, range=reach, **figures)
        weapon, score, rest = weapon_from(printed, third=draft.third)
        relative = own_parry[:1] in ("+", "-")
        weapon = replace(
            weapon,
            qualities=tuple(dict.fromkeys((*weapon.qualities, *qualities))),
            parry=score or 0 if relative else 0,
            rcl=max(abs(whole(found.get("rcl", "")) or 0), draft.rules.least_recoil),
        )
        draft.weapons.append((weapon, None if relative else score))
    if not damage or skill is None or re.search(r"\w", rest):
        draft.notes.append(whole_line)


def _items(text: str, *, costs: bool = False) -> list[str]:
    """Parted by semicolons, or where there are none by commas, but never inside brackets."""
    text = " ".join(
        re.sub(r"\[(?!-?\d{1,4}\])[^\]]{0,20}\]" if costs else r"\[[^\]]{0,20}\]", "", text).split()
    )
    masked = re.sub(r"\([^()]*\)", lambda inner: "_" * len(inner[0]), text)
    cuts = [each.start() for each in re.finditer(";" if ";" in masked else r",(?! Very\b)", masked)]
    return [
        item
        for start, end in zip((-1, *cuts), (*cuts, None), strict=True)
        if (item := text[start + 1 : end].strip(" .*"))
    ]


def place_dr(draft: Draft, dr: int, words: str) -> bool:
    """Give DR to the locations, or against the damage types, that `words` list. False if any is neither."""
    pieces = []
    for word in filter(None, map(str.strip, re.split(r" and | or |[,/]", words))):
        places = [
            part.name for part in draft.rules.parts if word in (part.name, f"{part.name}s", *part.aliases)
        ]
        if kind := read_type(word):
            pieces.append(Armor(dr, type=kind))
        elif places := PLACES.get(word) or places[:1]:
            pieces += (Armor(dr, place) for place in places)
        else:
            return False
    draft.armor += pieces
    return bool(pieces)


def limited_dr(draft: Draft, dr: int, aside: str) -> bool:
    """Whether DR with this aside is for only some places or attacks, as in `(Skull only)` or `(torso)`."""
    aside = aside[:200]
    only = re.search(
        r"([a-z ,/]+) only|(?:limited|partial), ([a-z ]+)|only (?:vs\.?|against) ([a-z ]+)", aside
    )
    if place_dr(draft, dr, next(filter(None, only.groups())) if only else aside.strip(" ()")):
        return True
    if only:
        draft.assumed.append(f"DR {dr} {aside.strip()} is left for you to apply")
    return bool(only)


def read_traits(draft: Draft, text: str) -> None:
    for priced in _items(text, costs=draft.third):  # only the 3rd edition totals points
        item, cost = " ".join(_COST.sub("", priced).split()).strip(" .*"), _COST.search(priced)
        if dr := re.match(r"(?:DR|Damage Resistance) (\d{1,6})\b(.*)", item):
            aside = dr[2].lower()
            if not limited_dr(draft, int(dr[1]), aside):
                draft.stats.setdefault("dr", int(dr[1]))
                draft.stats.setdefault("flexible", int(dr[1]) * bool(re.search("tough skin|flexible", aside)))
        control = re.search(r" ?\((6|9|12|15)\)$", item)
        name = item[: control.start()] if control else item
        counted = draft.rules.bearing(
            Character(sheet=Sheet(traits=(draft.rules.traits.spelled(Trait(name)),))), None
        )
        if not counted and (reputed := re.fullmatch(r"(?:Reputation|Charisma) ([+-]?\d)(.*)", name)):
            draft.add_reaction(f"for {name.split()[0]}{reputed[2]}", int(reputed[1]))
        draft.add_trait(
            name, control=int(control[1]) if control else None, points=int(cost[1]) if cost else None
        )
        if len(name) > len(tidied(name)):
            draft.notes.append(item)


def read_skills(draft: Draft, text: str, *, spells: bool = False) -> str:
    """Gives what was not understood."""
    unread = []
    for item in _items(text):
        match = re.fullmatch(
            r"(.+?)(?: \((?:E|A|H|VH)\))?(?: (ST|DX|IQ|HT|Will|Per)(?:[+-]\d+)?)?"
            r" ?[- ] ?(\d{1,2})[*†‡]*(?:\. (.*))?",
            item,
        )
        if not match:
            unread.append(item)
            continue
        name = re.sub(r"/TL\d*\^?", "", match[1])
        unread += filter(None, [match[4]])
        if spells:
            draft.spells.append(Spell(tidied(name), int(match[3])))
        else:
            draft.add_skill(name, int(match[3]), (match[2] or "").lower())
    return "; ".join(unread)
