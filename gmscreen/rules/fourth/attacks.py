"""Effective skill for an attack, and what the attack will do if it lands (B369-373, B547-548)."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.rules.base import Refusal
from gmscreen.rules.character import Character
from gmscreen.rules.combat import Bars, Order, Purpose, Reckoning, Strike
from gmscreen.rules.common import attacking_with, conditions_of, on_bipod, unable_to_attack, unable_to_roll
from gmscreen.rules.damage import PIERCING, Damage, family
from gmscreen.rules.effects import holds
from gmscreen.rules.factors import Found, Ticks, ticked
from gmscreen.rules.fourth import anatomy, ranged
from gmscreen.rules.fourth.lameness import lameness, off_handed
from gmscreen.rules.fourth.targets import hindrances
from gmscreen.rules.maneuvers import Maneuver
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, Target
from gmscreen.rules.weapons import Weapon
from gmscreen.rules.wording import fold, number
from gmscreen.rules.wounds import Blow

POINTED = ("imp", "tbb", *PIERCING)
AT_WEAPON = ("small-weapon", "weapon", "long-weapon")


def attack(
    rules: Ruleset, who: Character, foe: Character, weapon: Weapon, order: Order, scene: Ticks, sweep: int = 0
) -> Reckoning:
    kind = "ranged" if weapon.ranged else "melee"
    maneuver = attacking_with(rules, who, order, kind)
    if off_handed(who) and not weapon.has("unarmed", "kicking", "biting"):
        order = replace(order, ticks=tuple((dict(order.ticks) | {"off-hand": 1}).items()))
    found = _factors(rules, who, foe, order, scene, kind)
    purpose = _purpose(weapon, found)
    damage = _damage(rules, who, weapon, maneuver, found)
    location = "random" if maneuver.suppresses else order.location
    if location != "random":
        location = rules.body_of(foe).find(location)
    plain = any(factor.plain_to_see for factor, _ in found.values())

    evaluated = min(rules.built_up(who, "evaluate", foe.id), 3)
    target = Target(weapon.name, weapon.skill, ranged=weapon.ranged).plus(
        *_attacker(rules, who, weapon, maneuver, found, purpose),
        *_ticked(rules, who, weapon, found),
        *_aimed_at(rules, foe, weapon, location, found, purpose),
        Modifier(0 if plain or weapon.ranged else evaluated * _openness(foe), "Evaluate"),
        *order.modifiers,
    )
    moving = maneuver.caps and not weapon.ranged and purpose != "slam" and "heroic-charge" not in found
    caps = [maneuver.name] * moving + [factor.label.lower() for factor, _ in found.values() if factor.caps]
    unlucky = sum(factor.value for factor, _ in found.values() if factor.plain_to_see)
    target = replace(target, cap=Modifier(9, caps[0]) if caps else None, unlucky=unlucky)

    blow = Blow(damage, 0, location, chinks="chinks" in found, behind="behind" in found)
    blow = replace(blow, follow_up=weapon.follow_up, affliction=weapon.affliction)
    speed = order.speed or rules.statistics(who).move
    strike = Strike(
        blow,
        who.id,
        weapon,
        _defense_ticks(rules, who, foe, weapon, found, plain),
        purpose,
        speed=speed,
        scene=scene,
    )
    aimed = location != "random" and purpose == "blow" and "chinks" not in found
    near_miss = rules.body_of(foe).part(location) if aimed else None
    bars = _bars(rules, who, foe, weapon, maneuver, found, strike)
    if maneuver.suppresses and order.location not in ("torso", "random"):
        bars["location"] = "Suppression fire strikes a random location (B409)."
    reckoning = Reckoning(
        target,
        strike,
        bars,
        maneuver.word,
        fp=sum(factor.fp for factor, _ in found.values()),
        near_miss=_near_miss(location, near_miss.near_miss) if near_miss else "",
    )
    if weapon.ranged:
        aim = rules.built_up(who, "aim", foe.id, weapon.name) if order.aim is None else order.aim
        reckoning = ranged.shot(rules, who, foe, weapon, order, found, reckoning, aim, sweep)
    elif order.shots or order.aim or order.range:
        raise Refusal(f"{weapon.name} is a melee weapon, so it takes no range, aim or shots.")
    for rule in rules.optional:
        reckoning = rule.attack(rules, who, foe, order, reckoning)
    score = reckoning.target.score
    if "deceptive" in found and score < 10:
        reckoning.bars["skill"] = (
            f"A Deceptive Attack must leave skill at 10 or more, not {number(score)} (B369)."
        )
    else:
        reckoning.bars.update(unable_to_roll(rules, score))
    return reckoning


def _openness(foe: Character) -> int:
    return 2 if foe.has("guard down") else 1  # B557


def _near_miss(location: str, part: str) -> str:
    side = location.partition(" ")[0]
    return f"{side} {part}" if part not in ("", "torso") and side in ("left", "right") else part


def _factors(rules: Ruleset, who: Character, foe: Character, order: Order, scene: Ticks, kind: str) -> Found:
    known = {factor.word for factor in rules.checklists[kind]}
    hindering = (
        tick for edge in foe.stance.edges if edge.hinders and edge.foe == who.id for tick in edge.ticks
    )
    ticks = {word: size for word, size in (*scene, *hindering) if word in known} | dict(order.ticks)
    ticked(rules.checklists[kind], tuple(t for t in order.ticks if t != ("darkness", 0)), f"a {kind} attack")
    traits = rules.traits.levels(who.sheet)
    darkness = 0 if "Dark Vision" in traits else ticks.get("darkness", 0)
    ticks["darkness"] = 0 if darkness >= 10 else darkness - traits.get("Night Vision", 0)
    if darkness >= 10 or "blind" in rules.statistics(who).states or "Blindness" in traits:
        ticks = {word: size for word, size in ticks.items() if word not in ("unseen", "located")} | {
            "blind": 1
        }
    if ticks["darkness"] <= 0:
        del ticks["darkness"]
    return ticked(rules.checklists[kind], tuple(ticks.items()), f"a {kind} attack")


def _purpose(weapon: Weapon, found: Found) -> Purpose:
    if any(word in found for word in AT_WEAPON):
        return "disarm" if "disarm" in found else "weapon"
    names: dict[str, Purpose] = {"slam": "slam", "grapple": "grapple"}
    return "blow" if weapon.damage else names.get(fold(weapon.name), "blow")


def _damage(
    rules: Ruleset, who: Character, weapon: Weapon, maneuver: Maneuver, found: Found
) -> Damage | None:
    if weapon.damage is None:
        return None
    damage = rules.wielded(who, weapon.damage)
    changes = [factor.damage for factor, _ in found.values() if weapon.swung or factor.word != "great-lunge"]
    if not weapon.ranged and (weapon.swung or not maneuver.swing_only):
        changes.append(maneuver.damage)
    for flat, per_die in changes:
        damage = damage.plus(max(flat, int(per_die * damage.dice.count), key=abs))
    return replace(
        damage, type=next((f.damage_type for f, _ in found.values() if f.damage_type), damage.type)
    )


def _attacker(
    rules: Ruleset, who: Character, weapon: Weapon, maneuver: Maneuver, found: Found, purpose: Purpose
) -> Iterator[Modifier]:
    to_hit = maneuver.to_hit["ranged" if weapon.ranged else "melee"]
    if maneuver.on_the_move and weapon.ranged:
        to_hit = min(to_hit, weapon.bulk)
    if not (maneuver.on_the_move and (purpose == "slam" or "heroic-charge" in found)):  # B371
        yield Modifier(to_hit, maneuver.name)
    if not weapon.ranged:
        yield Modifier(rules.postures[who.posture].attack, who.posture)
        lame = lameness(rules, who, rules.statistics(who).speed)
        yield Modifier(lame.skill if lame else 0, "lame")
    yield from hindrances(rules, who, "dx")
    yield from (Modifier(rule.attack, rule.name) for rule in conditions_of(rules, who))
    needed = -(-2 * weapon.st // 3) if on_bipod(who, weapon) else weapon.st
    yield Modifier(min(rules.statistics(who).st - needed, 0), f"under ST {needed}")
    if "close" in found:
        yield Modifier(weapon.bulk, "Bulk") if weapon.ranged else Modifier(-who.sheet.db, "shield in close")


def _ticked(rules: Ruleset, who: Character, weapon: Weapon, found: Found) -> Iterator[Modifier]:
    traits = rules.traits.levels(who.sheet)
    seeing = []
    for word, (factor, size) in found.items():
        modifier = factor.modifier(size, traits)
        if word == "rapid-strike" and "flurry" in found:
            modifier = Modifier(-(-modifier.value // 2), "rapid strike, with flurry")
        if factor.visibility:
            seeing.append(modifier)
        elif not (
            factor.targeting
            or (word == "grappled" and who.has(word))
            or (word == "disarm" and weapon.has("fencing"))
        ):
            yield modifier
    worst = -6 if "Blindness" in traits else -10
    yield from (
        seeing if sum(each.value for each in seeing) >= worst else [Modifier(worst, "visibility, at worst")]
    )


def _aimed_at(
    rules: Ruleset, foe: Character, weapon: Weapon, location: str, found: Found, purpose: Purpose
) -> Iterator[Modifier]:
    if location == "random" or purpose in ("weapon", "disarm"):
        return
    part = rules.body_of(foe).part(location)
    penalty = rules.exposure(foe, location, "cr").penalty
    if "chinks" in found:  # B400
        yield Modifier(min(penalty, -8 if part.name == "torso" else -10), f"chink at the {part.name}")
    else:
        yield Modifier(penalty // 2 if purpose == "grapple" else penalty, location)
    if weapon.ranged and (part.region in ("torso", "vitals", "groin") or part.limb == "leg"):
        yield Modifier(rules.postures[foe.posture].target, f"target {foe.posture}")


def _defense_ticks(
    rules: Ruleset, who: Character, foe: Character, weapon: Weapon, found: Found, plain: bool
) -> Ticks:
    nature = {
        "gun": weapon.firearm,
        "thrown-small": weapon.has("thrown") and weapon.has("small"),
        "thrown": weapon.has("thrown", "grenade") and not weapon.has("small"),
        "ranged": weapon.ranged,
        "flail": weapon.has("flail"),
        "nunchaku": weapon.has("nunchaku"),
        "thrust": not weapon.ranged and (not weapon.swung or weapon.has("unarmed")),
    }
    ticks = {word: 1 for word, true in nature.items() if true}
    ticks |= {factor.defense: size for factor, size in found.values() if factor.defense}
    # A feint that was part of an attack is used up in it.
    spent = rules.maneuver(who.last_stance).to_hit
    earlier = (edge for edge in who.last_stance.edges if edge.weapon or not spent)
    for edge in () if plain or weapon.ranged else (*earlier, *who.stance.edges):
        bare = weapon.has("unarmed") and edge.weapon not in (each.name for each in who.sheet.weapons)
        if edge.foe == foe.id and not edge.hinders and (bare or edge.weapon in ("", weapon.name)):
            ticks |= {word: size * _openness(foe) if word == "feint" else size for word, size in edge.ticks}
    return tuple(ticks.items())


def _bars(
    rules: Ruleset,
    who: Character,
    foe: Character,
    weapon: Weapon,
    maneuver: Maneuver,
    found: Found,
    strike: Strike,
) -> Bars:
    bars = unable_to_attack(rules, who, weapon)
    if weapon.has("unbalanced") and who.turn_shock is not None and weapon.name in who.stance.defenses:
        bars["unbalanced"] = f"{weapon.name} is unbalanced, and has parried this turn (B269)."
    if who.posture == "crawling" and not weapon.ranged and not weapon.has("close", "unarmed"):
        bars["reach"] = "Only a reach C weapon can attack while crawling (B551)."
    damage, location = strike.blow.damage, strike.blow.location
    damage_type = damage.type if damage else "imp"  # unknown, so it is given the benefit of the doubt
    known = {*found, maneuver.word, family(weapon.damage.type if weapon.damage else ""), strike.purpose}
    known |= {word for word, true in (("pointed", damage_type in POINTED), ("swung", weapon.swung)) if true}
    known |= {word for word in ("all-out", "committed", "defensive") if maneuver.word.startswith(word)}
    known |= {"at-weapon"} if strike.purpose in ("weapon", "disarm") else set()
    known |= {"on-the-move"} if maneuver.on_the_move and strike.purpose != "slam" else set()
    bars |= {word: factor.why for word, (factor, _) in found.items() if not holds(factor.needs, known)}
    if location != "random" and strike.purpose == "blow":
        # Which may refuse.
        anatomy.multiplier(rules, anatomy.site(rules, foe, location, damage_type), damage_type)
        if rules.body_of(foe).part(location).region == "eye" and (
            damage_type not in POINTED or "behind" in found
        ):
            bars["eye"] = "Only imp, pi and tbb can aim at an eye, and not from behind (B399)."
    if "chinks" in found and location == "random":
        bars["chinks"] = "A chink has to be aimed at (B400)."
    if any(factor.fp for factor, _ in found.values()) and rules.statistics(who).fp is None:
        bars["fp"] = "Extra effort needs FP to spend (B357)."
    return bars
