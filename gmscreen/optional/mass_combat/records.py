"""Elements, forces and the battle, as the campaign keeps them."""

from typing import Literal

from gmscreen.campaign.ledgers import Ledgers
from gmscreen.campaign.records import Campaign, Ids
from gmscreen.campaign.step import Step
from gmscreen.optional.mass_combat.charts import charts
from gmscreen.rules.base import Record
from gmscreen.rules.wording import figure

MOST_ELEMENTS, MOST_FORCES, STACK = 1000, 20, 4
CLASSES = (
    *("fire", "artillery", "air", "anti-armor", "anti-air", "armor", "c3i", "recon", "engineering"),
    *("cavalry", "anti-cavalry", "naval"),
)
FEATURES = (
    *("elite", "fanatic", "impetuous", "hero", "night", "nocturnal", "hovercraft"),
    *("mountain", "woodlands", "jungle", "swampland"),
)
MOBILITIES = ("foot", "mounted", "motorized", "mechanized", "immobile")
WINGS = ("slow-air", "fast-air")
TERRAINS = ("clear", "woods", "built-up", "high-ground", "swamp", "water")
DIGGABLE = ("clear", "woods", "high-ground")  # for earthworks (PY25)
PHASES = ("air", "fire", "movement", "air-exit", "close-combat", "pin-recovery")
Fate = Literal["", "eliminated", "fled", "gone"]  # an aircraft that is gone does not come back


class Element(Record, frozen=True):
    name: str
    force: str
    ts: float
    tl: int
    mobility: str = "foot"  # on land; nothing for one that only flies
    wings: str = ""
    wt: float = 0
    support: bool = False
    classes: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    transport: float = 0
    base_ts: float | None = None  # before quality, for the range of artillery
    cost: float = 0
    id: int = 0
    riders: Ids = ()
    leader: int = 0
    # On the field.
    terrain: str = "clear"
    earthworks: bool = False
    off_map: int | None = None  # hexes beyond the home edge
    aloft: bool = False
    aboard: int = 0
    beside: Ids = ()  # enemies in the next hex
    pinned: bool = False
    fate: Fate = ""
    # In its force's present turn, or its last.
    spent: float = 0  # Movement Points; a second move takes a move's worth off
    done: tuple[str, ...] = ()

    def has(self, *words: str) -> bool:
        return any(word in self.classes or word in self.features for word in words)

    @property
    def flying(self) -> bool:
        return bool(self.wings) and (self.aloft or not self.mobility)

    @property
    def on_map(self) -> bool:
        return not self.fate and (self.aloft if self.flying else self.off_map is None)

    @property
    def stacks(self) -> bool:
        return not (self.flying or self.has("hero") or self.aboard)

    @property
    def digs_in(self) -> bool:
        return self.mobility in ("foot", "mechanized") and not self.flying

    @property
    def points(self) -> int:
        mobility = charts().mobilities.get(self.mobility)
        return mobility.points if mobility and not self.flying else 0

    @property
    def kind(self) -> tuple[object, ...]:
        return self.ts, self.tl, self.mobility, self.wings, self.wt, self.support, self.classes

    @property
    def strength(self) -> str:
        return f"({figure(self.ts)})" if self.support else figure(self.ts)

    def reach_as(self, weapon: str) -> int:
        if weapon == "artillery" and self.tl >= 5:
            return int((self.base_ts or self.ts) / 2)
        weight = 2 if self.mobility in ("foot", "mounted") else self.wt
        by_tl = charts().ranges[weapon]
        return int(weight * by_tl[min(max(self.tl - 4, 0), len(by_tl) - 1)])

    @property
    def weapons(self) -> list[str]:
        return [each for each in self.classes if each in charts().ranges]

    @property
    def reach(self) -> int:
        return max(map(self.reach_as, self.weapons), default=0)

    @property
    def sight(self) -> int:
        return 10 * (1 + self.has("c3i", "recon") + (self.flying or self.terrain == "high-ground"))


class Commander(Record, frozen=True):
    post: int  # the element
    leadership: int
    strategy: int
    who: int = 0


class Force(Record, frozen=True):
    name: str
    team: str = ""  # the same for allies
    divided: bool = False  # it is part of one army, under several commanders
    late: int | None = None  # the round in which it comes, or 0 if dice decide
    commander: Commander | None = None
    cp: int = 0
    confused: bool = False
    ambushed: bool = False
    demoralized: bool = False
    done: tuple[str, ...] = ()

    def opposes(self, other: Force) -> bool:
        return (self.team or self.name) != (other.team or other.name)


class Battle(Record, frozen=True):
    """Round 0 is the time between battles."""

    forces: tuple[Force, ...] = ()  # in turn order
    round: int = 0
    turn: str = ""
    phase: str = ""
    night: bool = False
    chain: Ids = ()  # those who have just obliterated a target, and may fire again
    halvings: int = 0
    vacated: Element | None = None  # the last defender of a hex that has just been cleared
    advancing: Ids = ()  # who may take it
    room: int = 0


ELEMENTS = Ledgers("element", Element, "element", MOST_ELEMENTS)
BATTLE = Ledgers("battle", Battle, "battle")


def battle_of(source: Campaign | Step) -> Battle:
    return BATTLE.get(source) or Battle()
