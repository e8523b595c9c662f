"""What passes between a step and a ruleset when a blow lands."""

from gmscreen.rules.base import Record
from gmscreen.rules.character import Armor
from gmscreen.rules.damage import Damage
from gmscreen.rules.effects import Effects
from gmscreen.rules.weapons import Affliction


class Blow(Record, frozen=True):
    damage: Damage | None  # None for a pure affliction, or until the GM gives it
    rolled: int = 0
    location: str = "torso"
    dr: int | None = None  # in place of the armor there
    critical: Effects = ()
    half: bool = False
    chinks: bool = False
    cover: int = 0  # DR in the way
    dr_times: int = 1  # against massed pellets (B409)
    distance: float = 0  # from the centre of an explosion
    inside: bool = False  # its carrier has taken it past all DR
    behind: bool = False
    soft_armor: bool = False  # all of it counts as flexible, as in a fall
    shoves: bool = True
    may_be_nil: bool = False  # it has no least damage, whatever its type
    divided: int = 1  # the rolled damage is
    each_die: bool = False  # DR meets each die by itself
    dice_shown: tuple[int, ...] = ()  # so far, where it does
    airburst: bool = False
    follow_up: Damage | None = None
    affliction: Affliction | None = None


class Wound(Record, frozen=True):
    basic_damage: int
    dr: int
    injury: int
    working: str
    pool: str = "hp"
    major: bool = False
    double_shock: bool = False
    effects: Effects = ()
    location: str = "torso"  # with its side, and moved if the victim lacks the part
    corroded: tuple[Armor, ...] | None = None  # the armor afterwards, if the blow ate into it
    knockback: int = 0

    @property
    def penetrated(self) -> bool:
        return self.basic_damage > self.dr


class Exposure(Record, frozen=True):
    """A location as an attacker finds it on one character."""

    penalty: int
    dr: int
    text: str
