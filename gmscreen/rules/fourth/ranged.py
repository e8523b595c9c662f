"""Ranged attacks: range, aim, rapid fire, shotguns and fragments (B372-373, B408-409)."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.rules.base import Refusal, within
from gmscreen.rules.character import Character
from gmscreen.rules.combat import Order, Reckoning, Strike
from gmscreen.rules.common import on_bipod, unable_to_shoot
from gmscreen.rules.distance import in_yards
from gmscreen.rules.effects import Burst, Clear, Effects, Mark, Test
from gmscreen.rules.factors import Found
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, Target
from gmscreen.rules.weapons import LEAST_TO_SUPPRESS, Weapon
from gmscreen.rules.wording import counted
from gmscreen.rules.wounds import Blow

MOUNTS = ("stabilized", "fixed-mount", "open-mount")
COVERS = ("waist-cover", "chest-cover", "partial-cover", "full-cover")
FRAGMENT_SKILL = 15  # B414


def rapid_fire_bonus(shots: int) -> int:
    if shots < 25:
        return sum(shots >= least for least in (5, 9, 13, 17))
    return 4 + (shots // 25).bit_length()


def shot(
    rules: Ruleset,
    who: Character,
    foe: Character,
    weapon: Weapon,
    order: Order,
    found: Found,
    so_far: Reckoning,
    aim: int,
    sweep: int,
) -> Reckoning:
    maneuver, bars, blow = rules.maneuvers[so_far.maneuver], dict(so_far.bars), so_far.strike.blow
    fewest = rules.usual_shots(weapon)
    yards, shells = order.range or 0, order.shots or rules.default_shots(who, weapon, maneuver)
    within("The number of shots", shells, 1, 100_000)
    wasted = order.spacing * (1 if weapon.rof <= 16 else 2) if sweep else 0  # B409
    ammunition = shells + wasted
    if maneuver.suppresses and who.stance.suppressing[0]:  # the burst is already in the air
        shells, ammunition = who.stance.suppressing[0], 0
    if (fired := shells + sweep * (shells + wasted)) > weapon.rof:
        bars["rof"] = f"{weapon.name} has RoF {weapon.rof}, and this needs {counted(fired, 'shot')}."
    if shells < fewest and not sweep:
        bars["rof"] = f"{weapon.name} fires only on full auto: {fewest} shots at least (B270)."
    if (sweep or maneuver.suppresses) and weapon.rof < LEAST_TO_SUPPRESS:
        bars["rof"] = "Spraying and suppression fire need RoF 5 or more (B409)."
    bars |= unable_to_shoot(who, weapon, ammunition, yards)
    projectiles, rcl = shells * weapon.pellets, (1 if weapon.pellets > 1 else max(weapon.rcl, 1)) + sweep
    if (
        weapon.pellets > 1
        and blow.damage
        and order.range is not None
        and yards * 10 < (weapon.half_range or 0)
    ):
        times, dice, projectiles = weapon.pellets // 2, blow.damage.dice, shells  # they strike as one
        massed = replace(dice, count=dice.count * times, adds=dice.adds * times)
        blow = replace(blow, damage=replace(blow.damage, dice=massed), dr_times=times)
    cover = next((word for word in COVERS if word in found), "full-cover" if "cover-dr" in found else "")
    half = weapon.half_range is not None and yards >= weapon.half_range
    blow = replace(blow, half=half, cover=found["cover-dr"][1] if "cover-dr" in found else 0)

    aim = 0 if maneuver.on_the_move or "pop-up" in found else aim
    distance = in_yards(yards) + (f" and speed {order.speed:g}" if order.speed else "")
    bonus = Modifier(rapid_fire_bonus(projectiles), f"{projectiles} shots")
    target = so_far.target.plus(
        Modifier(rules.range_modifier(yards + order.speed), distance),
        Modifier(foe.sheet.sm, "size"),
        *_aiming(weapon, found, aim, braced="braced" in found or on_bipod(who, weapon)),
        *_platform(found),
        bonus,
    )
    if maneuver.suppresses:
        cap = (8 if any(mount in found for mount in MOUNTS) else 6) + bonus.value
        if target.cap is None or cap < target.cap.value:
            target = replace(target, cap=Modifier(cap, "suppression fire"))
        if who.stance.suppressing[0] and not (projectiles := min(projectiles, who.stance.suppressing[1])):
            raise Refusal("Every shot of that burst has already hit someone.")
    strike = replace(so_far.strike, blow=blow, cover=cover, yards=yards)
    return replace(
        so_far,
        target=target,
        strike=strike,
        bars=bars,
        projectiles=projectiles,
        rcl=rcl,
        ammunition=ammunition,
    )


def _aiming(weapon: Weapon, found: Found, seconds: int, *, braced: bool) -> Iterator[Modifier]:
    systems = [Modifier(int("laser" in found), "laser sight")]
    bonuses = []
    if seconds:
        bonuses = [Modifier(weapon.acc, "Acc"), Modifier(min(seconds - 1, 2), f"{seconds} s of aim")]
        bonuses.append(Modifier(int(braced), "braced"))
        systems.append(Modifier(min(seconds, weapon.scope), "scope"))
        systems.append(Modifier(found["targeting"][1] if "targeting" in found else 0, "targeting system"))
    bonuses += systems
    bonuses.append(Modifier(min(weapon.acc - sum(each.value for each in systems), 0), "sights, held to Acc"))
    yield from bonuses
    if "sr" in found and "stabilized" not in found:  # B548
        yield Modifier(min(found["sr"][1] - sum(each.value for each in bonuses), 0), "aim, held to SR")


def _platform(found: Found) -> Iterator[Modifier]:
    mount = next((at for at, word in enumerate(MOUNTS) if word in found), len(MOUNTS))
    return (Modifier(f.mounts[mount], f.word.replace("-", " ")) for f, _ in found.values() if f.mounts)


def fragment_attack(rules: Ruleset, who: Character, burst: Burst) -> Reckoning | None:
    fragments, yards = burst.fragments, burst.distance
    if yards > 5 * max(fragments.dice.count * fragments.dice.multiplier, 1):
        return None
    target = Target("Fragments", FRAGMENT_SKILL, ranged=True).plus(
        Modifier(rules.range_modifier(yards), in_yards(yards)),
        Modifier(rules.postures[who.posture].target, who.posture),
        Modifier(who.sheet.sm, "size"),
    )
    strike = Strike(Blow(fragments, 0, "random"), ticks=(("fragments", 1),))
    return Reckoning(target, strike, {}, "", projectiles=1000, rcl=3)


def unjamming(rules: Ruleset, who: Character, weapon: Weapon, trouble: str) -> Effects:
    """Armoury, or the weapon's skill based on IQ, whichever is the better (B407)."""
    sheet = rules.sheet(who)
    armoury, misfire = sheet.skill("Armoury"), trouble == "misfire"
    ways = [Modifier(weapon.skill - sheet.dx - (0 if misfire else 4), weapon.name)]
    ways += [Modifier(armoury.level + 2 * misfire - sheet.iq, "Armoury")] if armoury else []
    best = max(ways, key=lambda way: way.value)
    worse = (Clear((trouble,)), Mark("mechanical problem"))
    return (Test("iq", "repair", (best,), critical_failure=worse, success=(Clear((trouble,)),)),)
