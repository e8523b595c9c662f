"""What the editions work out alike."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.rules.base import Refusal
from gmscreen.rules.character import Character, Sheet
from gmscreen.rules.combat import Bars, Order
from gmscreen.rules.conditions import ConditionRule
from gmscreen.rules.damage import Damage
from gmscreen.rules.distance import in_yards
from gmscreen.rules.effects import Drop, Effects, Fall, Mark, Span, Tell
from gmscreen.rules.maneuvers import Maneuver
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, total_of
from gmscreen.rules.weapons import Weapon
from gmscreen.rules.wording import counted

STUN_DEFENSE = -4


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


def crippled(location: str, limb: str, numb_for: Span | None = None) -> Effects:
    mark = Mark(f"crippled {location}", "numbed" if numb_for else "", numb_for)
    held = Tell("drops what that hand held") if location.startswith("left") else Drop()
    return (mark, Fall()) if limb == "leg" else (mark, held) if limb == "arm" else (mark,)
