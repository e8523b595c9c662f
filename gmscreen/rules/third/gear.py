"""The books' tables of hand weapons, thrown weapons (W193) and draft animals (W195)."""

from functools import cache

from msgspec.structs import replace

from gmscreen.rules import tables
from gmscreen.rules.base import Record
from gmscreen.rules.character import Sheet, Trait
from gmscreen.rules.damage import Damage, parse_damage
from gmscreen.rules.weapons import Weapon


class Use(Record, frozen=True):
    """One way to attack with a weapon."""

    damage: str
    name: str = ""
    to_hit: int = 0
    qualities: tuple[str, ...] = ()
    skill: tuple[str, int] | None = None  # with its default, if it is not the weapon's
    ss: int | None = None
    acc: int = 0
    half: tuple[float, int] | None = None  # so many times ST, plus so many yards
    most: tuple[float, int] | None = None


class Arm(Record, frozen=True):
    name: str
    skill: tuple[str, int]
    uses: tuple[Use, ...]
    aliases: tuple[str, ...] = ()
    cost: int = 0
    pounds: float = 0
    st: int = 0
    qualities: tuple[str, ...] = ()

    def weapons(self, st: int, damage: Damage | None = None) -> list[Weapon]:
        def yards(reach: tuple[float, int] | None) -> float | None:
            return None if reach is None else max(st * reach[0] + reach[1], 1)

        def weapon(use: Use) -> Weapon:
            skill, default = use.skill or self.skill
            return Weapon(
                f"{self.name} ({use.name})" if use.name else self.name,
                0,
                damage or parse_damage(use.damage),
                (*(() if use.most else self.qualities), *use.qualities),
                st=self.st,
                max_range=yards(use.most),
                half_range=yards(use.half),
                acc=use.acc,
                rcl=0,
                ss=use.ss,
                pounds=self.pounds,
                uses=skill,
                default=default,
                to_hit=use.to_hit,
            )

        return [weapon(use) for use in self.uses]


class Animal(Record, frozen=True):
    name: str
    st: int
    dx: int
    ht: int
    move: int
    cost: int
    pounds: int
    note: str = ""
    iq: int = 4

    @property
    def sheet(self) -> Sheet:
        sheet = Sheet(self.st, self.dx, self.iq, self.ht, speed=float(self.move), body="quadruped", edition=3)
        return replace(sheet, traits=(Trait("Herbivore"),))


class Gear(Record, frozen=True):
    arms: tuple[Arm, ...]
    animals: tuple[Animal, ...]


@cache
def gear() -> Gear:
    return tables.load("tables/3e/gear.toml", Gear)
