"""Hit locations (B552). A location is a part, with a side if the part is paired: `left arm`."""

from functools import lru_cache
from itertools import groupby
from typing import Literal

from msgspec.structs import replace

from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.character import Armor, OwnBody, OwnPart, Sheet
from gmscreen.rules.damage import family
from gmscreen.rules.tables import Row, Table
from gmscreen.rules.wording import listed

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
    natural_dr: int = 0
    near_miss: str = ""  # where a miss by 1 lands
    within: str = ""  # the larger part that it belongs to, for an optional location
    lacking: tuple[str, ...] = ()  # traits with which it is only that larger part
    types: tuple[str, ...] = ()  # if only some damage types reach it
    cripples_at: int | None = None  # HP is divided by this; 0 never cripples
    extra_multiplier: float = 0


class Body(Record, frozen=True):
    name: str
    table: Table
    parts: tuple[Part, ...]
    limbs: dict[str, int]  # how many of each kind, where it is not two

    def part(self, location: str) -> Part:
        name = part_name(location)
        return next(part for part in self.parts if part.name == name)

    @property
    def locations(self) -> list[str]:
        sides = ("", *(f"{side} " for side in SIDES))
        return [side + part.name for part in self.parts for side in sides[: 3 if part.paired else 1]]

    def find(self, location: str) -> str:
        """The location as this body has it: a quadruped's leg is its foreleg."""
        name = part_name(location)
        for part in self.parts:
            if name == part.name or name in part.aliases:
                return location.removesuffix(name) + part.name if part.paired else part.name
        parts = listed((part.name for part in self.parts if not part.within), most=20)
        raise Refusal(f"The {self.name} body has no {name}. It has: {parts}.")

    def nearest(self, location: str) -> str:
        """As `find`, with the torso for a part that this body lacks."""
        try:
            return self.find(location)
        except Refusal:
            return "torso"

    def armor(self, sheet: Sheet, location: str, damage_type: str) -> Armor:
        """The most particular entry wins: by side, then part, then the whole body; by type within each."""
        part = self.part(location)
        places = [location, part.name]
        if under := part.within or part.under:
            places += [location.removesuffix(part.name) + under, under]
        exposed = part.region == "eye"
        places += [side + alias for alias in part.aliases for side in (location.removesuffix(part.name), "")]
        worn = {(armor.location, armor.type): armor for armor in sheet.armor}
        for place in places if exposed else (*places, ""):
            for against in (damage_type, family(damage_type), ""):
                if (place, against) in worn:
                    return worn[place, against]
        return Armor(0) if exposed else Armor(sheet.dr, flexible=sheet.flexible, hardened=sheet.hardened)


class Plan(Record, frozen=True):
    """A body other than a humanoid's, as its table lists it."""

    name: str
    rolls: tuple[str, ...]  # the part for each total from 3 to 18
    limbs: dict[str, int] = {}  # noqa: RUF012
    parts: tuple[Part, ...] = ()  # those that differ from the usual

    def body(self, usual: tuple[Part, ...], page: str, unrolled: tuple[str, ...] = ()) -> Body:
        rows, low = [], 3
        for name, run in groupby(self.rolls):
            rows.append(Row((low, (low := low + len(list(run))) - 1), name))
        parts = {part.name: part for part in (*usual, *self.parts)}
        has = {*map(part_name, self.rolls), "vitals", "eye", *unrolled}
        kept = tuple(part for part in parts.values() if (part.within or part.name) in has)
        return Body(self.name, Table("Hit location", page, tuple(rows)), kept, self.limbs)


@lru_cache(maxsize=256)
def own_body(own: OwnBody, usual: tuple[Part, ...]) -> Body:
    """Each part follows the rules of the one that it is like, and answers to that name too."""
    book, names = {part.name: part for part in usual}, {part.name for part in own.parts}

    def built(part: OwnPart) -> Part:
        like = book[part.like]
        aliases = tuple(name for name in (like.name, *like.aliases) if name not in names)
        return replace(like, name=part.name, penalty=part.penalty, paired=part.paired, aliases=aliases)

    plan = Plan(own.name, own.rolls, dict(own.limbs), tuple(map(built, own.parts)))
    return plan.body(usual, "from the sheet", (*names, "torso"))


def part_name(location: str) -> str:
    side, _, name = location.partition(" ")
    return name if side in SIDES else location


def with_armor(armor: tuple[Armor, ...], piece: Armor, *, worn: bool = True) -> tuple[Armor, ...]:
    others = tuple(each for each in armor if (each.location, each.type) != (piece.location, piece.type))
    return (*others, piece) if worn else others
