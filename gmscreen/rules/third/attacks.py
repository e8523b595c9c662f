"""Effective skill for an attack, and what the attack will do if it lands (W199)."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.rules.base import Refusal
from gmscreen.rules.character import Character
from gmscreen.rules.combat import Bars, Order, Purpose, Reckoning, Strike
from gmscreen.rules.common import attacking_with, conditions_of, unable_to_attack, unable_to_roll
from gmscreen.rules.damage import BULLET, Damage
from gmscreen.rules.effects import holds
from gmscreen.rules.factors import Found, Ticks, ticked
from gmscreen.rules.maneuvers import Maneuver
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, Target
from gmscreen.rules.third import gunfire
from gmscreen.rules.third.characteristics import lameness
from gmscreen.rules.third.fighting import JUDO_THROW
from gmscreen.rules.third.targets import hindrances
from gmscreen.rules.weapons import Weapon
from gmscreen.rules.wording import fold
from gmscreen.rules.wounds import Blow

LAME = {"Crippled Leg": -3, "One Leg": -6, "Legless": -6}
TOTAL_DARKNESS = 10


def attack(
    rules: Ruleset, who: Character, foe: Character, weapon: Weapon, order: Order, scene: Ticks, sweep: int = 0
) -> Reckoning:
    kind = "ranged" if weapon.ranged else "melee"
    maneuver, found = attacking_with(rules, who, order, kind), _factors(rules, who, order, scene, kind)
    rules.require(order.location)
    if weapon.damage is None and weapon.affliction:
        rules.require("afflict")
    target = Target(weapon.name, weapon.skill).plus(
        *_modifiers(rules, who, weapon, maneuver, found), *order.modifiers
    )
    damage = _damage(rules, who, weapon, maneuver, found)
    location = rules.body_of(foe).find(order.location)
    blow = Blow(damage, 0, location, may_be_nil=weapon.has("biting"), each_die=weapon.has("shotgun"))
    purpose: Purpose = "throw" if weapon.name == JUDO_THROW and not damage else "blow"
    strike = Strike(blow, who.id, weapon, _defense_ticks(weapon, found), purpose, scene=scene)
    reckoning = Reckoning(target, strike, _bars(rules, who, weapon, found, location), maneuver.word)
    if weapon.ranged:
        reckoning = gunfire.shot(rules, who, foe, weapon, order, found, reckoning, sweep)
    elif order.shots or order.aim or order.range:
        raise Refusal(f"{weapon.name} is a hand weapon, so it takes no range, aim or shots.")
    reckoning.bars.update(unable_to_roll(rules, reckoning.target.score))
    return reckoning


def _factors(rules: Ruleset, who: Character, order: Order, scene: Ticks, kind: str) -> Found:
    factors, traits = rules.checklists[kind], rules.traits.levels(who.sheet)
    known = {factor.word for factor in factors}
    ticks = {word: size for word, size in scene if word in known} | dict(order.ticks)
    darkness = ticks.get("darkness", 0)
    sees = "Dark Vision" in traits or ("Night Vision" in traits and darkness < TOTAL_DARKNESS)
    if sees or not darkness or "Blindness" in traits or who.has("blinded"):
        ticks.pop("darkness", None)
    return ticked(factors, tuple(ticks.items()), f"a {kind} attack")


def _modifiers(
    rules: Ruleset, who: Character, weapon: Weapon, maneuver: Maneuver, found: Found
) -> Iterator[Modifier]:
    kind, traits = "ranged" if weapon.ranged else "melee", rules.traits.levels(who.sheet)
    yield Modifier(weapon.to_hit, "awkward weapon")
    yield Modifier(maneuver.to_hit[kind], maneuver.name)
    if not (gunfire.is_gun(weapon) and who.posture in ("lying", "crawling")):
        yield Modifier(rules.postures[who.posture].attack, who.posture)
    yield from hindrances(rules, who, "dx")
    yield from (Modifier(rule.attack, rule.name) for rule in conditions_of(rules, who))
    yield from rules.traits.modifiers(who.sheet, kind)
    if not weapon.ranged:
        yield Modifier(LAME.get(lameness(rules, who), 0), "lame")
    yield Modifier(min(rules.statistics(who).st - weapon.st, 0), f"under ST {weapon.st}")
    yield from (factor.modifier(size, traits) for factor, size in found.values() if not factor.targeting)


def _damage(
    rules: Ruleset, who: Character, weapon: Weapon, maneuver: Maneuver, found: Found
) -> Damage | None:
    if weapon.damage is None:
        return None
    extra = maneuver.damage[0] + sum(factor.damage[0] for factor, _ in found.values())
    # A weapon's maximum holds however hard it is swung.
    damage = rules.wielded(who, weapon.damage.plus(extra))
    fired = gunfire.is_gun(weapon) and damage.type == "cr" and not damage.explosive
    return replace(damage, type=BULLET) if fired else damage


def _defense_ticks(weapon: Weapon, found: Found) -> Ticks:
    thrown = weapon.has("thrown") and not weapon.has("grenade")
    nature = {
        "gun": gunfire.is_gun(weapon),
        "thrown-small": thrown and weapon.has("small"),
        "thrown": thrown and not weapon.has("small"),
        "grenade": weapon.has("grenade"),
        "ranged": weapon.ranged,
        "thrust": not weapon.ranged and (not weapon.swung or weapon.has("unarmed")),
        "kicked": weapon.has("kicking"),
    }
    own = ((word, 1) for word, true in nature.items() if true)
    return (*own, *((factor.defense, size) for factor, size in found.values() if factor.defense))


def _bars(rules: Ruleset, who: Character, weapon: Weapon, found: Found, location: str) -> Bars:
    bars, known = unable_to_attack(rules, who, weapon), {fold(weapon.name), "gun" * gunfire.is_gun(weapon)}
    bars |= {word: factor.why for word, (factor, _) in found.items() if not holds(factor.needs, known)}
    if who.posture == "crawling":
        bars["posture"] = f"One who is crawling cannot attack ({rules.pages['positions']})."
    if location != "torso":
        bars["location"] = (
            "These rules have no aiming at a limb; "
            f"the GM rules when one is hit ({rules.pages['crippling']})."
        )
    if weapon.name == JUDO_THROW and not any(fold(used).startswith("judo") for used in who.last_stance.used):
        bars["judo"] = "A Judo throw comes on the turn after a Judo parry that worked."
    return bars
