"""Weapons on the sheet, and their ammunition."""

from msgspec.structs import replace

from gmscreen.campaign import names
from gmscreen.campaign.records import Combatant, Ids
from gmscreen.campaign.status import weapon_line
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.magazines import load
from gmscreen.campaign.steps.sheets import MOST_ENTRIES, having
from gmscreen.rules.base import Refusal, within
from gmscreen.rules.maneuvers import Magazine
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.weapons import QUALITIES, Weapon
from gmscreen.rules.wording import counted, fold, listed

LIMITS = {
    "skill": ("Skill", 0, 100),
    "parry": ("A Parry modifier", -10, 10),
    "st": ("ST", 0, 100_000),
    "acc": ("Acc", 0, 100),
    "scope": ("A scope’s bonus", 0, 100),
    "rof": ("RoF", 1, 10_000),
    "pellets": ("The number of pellets", 1, 1000),
    "rcl": ("Rcl", 0, 100),
    "slow": ("The turns to a shot", 1, 1000),
    "pounds": ("A weapon’s weight", 0, 1_000_000),
    "bulk": ("Bulk", -20, 0),
    "shots": ("Shots", 0, 1_000_000),
    "reload": ("The time to reload", 1, 10_000),
    "malf": ("Malf.", 3, 19),
}


def weapon_named(rules: Ruleset, who: Combatant, name: str) -> Weapon:
    owned = rules.weapons(who)
    found = [w for w in owned if fold(w.name) == fold(name)] or [
        w for w in owned if fold(w.name).startswith(fold(name))
    ]
    if len(found) > 1:
        raise Refusal(f"“{name}” could be {listed((weapon.name for weapon in found), 'or')}.")
    if not found:
        raise Refusal(f"{who.name} has no “{name}”, only {listed(weapon.name for weapon in owned)}.")
    return found[0]


class SetWeapon(Command, frozen=True):
    """It replaces the weapon of the same name."""

    who: Ids
    weapon: Weapon

    def apply(self, step: Step) -> None:
        weapon = replace(self.weapon, name=names.tidy(self.weapon.name, "A weapon’s name"))
        for field, (label, low, high) in LIMITS.items():
            if (value := getattr(weapon, field)) is not None:
                within(label, value, low, high)
        within("Rcl", weapon.rcl, step.rules.least_recoil, LIMITS["rcl"][2])
        step.rules.require(*("afflicts",) * bool(weapon.affliction or weapon.follow_up))
        if unknown := set(weapon.qualities) - QUALITIES.keys():
            raise Refusal(f"A weapon cannot be {listed(sorted(unknown))}.")
        if weapon.half_range and weapon.max_range is not None and weapon.half_range > weapon.max_range:
            raise Refusal("The range is 1/2D and then Max, so the second cannot be the smaller.")
        if not weapon.ranged and (
            weapon.acc or weapon.rof > 1 or weapon.shots or weapon.malf or weapon.has("thrown")
        ):
            raise Refusal("A ranged weapon needs its range, as in: range 100/1500")
        for who in step.each(self.who):
            held = {fold(each.name): each for each in step[who].sheet.weapons} | {fold(weapon.name): weapon}
            within("The number of weapons", len(held), 0, MOST_ENTRIES)
            step.update(who, sheet=replace(step[who].sheet, weapons=tuple(held.values())))
            if step[who].magazine(weapon.name).spent > weapon.shots:
                load(step, who, Magazine(weapon.name, weapon.shots))
            step.add(who, f"has {weapon_line(step.rules, step[who], weapon)}")


class RemoveWeapon(Command, frozen=True):
    who: Ids
    name: str

    def apply(self, step: Step) -> None:
        for who in having(step, self.who, self.name, lambda sheet: sheet.weapons):
            sheet = step[who].sheet
            kept = tuple(weapon for weapon in sheet.weapons if fold(weapon.name) != fold(self.name))
            magazines = tuple(each for each in step[who].magazines if fold(each.weapon) != fold(self.name))
            held = tuple(each for each in step[who].conditions if fold(each.note) != fold(self.name))
            step.update(who, sheet=replace(sheet, weapons=kept), magazines=magazines, conditions=held)
            step.add(who, f"no longer has {self.name}")


class SetAmmunition(Command, frozen=True):
    """At once, with no Ready maneuvers."""

    who: Ids
    weapon: str = ""  # nothing for all
    shots: int | None = None  # None fills it

    def apply(self, step: Step) -> None:
        for who in step.each(self.who):
            owned = (
                [weapon_named(step.rules, step[who], self.weapon)] if self.weapon else step[who].sheet.weapons
            )
            for weapon in (weapon for weapon in owned if weapon.shots):
                shots = weapon.shots if self.shots is None else self.shots
                within(f"The shots in {weapon.name}", shots, 0, weapon.shots)
                load(step, who, Magazine(weapon.name, weapon.shots - shots))
                step.add(who, f"{weapon.name} has {counted(shots, 'shot')}")
        if not step.entries:
            raise Refusal("No such weapon has its shots counted. Give it some, as in: shots 30 reload 3")
