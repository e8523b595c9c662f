"""Hit locations (B552). A location is a part, with a side if the part is paired: `left arm`."""

from typing import Literal

from gmscreen.rules.base import Record
from gmscreen.rules.character import Armor, Sheet
from gmscreen.rules.damage import family
from gmscreen.rules.tables import Table
from gmscreen.rules.wording import fold

SIDES = ("right", "left")
Region = Literal["torso", "vitals", "groin", "neck", "face", "skull", "eye", "limb", "extremity"]


class Part(Record, frozen=True):
    name: str
    region: Region
    penalty: int
    text: str
    paired: bool = False
    under: str = ""  # the part whose armor covers it, unless it has its own
    limb: str = ""  # the kind of limb that it is, or ends
    aliases: tuple[str, ...] = ()


class Body(Record, frozen=True):
    table: Table
    parts: tuple[Part, ...]

    def part(self, location: str) -> Part:
        name = part_name(location)
        return next(part for part in self.parts if part.name == name)

    @property
    def locations(self) -> list[str]:
        sides = ("", *(f"{side} " for side in SIDES))
        return [side + part.name for part in self.parts for side in sides[: 3 if part.paired else 1]]

    @property
    def spellings(self) -> dict[str, str]:
        aliases = {fold(alias): part.name for part in self.parts for alias in part.aliases}
        return aliases | {fold(location): location for location in self.locations}

    def armor_dr(self, sheet: Sheet, location: str, damage_type: str) -> int:
        """The most particular entry wins: by side, then part, then the whole body; by type within each."""
        part = self.part(location)
        exposed = part.region == "eye"
        places = (location, part.name) if exposed else (location, part.name, part.under, "")
        worn = {(armor.location, armor.type): armor.dr for armor in sheet.armor}
        for place in places:
            for against in (damage_type, family(damage_type), ""):
                if (place, against) in worn:
                    return worn[place, against]
        return 0 if exposed else sheet.dr


def part_name(location: str) -> str:
    side, _, name = location.partition(" ")
    return name if side in SIDES else location


def with_armor(
    armor: tuple[Armor, ...], location: str, damage_type: str, dr: int | None
) -> tuple[Armor, ...]:
    others = tuple(worn for worn in armor if (worn.location, worn.type) != (location, damage_type))
    return others if dr is None else (*others, Armor(dr, location, damage_type))
