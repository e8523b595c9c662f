"""GCS sheets, versions 2 to 5. Their formulas are scripts, so only the saved results are read."""

import binascii
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from math import ceil

from msgspec.structs import replace

from gmscreen.importers.bodies import Place, rolls_in, set_armor, set_body
from gmscreen.importers.draft import Draft, tidied
from gmscreen.importers.gcs_file import (
    DEEPEST,
    BodyType,
    Feature,
    GcsSheet,
    Location,
    Row,
    Usage,
    active,
    decoded,
    number_of,
)
from gmscreen.importers.weapons import Printed, damage_in, weapon_from, whole
from gmscreen.rules.character import ATTRIBUTES, Trait
from gmscreen.rules.measures import POUNDS, load_level
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.time import UNITS
from gmscreen.rules.weapons import Spell

STAT_IDS = {name: name for name in (*ATTRIBUTES, "hp", "fp")} | {"basic_speed": "speed", "basic_move": "move"}
TOTAL_IDS = {
    "vision": "vision",
    "hearing": "hearing",
    "taste_smell": "taste",
    "touch": "touch",
    "fright_check": "fright",
}
WEAPON_KEYS = {key: key for key in ("damage", "reach", "parry", "range", "shots", "bulk")} | {
    "acc": "accuracy",
    "rof": "rate_of_fire",
    "rcl": "recoil",
    "st": "strength",
}
DETAILED = ("injury tolerance", "vulnerability")  # their modifiers say what they are


@lru_cache(maxsize=4096)
def _pounds(text: str) -> Fraction:
    match = re.match(r"\s*(\d{1,15}(?:\.\d{1,9})?)\s*([a-z#]*)", text.replace(",", "").lower())
    return Fraction(match[1]) * POUNDS.get(match[2].removesuffix("s"), 1) if match else Fraction(0)


def read_gcs(data: bytes, rules: Ruleset, fallback_name: str) -> Draft:
    sheet = decoded(data)
    draft, profile = Draft(rules, sheet.profile.name.strip() or fallback_name), sheet.profile
    draft.male = not profile.gender.lower().startswith(("f", "w"))
    draft.notes += [f"Player: {profile.player_name}"] * bool(profile.player_name)
    with suppress(ValueError):
        draft.portrait = binascii.a2b_base64(profile.portrait)
    traits, gear = list(active(sheet.traits or sheet.advantages)), list(active(sheet.equipment, gear=True))
    skills, spells = list(active(sheet.skills)), list(active(sheet.spells))
    flexible = sum(_trait(draft, row) for row in traits if row.children is None)
    for row in skills:
        if row.children is None and number_of(row.calc.get("level")) > 0:
            draft.add_skill(
                row.title, int(number_of(row.calc["level"])), row.difficulty.lower().partition("/")[0]
            )
    draft.spells = list(
        {
            row.title: _spell(row) for row in spells if row.title and number_of(row.calc.get("level")) > 0
        }.values()
    )
    draft.stats["sm"] = number_of(profile.SM) + _features(draft, (*traits, *skills, *gear))
    included = _shield(draft, gear)
    _attributes(draft, sheet, included)
    for row in (*gear, *traits, *skills, *spells):
        for weapon in row.weapons or ():
            if not weapon.hide:
                _weapon(draft, row, weapon, included)
    if body := sheet.settings.body_type or sheet.settings.hit_locations:
        _body(draft, body, flexible)
    draft.notes += (row.text or row.markdown for row in active(sheet.notes))
    return draft


def _trait(draft: Draft, row: Row) -> int:
    """Gives the flexible DR that it grants."""
    name, level = row.title, int(row.level) or None
    key = name.lower()
    unruled = not draft.rules.traits.rules_of(Trait(name))  # details could pass for a ruled trait's level
    if row.modifiers and (unruled or key.startswith((*DETAILED, "extra legs"))):
        chosen = [each for each in active(row.modifiers) if each.children is None]
        details = [each.filled(each.name, row) + f" {int(each.level)}" * (each.level > 1) for each in chosen]
        if key.startswith("damage resistance"):
            draft.add_trait(f"{name} ({'; '.join(details)})" if details else name, level)
            return (level or 0) * any(each.lower().startswith(("tough skin", "flexible")) for each in details)
        if key.startswith("extra legs"):
            level = next((int(each[0]) for each in details if each[:1].isdecimal()), None)
        elif details:
            name = f"{name.removesuffix(')')}{'; ' if name.endswith(')') else ' ('}{'; '.join(details)})"
    if key.startswith(("vulnerability", "extra legs (")):
        level = None
    draft.add_trait(name, level, int(number_of(row.cr)) or None)
    return 0


def _spell(row: Row) -> Spell:
    lasts = re.match(r"(\d{1,4}) ?([a-z]+)", row.duration.lower())
    seconds = int(lasts[1]) * UNITS[lasts[2]] if lasts and lasts[2] in UNITS else None
    cost, upkeep = abs(whole(row.casting_cost) or 0), whole(row.maintenance_cost)
    upkeep = {"same": cost, "half": -(-cost // 2)}.get(row.maintenance_cost.lower(), upkeep and abs(upkeep))
    resisted = row.resist.lower() if row.resist.lower() in ATTRIBUTES else ""
    return Spell(
        tidied(row.title),
        min(int(number_of(row.calc["level"])), 100),
        cost,
        upkeep if seconds else None,
        seconds or None,
        resisted,
    )


def _granted(row: Row) -> Iterator[tuple[Feature, float]]:
    for owner in (row, *active(row.modifiers)) if row.modifiers else (row,):
        for feature in owner.features or ():
            yield (
                feature,
                number_of(feature.amount) * ((owner.level or row.level) if feature.per_level else 1),
            )


def _features(draft: Draft, rows: Iterable[Row]) -> float:
    """Gathers the reaction modifiers, and gives the bonus to SM."""
    size = 0.0
    for row in rows:
        for feature, amount in _granted(row):
            if feature.type == "reaction_bonus":
                draft.add_reaction(row.filled(feature.situation), int(amount))
            elif feature.type == "attribute_bonus" and feature.attribute == "sm":
                size += amount
    return size


def _shield(draft: Draft, gear: list[Row]) -> int:
    """Sets DB, and gives how much of it the saved defenses include."""
    included, beside = 0, 0
    for row in gear:
        features = list(_granted(row))
        bonuses = {f.attribute: int(amount) for f, amount in features if f.type == "attribute_bonus"}
        blocks = any(whole(str(weapon.calc.get("block", ""))) for weapon in row.weapons or ())
        if blocks or re.search("shield|buckler|cloak", row.description.lower()):
            included += max(min(bonuses.get(name, 0) for name in ("dodge", "parry", "block")), 0)
            conditional = (
                amount
                for f, amount in features
                if f.type == "conditional_modifier"
                and re.search(r"dodge|defen[sc]e|\bdb\b", f.situation.lower())
            )
            beside = max(beside, int(max(conditional, default=0)))
    draft.stats["db"] = max(included, beside)
    return included


def _carried(rows: list[Row] | None, depth: int = 0) -> Fraction:
    total = Fraction(0)
    for row in rows or ():
        if "extended_weight" in row.calc:
            total += _pounds(str(row.calc["extended_weight"]))
        elif depth < DEEPEST:
            count = 1 if row.quantity is None else Fraction(number_of(row.quantity))
            total += (_pounds(str(row.weight or "")) + _carried(row.children, depth + 1)) * count
    return total


def _attributes(draft: Draft, sheet: GcsSheet, shield: int) -> None:
    saved = {each.attr_id: each.calc for each in sheet.attributes or () if "value" in each.calc}
    values, stats = {key: number_of(calc["value"]) for key, calc in saved.items()}, draft.stats
    stats |= {"fp": 0} | {stat: values[key] for key, stat in STAT_IDS.items() if key in values}
    draft.totals = {name: int(values[key]) for key, name in TOTAL_IDS.items() if key in values}
    draft.hp_lost, draft.fp_lost = (
        int(values[pool] - number_of(saved[pool].get("current", values[pool]))) if pool in saved else 0
        for pool in ("hp", "fp")
    )
    if "move" in values:
        stats["move"] = values["move"]
    if "dodge" in values or (sheet.calc and "speed" in stats):  # the saved Dodge may have been halved
        stats["dodge"] = (
            int(values.get("dodge", stats.get("speed", 0) + 3))
            + number_of(sheet.calc.get("dodge_bonus"))
            - shield
        )
    lift = _pounds(str(sheet.calc.get("basic_lift", "")))
    # The saved Basic Lift may have been lowered by fatigue.
    if not lift or ("fp" in values and 3 * (values["fp"] - draft.fp_lost) <= values["fp"]):
        lift = draft.rules.basic_lift(
            max(int(stats.get("st", 10) + number_of(sheet.calc.get("lifting_st_bonus"))), 0)
        )
    load = _carried(sheet.equipment)
    stats |= {"load": ceil(load)} if load else {}
    stats["enc"] = load_level(load, lift)


def _weapon(draft: Draft, row: Row, weapon: Usage, shield: int) -> None:
    calc, usage = weapon.calc, row.filled(weapon.usage)
    ranged = weapon.type == "ranged_weapon" if weapon.type else weapon.id.startswith("W")
    name = row.title if not usage or len(row.weapons or ()) == 1 else f"{row.title} ({usage})"
    name = usage if usage and row.title.lower().startswith("natural attack") else name

    def figure(key: str) -> str:
        return str(calc.get(key, getattr(weapon, key, "")))

    if block := whole(figure("block")):
        draft.stats["block"] = max(draft.stats.get("block", 0), block - shield)
    level = int(number_of(calc.get("level")))
    figures = {ours: figure(theirs) for ours, theirs in WEAPON_KEYS.items()}
    printed = Printed(name, level, ranged=ranged, hints=f"{row.title} {usage}", **figures)
    read, parry, rest = weapon_from(printed)
    if remarks := row.filled(weapon.usage_notes).strip():
        draft.notes.append(f"{name} ({level}): {remarks}")
        if linked := re.search(r"follow-?up:? (.*)", remarks, re.IGNORECASE):
            read = replace(read, follow_up=read.follow_up or damage_in(linked[1])[0])
    if read.damage and level > 0:
        load = int(draft.stats["enc"]) * read.has("fencing")  # which the rules take off again
        draft.weapons.append((read, parry and parry - shield + load))
    if rest or level <= 0 or not read.damage:
        draft.notes.append(
            f"{name} ({level or 'no skill'}): {printed.damage or 'no damage'}"
            + f", {rest}" * (bool(rest) and rest not in printed.damage)
        )


def _locations(body: BodyType, depth: int = 0) -> Iterator[tuple[Location, bool]]:
    for location in body.locations:
        yield location, not depth
        if location.sub_table and depth < DEEPEST:
            yield from _locations(location.sub_table, depth + 1)


def _body(draft: Draft, table: BodyType, flexible: int) -> None:
    locations = list(_locations(table))
    places = tuple(
        Place(
            each.id,
            each.table_name,
            each.hit_penalty,
            rolls_in(str(each.calc.get("roll_range", ""))) if top else None,
        )
        for each, top in locations
    )
    body, names = set_body(draft, table.name, table.roll, places)
    if not all(top for _, top in locations):
        draft.assumed.append("the parts of a location can be aimed at, but are not rolled for")
    totals: dict[str, dict[str, int]] = {}
    for name, (location, _) in zip(names, locations, strict=True):
        dr = location.calc.get("dr", 0)
        by_type = (
            {kind: int(number_of(value)) for kind, value in dr.items()}
            if isinstance(dr, dict)
            else {"all": int(number_of(dr))}
        )
        everything = by_type.pop("all", 0)
        totals.setdefault(
            name, {"": everything} | {kind: everything + more for kind, more in by_type.items() if more}
        )
    set_armor(draft, body, totals, dict.fromkeys(totals, flexible))
