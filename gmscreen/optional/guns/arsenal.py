"""The revised guns, and marking the others."""

from functools import cache

from msgspec.structs import replace

from gmscreen.campaign.records import Ids
from gmscreen.campaign.status import weapon_line
from gmscreen.campaign.step import Command, Step
from gmscreen.campaign.steps.arms import SetWeapon, weapon_named
from gmscreen.optional.guns.conversion import FAST
from gmscreen.rules import tables
from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.character import Sheet
from gmscreen.rules.damage import parse_damage
from gmscreen.rules.weapons import Weapon
from gmscreen.rules.wording import fold


class Gun(Record, frozen=True):
    tl: int
    name: str
    skill: str
    damage: str
    acc: int
    range: tuple[int, int]
    pounds: float
    rof: int
    shots: int
    reload: int
    st: int
    bulk: int
    rcl: int
    cost: int
    lc: int
    scope: int = 0
    qualities: tuple[str, ...] = ()
    note: str = ""

    def level_for(self, sheet: Sheet) -> int:
        """The skill itself, another specialty of it, or DX−4 (B198)."""
        family = self.skill.partition(" ")[0]
        gap = 2 if family == "Guns" else 4
        related = (each for each in sheet.skills if fold(each.name.partition("(")[0]) == fold(family))
        return max(
            [sheet.dx - 4, 0, *(each.level - gap * (fold(each.name) != fold(self.skill)) for each in related)]
        )

    def weapon(self, skill: int) -> Weapon:
        figures = {
            name: getattr(self, name)
            for name in ("acc", "scope", "rof", "shots", "reload", "st", "bulk", "rcl")
        }
        near, far = self.range
        return Weapon(
            self.name,
            skill,
            parse_damage(self.damage),
            self.qualities,
            max_range=far,
            half_range=near,
            **figures,
        )


@cache
def guns() -> dict[str, Gun]:
    return {
        each.name: each for each in tables.load("tables/4e/pyramid/guns.toml", dict[str, list[Gun]])["guns"]
    }


class Issue(Command, frozen=True):
    who: Ids
    gun: str
    skill: int | None = None

    def apply(self, step: Step) -> None:
        gun = guns()[self.gun]
        for who in step.each(self.who):
            skill = gun.level_for(step[who].sheet) if self.skill is None else self.skill
            SetWeapon((who,), gun.weapon(skill)).apply(step)


class MarkFast(Command, frozen=True):
    who: Ids
    weapon: str
    off: bool = False

    def apply(self, step: Step) -> None:
        for who in step.each(self.who):
            sheet, name = step[who].sheet, weapon_named(step.rules, step[who], self.weapon).name
            gun = next((each for each in sheet.weapons if each.name == name), None)
            if not (gun and gun.firearm and gun.damage):
                raise Refusal(f"{step[who].name}’s {name} is not a gun.")
            if not self.off and name in guns() and gun.damage == parse_damage(guns()[name].damage):
                raise Refusal(f"{name} is from the revised table, so its damage is already converted.")
            qualities = (*(each for each in gun.qualities if each != FAST), *(FAST,) * (not self.off))
            weapons = tuple(
                replace(gun, qualities=qualities) if each is gun else each for each in sheet.weapons
            )
            armed = step.update(who, sheet=replace(sheet, weapons=weapons))
            step.say(weapon_line(step.rules, armed, weapon_named(step.rules, armed, name)), about=who)
