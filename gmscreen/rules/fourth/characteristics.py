"""Secondary characteristics (B15-17), and what wounds and fatigue do to them (B419, B426)."""

from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from gmscreen.rules.character import DEFENSES, Character, Sheet, Shock, Statistics
from gmscreen.rules.common import able_to_parry, with_own_damage, with_printed
from gmscreen.rules.damage import Damage
from gmscreen.rules.fourth.lameness import Lameness, lameness
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import total_of
from gmscreen.rules.weapons import Weapon

DERIVED = ("hp", "fp", "will", "per", "speed", "move", *DEFENSES)


def max_hp(sheet: Sheet) -> int:
    return max(sheet.st, 1) if sheet.hp is None else sheet.hp


def max_fp(rules: Ruleset, sheet: Sheet) -> int | None:
    if "Machine" in rules.traits.levels(sheet):
        return None
    return sheet.ht if sheet.fp is None else sheet.fp or None


def basic_speed(sheet: Sheet) -> float:
    return (sheet.dx + sheet.ht) / 4 if sheet.speed is None else sheet.speed


def basic_move(sheet: Sheet) -> int:
    return int(basic_speed(sheet)) if sheet.move is None else sheet.move


def parrying(sheet: Sheet) -> list[Weapon]:
    """The best first."""
    return sorted(able_to_parry(sheet), key=lambda weapon: -(weapon.skill // 2 + weapon.parry))


def parry_with(rules: Ruleset, sheet: Sheet, weapon: Weapon) -> int:
    return 3 + weapon.skill // 2 + weapon.parry


def _defense(rules: Ruleset, sheet: Sheet, name: str) -> int | None:
    given: int | None = getattr(sheet, name)
    if given is None and name == "dodge":
        given = int(basic_speed(sheet)) + 3
    if given is None and name == "parry":
        given = max((parry_with(rules, sheet, weapon) for weapon in parrying(sheet)), default=None)
    if given is None and name == "block" and (skill := sheet.skill("Shield", "Cloak")):
        given = 3 + skill.level // 2
    return None if given is None else given + total_of(rules.traits.modifiers(sheet, name))


@lru_cache(maxsize=4096)
def _printed(rules: Ruleset, sheet: Sheet) -> Statistics:
    """Unhurt and unloaded. A sheet outlasts many wounds, and a crowd shares one."""
    hp, fp = max_hp(sheet), max_fp(rules, sheet)
    return Statistics(
        st=sheet.st,
        dx=sheet.dx,
        iq=sheet.iq,
        ht=sheet.ht,
        will=sheet.iq if sheet.will is None else sheet.will,
        per=sheet.iq if sheet.per is None else sheet.per,
        speed=basic_speed(sheet),
        sm=sheet.sm,
        hp=hp,
        max_hp=hp,
        fp=fp,
        max_fp=fp,
        move=basic_move(sheet),
        dodge=_defense(rules, sheet, "dodge") or 0,
        parry=_defense(rules, sheet, "parry"),
        block=_defense(rules, sheet, "block"),
        states=(),
    )


def sheet_value(rules: Ruleset, sheet: Sheet, stat: str) -> float | None:
    value: float | None = getattr(_printed(rules, sheet) if stat in DERIVED else sheet, stat)
    return value


def with_value(rules: Ruleset, sheet: Sheet, stat: str, value: float | None) -> Sheet:
    return with_printed(rules, sheet, stat, value, DEFENSES)


def _halved(value: int, times: int) -> int:
    return -(-value >> times)  # rounding up


def statistics(rules: Ruleset, who: Character) -> Statistics:
    sheet = rules.sheet(who)
    if not who.conditions:
        return _worn_down(rules, sheet, who.hp_lost, who.fp_lost)
    now = _worn_down(rules, sheet, who.hp_lost, who.fp_lost, lameness(rules, who, basic_speed(sheet)))
    if who.has("dead"):
        return replace(now, states=())
    blind = who.has("crippled right eye") and who.has("crippled left eye")
    return replace(now, states=(*now.states, "blind")) if blind else now


@lru_cache(maxsize=4096)
def _worn_down(
    rules: Ruleset, sheet: Sheet, hp_lost: int, fp_lost: int, lame: Lameness | None = None
) -> Statistics:
    """A crowd that tires and rests together shares these too."""
    full = _printed(rules, sheet)
    hp, fp, tired = full.max_hp - hp_lost, None, False
    reeling, move = 3 * hp < full.max_hp, min(full.move, lame.move) if lame else full.move
    if full.max_fp is not None:
        fp = max(full.max_fp - fp_lost, -full.max_fp)
        tired = 3 * fp < full.max_fp and "tired" not in rules.lifted
    states = ("reeling",) * reeling + ("tired",) * tired + ("exhausted",) * (fp is not None and fp <= 0)
    # Halving comes before encumbrance.
    move, dodge = _halved(move, reeling + tired), _halved(full.dodge, reeling + tired)
    return replace(
        full,
        st=_halved(full.st, tired),
        hp=hp,
        fp=fp,
        move=max(move * (5 - sheet.enc) // 5, min(move, 1)),
        dodge=max(dodge - sheet.enc, 1),
        states=states,
    )


def hp_per_shock(sheet: Sheet) -> int:
    return max(1, max_hp(sheet) // 10)  # B419


def shock(rules: Ruleset, who: Character) -> tuple[int, int]:
    traits = rules.traits.levels(who.sheet)

    def penalty(felt: Shock) -> int:
        if "High Pain Threshold" in traits:
            return 0
        doubled = felt.injury if "Low Pain Threshold" in traits else felt.doubled
        return -sum(min(4, injury // hp_per_shock(who.sheet)) for injury in (felt.injury, doubled))

    coming = penalty(who.coming_shock)
    return coming if who.turn_shock is None else penalty(who.turn_shock), coming


def basic_lift(rules: Ruleset, st: int) -> Fraction:
    lift = Fraction(st * st, 5)  # B15
    return Fraction(round(lift)) if lift >= 10 else lift


def wielded(rules: Ruleset, who: Character, damage: Damage) -> Damage:
    return with_own_damage(rules, rules.sheet(who).st, damage)  # not halved when tired (B426)
