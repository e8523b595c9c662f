"""Weapons and spells, as a sheet lists them (B268-271)."""

from gmscreen.rules.base import Record
from gmscreen.rules.damage import PIERCING, Damage, shown_divisor

# What a weapon can be, beyond its numbers.
QUALITIES = {
    "fencing": "Fencing: easier retreats and repeated parries, but load counts",
    "unbalanced": "Unbalanced: cannot attack and parry in one turn",
    "unwieldy": "Becomes unready after each attack",
    "no-parry": "Cannot parry",
    "close": "Reach C: usable in close combat",
    "flail": "Flail",
    "nunchaku": "Nunchaku",
    "swung": "Swung",
    "thrusting": "Thrusting",
    "unarmed": "Unarmed, or a natural weapon",
    "kicking": "A kick",
    "biting": "A bite or butt",
    "sturdy": "Resists breaking",
    "cheap": "Cheap",
    "thrown": "Thrown",
    "small": "Small, if thrown: 1 lb or less",
    "bow": "Muscle-powered missile: can be blocked",
    "beam": "Beam weapon",
    "full-auto": "Fires only on full auto",
    "bipod": "Bipod: braced when prone",
    "singly": "Loaded one shot at a time",
    "revolver": "Revolver",
    "grenade": "Grenade",
    "primitive": "Early firearm, which can explode",
    "high-velocity": "Over 1,800 feet a second: with Survivable Guns, half damage and an armor divisor",
    "knife": "Knife-sized: parries at −1",
    "katana": "Katana in two hands: parries at 2/3 skill",
    "rifle": "A rifle in melee: a parry may damage it",
    "shotgun": "Shotgun: +1 to hit, and DR meets each die",
    "selective": "Automatic, but can fire up to three single shots",
}


MALF_CRIT = 19  # it malfunctions only on a critical failure

LEAST_TO_SUPPRESS = 5  # RoF, and also for spraying fire (B409)


class Affliction(Record, frozen=True):
    condition: str
    modifier: int = 0
    score: str = "ht"
    divisor: float | None = 1.0  # for the DR that helps the roll; None ignores DR
    seconds: int | None = None  # None: a minute for each point of failure, or for stun until recovery

    def __str__(self) -> str:
        modifier = f"{self.modifier:+}" if self.modifier else ""
        return f"{self.score.upper()}{modifier}{shown_divisor(self.divisor)} {self.condition}"


class Weapon(Record, frozen=True):
    name: str
    skill: int
    damage: Damage | None = None
    qualities: tuple[str, ...] = ()
    parry: int = 0
    st: int = 0
    follow_up: Damage | None = None
    affliction: Affliction | None = None
    max_range: float | None = None  # None for a melee weapon
    half_range: float | None = None
    acc: int = 0
    scope: int = 0
    rof: int = 1
    pellets: int = 1
    rcl: int = 1
    bulk: int = 0
    shots: int = 0  # 0 if they are not counted
    reload: int = 1  # Ready maneuvers
    malf: int | None = None
    ss: int | None = None  # Snap Shot, which the 4th edition does not use
    slow: int = 1  # turns to each shot, for RoF 1/2 and the like
    pounds: float = 0  # 0 if it is not known
    uses: str = ""  # the skill that `skill` follows, if it does
    default: int = 0  # to DX, for one who lacks it
    to_hit: int = 0  # on top of that skill

    def has(self, *qualities: str) -> bool:
        return any(quality in self.qualities for quality in qualities)

    @property
    def ranged(self) -> bool:
        return self.max_range is not None

    @property
    def firearm(self) -> bool:
        """Too fast to block. Unless it is marked, that is any ranged weapon that pierces or burns."""
        if not self.ranged or self.has("thrown", "bow", "grenade") or (self.damage and self.damage.base):
            return False
        fast = self.damage is not None and self.damage.type in (*PIERCING, "burn", "tbb")
        return fast or self.rof > 1 or self.malf is not None or self.has("beam", "revolver", "primitive")

    @property
    def swung(self) -> bool:
        if self.ranged or self.has("thrusting", "swung"):
            return self.has("swung") and not self.ranged
        if self.damage and self.damage.base:
            return self.damage.base == "sw"
        return not self.has("unarmed") and not (self.damage and self.damage.type in (*PIERCING, "imp"))


class Spell(Record, frozen=True):
    name: str
    skill: int
    cost: int = 0
    upkeep: int | None = None  # None if it cannot be maintained
    seconds: int | None = None  # None if it does not last
    resisted_by: str = ""
    concentration: bool = False
