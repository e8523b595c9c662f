"""What the editions work out alike."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from gmscreen.rules.base import Refusal
from gmscreen.rules.body import SIDES, Part
from gmscreen.rules.character import Character, Sheet
from gmscreen.rules.combat import PASSIVE, Bars, Defense, Guard, Order
from gmscreen.rules.conditions import ConditionRule
from gmscreen.rules.damage import Damage
from gmscreen.rules.distance import in_yards
from gmscreen.rules.effects import Drop, Effects, Fall, Mark, Recovery, Span, Tell
from gmscreen.rules.maneuvers import Maneuver
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import LOWEST_ATTEMPT, Modifier, Target, total_of
from gmscreen.rules.weapons import Weapon
from gmscreen.rules.wording import counted, fold, number

STUN_DEFENSE = -4
UNNAMED = Weapon("", 0)  # behind a Parry that was typed in


def conditions_of(rules: Ruleset, who: Character) -> list[ConditionRule]:
    return [rules.condition(name) for name in dict.fromkeys(held.name for held in who.conditions)]


def stopped(rules: Ruleset, who: Character, action: str, weapon: str = "") -> str:
    """The condition, if any, that rules an action out. One that names a weapon is about that weapon only."""
    owned = {rules.in_hand(each.name) for each in who.sheet.weapons}
    for held in who.conditions:
        about = rules.in_hand(held.note)
        if action in rules.condition(held.name).stops and (
            about == rules.in_hand(weapon) or about not in owned
        ):
            return held.name
    return ""


def best_of(sheet: Sheet, *skills: str) -> int:
    skill = sheet.skill(*skills)
    return max(sheet.dx, skill.level if skill else 0)


def able_to_parry(sheet: Sheet) -> Iterator[Weapon]:
    return (
        each for each in sheet.weapons if not each.ranged and not each.has("no-parry", "kicking", "biting")
    )


def with_natural(sheet: Sheet, natural: Iterable[Weapon]) -> tuple[Weapon, ...]:
    """An entry on the sheet replaces the natural attack of the same name."""
    listed = {fold(weapon.name) for weapon in sheet.weapons}
    return (*sheet.weapons, *(weapon for weapon in natural if fold(weapon.name) not in listed))


def with_printed(
    rules: Ruleset, sheet: Sheet, stat: str, value: float | None, boosted: tuple[str, ...]
) -> Sheet:
    """The `boosted` statistics are kept without the bonuses of traits."""
    if stat in boosted and value is not None:
        value -= total_of(rules.traits.modifiers(sheet, stat))
    return _with_load(rules, replace(sheet, **{stat: value}), stat)


def _with_load(rules: Ruleset, sheet: Sheet, changed: str) -> Sheet:
    """Encumbrance follows the load. A level that the GM gives stands, and then the weight is unknown."""
    if sheet.load is None or changed not in ("st", "load", "enc"):
        return sheet
    if (level := rules.encumbrance(sheet, sheet.load)) == sheet.enc:
        return sheet
    return replace(sheet, load=None) if changed == "enc" else replace(sheet, enc=level)


def with_own_damage(rules: Ruleset, st: int, damage: Damage) -> Damage:
    if not damage.base:
        return damage
    own = rules.thrust_and_swing(st)[damage.base == "sw"]
    return replace(damage, dice=replace(own, adds=own.adds + damage.dice.adds), base="", most=None)


def resisting_with(rules: Ruleset, who: Character, plain: Target, score: str, *purposes: str) -> Target:
    """With traits and conditions counted. No condition lowers a roll against death (B419)."""
    held = () if "death" in purposes else conditions_of(rules, who)
    return plain.plus(
        *rules.traits.modifiers(who.sheet, score, *purposes),
        *(Modifier(rule.rolls, rule.name) for rule in held),
    )


def recovering_with(who: Character, plain: Target, recovery: Recovery) -> Target:
    wounds = Modifier(-(who.hp_lost // recovery.per_hp) if recovery.per_hp else 0, f"{who.hp_lost} HP lost")
    return plain.plus(*recovery.modifiers, wounds)


def fitting(guard: Guard, kind: str, weapon: Weapon | None) -> Guard | None:
    """The guard spelled out as this defense, if it may mean it."""
    name = weapon.name if weapon else ""
    fits = guard.kind in ("", kind) and fold(name).startswith(fold(guard.weapon))
    return replace(guard, kind=kind, weapon=name) if fits else None


def best_first(options: list[Defense], guard: Guard) -> list[Defense]:
    if not options:
        name = "PD" if guard.kind == PASSIVE else guard.kind.title()
        what = f"“{guard.weapon}” to parry with" if guard.weapon else f"{name} on the sheet"
        raise Refusal(f"There is no {what}.")
    return sorted(options, key=lambda defense: (len(defense.bars), -defense.target.score))


def hampered_defense(rules: Ruleset, who: Character) -> Iterator[Modifier]:
    """For posture and conditions. Being helpless counts once."""
    held = conditions_of(rules, who)
    yield Modifier(rules.postures[who.posture].defense, who.posture)
    yield from [Modifier(STUN_DEFENSE, rule.name) for rule in held if rule.incapacitating][:1]
    yield from (Modifier(rule.defense, rule.name) for rule in held)


def attacking_with(rules: Ruleset, who: Character, order: Order, kind: str) -> Maneuver:
    declared = rules.maneuver(who.stance)
    if order.maneuver and order.maneuver not in rules.maneuvers:
        raise Refusal(f"This campaign has no maneuver “{order.maneuver}”.")
    maneuver = rules.maneuvers[order.maneuver or (declared.word if declared.to_hit else "attack")]
    if kind not in maneuver.to_hit:
        raise Refusal(f"{maneuver.name} allows no {kind} attack.")
    return maneuver


def unable_to_attack(rules: Ruleset, who: Character, weapon: Weapon) -> Bars:
    unable = [rule.name for rule in conditions_of(rules, who) if rule.fallen or rule.idle]
    held = "" if weapon.has("unarmed") else stopped(rules, who, "weapon", weapon.name)
    reason = next(iter(unable), "") or stopped(rules, who, "attack") or held
    return {"condition": f"No attack with {weapon.name} while marked “{reason}”."} if reason else {}


def unable_to_roll(rules: Ruleset, score: int) -> Bars:
    why = f"No roll is allowed below 3, and this one is at {number(score)} ({rules.pages['success']})."
    return {"skill": why} if score < LOWEST_ATTEMPT else {}


def on_bipod(who: Character, weapon: Weapon) -> bool:
    return weapon.has("bipod") and who.posture == "lying"  # B270, W198


def unable_to_shoot(who: Character, weapon: Weapon, shots: int, yards: float) -> Bars:
    bars = {}
    if weapon.shots and shots > (left := weapon.shots - who.magazine(weapon.name).spent):
        advice = "Fire fewer, or reload." if left > 0 else "Reload it."
        bars["ammunition"] = f"{weapon.name} has {counted(left, 'shot')} left. {advice}"
    if weapon.max_range is not None and yards > weapon.max_range:
        bars["range"] = (
            f"{in_yards(yards)} is beyond the {in_yards(weapon.max_range)} that {weapon.name} reaches."
        )
    return bars


def building_up(rules: Ruleset, who: Character) -> str:
    """What a wound or a defense would now interrupt: aim, concentration or nothing."""
    stance = who.stance if who.stance.maneuver not in ("", "wait") else who.last_stance
    return rules.maneuver(stance).builds if stance.turns and not rules.fallen(who) else ""


def with_side(who: Character, location: str, part: Part) -> str:
    """A paired part with no side is the right one, unless only the left is sound."""
    if not part.paired or location != part.name:
        return location
    sound = (side for side in SIDES if not who.has(f"crippled {side} {location}"))
    return f"{next(sound, SIDES[0])} {location}"


def crippled(location: str, limb: str, numb_for: Span | None = None) -> Effects:
    mark = Mark(f"crippled {location}", "numbed" if numb_for else "", numb_for)
    held = Tell("drops what that hand held") if location.startswith("left") else Drop()
    return (mark, Fall()) if limb == "leg" else (mark, held) if limb == "arm" else (mark,)
