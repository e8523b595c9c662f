"""The interface behind which an edition sits. Steps and panels know no more of one than this."""

from abc import ABC, abstractmethod
from fractions import Fraction
from functools import cached_property

from gmscreen.rules import tables
from gmscreen.rules.base import Record
from gmscreen.rules.body import Body
from gmscreen.rules.character import Armor, Character, Sheet, Statistics
from gmscreen.rules.conditions import ConditionRule
from gmscreen.rules.damage import Damage
from gmscreen.rules.dice import Dice
from gmscreen.rules.effects import Effects, Recovery
from gmscreen.rules.success import Modifiers, SuccessRoll, Target
from gmscreen.rules.tables import Factor, Table
from gmscreen.rules.traits import TraitBook, TraitRule
from gmscreen.rules.wording import fold


class Blow(Record, frozen=True):
    """Damage that has landed, with its dice rolled."""

    damage: Damage
    rolled: int
    location: str = "torso"
    dr: int | None = None  # in place of the armor there
    critical: Effects = ()
    half: bool = False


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


class Exposure(Record, frozen=True):
    """A location as an attacker finds it on one character."""

    penalty: int
    dr: int
    text: str


class Influence(Record, frozen=True):
    """An Influence skill, and the reactions that it wins or loses."""

    skill: str
    attribute: str
    won: int
    lost: int
    also_reacts: bool = False
    immune: tuple[str, ...] = ()


class Ruleset(ABC):
    name: str
    folder: str  # under resources/tables

    def __init__(self) -> None:
        self._tables: dict[str, Table] = {}

    # Tables.

    def table(self, name: str) -> Table:
        if name == "location":
            return self.body.table
        if name not in self._tables:
            self._tables[name] = self._load(name, Table)
        return self._tables[name]

    @cached_property
    def body(self) -> Body:
        return self._load("humanoid", Body)

    @cached_property
    def traits(self) -> TraitBook:
        return TraitBook(self._load("traits", dict[str, tuple[TraitRule, ...]])["traits"])

    @cached_property
    def conditions(self) -> dict[str, ConditionRule]:
        rules = self._load("conditions", dict[str, tuple[ConditionRule, ...]])["conditions"]
        return {rule.name: rule for rule in rules}

    @cached_property
    def checklists(self) -> dict[str, tuple[Factor, ...]]:
        return self._load("checklists", dict[str, tuple[Factor, ...]])

    @cached_property
    def influences(self) -> dict[str, Influence]:
        return {way.skill: way for way in self._load("influence", dict[str, tuple[Influence, ...]])["skills"]}

    def condition(self, name: str) -> ConditionRule:
        return self.conditions.get(name) or ConditionRule(name)

    def condition_named(self, text: str) -> ConditionRule | None:
        rules = self.conditions.values()
        return next((rule for rule in rules if fold(text) in map(fold, (rule.name, *rule.aliases))), None)

    def fallen(self, who: Character) -> bool:
        return any(self.condition(held.name).fallen for held in who.conditions)

    def idle(self, who: Character) -> bool:
        return any(self.condition(held.name).idle for held in who.conditions)

    def _load(self, name: str, shape: type[tables.T]) -> tables.T:
        return tables.load(f"tables/{self.folder}/{name}.toml", shape)

    # Statistics.

    @abstractmethod
    def statistics(self, who: Character) -> Statistics: ...

    @abstractmethod
    def sheet_value(self, sheet: Sheet, stat: str) -> float | None:
        """A statistic as a character sheet prints it: unhurt and unloaded, with traits counted."""

    @abstractmethod
    def with_value(self, sheet: Sheet, stat: str, value: float | None) -> Sheet:
        """The sheet on which `sheet_value` gives `value`; None goes back to deriving it."""

    @abstractmethod
    def rank(self, who: Character) -> tuple[float, ...]:
        """Higher acts first."""

    @abstractmethod
    def thrust(self, who: Character) -> Dice: ...

    @abstractmethod
    def shock(self, who: Character) -> tuple[int, int]:
        """The penalty in force now, and the one for the character's next turn."""

    # Rolls.

    @abstractmethod
    def target(self, who: Character, score: str) -> Target:
        """For something that the character attempts, with an attribute, a skill or a defense."""

    @abstractmethod
    def resistance(self, who: Character, score: str, *purposes: str) -> Target:
        """For something that happens to the character, which shock and pain do not hinder."""

    @abstractmethod
    def defense_modifiers(self, who: Character) -> Modifiers: ...

    @abstractmethod
    def recovery_target(self, who: Character, recovery: Recovery) -> Target: ...

    @abstractmethod
    def fright_target(self, who: Character | int, modifiers: Modifiers) -> Target | None:
        """For a character or a bare Will; None for one who is exempt."""

    health_rolls: tuple[str, ...]

    @abstractmethod
    def health_target(self, who: Character, kind: str) -> Target: ...

    @abstractmethod
    def health_roll_matters(self, who: Character, kind: str) -> bool: ...

    @abstractmethod
    def health_result(self, who: Character, kind: str, roll: SuccessRoll) -> Effects: ...

    @abstractmethod
    def rolls_to_act(self, who: Character) -> Effects:
        """The rolls that a turn calls for, unless it is spent doing nothing."""

    @abstractmethod
    def rolls_to_defend(self, who: Character) -> Effects:
        """Those of `rolls_to_act` that a defense calls for, after a turn spent doing nothing."""

    # Injury and fatigue.

    @abstractmethod
    def exposure(self, who: Character, location: str, damage_type: str) -> Exposure: ...

    @abstractmethod
    def critical_table(self, who: Character, location: str, damage_type: str) -> str: ...

    @abstractmethod
    def wound(self, who: Character, blow: Blow) -> Wound: ...

    @abstractmethod
    def injury(self, who: Character, amount: int, location: str) -> Wound:
        """An injury given as such, past DR and multipliers."""

    @abstractmethod
    def hp_thresholds(self, who: Character, hp_before: int) -> Effects: ...

    @abstractmethod
    def fatigue_cost(self, who: Character, amount: int) -> tuple[int, int]:
        """The FP and the HP that losing `amount` FP takes."""

    @abstractmethod
    def exertion_rate(self, who: Character) -> Fraction:
        """The FP that one FP's worth of effort costs."""

    @abstractmethod
    def fp_thresholds(self, who: Character) -> Effects: ...

    @abstractmethod
    def rest_per_fp(self, who: Character) -> int:
        """Seconds."""
