"""From damage to injury, in the book's stages (B378-380, B419-421)."""

from fractions import Fraction
from math import prod

from msgspec.structs import replace

from gmscreen.rules.body import SIDES
from gmscreen.rules.character import Character
from gmscreen.rules.common import crippled
from gmscreen.rules.damage import Damage
from gmscreen.rules.distance import in_yards
from gmscreen.rules.effects import (
    AnyEffect,
    Effects,
    Mark,
    Multiply,
    Owe,
    Span,
    Tell,
    alters,
    of_kind,
)
from gmscreen.rules.fourth import anatomy, armor
from gmscreen.rules.fourth.anatomy import Site
from gmscreen.rules.fourth.characteristics import hp_per_shock, max_hp
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier
from gmscreen.rules.wounds import Blow, Wound


def wound(rules: Ruleset, who: Character, blow: Blow) -> Wound:
    assert blow.damage
    damage = blow.damage
    where = anatomy.site(rules, who, "torso" if blow.distance else blow.location, damage.type)
    basic, basic_working = _basic_damage(blow, damage)
    stopped = armor.protection(rules, who, where, blow, damage)
    working = (
        f"{basic_working} − {stopped.working} = {max(basic - stopped.dr, 0)}"
        if stopped.working
        else basic_working
    )
    hurt = _penetration(rules, who, where, blow, basic - stopped.dr, working)
    if basic <= stopped.dr and (trauma := armor.blunt_trauma(stopped, basic, damage.type)):
        trauma = max(trauma // _reduction(rules, who), 1)
        trauma = min(trauma, anatomy.diffuse_cap(damage.type)) if where.tolerance == "Diffuse" else trauma
        hurt = direct_injury(rules, who, trauma, where.location)
        hurt = replace(hurt, working=f"{working}, but flexible armor passes {trauma} as blunt trauma (B379)")
    yards = _knockback(who, basic, damage.type, penetrated=basic > stopped.dr) * blow.shoves
    shove = (Tell(f"knocked back {yards} yd"), Owe("knockback", (Modifier(1 - yards, f"{yards} yards"),)))
    corroded = armor.corroded(rules, who, where, basic) if damage.type == "cor" and blow.dr is None else None
    effects = hurt.effects + (shove if yards else ())
    return replace(
        hurt,
        basic_damage=basic,
        dr=stopped.dr,
        location=where.location,
        knockback=yards,
        effects=effects,
        corroded=corroded,
    )


def _reduction(rules: Ruleset, who: Character) -> int:
    return max(rules.traits.levels(who.sheet).get("Damage Reduction", 1), 1)


def _knockback(who: Character, basic: int, damage_type: str, *, penetrated: bool) -> int:
    shoves = damage_type == "cr" or (damage_type == "cut" and not penetrated)  # B378
    return basic // max(1, (who.sheet.st or max_hp(who.sheet)) - 2) if shoves else 0


def _penetration(
    rules: Ruleset, who: Character, where: Site, blow: Blow, penetrating: int, working: str
) -> Wound:
    assert blow.damage
    damage_type = blow.damage.type
    factor, reason = anatomy.multiplier(rules, where, damage_type)
    if penetrating <= 0:
        return Wound(0, 0, 0, f"{working}: nothing gets through (B378)")

    if factor != 1:
        working += f", × {anatomy.shown(factor)} {reason}"
    if (vulnerability := rules.traits.vulnerability(who.sheet, damage_type)) > 1:
        factor *= vulnerability
        working += f", × {vulnerability} Vulnerability"
    if (reduction := _reduction(rules, who)) > 1:
        factor /= reduction
        working += f", ÷ {reduction} Damage Reduction"
    injury = max(int(penetrating * factor), 1)
    if damage_type == "fat" and rules.statistics(who).fp is None:
        return Wound(0, 0, 0, f"{working}, but there are no FP to lose", pool="fp")
    if damage_type == "fat":
        return Wound(0, 0, injury, f"{working}: {injury} FP (B379)", pool="fp")
    working += " injury" if working.endswith(f"= {penetrating}") else f" = {injury} injury"
    if (
        where.tolerance == "Diffuse"
        and not blow.damage.explosive
        and injury > anatomy.diffuse_cap(damage_type)
    ):
        injury = anatomy.diffuse_cap(damage_type)
        working += f", held to {injury} by Diffuse"
    hurt = _injury(rules, who, where, injury, damage_type, blow.critical)
    working += f"{hurt.working} ({'B379' if where.part.region == 'torso' else 'B399'})"
    return replace(hurt, working=working)


def direct_injury(rules: Ruleset, who: Character, amount: int, location: str) -> Wound:
    return _injury(
        rules, who, anatomy.site(rules, who, rules.body_of(who).nearest(location), ""), amount, "", ()
    )


def _basic_damage(blow: Blow, damage: Damage) -> tuple[int, str]:
    least = 0 if damage.type == "cr" else 1  # B378
    basic = max(blow.rolled, least)
    working = f"{basic} {damage.type}{' (the least)' if blow.rolled < least else ''}"
    if (times := prod(effect.by for effect in of_kind(Multiply, blow.critical))) > 1:
        basic, working = basic * times, f"{working} × {times} critical"
    if blow.half:
        basic, working = basic // 2, f"{working}, halved to {basic // 2}"
    if blow.distance:  # B414
        reach = 2 * damage.dice.count * damage.dice.multiplier
        if reach and blow.distance > reach:
            return (
                0,
                f"{working}, but {in_yards(blow.distance)} is beyond the blast’s {in_yards(reach)}, so 0",
            )
        basic = int(basic / max(3 * Fraction(blow.distance).limit_denominator(3600), Fraction(1)))
        working += f" ÷ (3 × {in_yards(blow.distance)}) = {basic}"
    return basic, working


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
        effects += crippled(where.location, where.part.limb)
        if injury >= 2 * enough:
            effects.append(Mark(f"destroyed {where.location}"))
        if injury > enough and where.part.region != "eye":
            injury = enough
            working = f", of which the {where.part.name} can take {enough}"
    elif threshold is not None and where.part.limb and alters(critical, "numb-limb"):
        effects += crippled(where.location, where.part.limb, Span("16", less="ht", least=2))

    major = crippling or 2 * injury > hp or alters(critical, "major-wound")
    if major and where.region == "face" and where.part.region == "face" and damage_type == "cor":
        effects += _blinded(rules, who, both=injury > hp)
    if major:
        penalty = Modifier(anatomy.KNOCKDOWN.get(where.region, 0), where.region)
        effects.append(Owe("knockdown", (penalty,) if penalty.value else (), "major wound"))
    elif where.region in (*anatomy.HEAD, "vitals") and injury >= hp_per_shock(who.sheet):
        effects.append(Owe("knockdown", cause=f"wound to the {where.part.name}"))
    doubled = alters(critical, "double-shock") or (where.region == "groin" and damage_type == "cr")
    hurt = Wound(injury, 0, injury, working, "hp", major, doubled, tuple(effects), where.location)
    for rule in rules.optional:
        hurt = rule.injury(rules, who, damage_type, hurt)
    return hurt


def _blinded(rules: Ruleset, who: Character, *, both: bool) -> list[AnyEffect]:
    if "No Eyes" in rules.traits.levels(who.sheet):
        return []
    sound = [name for side in SIDES if not who.has(name := f"crippled {side} eye")]
    return [Mark(name) for name in (sound if both else sound[:1])]
