"""Hits, fatigue, Speed, encumbrance, Move and defenses (W194), and what wounds and fatigue do to them."""

from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from gmscreen.rules.character import DEFENSES, OWN_BODY, Character, Sheet, Shock, Statistics
from gmscreen.rules.common import able_to_parry, with_own_damage, with_printed
from gmscreen.rules.damage import BULLET, PIERCING, Damage
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import total_of
from gmscreen.rules.weapons import Weapon
from gmscreen.rules.wording import fold

# The most, in multiples of ST, at each level of encumbrance.
LOADS = {"none": 2, "light": 4, "medium": 6, "heavy": 12, "extra-heavy": 20}
BEAST_LOADS = {"none": 2, "light": 6, "medium": 10, "heavy": 15, "extra-heavy": 20}
UTMOST = 30
LAST_GASPS = 3  # hits or ST at which Move is halved
BEAST_SENSES = 14
BEAST_DODGE = 10
BARE_PARRIES = ("Karate", "Judo", "Boxing", "Brawling")
NEAREST_TYPE = dict.fromkeys(PIERCING, BULLET) | {"tbb": "imp", "cor": "burn", "tox": "cr"}


def kind_of_body(sheet: Sheet) -> str:
    name = sheet.body_name.lower()
    if "humanoid" in name or name == OWN_BODY or (sheet.iq > 7 and name not in ("quadruped", "beast")):
        return "humanoid"
    return "quadruped" if "quadruped" in name or "hexapod" in name else "beast"


def is_beast(sheet: Sheet) -> bool:
    return kind_of_body(sheet) != "humanoid"


def bonus(rules: Ruleset, sheet: Sheet, purpose: str) -> int:
    return total_of(rules.traits.modifiers(sheet, purpose)) if sheet.traits else 0


def max_hp(rules: Ruleset, sheet: Sheet) -> int:
    return max(sheet.ht + bonus(rules, sheet, "hp"), 1) if sheet.hp is None else sheet.hp


def max_fp(rules: Ruleset, sheet: Sheet) -> int | None:
    return (sheet.st + bonus(rules, sheet, "fp") if sheet.fp is None else sheet.fp) or None


def basic_speed(rules: Ruleset, sheet: Sheet) -> float:
    if sheet.speed is not None:
        return sheet.speed
    if sheet.traits and "Legless" in rules.traits.levels(sheet):
        return float(sheet.st // 4)
    return (sheet.dx + sheet.ht) / 4 + bonus(rules, sheet, "speed")


def running_speed(rules: Ruleset, sheet: Sheet) -> Fraction:
    if sheet.move is not None:
        return Fraction(sheet.move)
    skill = sheet.skill("Running") if sheet.skills else None
    return Fraction(basic_speed(rules, sheet)) + Fraction(skill.level if skill else 0, 8)


def will(rules: Ruleset, sheet: Sheet) -> int:
    if sheet.will is not None:
        return sheet.will
    resolve = bonus(rules, sheet, "resolve")
    return (min(sheet.iq, 14) if resolve < 0 else sheet.iq) + resolve


def senses(rules: Ruleset, sheet: Sheet) -> int:
    if sheet.per is not None:
        return sheet.per
    return (BEAST_SENSES if is_beast(sheet) else sheet.iq) + bonus(rules, sheet, "senses")


def passive_defense(rules: Ruleset, sheet: Sheet) -> int:
    return sheet.pd or min(bonus(rules, sheet, "pd"), 6)  # a hide's counts only out of armor


def encumbrance(rules: Ruleset, sheet: Sheet, pounds: Fraction | int) -> int:
    limits = BEAST_LOADS if kind_of_body(sheet) == "quadruped" else LOADS
    return min(sum(pounds > times * sheet.st for times in limits.values()), 4)


def parry_with(rules: Ruleset, sheet: Sheet, weapon: Weapon) -> int:
    trained = weapon.has("unarmed") and fold(weapon.name) in map(fold, BARE_PARRIES)
    deft = trained or (weapon.has("fencing", "katana") and sheet.enc <= 1)
    return (2 * weapon.skill // 3 if deft else weapon.skill // 2) + weapon.parry - weapon.has("knife")


def parrying(rules: Ruleset, sheet: Sheet) -> list[Weapon]:
    """The best first."""
    return sorted(able_to_parry(sheet), key=lambda weapon: -parry_with(rules, sheet, weapon))


def _defense(rules: Ruleset, sheet: Sheet, name: str) -> int | None:
    """Unloaded, and without traits."""
    given: int | None = getattr(sheet, name)
    if given is not None:
        return given
    if name == "dodge":
        move = int(basic_speed(rules, sheet)) if sheet.move is None else sheet.move
        return _beast_dodge(sheet, move) if is_beast(sheet) else move
    if name == "parry":
        return max((parry_with(rules, sheet, weapon) for weapon in able_to_parry(sheet)), default=None)
    shield = sheet.skill("Shield") if sheet.skills else None
    return shield.level // 2 if shield else None


def _beast_dodge(sheet: Sheet, move: int) -> int:
    return min(max(sheet.dx, move) // 2, BEAST_DODGE)


def sheet_value(rules: Ruleset, sheet: Sheet, stat: str) -> float | None:
    if stat in DEFENSES:
        plain = _defense(rules, _armed(sheet), stat)
        return None if plain is None else plain + bonus(rules, sheet, stat)
    if stat == "move":
        return int(running_speed(rules, sheet))
    if stat == "dr":
        return sheet.dr + bonus(rules, sheet, "dr")
    derived = {
        "hp": max_hp,
        "fp": max_fp,
        "will": will,
        "per": senses,
        "speed": basic_speed,
        "pd": passive_defense,
    }
    value: float | None = derived[stat](rules, sheet) if stat in derived else getattr(sheet, stat)
    return value


def with_value(rules: Ruleset, sheet: Sheet, stat: str, value: float | None) -> Sheet:
    sheet = with_printed(rules, sheet, stat, value, (*DEFENSES, "dr"))
    return replace(sheet, dr=0) if sheet.dr < 0 else sheet


@lru_cache(maxsize=4096)
def _armed(sheet: Sheet) -> Sheet:
    """A weapon from the books' tables is at its wielder's skill, or at the default."""
    if not any(weapon.uses for weapon in sheet.weapons):
        return sheet

    def at_skill(weapon: Weapon) -> Weapon:
        known = sheet.skill(weapon.uses)
        level = max(known.level if known else 0, sheet.dx + weapon.default)
        return replace(weapon, skill=level) if weapon.uses else weapon

    return replace(sheet, weapons=tuple(map(at_skill, sheet.weapons)))


def present_sheet(rules: Ruleset, who: Character, sheet: Sheet) -> Sheet:
    if who.has("hyper-strength"):
        sheet = replace(sheet, st=sheet.st * 3 // 2, fp=max_fp(rules, sheet) or 0)
    if who.has("hyper-reflexes"):
        sheet = replace(sheet, speed=basic_speed(rules, sheet) + 1)
    return _armed(sheet)


def lameness(rules: Ruleset, who: Character) -> str:
    """The worst that holds, by birth or by wound (W185)."""
    if not who.conditions and not who.sheet.traits:
        return ""
    traits = rules.traits.levels(who.sheet)
    hurt = {name.split()[1] for name in who.crippled(" leg", " foot")}
    kinds = {"Legless": len(hurt) > 1, "One Leg": False, "Crippled Leg": bool(hurt)}
    return next((kind for kind, wounded in kinds.items() if wounded or kind in traits), "")


def burdened(sheet: Sheet, move: Fraction | int) -> Fraction | int:
    if sheet.load is not None and sheet.load > UTMOST * sheet.st:
        return 0
    if kind_of_body(sheet) != "quadruped":
        return max(move - sheet.enc, min(move, 1))
    if sheet.load is not None and sheet.load > BEAST_LOADS["extra-heavy"] * sheet.st:
        return min(move, 1)
    return max(move - 2 * sheet.enc, min(move, 2))


def slowed(rules: Ruleset, who: Character, move: Fraction | int, halvings: int) -> Fraction | int:
    lame, least = lameness(rules, who), min(move, 1)
    if lame == "Legless" and "Legless" not in rules.traits.levels(who.sheet):
        return 0
    move = move - 3 if lame == "Crippled Leg" else min(move, 2) if lame == "One Leg" else move
    return max(move // 2**halvings if halvings else move, least)


@lru_cache(maxsize=4096)
def _unhurt(rules: Ruleset, sheet: Sheet) -> Statistics:
    """Loaded, but not yet slowed, and so with Dodge still to gain what traits give it."""
    hp, fp = max_hp(rules, sheet), max_fp(rules, sheet)
    move, dodge = int(burdened(sheet, int(running_speed(rules, sheet)))), _defense(rules, sheet, "dodge") or 0
    if not is_beast(sheet):
        dodge = int(burdened(sheet, dodge))
    elif sheet.dodge is None:
        dodge = _beast_dodge(sheet, move)
    parry, block = (_defense(rules, sheet, name) for name in ("parry", "block"))
    return Statistics(
        st=sheet.st,
        dx=sheet.dx,
        iq=sheet.iq,
        ht=sheet.ht,
        will=will(rules, sheet),
        per=senses(rules, sheet),
        speed=basic_speed(rules, sheet),
        sm=sheet.sm,
        hp=hp,
        max_hp=hp,
        fp=fp,
        max_fp=fp,
        move=move,
        dodge=dodge,
        parry=None if parry is None else parry + bonus(rules, sheet, "parry"),
        block=None if block is None else block + bonus(rules, sheet, "block"),
        states=(),
    )


def statistics(rules: Ruleset, who: Character) -> Statistics:
    sheet = rules.sheet(who)
    full = _unhurt(rules, sheet)
    hp, fp, st = full.max_hp - who.hp_lost, None, full.st
    if full.max_fp is not None:
        fp = max(full.max_fp - who.fp_lost, 0)
        extra = max(full.max_fp - st, 0)  # Extra Fatigue goes first
        st = max(st - max(full.max_fp - fp - extra, 0), 0)
    reeling = who.hp_lost > 0 and hp <= LAST_GASPS
    tired = who.fp_lost > 0 and fp is not None and fp <= LAST_GASPS
    return replace(
        full,
        st=st,
        hp=hp,
        fp=fp,
        move=int(slowed(rules, who, full.move, reeling + tired)),
        dodge=int(slowed(rules, who, full.dodge, reeling + tired)) + bonus(rules, sheet, "dodge"),
        states=() if who.has("dead") else ("reeling",) * reeling + ("tired",) * tired,
    )


def rank(rules: Ruleset, who: Character) -> tuple[float, ...]:
    """By Move as it is before any wound, and then by Speed (W198)."""
    sheet, full = who.sheet, _unhurt(rules, who.sheet)
    if sheet.traits and "Enhanced Time Sense" in rules.traits.levels(sheet):
        return 1, 0, full.speed
    return 0, int(slowed(rules, Character(sheet=sheet), full.move, 0)), full.speed


def shock(rules: Ruleset, who: Character) -> tuple[int, int]:
    def penalty(felt: Shock) -> int:
        return 0 if "High Pain Threshold" in rules.traits.levels(who.sheet) else -felt.injury

    coming = penalty(who.coming_shock)
    return coming if who.turn_shock is None else penalty(who.turn_shock), coming


def wielded(rules: Ruleset, who: Character, damage: Damage) -> Damage:
    """Fatigue does not lower damage (W205)."""
    own = with_own_damage(rules, rules.sheet(who).st, damage)
    if (most := damage.most) and 7 * own.dice.count + 2 * own.dice.adds > 7 * most.count + 2 * most.adds:
        own = replace(own, dice=most)
    return replace(own, type=NEAREST_TYPE.get(own.type, own.type))
