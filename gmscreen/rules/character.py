"""A character as the rules see one: a sheet, and what has happened to it."""

from typing import Literal, get_args

from msgspec import Raw

from gmscreen.rules.base import Record
from gmscreen.rules.effects import Effects, Recovery
from gmscreen.rules.maneuvers import Magazine, Stance
from gmscreen.rules.success import Modifiers
from gmscreen.rules.time import Moment
from gmscreen.rules.weapons import Spell, Weapon
from gmscreen.rules.wording import fold

Posture = Literal["standing", "crouching", "kneeling", "crawling", "sitting", "lying"]
POSTURES: tuple[Posture, ...] = get_args(Posture)


class PostureRule(Record, frozen=True):
    name: str
    attack: int
    defense: int
    target: int
    move: int  # in thirds
    text: str


class Stat(Record, frozen=True):
    label: str
    low: int
    high: int
    optional: bool = False  # derived, or lacking, unless it is given


STATS = {
    "st": Stat("ST", 0, 100_000),
    "dx": Stat("DX", 0, 100),
    "iq": Stat("IQ", 0, 100),
    "ht": Stat("HT", 1, 100),
    "hp": Stat("HP", 1, 1_000_000, optional=True),
    "fp": Stat("FP", 0, 100_000, optional=True),
    "will": Stat("Will", 0, 100, optional=True),
    "per": Stat("Per", 0, 100, optional=True),
    "speed": Stat("Speed", 0, 100, optional=True),
    "move": Stat("Move", 0, 10_000, optional=True),
    "dodge": Stat("Dodge", 0, 100, optional=True),
    "parry": Stat("Parry", 0, 100, optional=True),
    "block": Stat("Block", 0, 100, optional=True),
    "db": Stat("DB", 0, 10),
    "pd": Stat("PD", 0, 20),
    "dr": Stat("DR", 0, 1_000_000),
    "flexible": Stat("Flexible DR", 0, 1_000_000),
    "hardened": Stat("Hardened", 0, 6),
    "sm": Stat("SM", -30, 30),
    "load": Stat("Load", 0, 1_000_000_000, optional=True),
    "enc": Stat("Encumbrance", 0, 4),
}
ATTRIBUTES = ("st", "dx", "iq", "ht", "will", "per")
DEFENSES = ("dodge", "parry", "block")
SENSES = {"vision": "Vision", "hearing": "Hearing", "taste": "Taste/Smell", "touch": "Touch"}
OWN_BODY = "own"
OUT = "out:"  # begins the role of an unconsciousness that wounds have caused


class Trait(Record, frozen=True):
    name: str
    level: int | None = None
    control: int | None = None  # a self-control number (B120), or the roll on which it comes into play
    points: int | None = None  # what it cost, where the GM has said

    def __str__(self) -> str:
        named = self.name if self.level is None else f"{self.name} {self.level}"
        return f"{named} ({self.control})" if self.control else named


class Skill(Record, frozen=True):
    name: str
    level: int
    attribute: str = "dx"


class Armor(Record, frozen=True):
    """DR that replaces the general figure at a location, against a damage type, or both."""

    dr: int
    location: str = ""
    type: str = ""
    flexible: int = 0  # how much of it is; the rest is rigid, and lies on top
    hardened: int = 0


class OwnPart(Record, frozen=True):
    name: str
    like: str  # the book's part whose rules it follows
    penalty: int
    paired: bool = False


class OwnBody(Record, frozen=True):
    """A body plan that a character sheet brought with it."""

    name: str
    rolls: tuple[str, ...]  # the location for each total from 3 to 18
    parts: tuple[OwnPart, ...]
    limbs: tuple[tuple[str, int], ...] = ()  # how many of each kind, where it is not two


class Worn(Record, frozen=True):
    """A piece of armor, as it was added to the sheet's PD, DR and load."""

    name: str
    pd: int = 0
    dr: int = 0
    pounds: float = 0
    partial: bool = False  # it covers too little to count unless the GM says so

    def __str__(self) -> str:
        return f"{self.name} (PD {self.pd}, DR {self.dr}{', where it covers' * self.partial})"


class Template(Record, frozen=True):
    """A race's package of attribute modifiers and traits."""

    name: str
    points: int
    modifiers: tuple[tuple[str, int], ...] = ()
    traits: tuple[Trait, ...] = ()


class Sheet(Record, frozen=True, cache_hash=True):
    """None stands for the derived value. Defenses are kept without the bonuses of traits."""

    st: int = 10
    dx: int = 10
    iq: int = 10
    ht: int = 10
    hp: int | None = None
    fp: int | None = None  # 0 is no pool at all
    will: int | None = None
    per: int | None = None
    speed: float | None = None
    move: int | None = None
    dodge: int | None = None
    parry: int | None = None
    block: int | None = None
    db: int = 0
    pd: int = 0
    dr: int = 0
    flexible: int = 0
    hardened: int = 0
    body: str = "humanoid"
    sm: int = 0
    enc: int = 0
    load: int | None = None  # in pounds, where it is known; `enc` follows it
    male: bool = True  # for blows to the groin (B399)
    armor: tuple[Armor, ...] = ()
    traits: tuple[Trait, ...] = ()
    skills: tuple[Skill, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    spells: tuple[Spell, ...] = ()
    own_body: OwnBody | None = None  # in use while `body` is OWN_BODY
    edges: tuple[tuple[str, int], ...] = ()  # to each sense and to "fright", beyond what the traits give
    reactions: Modifiers = ()  # how others react, each with its situation
    worn: tuple[Worn, ...] = ()
    templates: tuple[Template, ...] = ()  # already counted in the attributes and traits
    edition: int = 4  # whose figures these are

    @property
    def body_name(self) -> str:
        """Of the body that is in use."""
        return self.own_body.name if self.body == OWN_BODY and self.own_body else self.body

    def skill(self, *names: str) -> Skill | None:
        """The best of these, whatever its specialty."""
        wanted = set(map(fold, names))
        held = (skill for skill in self.skills if fold(skill.name.partition("(")[0]) in wanted)
        return max(held, key=lambda skill: skill.level, default=None)


class Condition(Record, frozen=True):
    id: int
    name: str
    began: Moment
    note: str = ""
    ends: Moment | None = None  # or, with a recovery, when its next roll falls due
    untimed: bool = False  # the dice for its duration are still owed
    until_rested: bool = False
    recovery: Recovery | None = None
    then: Effects = ()
    drains: Moment | None = None  # when it next costs FP
    by: int | None = None
    role: str = ""
    until_healed: bool = False


class Shock(Record, frozen=True):
    """Injury since the victim's last turn began, and how much of it hurt double."""

    injury: int = 0
    doubled: int = 0


class Want(Record, frozen=True):
    """FP lost to going without food, water or sleep. They are part of `fp_lost`."""

    name: str
    fp: int
    cured: int = 0  # unbroken seconds of its cure


class Character(Record, frozen=True, kw_only=True):
    id: int = 0
    sheet: Sheet = Sheet()
    hp_lost: int = 0
    fp_lost: int = 0
    posture: Posture = "standing"
    conditions: tuple[Condition, ...] = ()
    coming_shock: Shock = Shock()
    turn_shock: Shock | None = None  # set during the character's own turn, and only then
    stance: Stance = Stance()
    last_stance: Stance = Stance()
    magazines: tuple[Magazine, ...] = ()
    wants: tuple[Want, ...] = ()
    kept: tuple[tuple[str, Raw], ...] = ()  # by optional rules, each under its own name

    def magazine(self, weapon: str) -> Magazine:
        return next((held for held in self.magazines if held.weapon == weapon), Magazine(weapon))

    def crippled(self, *parts: str) -> list[str]:
        """The names of the conditions that cripple a part of these kinds, a foreleg being a leg."""
        names = (held.name for held in self.conditions)
        return [name for name in names if name.startswith("crippled ") and name.endswith(parts)]

    def has_lost(self, crippling: str) -> bool:
        """The part that this condition cripples is destroyed as well."""
        return crippling.startswith("crippled ") and self.has(crippling.replace("crippled", "destroyed", 1))

    def has(self, condition: str) -> bool:
        return bool(self.conditions) and any(held.name == condition for held in self.conditions)


class Statistics(Record, frozen=True):
    """Present values: wounds, fatigue and load are counted; shock, posture and afflictions are not."""

    st: int
    dx: int
    iq: int
    ht: int
    will: int
    per: int
    speed: float
    sm: int
    hp: int
    max_hp: int
    fp: int | None
    max_fp: int | None
    move: int
    dodge: int
    parry: int | None
    block: int | None
    states: tuple[str, ...]  # conditions that follow from the numbers
    ap: int | None = None
    max_ap: int | None = None
