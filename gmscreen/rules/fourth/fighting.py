"""What any body can do in a fight: move, punch, slam, grapple and feint."""

from fractions import Fraction

from gmscreen.rules.character import STATS, Character
from gmscreen.rules.common import best_of, conditions_of, with_natural
from gmscreen.rules.damage import Damage
from gmscreen.rules.dice import Dice
from gmscreen.rules.fourth.targets import hindrances
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier, Target
from gmscreen.rules.weapons import Weapon

STRIKING = ("Karate", "Brawling", "Boxing")
GRAPPLING = ("Judo", "Wrestling", "Sumo Wrestling")


def has_hands(rules: Ruleset, who: Character) -> bool:
    return who.sheet.iq > 5 and any(part.name == "arm" for part in rules.body_of(who).parts)


def weapons(rules: Ruleset, who: Character) -> tuple[Weapon, ...]:
    """B271, B370-371."""
    sheet = rules.sheet(who)
    bare = ("unarmed", "close", "no-parry")
    limbed = (
        Weapon("Punch", best_of(sheet, *STRIKING), Damage(Dice(0, -1), base="thr"), bare),
        Weapon("Kick", best_of(sheet, *STRIKING[:2]) - 2, Damage(Dice(0), base="thr"), (*bare, "kicking")),
    )
    anyone = (
        *(limbed if has_hands(rules, who) else ()),
        Weapon("Slam", best_of(sheet, "Brawling", "Sumo Wrestling"), None, bare),
        Weapon("Grapple", best_of(sheet, *GRAPPLING), None, bare),
    )
    return with_natural(sheet, anyone)


def movement(rules: Ruleset, who: Character) -> int:
    """B367-368, B551."""
    move, kind = rules.statistics(who).move, rules.maneuver(who.stance).movement
    if kind == "none" or not move or any("move" in rule.stops for rule in conditions_of(rules, who)):
        return 0
    if who.posture == "lying":
        return 1
    step, share = -(-move // 10), Fraction(rules.postures[who.posture].move, 3)
    allowed = {"step": 0, "half": -(-move // 2), "full": move}[kind]
    return max(int(allowed * share), step) if share else 0


def collision_dice(hp: int, speed: float) -> Dice:
    dice = hp * Fraction(speed).limit_denominator(3600) / 100  # B430
    if dice < 1:
        return Dice(1, -3 if dice <= Fraction(1, 4) else -2 if dice <= Fraction(1, 2) else -1)
    count = int(dice + Fraction(1, 2))
    return Dice(count) if count <= 100 else Dice(10, multiplier=round(count / 10))


def slam_dice(rules: Ruleset, who: Character, foe: Character, speed: float) -> tuple[Dice, Dice]:
    """The one who is struck deals no more dice than the one who strikes (B432)."""
    own, other = (rules.statistics(each).max_hp for each in (who, foe))
    return collision_dice(own, speed), collision_dice(min(own, other), speed)


def fighting_skill(
    rules: Ruleset, who: Character, attributes: tuple[str, ...], weapon: Weapon | None = None
) -> Target:
    """B365. A skill is moved to another attribute by the difference from DX."""
    sheet = rules.sheet(who)
    levels = [(each.name, each.skill) for each in ([weapon] if weapon else sheet.weapons) if not each.ranged]
    if weapon is None or not levels:
        skill = sheet.skill("Shield", "Cloak", *STRIKING, *GRAPPLING)
        levels += [("DX", sheet.dx), *([(skill.name, skill.level)] if skill else [])]
    name, level = max(levels, key=lambda named: named[1])
    now = rules.statistics(who)
    targets = []
    for attribute in attributes:
        if attribute in STATS:
            based = Modifier(getattr(now, attribute) - now.dx, f"on {STATS[attribute].label}")
            targets.append(
                Target(name, level).plus(based, *(hindrances(rules, who, attribute) if weapon else ()))
            )
        elif other := sheet.skill(attribute):
            targets.append(Target(other.name, other.level))
    return max(targets, key=lambda target: target.score)


def wrestling(rules: Ruleset, who: Character) -> Target:
    skill = who.sheet.skill(*GRAPPLING)
    scores = ("st", "dx", *([skill.name] if skill else []))  # B370
    return max((rules.target(who, score) for score in scores), key=lambda target: target.score)
