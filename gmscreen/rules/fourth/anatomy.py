"""What a blow finds at a location: the part, Injury Tolerance, DR and the wounding multiplier."""

from fractions import Fraction
from functools import lru_cache

from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.body import Part, Region
from gmscreen.rules.character import Character
from gmscreen.rules.common import with_side
from gmscreen.rules.damage import PIERCING, TYPES
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.wording import listed
from gmscreen.rules.wounds import Exposure

HEAD = ("skull", "face", "eye")
KNOCKDOWN = {"skull": -10, "eye": -10, "face": -5, "vitals": -5, "groin": -5}  # major wounds only (B420)


class Site(Record, frozen=True):
    location: str  # with its side, and moved if the character lacks the part
    part: Part
    region: Region  # whose rules the wound follows
    tolerance: str  # Unliving, Homogenous, Diffuse or nothing

    @property
    def natural_dr(self) -> int:
        return self.part.natural_dr if self.region == self.part.region else 0


def site(rules: Ruleset, who: Character, location: str, damage_type: str) -> Site:
    traits, body = rules.traits.levels(who.sheet), rules.body_of(who)
    location = "torso" if damage_type == "fat" else body.find(location)
    part = body.part(location)
    if traits.keys() & set(part.lacking):
        location = location.removesuffix(part.name) + part.within
    lacking = (("No Eyes", ("eye",), "face"), ("No Head", HEAD[:2], "torso"), ("No Neck", ("neck",), "torso"))
    for trait, regions, instead in lacking:  # B61
        if trait in traits and body.part(location).region in regions:
            location = body.nearest(instead)
    part = body.part(location)
    location = with_side(who, location, part)

    region = part.region
    tolerance = next((name for name in ("Diffuse", "Homogenous", "Unliving") if name in traits), "")
    if region in ("skull", "eye") and "No Brain" in traits:
        region = "torso" if "No Head" in traits else "face"
    if (
        tolerance in ("Diffuse", "Homogenous")
        or (region in ("vitals", "groin") and "No Vitals" in traits)
        or (region == "groin" and not who.sheet.male)
        or (region in ("skull", "eye") and damage_type == "tox")
    ):
        region = "torso"
    return Site(location, part, region, tolerance)


@lru_cache(maxsize=8)
def _multipliers(rules: Ruleset) -> dict[str, dict[str, Fraction]]:
    rows = rules.wounding
    return {name: {kind: Fraction(value) for kind, value in row.items()} for name, row in rows.items()}


def reaching(rules: Ruleset, part: Part) -> tuple[str, ...]:
    """The damage types that can strike the part."""
    if part.region == "vitals":
        return tuple(_multipliers(rules)["vitals"])
    return tuple(
        kind
        for kind in TYPES
        if not part.types or kind in part.types or (kind in PIERCING and "pi" in part.types)
    )


def multiplier(rules: Ruleset, where: Site, damage_type: str) -> tuple[Fraction, str]:
    """The wounding multiplier, and what sets it (B379-380, B398-400)."""
    if where.region == where.part.region and damage_type not in (able := reaching(rules, where.part)):
        names = listed(dict.fromkeys("piercing" if kind in PIERCING else TYPES[kind] for kind in able))
        raise Refusal(f"Only {names} attacks reach the {where.part.name}, not {TYPES[damage_type]} (B399).")
    factor, reason = _usual_multiplier(_multipliers(rules), where, damage_type)
    extra = Fraction(where.part.extra_multiplier)
    return factor + extra, where.part.name if extra else reason


def _usual_multiplier(
    rows: dict[str, dict[str, Fraction]], where: Site, damage_type: str
) -> tuple[Fraction, str]:
    tolerance = "" if where.region in ("skull", "eye", "vitals") else where.tolerance
    order: tuple[str, ...] = (tolerance,) if where.region == "torso" else (tolerance, where.region)
    if where.region in ("face", "neck") and damage_type not in ("imp", *PIERCING):
        order = order[::-1]  # Unliving goes by location for these (B380)
    elif damage_type == "tox" and where.part.region in ("skull", "eye") and tolerance in ("", "Unliving"):
        order = (*order, where.part.region)  # it wounds as at the torso, but a house table has a cell for it
    for row in order:
        if damage_type in rows.get(row, ()):
            return rows[row][damage_type], row
    return rows["torso"][damage_type], TYPES[damage_type]


def limb_count(rules: Ruleset, who: Character, limb: str) -> int:
    traits = rules.traits.levels(who.sheet)
    extra = {"arm": 2 + traits.get("Extra Arms", 0), "leg": traits.get("Extra Legs", 2)}
    return max(2, extra.get(limb, 2), rules.body_of(who).limbs.get(limb, 2))


def crippling_threshold(rules: Ruleset, who: Character, where: Site) -> Fraction | None:
    """Injury over this cripples the part (B420-421)."""
    if where.tolerance == "Diffuse" or where.part.cripples_at == 0:
        return None
    hp, count = rules.statistics(who).max_hp, limb_count(rules, who, where.part.limb)
    if where.part.cripples_at:  # a joint weakens with the number of limbs, as its limb does
        return Fraction(hp, where.part.cripples_at) * Fraction(2, count)
    share = {"limb": Fraction(1, count), "extremity": Fraction(2, 3 * count), "eye": Fraction(1, 10)}
    return hp * share[where.part.region] if where.part.region in share else None


def critical_table(rules: Ruleset, who: Character, location: str, damage_type: str) -> str:
    region = site(rules, who, location, damage_type).part.region
    return "head" if region == "face" or (region in HEAD and damage_type != "tox") else "hit"


def exposure(rules: Ruleset, who: Character, location: str, damage_type: str) -> Exposure:
    where = site(rules, who, location, damage_type)
    body = rules.body_of(who)
    aimed_at = body.part(body.find(location))
    shielded = (who.sheet.db or who.sheet.block is not None) and location in ("left arm", "left hand")
    dr = body.armor(who.sheet, where.location, damage_type).dr + where.natural_dr
    try:
        notes = [f"×{shown(multiplier(rules, where, damage_type)[0])}"]
    except Refusal:
        able = ("pi" if kind in PIERCING else kind for kind in reaching(rules, where.part))
        return Exposure(aimed_at.penalty, dr, f"{listed(dict.fromkeys(able))} only")
    if who.has(f"crippled {where.location}"):
        notes.append("crippled")
    elif (threshold := crippling_threshold(rules, who, where)) is not None:
        notes.append(f"{int(threshold) + 1} {'blinds' if where.part.region == 'eye' else 'cripples'}")
    if where.region in KNOCKDOWN:
        notes.append(f"knockdown −{-KNOCKDOWN[where.region]}")
    if where.tolerance == "Diffuse":
        notes.append(f"at most {diffuse_cap(damage_type)}")
    return Exposure(aimed_at.penalty * (2 if shielded else 1), dr, ", ".join(notes))


def diffuse_cap(damage_type: str) -> int:
    return 1 if damage_type == "imp" or damage_type in PIERCING else 2  # B380


def shown(factor: Fraction) -> str:
    return f"{float(factor):g}" if factor > 1 and factor.denominator == 2 else str(factor)
