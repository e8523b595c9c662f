"""From damage to injury, in the book's stages (B378-380, B419-421)."""

from fractions import Fraction
from math import prod

from msgspec.structs import replace

from gmscreen.rules.body import SIDES, with_armor
from gmscreen.rules.character import Armor, Character
from gmscreen.rules.damage import TYPES
from gmscreen.rules.effects import (
    AnyEffect,
    Effects,
    Fall,
    HalveDR,
    Mark,
    Multiply,
    Owe,
    Span,
    Tell,
    alters,
    of_kind,
)
from gmscreen.rules.fourth import anatomy
from gmscreen.rules.fourth.anatomy import Site
from gmscreen.rules.fourth.characteristics import hp_per_shock, max_hp
from gmscreen.rules.ruleset import Blow, Ruleset, Wound
from gmscreen.rules.success import Modifier


def wound(rules: Ruleset, who: Character, blow: Blow) -> Wound:
    where = anatomy.site(rules, who, blow.location, blow.damage.type)
    return replace(_wound(rules, who, where, blow), location=where.location)


def _wound(rules: Ruleset, who: Character, where: Site, blow: Blow) -> Wound:
    damage_type = blow.damage.type
    factor, reason = anatomy.multiplier(where, damage_type)
    basic, basic_working = _basic_damage(blow)
    dr, dr_working = _effective_dr(rules, who, where, blow)
    penetrating = max(basic - dr, 0)
    working = f"{basic_working} − {dr_working} = {penetrating}" if dr_working else basic_working
    corroded = _corroded(rules, who, where, basic) if damage_type == "cor" and blow.dr is None else None
    if not penetrating:
        return Wound(basic, dr, 0, f"{working}: nothing gets through (B378)", corroded=corroded)

    if factor != 1:
        working += f", × {anatomy.shown(factor)} {reason}"
    if (vulnerability := rules.traits.vulnerability(who.sheet, damage_type)) > 1:
        factor *= vulnerability
        working += f", × {vulnerability} Vulnerability"
    if (reduction := rules.traits.levels(who.sheet).get("Damage Reduction", 1)) > 1:
        factor /= reduction
        working += f", ÷ {reduction} Damage Reduction"
    injury = max(int(penetrating * factor), 1)
    if damage_type == "fat" and rules.statistics(who).fp is None:
        return Wound(basic, dr, 0, f"{working}, but there are no FP to lose", pool="fp")
    if damage_type == "fat":
        return Wound(basic, dr, injury, f"{working}: {injury} FP (B379)", pool="fp")
    working += " injury" if working.endswith(f"= {penetrating}") else f" = {injury} injury"
    if where.tolerance == "Diffuse" and injury > anatomy.diffuse_cap(damage_type):
        injury = anatomy.diffuse_cap(damage_type)
        working += f", held to {injury} by Diffuse"
    hurt = _injury(rules, who, where, injury, damage_type, blow.critical)
    working += f"{hurt.working} ({'B379' if where.part.region == 'torso' else 'B399'})"
    return replace(hurt, basic_damage=basic, dr=dr, working=working, corroded=corroded)


def direct_injury(rules: Ruleset, who: Character, amount: int, location: str) -> Wound:
    return _injury(rules, who, anatomy.site(rules, who, location or "torso", ""), amount, "", ())


def _basic_damage(blow: Blow) -> tuple[int, str]:
    least = 0 if blow.damage.type == "cr" else 1  # B378
    basic = max(blow.rolled // 2 if blow.half else blow.rolled, least)
    times = prod(effect.by for effect in of_kind(Multiply, blow.critical))
    working = f"{basic} {blow.damage.type}"
    if blow.half:
        working = f"half of {blow.rolled} is {working}"
    elif blow.rolled < least:
        working += " (the least)"
    if times > 1:
        working += f" × {times} critical"
    return basic * times, working


def _effective_dr(rules: Ruleset, who: Character, where: Site, blow: Blow) -> tuple[int, str]:
    armor = rules.body.armor_dr(who.sheet, where.location, blow.damage.type) if blow.dr is None else blow.dr
    dr = armor + where.natural_dr
    stages = [f"{armor} + {where.natural_dr} skull" if where.natural_dr else str(armor)]
    if blow.damage.divisor is None or alters(blow.critical, "ignore-dr"):
        return 0, f"DR 0 ({stages[0]}, ignored)" if dr else ""
    divisor = Fraction(str(blow.damage.divisor))
    if divisor < 1 and dr == 0:  # B379
        dr = 1
        stages = [f"the least against a divisor of {blow.damage.divisor:g}"]
    elif divisor != 1 and dr:
        dr = int(dr / divisor)
        stages.append(f"÷ {blow.damage.divisor:g}")
    for halving in of_kind(HalveDR, blow.critical) if dr else ():
        dr = (dr + (halving.rounding == "up")) // 2
        stages.append("halved")
    if stages == [str(dr)]:
        return dr, f"DR {dr}" if dr else ""
    return dr, f"DR {dr} ({', '.join(stages)})"


def _corroded(rules: Ruleset, who: Character, where: Site, basic: int) -> tuple[Armor, ...] | None:
    """Every full 5 points of corrosion take 1 DR from the location (B379)."""
    worn = {kind: rules.body.armor_dr(who.sheet, where.location, kind) for kind in ("", *TYPES)}
    if basic < 5 or not any(worn.values()):
        return None
    armor = who.sheet.armor
    for kind, dr in worn.items():
        particular = not kind or dr != worn[""] or any(entry.type == kind for entry in armor)
        armor = with_armor(armor, where.location, kind, max(dr - basic // 5, 0) if particular else None)
    return armor


def _injury(
    rules: Ruleset, who: Character, where: Site, injury: int, damage_type: str, critical: Effects
) -> Wound:
    """Crippling, major wounds and knockdown. The working that it gives is only the cap's."""
    hp = max_hp(who.sheet)
    effects: list[AnyEffect] = []
    working = ""
    threshold = anatomy.crippling_threshold(rules, who, where)
    crippling = threshold is not None and injury > threshold
    if threshold is not None and crippling:
        enough = int(threshold) + 1
        effects += _crippled(where)
        if injury >= 2 * enough:
            effects.append(Mark(f"destroyed {where.location}"))
        if injury > enough and where.part.region != "eye":
            injury = enough
            working = f", of which the {where.part.name} can take {enough}"
    elif threshold is not None and where.part.limb and alters(critical, "numb-limb"):
        effects += _crippled(where, Span("16", less="ht", least=2))

    major = crippling or 2 * injury > hp or alters(critical, "major-wound")
    if major and where.region == "face" and where.part.region == "face" and damage_type == "cor":
        effects += _blinded(rules, who, both=injury > hp)
    if major:
        penalty = Modifier(anatomy.KNOCKDOWN.get(where.region, 0), where.region)
        effects.append(Owe("knockdown", (penalty,) if penalty.value else (), "major wound"))
    elif where.region in (*anatomy.HEAD, "vitals") and injury >= hp_per_shock(who.sheet):
        effects.append(Owe("knockdown", cause=f"wound to the {where.part.name}"))
    doubled = alters(critical, "double-shock") or (where.region == "groin" and damage_type == "cr")
    return Wound(injury, 0, injury, working, "hp", major, doubled, tuple(effects))


def _crippled(where: Site, numb_for: Span | None = None) -> list[AnyEffect]:
    mark = Mark(f"crippled {where.location}", "numbed" if numb_for else "", numb_for)
    follows: dict[str, AnyEffect] = {"leg": Fall(), "arm": Tell("drops what that hand held")}
    return [mark, follows[where.part.limb]] if where.part.limb in follows else [mark]


def _blinded(rules: Ruleset, who: Character, *, both: bool) -> list[AnyEffect]:
    if "No Eyes" in rules.traits.levels(who.sheet):
        return []
    sound = [name for side in SIDES if not who.has(name := f"crippled {side} eye")]
    return [Mark(name) for name in (sound if both else sound[:1])]
