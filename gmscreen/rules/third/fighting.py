"""What any body can do in a fight: move, punch, kick and bite (W194, W203)."""

from gmscreen.rules.character import Character, Sheet, Skill
from gmscreen.rules.common import conditions_of, with_natural
from gmscreen.rules.damage import Damage
from gmscreen.rules.dice import Dice
from gmscreen.rules.effects import Effects, Fall, Test
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifier
from gmscreen.rules.third.characteristics import bonus, is_beast
from gmscreen.rules.weapons import Weapon
from gmscreen.rules.wording import fold

BARE = ("unarmed", "no-parry")
JUDO_THROW = "Judo throw"
PER_POINT = {"karate": 5, "boxing": 5, "brawling": 10}  # the skill that each +1 to damage takes
BITES = ((2, -5), (5, -4), (8, -3), (11, -2), (15, -1))  # up to this ST, the adds to 1d


def usable(sheet: Sheet, *names: str) -> list[Skill]:
    """Karate and Judo need a light load at most."""
    nimble = (name for name in names if sheet.enc <= 1 or name not in ("Karate", "Judo"))
    return [skill for name in nimble if (skill := sheet.skill(name))]


def bite_dice(st: int) -> Dice:
    if st <= BITES[-1][0]:
        return Dice(1, next(adds for most, adds in BITES if st <= most))
    dice, adds = divmod((st - 16) // 5 + 1, 4)
    return Dice(1 + dice, adds - 1)


def _strike(rules: Ruleset, sheet: Sheet, name: str, adds: int, to_hit: int, *skills: str) -> Weapon:
    known = usable(sheet, *skills)
    trained = max(
        (skill.level // PER_POINT[fold(skill.name.partition("(")[0])] for skill in known), default=0
    )
    kind = "cut" if "Sharp Claws" in rules.traits.levels(sheet) else "cr"
    damage = Damage(Dice(0, adds + trained + bonus(rules, sheet, "claws")), kind, base="thr")
    level = max([sheet.dx, *(skill.level for skill in known)]) + to_hit
    return Weapon(name, level, damage, (*BARE, "kicking") if name == "Kick" else BARE)


def _natural(rules: Ruleset, sheet: Sheet) -> list[Weapon]:
    traits = rules.traits.levels(sheet)
    if is_beast(sheet):
        bite = (
            Damage(bite_dice(sheet.st // 2)) if "Herbivore" in traits else Damage(bite_dice(sheet.st), "cut")
        )
        return [Weapon("Bite", sheet.dx, bite, (*BARE, "biting"))]
    attacks = [
        _strike(rules, sheet, "Punch", -2, 0, "Karate", "Boxing", "Brawling"),
        _strike(rules, sheet, "Kick", 0, -2, "Karate", "Brawling"),
    ]
    if "Sharp Teeth" in traits:
        attacks.append(Weapon("Bite", sheet.dx, Damage(Dice(0), "cut", base="thr"), (*BARE, "biting")))
    return attacks + [Weapon(JUDO_THROW, skill.level, None, BARE) for skill in usable(sheet, "Judo")]


def weapons(rules: Ruleset, who: Character) -> tuple[Weapon, ...]:
    sheet = rules.sheet(who)
    return with_natural(sheet, _natural(rules, sheet))


def movement(rules: Ruleset, who: Character) -> int:
    held = any("move" in rule.stops for rule in conditions_of(rules, who))
    return 0 if held or rules.maneuver(who.stance).movement != "full" else rules.statistics(who).move


def missed_kick(rules: Ruleset, who: Character, kick: Weapon) -> Effects:
    sheet = rules.sheet(who)
    better = [Modifier(skill.level - sheet.dx, skill.name) for skill in usable(sheet, "Karate", "Brawling")]
    best = max([Modifier(0), *better], key=lambda each: each.value)
    return (Test("dx", "balance", (best,), failure=(Fall(),)),)
