"""Dodge, Parry and passive defense against one attack: the modifiers, and what rules each out (W199-200)."""

from collections.abc import Iterator

from gmscreen.rules.character import Character, Skill
from gmscreen.rules.combat import PASSIVE, Bars, Defense, Guard, Strike
from gmscreen.rules.common import UNNAMED, best_first, conditions_of, fitting, stopped
from gmscreen.rules.effects import holds
from gmscreen.rules.factors import Found, ticked
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, Target
from gmscreen.rules.third.characteristics import BARE_PARRIES, bonus, is_beast, parrying, passive_defense
from gmscreen.rules.third.fighting import usable
from gmscreen.rules.weapons import Weapon
from gmscreen.rules.wording import counted, fold

THROWN = {"thrown", "thrown-small", "grenade"}


def defenses(rules: Ruleset, who: Character, guard: Guard, strike: Strike) -> list[Defense]:
    factors = rules.checklists["defense"]
    known = {factor.word for factor in factors}
    ticks = {word: size for word, size in strike.ticks if word in known} | dict(guard.ticks)
    if any(rule.cover for rule in conditions_of(rules, who)) and "cover" in known:
        ticks["cover"] = 1
    found, options = ticked(factors, tuple(ticks.items()), "a defense"), []
    for kind, weapon, target in _scores(rules, who):
        if chosen := fitting(guard, kind, weapon):
            active = kind != PASSIVE
            modifiers = _modifiers(rules, who, kind, weapon, found) if active else ()
            dead = {"dead": "No defense while dead."} if who.has("dead") else {}
            options.append(
                Defense(
                    chosen,
                    target.plus(*modifiers, *guard.modifiers),
                    _bars(rules, who, kind, weapon, found) if active else dead,
                    {word: size for word, (_, size) in found.items()},
                    weapon,
                    posture=who.posture,
                )
            )
    return best_first(options, guard)


def _scores(rules: Ruleset, who: Character) -> Iterator[tuple[str, Weapon | None, Target]]:
    now, sheet = rules.statistics(who), rules.sheet(who)
    reflexes, armed = bonus(rules, sheet, "parry"), parrying(rules, sheet)
    yield "dodge", None, Target("Dodge", now.dodge)
    held: set[str] = set()
    for weapon in armed or ([UNNAMED] if now.parry is not None else []):
        score = rules.parry_with(sheet, weapon) + reflexes if held or now.parry is None else now.parry
        if (name := rules.in_hand(weapon.name)) not in held:
            yield "parry", weapon, Target(f"Parry ({name})" if name else "Parry", score)
        held.add(name)
    if now.block is not None:
        yield "block", None, Target("Block", now.block)
    if not is_beast(sheet) and not any(weapon.has("unarmed") for weapon in armed):
        trained = usable(sheet, *BARE_PARRIES)
        untrained = [Skill("Bare hands", sheet.dx)] * all(
            2 * each.level // 3 < sheet.dx // 2 for each in trained
        )
        for skill in (*trained, *untrained):
            hands = Weapon(skill.name, skill.level, None, ("unarmed",))
            yield "parry", hands, Target(f"Parry ({skill.name})", rules.parry_with(sheet, hands) + reflexes)
    if pd := passive_defense(rules, sheet):
        yield PASSIVE, None, Target("PD", pd)


def _modifiers(
    rules: Ruleset, who: Character, kind: str, weapon: Weapon | None, found: Found
) -> Iterator[Modifier]:
    yield from rules.defense_modifiers(who)
    yield from (factor.modifier(size, (), kind) for factor, size in found.values())
    if weapon and weapon.has("unarmed"):
        if "thrust" not in found and fold(weapon.name) not in ("judo", "karate"):
            yield Modifier(-3, "bare against a weapon")
        if "kicked" in found and fold(weapon.name) == "boxing":
            yield Modifier(-2, "Boxing against a kick")


def _bars(rules: Ruleset, who: Character, kind: str, weapon: Weapon | None, found: Found) -> Bars:
    maneuver, bars = rules.maneuver(who.stance), {}
    if fallen := [rule.name for rule in conditions_of(rules, who) if rule.fallen]:
        bars["fallen"] = f"No active defense while {fallen[0]}."
    if kind in maneuver.bars:
        bars["maneuver"] = f"{maneuver.name} allows no {kind} ({maneuver.page})."
    if kind != "dodge" and "reloading" in who.stance.used:
        bars["reloading"] = f"One who is reloading can only dodge ({rules.pages['maneuvers']})."
    for word, (factor, _) in found.items():
        lifted = word == "ranged" and found.keys() & THROWN
        if (kind in factor.bars and not lifted) or not holds(factor.needs, {*found, kind}):
            bars[word] = factor.why
    if kind == "block" and who.stance.defenses.count("block") > maneuver.second_defense:
        bars["second block"] = "The shield has already blocked this turn."
    return bars | (_parry_bars(rules, who, weapon) if weapon else {})


def _parry_bars(rules: Ruleset, who: Character, weapon: Weapon) -> Bars:
    bars, all_out = {}, rules.maneuver(who.stance).second_defense
    armed = {rules.in_hand(held.name) for held in who.sheet.weapons} | {"dodge", "block", ""}
    made = [rules.in_hand(used) for used in who.stance.defenses]
    name = rules.in_hand(weapon.name)
    earlier = made.count(name) if name in armed else sum(used not in armed for used in made)
    fencing = weapon.has("fencing") and rules.sheet(who).enc <= 1
    if earlier >= (allowed := 2 if all_out or fencing else 1) and not (all_out and fencing):
        times = counted(allowed, "time") if allowed > 1 else "once"
        bars["parried"] = f"{name or 'It'} can parry only {times} a turn ({rules.pages['parrying']})."
    if not weapon.has("unarmed") and (reason := stopped(rules, who, "weapon", weapon.name)):
        bars["weapon"] = f"No parry while marked “{reason}”."
    return bars
