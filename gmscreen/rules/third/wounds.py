"""From damage to injury (W192, W200), and what a blast or a fall does to DR (W202, W204)."""

from fractions import Fraction
from math import prod

from msgspec.structs import replace

from gmscreen.rules.character import Character
from gmscreen.rules.common import crippled, with_side
from gmscreen.rules.damage import BULLET, Damage
from gmscreen.rules.distance import in_yards
from gmscreen.rules.effects import Effects, Mark, Multiply, Owe, of_kind
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.third.characteristics import NEAREST_TYPE, bonus, max_hp
from gmscreen.rules.wounds import Blow, Exposure, Wound

MULTIPLIERS = {"cut": Fraction(3, 2), "imp": Fraction(2)}
ALWAYS_MARK = ("cut", "imp", BULLET)  # they do 1 at least
CRIPPLED_OVER = {"limb": 2, "extremity": 3}  # hits are divided by this
ORDINARY_BLAST = 120  # dice, as in 6d×20
MOST_QUARTERINGS = 40  # past which nothing is left of any blast


def _located(rules: Ruleset, who: Character, location: str) -> str:
    body = rules.body_of(who)
    location = body.find(location)
    return with_side(who, location, body.part(location))


def _worn(rules: Ruleset, who: Character, location: str, damage_type: str) -> int:
    return rules.body_of(who).armor(who.sheet, location, damage_type).dr


def exposure(rules: Ruleset, who: Character, location: str, damage_type: str) -> Exposure:
    location, damage_type = _located(rules, who, location), NEAREST_TYPE.get(damage_type, damage_type)
    text = f"×{float(MULTIPLIERS.get(damage_type, 1)):g}"
    if share := CRIPPLED_OVER.get(rules.body_of(who).part(location).region):
        text += f", {max_hp(rules, who.sheet) // share + 1} cripples"
    return Exposure(0, _worn(rules, who, location, damage_type) + bonus(rules, who.sheet, "dr"), text)


def quartering_step(dice: int) -> int:
    """The yards over which concussion falls to a quarter. They double with each tenfold blast."""
    step, covered = 2, ORDINARY_BLAST
    while dice > covered:
        step, covered = 2 * step, 10 * covered
    return step


def _basic_damage(rules: Ruleset, who: Character, blow: Blow, damage: Damage) -> tuple[int, str]:
    least = int(damage.type in ALWAYS_MARK and not blow.may_be_nil)
    basic = max(blow.rolled, least)
    working = (
        f"{basic} {'concussion' if damage.explosive else damage.type}{' (the least)' * (blow.rolled < least)}"
    )
    touching = damage.explosive and not blow.distance and "Vehicle" not in rules.traits.levels(who.sheet)
    if (times := prod(each.by for each in of_kind(Multiply, blow.critical)) * (1 + touching)) > 1:
        basic, working = basic * times, f"{working} × {times} in contact"
    if (share := blow.divided * (1 + blow.half)) > 1:
        basic, working = basic // share, f"{working} ÷ {share} = {basic // share}"
    quarterings = int(blow.distance // quartering_step(damage.dice.count * damage.dice.multiplier))
    if quarterings:
        basic //= 4 ** min(quarterings, MOST_QUARTERINGS)
        by = f"÷ {4**quarterings:,}" if quarterings < 8 else "spent"
        working += f" {by} at {in_yards(blow.distance)} = {basic}"
    return basic, working


def _protection(rules: Ruleset, who: Character, blow: Blow, damage: Damage, location: str) -> tuple[int, str]:
    traits, notes = rules.traits.levels(who.sheet), []
    natural = bonus(rules, who.sheet, "dr") if blow.dr is None else 0
    worn = _worn(rules, who, location, damage.type) if blow.dr is None else blow.dr
    hull = traits.keys() & {"Vehicle", "Vacuum Support"}
    if (
        damage.explosive
        and rules.book == "ths"
        and worn
        and blow.dr is None
        and not hull
        and "Sealed" not in traits
    ):
        worn, notes = 0, ["armor that is not sealed is no help"]
    if blow.soft_armor and worn:
        worn, notes = worn // 2, [f"half of armor’s {worn}"]
    dr = worn + natural
    if damage.explosive and hull and blow.distance and dr:
        dr, notes = dr * dr, [f"{dr} squared"]
    dr += blow.cover
    if damage.divisor != 1 and not blow.distance and dr:
        notes.append(f"{dr}, ignored" if damage.divisor is None else f"{dr} ÷ {damage.divisor:g}")
        dr = 0 if damage.divisor is None else int(dr / Fraction(str(damage.divisor)))
    return dr, f"DR {dr} ({', '.join(notes)})" if notes else f"DR {dr}" * bool(dr)


def _die_by_die(blow: Blow, damage: Damage, dr: int) -> tuple[int, str]:
    """Shot from a shotgun. Any adds go with the first die, and a bare total is shared evenly."""
    each, more = divmod(blow.rolled - damage.dice.adds, damage.dice.count)
    shown = list(blow.dice_shown) or [each + (at < more) for at in range(damage.dice.count)]
    shown[0] += damage.dice.adds
    pellets = [max(each, 0) // (1 + blow.half) for each in shown]
    through = sum(max(each - dr, 0) for each in pellets)
    return through, f"{', '.join(map(str, pellets))}{' (halved)' * blow.half}, each − DR {dr} = {through}"


def wound(rules: Ruleset, who: Character, blow: Blow) -> Wound:
    assert blow.damage
    damage = rules.wielded(who, blow.damage)
    location = "torso" if blow.distance or damage.type == "fat" else _located(rules, who, blow.location)
    basic, working = _basic_damage(rules, who, blow, damage)
    dr, stopped = _protection(rules, who, blow, damage, location)
    through = max(basic - dr, 0)
    if blow.each_die and dr and damage.dice.count > 1:
        through, working = _die_by_die(blow, damage, dr)
    elif stopped:
        working += f" − {stopped} = {through}"
    page = rules.pages["explosions" if damage.explosive else "damage"]
    if not through:
        return Wound(basic, dr, 0, f"{working}: nothing gets through ({page})", location=location)
    if damage.type == "fat":
        lost = through * (rules.statistics(who).fp is not None)
        return Wound(basic, dr, lost, f"{working}: {lost} FP", pool="fp")
    injury = int(through * MULTIPLIERS.get(damage.type, 1))
    if damage.type in MULTIPLIERS:
        working += f", × {float(MULTIPLIERS[damage.type]):g} {rules.damage_types[damage.type]} = {injury}"
    hurt = _injury(rules, who, location, injury, damage.type)
    return replace(hurt, basic_damage=basic, dr=dr, working=f"{working}: {injury} injury ({page})")


def direct_injury(rules: Ruleset, who: Character, amount: int, location: str) -> Wound:
    return _injury(rules, who, _located(rules, who, rules.body_of(who).nearest(location)), amount, "")


def _injury(rules: Ruleset, who: Character, location: str, injury: int, damage_type: str) -> Wound:
    hits, part = max_hp(rules, who.sheet), rules.body_of(who).part(location)
    effects: Effects = ()
    if 2 * injury > hits:
        numb = "High Pain Threshold" in rules.traits.levels(who.sheet)
        effects += (*(Mark("stunned"),) * (not numb), Owe("knockdown", cause="over half of HP in one blow"))
    if part.region in CRIPPLED_OVER and CRIPPLED_OVER[part.region] * injury > hits:
        effects += crippled(location, part.limb)
    hurt = Wound(injury, 0, injury, "", effects=effects, location=location)
    for rule in rules.optional:
        hurt = rule.injury(rules, who, damage_type, hurt)
    return hurt
