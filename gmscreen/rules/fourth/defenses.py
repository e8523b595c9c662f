"""Dodge, Parry and Block against one attack: the modifiers, and what rules each out (B374-377, B548-549)."""

from collections.abc import Iterator

from gmscreen.rules.character import Character, Skill
from gmscreen.rules.combat import Bars, Defense, Guard, Strike
from gmscreen.rules.common import UNNAMED, best_first, conditions_of, fitting, stopped
from gmscreen.rules.effects import holds
from gmscreen.rules.factors import Found, ticked
from gmscreen.rules.fourth.characteristics import parrying
from gmscreen.rules.fourth.fighting import GRAPPLING, STRIKING, has_hands
from gmscreen.rules.fourth.lameness import off_handed
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, Target, total_of
from gmscreen.rules.weapons import Weapon
from gmscreen.rules.wording import fold

MASTERS = {"Trained by a Master", "Weapon Master"}
NIMBLE = ("judo", "karate")  # no penalty against weapons, but load counts


def defenses(rules: Ruleset, who: Character, guard: Guard, strike: Strike) -> list[Defense]:
    scene = strike.scene
    known = {factor.word for factor in rules.checklists["defense"]}
    ticks = {word: size for word, size in scene if word in known and word != "footing"}
    ticks |= {"footing": 1} if "footing" in dict(scene) else {}
    traits = rules.traits.levels(who.sheet)
    in_the_dark = dict(scene).get("darkness", 0) >= 10 and "Dark Vision" not in traits
    if in_the_dark or "blind" in rules.statistics(who).states or "Blindness" in traits:
        ticks["unseen"] = 1
    ticks |= {word: size for word, size in strike.ticks if word in known} | dict(guard.ticks)
    if "fragments" in ticks:  # which can only be dived from (B414)
        ticks["drop"] = 1
    found = ticked(rules.checklists["defense"], tuple(ticks.items()), "a defense")

    options = []
    for kind, weapon, target in _scores(rules, who):
        if chosen := fitting(guard, kind, weapon):
            target = target.plus(*_modifiers(rules, who, kind, weapon, found, strike), *guard.modifiers)
            bars = _bars(rules, who, kind, weapon, found, strike)
            defense = Defense(
                chosen,
                target,
                bars,
                {word: size for word, (_, size) in found.items()},
                weapon,
                sum(factor.fp for factor, _ in found.values()),
                who.posture,
            )
            for rule in rules.optional:
                defense = rule.defense(rules, who, strike, defense)
            options.append(defense)
    return best_first(options, guard)


def _scores(rules: Ruleset, who: Character) -> Iterator[tuple[str, Weapon | None, Target]]:
    now = rules.statistics(who)
    yield "dodge", None, Target("Dodge", now.dodge)
    bonus = total_of(rules.traits.modifiers(who.sheet, "parry"))
    sheet = rules.sheet(who)
    armed = parrying(sheet)
    for at, weapon in enumerate(armed or ([UNNAMED] if now.parry is not None else [])):
        score = now.parry if at == 0 and now.parry is not None else rules.parry_with(sheet, weapon) + bonus
        yield "parry", weapon, Target(f"Parry ({weapon.name})" if weapon.name else "Parry", score)
    if now.block is not None:
        yield "block", None, Target("Block", now.block)
    if has_hands(rules, who) and not any(weapon.has("unarmed") for weapon in armed):
        skills = [skill for name in (*STRIKING, *GRAPPLING) if (skill := sheet.skill(name))]
        for skill in (
            skills
            if any(each.level >= sheet.dx for each in skills)
            else [*skills, Skill("Bare hands", sheet.dx)]
        ):
            hands = Weapon(skill.name, skill.level, None, ("unarmed",))
            yield "parry", hands, Target(f"Parry ({skill.name})", 3 + skill.level // 2 + bonus)


def _same_foe(earlier: int | None, strike: Strike) -> bool:
    return strike.attacker is not None and earlier == strike.attacker


def _modifiers(
    rules: Ruleset, who: Character, kind: str, weapon: Weapon | None, found: Found, strike: Strike
) -> Iterator[Modifier]:
    traits, stance, maneuver = rules.traits.levels(who.sheet), who.stance, rules.maneuver(who.stance)
    dropped = _same_foe(stance.dropped_from, strike) and "ranged" in found and kind == "dodge"
    no_shield = "gun" in found or "behind" in found or bool(stopped(rules, who, "block"))
    for modifier in rules.defense_modifiers(who):
        if not ((modifier.reason == "shield" and no_shield) or (modifier.reason == who.posture and dropped)):
            yield modifier
    if not (weapon and maneuver.recovers and weapon.has("unbalanced") and weapon.name in stance.attacks):
        yield Modifier(maneuver.defenses.get(kind, 0), maneuver.name)
    yield from (factor.modifier(size, traits, kind) for factor, size in found.values())
    if dropped and "drop" not in found:
        yield Modifier(3, "drop")
    if "mounted" in found:
        riding = rules.sheet(who).skill("Riding")
        yield Modifier(min((riding.level if riding else rules.sheet(who).dx - 5) - 12, 0), "Riding")
    nimble = weapon is not None and (weapon.has("fencing") or fold(weapon.name) in NIMBLE)
    if "retreat" in found or (_same_foe(stance.retreated_from, strike) and "ranged" not in found):
        boxing = weapon is not None and fold(weapon.name) == "boxing"
        yield Modifier(3 if kind == "dodge" or nimble or boxing else 1, "retreat")
    if weapon:
        each = 4 // (2 if weapon.has("fencing") else 1) // (2 if traits.keys() & MASTERS else 1)
        armed = {held.name for held in who.sheet.weapons} | {"dodge", "block", "leg", ""}
        bare = sum(used not in armed for used in stance.defenses)  # the same hands, whatever the skill
        earlier = stance.defenses.count(weapon.name) if weapon.name in armed else bare
        yield Modifier(-each * earlier, "earlier parries")
        if off_handed(who) and "off-hand" not in found and not weapon.has("unarmed"):
            off_hand = (factor for factor in rules.checklists["defense"] if factor.word == "off-hand")
            yield from (factor.modifier(1, traits, kind) for factor in off_hand)
        yield Modifier(-rules.sheet(who).enc if nimble else 0, "load")
        if weapon.has("unarmed") and not nimble and "thrust" not in found:
            yield Modifier(-3, "bare against a weapon")


def _bars(
    rules: Ruleset, who: Character, kind: str, weapon: Weapon | None, found: Found, strike: Strike
) -> Bars:
    traits, stance, maneuver = rules.traits.levels(who.sheet), who.stance, rules.maneuver(who.stance)
    bars: Bars = {}
    if fallen := [rule.name for rule in conditions_of(rules, who) if rule.fallen]:
        bars["fallen"] = f"No defense while {fallen[0]}."
    recovering = "rapid-recovery" in found and maneuver.on_the_move
    barred = [word for word in maneuver.bars if word in found or (word == kind and not recovering)]
    if barred:
        bars["maneuver"] = f"{maneuver.name} allows no {barred[0]} ({maneuver.page})."
    known = {*found, kind}
    for word, (factor, _) in found.items():
        lifted = traits.keys() & set(factor.lifted_by) or (
            word == "ranged" and found.keys() & {"thrown", "thrown-small"}
        )
        if (kind in factor.bars and not lifted) or not holds(factor.needs, known):
            bars[word] = factor.why
        elif factor.once and word in stance.used:
            bars[word] = f"{factor.label} comes only once a turn."
    if "retreat" in found and (why := _no_retreat(rules, who, strike)):
        bars["retreat"] = why
    if "acrobatic" in found and not who.sheet.skill("Acrobatics"):
        bars["acrobatic"] = "An Acrobatic Dodge needs the Acrobatics skill (B375)."
    if any(factor.fp for factor, _ in found.values()) and rules.statistics(who).fp is None:
        bars["fp"] = "Extra effort needs FP to spend (B357)."
    kicked = any(each.has("kicking") and each.name in stance.attacks for each in rules.weapons(who))
    if maneuver.commits and ((weapon and weapon.name in stance.attacks) or (kind == "dodge" and kicked)):
        bars["committed"] = f"After a {maneuver.name}, what attacked cannot defend ({maneuver.page})."
    if kind == "block" and "block" in stance.defenses:
        bars["second block"] = "Only one block is allowed a turn (B375)."
    if kind == "block" and (
        reason := stopped(rules, who, "block") or ("crippled left arm" * who.has("crippled left arm"))
    ):
        bars["shield"] = f"No block while marked “{reason}”."
    return bars | (_parry_bars(rules, who, weapon, found) if weapon else {})


def _no_retreat(rules: Ruleset, who: Character, strike: Strike) -> str:
    earlier = who.stance.retreated_from
    if earlier is not None and not _same_foe(earlier, strike):
        return "Only one retreat is allowed a turn (B377)."
    reason = who.posture if who.posture in ("sitting", "kneeling") else stopped(rules, who, "retreat")
    return f"No retreat while {reason} (B377)." if reason else ""


def _parry_bars(rules: Ruleset, who: Character, weapon: Weapon, found: Found) -> Bars:
    bars: Bars = {}
    balanced_again = "rapid-recovery" in found or rules.maneuver(who.stance).recovers
    if weapon.has("unbalanced") and weapon.name in who.stance.attacks and not balanced_again:
        bars["unbalanced"] = f"{weapon.name} is unbalanced, and has attacked this turn (B269)."
    if not weapon.has("unarmed") and (reason := stopped(rules, who, "weapon", weapon.name)):
        bars["weapon"] = f"No parry while marked “{reason}”."
    if weapon.has("fencing") and found.keys() & {"flail", "nunchaku"}:
        bars["flail"] = "A fencing weapon cannot parry a flail (B405)."
    if "close" in found and not weapon.has("close", "unarmed"):
        bars["close"] = "Only a reach C weapon can parry in close combat (B391)."
    return bars
