"""The state of a campaign. Whatever can be derived is left out."""

from typing import Literal, Self, get_args

from msgspec import Raw
from msgspec.structs import asdict, replace

from gmscreen.campaign import plugins
from gmscreen.campaign.names import Renaming, unnumbered
from gmscreen.rules.base import Record
from gmscreen.rules.character import Character, Sheet
from gmscreen.rules.combat import Order
from gmscreen.rules.damage import Damage
from gmscreen.rules.dice import THREE_DICE, Dice
from gmscreen.rules.factors import Ticks
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import Modifiers, Target
from gmscreen.rules.tables import HouseTable
lazy from gmscreen.campaign.step import Step

Side = Literal["pc", "ally", "foe"]
SIDES: tuple[Side, ...] = get_args(Side)
SIDE_LABELS = {"foe": "Foe", "ally": "Ally", "pc": "PC"}
Mook = Literal["off", "injury", "zero"]
MOOKS: dict[Mook, str] = {"off": "fights on", "injury": "drops at the first injury", "zero": "drops at 0 HP"}
Ids = tuple[int, ...]


class Care(Record, frozen=True):
    """A physician's own rolls, for as long as the condition with this id is held."""

    condition: int
    against: Target
    every: int  # seconds of rest
    medic: int | None = None
    waited: int = 0


class Combatant(Character, frozen=True, kw_only=True):
    name: str
    side: Side = "foe"
    lot: int = 0  # the roll that breaks ties in the turn order, made once
    placed: bool = False  # the GM has put them out of order
    sitting_out: bool = False
    mook: Mook = "off"
    did_nothing: bool = False  # on their last turn, and has not defended since
    rested: int = 0  # seconds towards the next FP
    mending: int = 0  # unbroken seconds of rest, towards the next healing roll
    tended: Literal["", "bandaged", "treated"] = ""  # since last hurt
    care: Care | None = None
    old_wounds: int = 0  # lost HP that First Aid has already been given for
    fought: bool = False  # has attacked or defended in this fight
    half_fp_spent: bool = False  # exertion that has yet to add up to a whole FP
    last_attack: tuple[Ids, Order] | None = None
    notes: str = ""
    source: str = ""  # the file that the sheet came from
    source_name: str = ""  # and its name there
    sourced: Ids = ()  # what that file listed, to tell it from what the GM has added
    portrait: str = ""  # the id of one of the campaign's
    hidden: bool = False  # from the players
    seen: bool = False  # by the players, unless hidden
    alias: str = ""  # what they know it as
    reacted: tuple[tuple[str, str], ...] = ()  # to whom, and how

    @property
    def last_weapon(self) -> str:
        return self.last_attack[1].weapon if self.last_attack else ""


class Creature(Record, frozen=True):
    """A character as a file, the bestiary or an encounter holds one."""

    name: str
    sheet: Sheet = Sheet()
    notes: str = ""
    tags: tuple[str, ...] = ()
    source: str = ""
    portrait: bytes = b""
    hp_lost: int = 0
    fp_lost: int = 0
    source_name: str = ""
    sourced: Ids = ()


class Band(Record, frozen=True):
    creature: Creature
    count: int = 1
    side: Side = "foe"
    mook: Mook = "off"


class Encounter(Record, frozen=True):
    """It holds its own copy of each creature, so that the campaign needs no bestiary."""

    id: str
    name: str
    notes: str = ""
    bands: tuple[Band, ...] = ()


class Portrait(Record, frozen=True):
    """Kept apart from the combatant, which is written again at every wound."""

    id: str
    image: bytes


class Ledger(Record, frozen=True):
    """What an optional rule keeps for the campaign as a whole. It stays in the file while the rule is off."""

    id: str
    contents: Raw


class Fight(Record, frozen=True):
    round: int
    turn: int | None  # None while nobody is able to act
    waiting: Ids  # those whose turn has yet to come this round


class Options(Record, frozen=True):
    dice: Literal["app", "table"] = "app"
    edition: int = 4
    book: str = "wwii"  # of the 3rd edition
    tl: int | None = None
    optional: tuple[str, ...] = ()
    units: Literal["imperial", "metric"] = "imperial"
    weather: str = "mild"
    variants: plugins.Variants = ()


class Cause(Record, frozen=True):
    """Why something happens, with what its effects need to know."""

    text: str = ""
    circumstances: tuple[str, ...] = ()
    modifiers: Modifiers = ()
    damage: Damage | None = None
    lasted: int = 0
    margin: int = 0
    weapon: str = ""


NO_CAUSE: Cause = Cause()


class Owed(Record, frozen=True, kw_only=True, tag_field="type"):
    """A roll that the rules call for. Each topic declares its own, with a tag."""

    subject: int
    id: int = 0
    cause: Cause = NO_CAUSE

    @property
    def kind(self) -> str:
        raise NotImplementedError

    @property
    def name(self) -> str:
        """What is rolled next, in words."""
        return self.kind.replace("-", " ")

    @property
    def others(self) -> Ids:
        """Those without whom, besides the subject, it has no point."""
        return ()

    @property
    def falls_on(self) -> Ids:
        """Those, besides the subject, whom its result is for."""
        return self.others

    @property
    def waits(self) -> bool:
        """It is somebody's choice, so the program never answers it unasked."""
        return False

    @property
    def gms_roll(self) -> bool:
        """It is no PC's own roll, whoever it concerns."""
        return False

    @property
    def dice(self) -> Dice | None:
        """None if only the GM can say what is rolled."""
        return THREE_DICE

    def target(self, rules: Ruleset, who: Combatant) -> Target | None:
        """Worked out when asked, so that it follows changes to the subject."""
        return None

    def matters(self, rules: Ruleset, who: Combatant) -> bool:
        return not who.has("dead")

    def matters_to(self, other: Combatant) -> bool:
        """As `matters`, for each of `others`."""
        return True

    def resolve(self, step: Step, faces: int) -> None:
        raise NotImplementedError

    def dismiss(self, step: Step) -> None:
        """Tidy up after being skipped."""

    def renamed(self, rename: Renaming) -> Self:
        """After a combatant's name has changed."""
        fields = asdict(self).items()
        targets = {name: each.reworded(rename) for name, each in fields if isinstance(each, Target)}
        return replace(self, cause=replace(self.cause, text=rename(self.cause.text)), **targets)

    def question(self, rules: Ruleset, who: Combatant) -> str:
        target = self.target(rules, who)
        return f"{self.name}, {target.brief if target else self.dice or 'to be typed'}"


class Reminder(Record, frozen=True):
    due: int
    text: str


class Scene(Record, frozen=True):
    """What belongs to no one combatant."""

    options: Options = Options()
    clock: int = 0
    fight: Fight | None = None
    ticks: Ticks = ()  # darkness and the like
    carried: Modifiers = ()  # sent to the next roll
    party_skills: tuple[str, ...] = ()
    reminders: tuple[Reminder, ...] = ()  # the soonest first
    last_damage_type: str = "cr"
    last_combatant: int = 0  # ids are never used twice
    last_serial: int = 0  # likewise, for conditions and owed rolls


class Campaign(Record, frozen=True):
    scene: Scene = Scene()
    combatants: tuple[Combatant, ...] = ()  # in turn order
    owed: tuple[Owed, ...] = ()  # oldest first
    house: tuple[HouseTable, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    portraits: tuple[Portrait, ...] = ()
    ledgers: tuple[Ledger, ...] = ()

    @property
    def rules(self) -> Ruleset:
        return plugins.ruleset(self.scene.options, self.house)

    def find(self, who: int | None) -> Combatant | None:
        return next((combatant for combatant in self.combatants if combatant.id == who), None)

    def portrait_of(self, who: Combatant) -> bytes:
        return next((each.image for each in self.portraits if each.id == who.portrait), b"")

    def creature(self, who: Combatant) -> Creature:
        """Unhurt, and without the number that tells copies apart."""
        return Creature(
            unnumbered(who.name),
            who.sheet,
            who.notes,
            (),
            who.source,
            self.portrait_of(who),
            source_name=who.source_name,
            sourced=who.sourced,
        )

    def side(self, side: Side) -> Ids:
        return tuple(combatant.id for combatant in self.combatants if combatant.side == side)


class Entry(Record, frozen=True):
    """A line of the log. One that comes from a table names it, so that a panel can light the row."""

    text: str
    working: str = ""
    clock: int = 0
    round: int = 0
    table: str = ""
    total: int = 0
    result: str = ""  # where the total alone does not say it: which hand
    subject: int = 0  # whom it is about, if anyone
    heading: bool = False

    def __str__(self) -> str:
        return f"{self.text}\n  {self.working}" if self.working else self.text
