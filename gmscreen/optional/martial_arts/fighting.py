"""Special parries, Ripostes and Stop Hits."""

from msgspec.structs import replace

from gmscreen.campaign.step import Step
from gmscreen.campaign.steps.defenses import DefenseRoll
from gmscreen.optional.martial_arts.locations import from_behind
from gmscreen.rules.character import Character
from gmscreen.rules.combat import Defense, Order, Reckoning, Strike
from gmscreen.rules.maneuvers import Edge
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, SuccessRoll

LOWEST_RIPOSTE = 8  # MA124


def attack(rules: Ruleset, who: Character, foe: Character, order: Order, so_far: Reckoning) -> Reckoning:
    strike, bars = so_far.strike, dict(so_far.bars)
    if strike.purpose == "grapple" and so_far.maneuver.startswith("defensive"):  # MA100
        strike = replace(strike, ticks=(*strike.ticks, ("cautious-grab", 1)))
    if "stop-hit" in dict(order.ticks):  # which a weapon that is not quite ready can make (MA108)
        bars.pop("unbalanced", None)
        if "weapon unready" in bars.get("condition", ""):
            del bars["condition"]
    return from_behind(rules, who, foe, order, replace(so_far, strike=strike, bars=bars))


def defense(rules: Ruleset, who: Character, strike: Strike, so_far: Defense) -> Defense:
    ticks, stance, target, bars = so_far.ticks, who.stance, so_far.target, dict(so_far.bars)
    if bars.pop("second block", None):  # MA123
        target = target.plus(Modifier(-5 * stance.defenses.count("block"), "earlier blocks"))
    if rules.maneuver(stance).builds == "evaluate" and stance.foe in (None, strike.attacker):  # MA100
        guile = ticks.get("deceptive", 0) + ticks.get("feint", 0)
        target = target.plus(Modifier(min(stance.turns, 3, guile), "Evaluate"))
    if weapon := so_far.weapon:
        if "stop-hit" in ticks and weapon.name in stance.attacks:  # MA108
            target = target.plus(Modifier(-2, "with the weapon that attacked"))
        if {"cross", "supported"} & set(stance.used) and "leg-parry" not in ticks:
            bars["hands"] = "Both hands went into an earlier parry (MA121)."
        if (
            "cross" in ticks
            and sum(not each.ranged and not each.has("unarmed") for each in who.sheet.weapons) < 2
        ):
            bars["cross"] = "A cross parry needs two melee weapons (MA121)."
        if "supported" in ticks and weapon.has("unarmed"):
            bars["supported"] = "A supported parry needs a weapon (MA121)."
        if "riposte" in ticks and target.base - ticks["riposte"] < LOWEST_RIPOSTE:
            bars["riposte"] = f"A Riposte cannot take Parry below {LOWEST_RIPOSTE} (MA124)."
        if "leg-parry" in ticks and (why := _no_leg_parry(rules, who, strike, unarmed=weapon.has("unarmed"))):
            bars["leg"] = why
        if "leg-parry" in ticks:  # the leg is not one of the hands
            fresh = tuple(modifier for modifier in target.modifiers if modifier.reason != "earlier parries")
            return replace(
                so_far, target=replace(target, modifiers=fresh), bars=bars, weapon=replace(weapon, name="leg")
            )
    return replace(so_far, target=target, bars=bars)


def _no_leg_parry(rules: Ruleset, who: Character, strike: Strike, *, unarmed: bool) -> str:
    if not unarmed or not who.sheet.skill("Karate", "Brawling"):
        return "A leg parry is unarmed, and needs Karate or Brawling (MA123)."
    if strike.weapon is None or strike.blow.location == "random":  # where it is aimed is for the GM to say
        return ""
    part = rules.body_of(who).part(rules.body_of(who).nearest(strike.blow.location))
    return (
        "" if part.limb == "leg" or part.region == "groin" else "A leg parry stops only low attacks (MA123)."
    )


def riposte(step: Step, who: int, strike: Strike, defense: Defense, roll: SuccessRoll) -> None:
    """The full penalty is for defending with what attacked, and half of it for anything else."""
    size = defense.ticks.get("riposte", 0)
    if not (size and roll.succeeded and defense.weapon and strike.attacker):
        return
    weapon = strike.weapon
    handless = weapon is not None and weapon.has("kicking", "biting")
    exposed = "dodge" if handless else "block" if weapon and "shield" in weapon.name.lower() else "parry"
    sizes = (
        (f"riposted-{kind}", size if kind == exposed else size // 2) for kind in ("dodge", "parry", "block")
    )
    edge = Edge(strike.attacker, tuple(tick for tick in sizes if tick[1]), defense.weapon.name)
    step.update(who, stance=replace(step[who].stance, edges=(*step[who].stance.edges, edge)))
    step.add(who, f"a Riposte of {size} is set up")


def stop_hit(step: Step, foe: int, strike: Strike, ticks: dict[str, int], roll: SuccessRoll) -> Strike:
    """The foe has already rolled. Whoever did worse defends at a penalty; on a tie, both do."""
    if "stop-hit" not in ticks:
        return strike
    beaten = (("stop-hit", 1),)
    owed = (each for each in step.owed.values() if isinstance(each, DefenseRoll))
    incoming = next(
        (each for each in owed if each.subject == strike.attacker and each.strike.attacker == foe), None
    )
    if incoming and (not strike.hits or strike.margin <= incoming.strike.margin):
        step.owed[incoming.id] = replace(
            incoming, strike=replace(incoming.strike, ticks=incoming.strike.ticks + beaten)
        )
    if incoming is None or strike.margin >= incoming.strike.margin:
        return replace(strike, ticks=strike.ticks + beaten)
    return strike
