"""Direct fire: range, aim, Snap Shot, Recoil and groups (W200-201); and fragments (W202)."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.rules.base import within
from gmscreen.rules.character import Character
from gmscreen.rules.combat import Order, Reckoning, Strike
from gmscreen.rules.common import conditions_of, on_bipod, unable_to_shoot
from gmscreen.rules.distance import in_yards
from gmscreen.rules.effects import Burst, Clear, Effects, Mark, Multiply, Span, Test
from gmscreen.rules.factors import Found
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, Target
from gmscreen.rules.third.characteristics import is_beast
from gmscreen.rules.weapons import Weapon
from gmscreen.rules.wording import counted
from gmscreen.rules.wounds import Blow

GROUP = 4
# The rounds of a group that hit, for each margin from −1 to 5 or more.
GROUP_HITS = {
    1: (0, 1, 1, 1, 1, 1, 1),
    2: (0, 1, 1, 1, 1, 1, 2),
    3: (1, 1, 1, 1, 2, 2, 3),
    4: (1, 2, 2, 3, 3, 3, 4),
}
SNAP_SHOT = -4
LOW_BEHIND_COVER = {-2: -4, -4: -7}  # what a low position's penalty becomes
GROUND_ZERO = 0.5  # yards from a grenade that was well thrown: on the spot, but not in contact
MOST_SHOTS = 1000
FRAGMENT_REACH = 5  # yards for each die of concussion


def is_gun(weapon: Weapon) -> bool:
    return (
        weapon.ranged
        and not weapon.has("thrown", "bow", "grenade")
        and not (weapon.damage and weapon.damage.base)
    )


def usual_shots(rules: Ruleset, weapon: Weapon) -> int:
    return min(weapon.rof, MOST_SHOTS) if weapon.rof >= GROUP else 1


def sheltered(rules: Ruleset, who: Character, ticked: int = 0) -> Modifier:
    """For the target's position and cover together."""
    low = rules.postures[who.posture].target
    cover = min([ticked, *(rule.cover for rule in conditions_of(rules, who))])
    if low and cover:
        return Modifier(min(LOW_BEHIND_COVER.get(low, low), cover), f"target {who.posture} in cover")
    return Modifier(low, f"target {who.posture}") if low else Modifier(cover, "cover")


def _aiming(who: Character, weapon: Weapon, found: Found, turns: int, *, far: bool) -> Iterator[Modifier]:
    if turns:
        yield Modifier(0 if far else min(weapon.acc, weapon.skill), "Acc")
        yield Modifier(min(turns - 1, 3), f"{turns} s of aim")
        yield Modifier(int("braced" in found or on_bipod(who, weapon)), "braced")


def _distance(rules: Ruleset, foe: Character, order: Order) -> Modifier:
    human = not is_beast(foe.sheet) and "Vehicle" not in rules.traits.levels(foe.sheet)
    speed = 0 if human else order.speed
    if order.range is None and not speed:
        return Modifier(0)
    aside = f" and speed {speed:g}" if speed else " (a human’s speed is ignored)" * bool(order.speed)
    return Modifier(rules.range_modifier((order.range or 0) + speed), in_yards(order.range or 0) + aside)


def shot(
    rules: Ruleset,
    who: Character,
    foe: Character,
    weapon: Weapon,
    order: Order,
    found: Found,
    so_far: Reckoning,
    sweep: int,
) -> Reckoning:
    left = weapon.shots - who.magazine(weapon.name).spent if weapon.shots else MOST_SHOTS
    shots = order.shots or max(min(usual_shots(rules, weapon), left), 1)
    within("The number of shots", shots, 1, MOST_SHOTS)
    automatic = weapon.rof >= GROUP and not (weapon.has("selective") and shots < GROUP)
    wasted = order.spacing if automatic and sweep and order.spacing > 1 else 0
    yards, bars = order.range or 0, dict(so_far.bars)
    earlier = 0 if automatic else who.stance.attacks.count(weapon.name)
    rate = weapon.rof if automatic else min(weapon.rof, GROUP - 1)
    if (fired := earlier + shots + sweep * (shots + wasted)) > rate:
        bars["rof"] = f"{weapon.name} can fire {rate} a turn, and this makes {counted(fired, 'shot')}."
    bars |= unable_to_shoot(who, weapon, shots + wasted, yards)

    far = weapon.half_range is not None and yards > weapon.half_range
    aim = rules.built_up(who, "aim", foe.id, weapon.name) if order.aim is None else order.aim
    cover = min([0, *(factor.value for factor, _ in found.values() if factor.group == "cover")])
    target = so_far.target.plus(
        _distance(rules, foe, order),
        Modifier(foe.sheet.sm, "size"),
        sheltered(rules, foe, cover),
        Modifier(int(weapon.has("shotgun")), "shotgun"),
        *_aiming(who, weapon, found, aim, far=far),
    )
    blow = so_far.strike.blow
    explosive = bool(blow.damage and blow.damage.explosive)
    blow = replace(
        blow, half=far and not explosive, distance=GROUND_ZERO * (explosive and weapon.has("grenade"))
    )
    strike = replace(so_far.strike, blow=blow, yards=yards, as_one=True)

    kicks = who.stance.recoils or who.last_stance.recoils * (weapon.name in who.last_stance.attacks)
    recoil = weapon.rcl * is_gun(weapon) * (2 if rules.statistics(who).st < weapon.st else 1)
    sizes = [min(GROUP, shots - at) for at in range(0, shots, GROUP)] if automatic else [1] * shots
    rolls = []
    for at, size in enumerate(sizes):
        times = kicks + at + 1 if automatic else min(kicks + at, 1)
        against = target.plus(Modifier(-recoil * times, "Rcl"))
        if not aim and weapon.ss is not None and against.score < weapon.ss:
            against = against.plus(Modifier(SNAP_SHOT, f"snap shot, under SS {weapon.ss}"))
        rolls.append(
            replace(
                so_far,
                target=against,
                strike=strike,
                projectiles=size,
                by_margin=GROUP_HITS[size],
                ammunition=size + wasted * (not at),
                recoils=kicks + at + 1,
            )
        )
    return replace(rolls[0], bars=bars, further=tuple(rolls[1:]))


def fragment_attack(rules: Ruleset, who: Character, burst: Burst) -> Reckoning | None:
    concussion, yards = burst.damage.dice, burst.distance
    if concussion.count and yards > FRAGMENT_REACH * concussion.count * concussion.multiplier:
        return None
    roofed = Modifier(
        min([0, *(r.cover for r in conditions_of(rules, who) if "overhead" in r.stops)]), "cover"
    )
    base = Target("Fragments", max(18 - int(yards), 3), bare=True)
    target = base.plus(roofed if burst.overhead else sheltered(rules, who))
    touching = not yards and "Vehicle" not in rules.traits.levels(who.sheet)
    strike = Strike(Blow(burst.fragments, critical=(Multiply(2),) * touching))
    return Reckoning(target, strike, {}, "", sure=yards < 1) if yards < 1 or target.score >= 3 else None


def unjamming(rules: Ruleset, who: Character, weapon: Weapon, trouble: str) -> Effects:
    """2d turns, and then the better of Armoury and the weapon's skill."""
    sheet = rules.sheet(who)
    skills = [
        (weapon.name, weapon.skill),
        *((each.name, each.level) for each in [sheet.skill("Armoury")] if each),
    ]
    name, level = max(skills, key=lambda named: named[1])
    roll = Test("dx", "repair", (Modifier(level - sheet.dx, name),), success=(Clear((trouble,)),))
    return () if who.has("clearing a jam") else (Mark("clearing a jam", time=Span("2d"), then=(roll,)),)
