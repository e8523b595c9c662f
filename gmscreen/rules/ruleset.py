"""The interface behind which an edition sits. Steps and panels know no more of one than this."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from gmscreen.rules import tables
from gmscreen.rules.base import Record, Refusal
from gmscreen.rules.body import Body, Part, Plan, own_body
from gmscreen.rules.character import (
    ATTRIBUTES,
    OWN_BODY,
    STATS,
    Character,
    PostureRule,
    Sheet,
    Skill,
    Statistics,
)
from gmscreen.rules.combat import Defense, Guard, OptionalRule, Order, Reckoning, Strike
from gmscreen.rules.conditions import ConditionRule
from gmscreen.rules.damage import Damage
from gmscreen.rules.dice import Dice, parse_dice
from gmscreen.rules.effects import Burst, Effects, Fall, Recovery, Test
from gmscreen.rules.factors import Factor, Ticks
from gmscreen.rules.maneuvers import Maneuver, Stance
from gmscreen.rules.success import Modifier, Modifiers, SuccessRoll, Target
from gmscreen.rules.tables import OWN, HouseTable, Table
from gmscreen.rules.traits import TraitBook, TraitRule
from gmscreen.rules.weapons import Spell, Weapon
from gmscreen.rules.wording import fold
from gmscreen.rules.wounds import Blow, Exposure, Wound
lazy from gmscreen.rules import house as reading
lazy from gmscreen.rules.feats import FeatRules
lazy from gmscreen.rules.measures import Measures
lazy from gmscreen.rules.recovery import RecoveryRules


class Influence(Record, frozen=True):
    """An Influence skill, and the reactions that it wins or loses."""

    skill: str
    won: int
    lost: int
    also_reacts: bool = False  # and the better result stands
    safe: bool = False  # losing leaves a reaction roll
    immune: tuple[str, ...] = ()


class _Plans(Record, frozen=True):
    page: str
    parts: tuple[Part, ...]
    bodies: tuple[Plan, ...]


SHARED = ("reaction", "bleeding")  # tables and overlays that every edition prints alike
MOST_KNOWN = 2000
UNDECLARED = Maneuver("", "", "", "")


class Ruleset(ABC):
    name: str
    edition: int
    folder: str  # under resources/tables
    rolled_tables: tuple[str, ...]
    pages: Mapping[str, str]  # of the rules that the steps cite
    # The commands, panels, figures and words that it has no rule for, and what each is.
    lacks: Mapping[str, str]
    damage_types: Mapping[str, str]
    natural_attacks: tuple[str, ...]  # the names of those that need no weapon
    defense_base: int  # what every active defense starts from
    least_recoil: int
    clearing: int  # Ready maneuvers to each attempt on a jam
    scatter: tuple[str, ...]  # the way that a grenade strays, for each face of a die
    acts_on_recovery: bool  # from stun, in the same turn
    spared_by_idling: tuple[str, ...]  # the rolls that a turn of doing nothing needs none of
    standard: tuple[str, ...] = ()  # optional rules that are not optional in this book
    book = ""  # the folder of what one of its books has otherwise
    unlisted_skills = "dx"  # what they are based on, unless the GM says
    examples: Mapping[str, str] = frozendict()  # of the commands whose usual ones it has no words for
    shelf = ""  # begins the id of its house versions, which no other edition reads

    def __init__(self, optional: tuple[OptionalRule, ...] = (), house: tuple[HouseTable, ...] = ()) -> None:
        self.optional = optional
        named = ((table.id.removeprefix(self.shelf), table) for table in house)
        self.house = {
            name: replace(table, id=name) for name, table in named if self.shelved(name) == table.id
        }
        self.lifted = {state for rule in optional for state in rule.lifts}
        self._tables: dict[str, Table] = {}
        self._known: dict[int, tuple[Character, Statistics]] = {}

    def lacking(self, word: str) -> Refusal:
        return Refusal(f"This campaign follows the {self.name}, which has no {self.lacks[word]}.")

    def require(self, *words: str) -> None:
        for word in words:
            if word in self.lacks:
                raise self.lacking(word)

    @cached_property
    def stats(self) -> list[str]:
        return [stat for stat in STATS if stat not in self.lacks]

    # Tables.

    def shelved(self, name: str) -> str:
        """The id under which a house table is kept."""
        return name if name.startswith(OWN) else self.shelf + name

    def read_house(self, house: HouseTable, numbers: tuple[int, ...] = (), *, kept: bool = False) -> Any:
        """What a house table stands in for, or None if no rule reads it. It refuses one with a fault.

        One that has been `kept` may date from when other optional rules were on.
        """
        if house.id.startswith(OWN) or house.id in self.rolled_tables:
            return reading.rollable(
                self, house, None if house.id.startswith(OWN) else self.book_table(house.id), numbers
            )
        if house.checklist:
            return reading.factors(house, self.book_checklists[house.checklist], kept=kept)
        if house.id == "postures":
            return reading.postures(house, self._book_postures)
        if house.id == "wounding":
            return reading.wounding(house, self.load("wounding", dict[str, dict[str, str]]), kept=kept)
        return {"strength": reading.strength, "cover": reading.cover}.get(house.id, lambda _: None)(house)

    def _housed[T](self, name: str, book: T) -> T:
        """The book's version stands in for a house one that can no longer be read."""
        with suppress(Refusal):
            return self.read_house(self.house[name], kept=True) if name in self.house else book
        return book

    def book_table(self, name: str) -> Table:
        return self.book_body.table if name == "location" else self.load(name, Table)

    def table(self, name: str) -> Table:
        if name.startswith(OWN) and name not in self.house:
            raise Refusal("That house table has been deleted.")
        if name not in self._tables:
            own = name.startswith(OWN)
            self._tables[name] = (
                self.read_house(self.house[name]) if own else self._housed(name, self.book_table(name))
            )
        return self._tables[name]

    @cached_property
    def book_body(self) -> Body:
        return self.load("humanoid", Body)

    @cached_property
    def body(self) -> Body:
        return replace(self.book_body, table=self.table("location"))

    @cached_property
    def _book_postures(self) -> dict[str, PostureRule]:
        return {
            each.name: each for each in self.load("postures", dict[str, tuple[PostureRule, ...]])["postures"]
        }

    @cached_property
    def postures(self) -> dict[str, PostureRule]:
        return self._housed("postures", self._book_postures)

    @cached_property
    def strength(self) -> dict[int, tuple[Dice, Dice]]:
        """Thrust and swing."""
        rows = self.load("strength", dict[str, tuple[tuple[int, str, str], ...]])["rows"]
        return self._housed(
            "strength", {st: (parse_dice(thrust), parse_dice(swing)) for st, thrust, swing in rows}
        )

    @cached_property
    def measures(self) -> Measures:
        book = self.load("measures", Measures)
        return replace(book, cover=self._housed("cover", book.cover))

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """Of every body."""
        return (*self.body.parts, *self.load("bodies", _Plans).parts)

    @cached_property
    def bodies(self) -> dict[str, Body]:
        plans = self.load("bodies", _Plans)
        return {"humanoid": self.body} | {
            plan.name: plan.body(self.parts, plans.page) for plan in plans.bodies
        }

    def body_of(self, who: Character) -> Body:
        if who.sheet.body == OWN_BODY and who.sheet.own_body:
            return own_body(who.sheet.own_body, self.parts)
        return self.body if who.sheet.body == "humanoid" else self.bodies.get(who.sheet.body, self.body)

    @cached_property
    def maneuvers(self) -> dict[str, Maneuver]:
        return {
            each.word: each for each in self.load("maneuvers", dict[str, tuple[Maneuver, ...]])["maneuvers"]
        }

    def maneuver(self, stance: Stance) -> Maneuver:
        """One that was never declared, or whose optional rule is now off, has no consequences."""
        return (self.maneuvers.get(stance.maneuver) if stance.maneuver else None) or UNDECLARED

    @cached_property
    def traits(self) -> TraitBook:
        return TraitBook(self.load("traits", dict[str, tuple[TraitRule, ...]])["traits"])

    @cached_property
    def conditions(self) -> dict[str, ConditionRule]:
        rules = self.load("conditions", dict[str, tuple[ConditionRule, ...]])["conditions"]
        return {rule.name: rule for rule in rules}

    @cached_property
    def checklists(self) -> dict[str, tuple[Factor, ...]]:
        return {name: self._housed(f"{name}-modifiers", book) for name, book in self.book_checklists.items()}

    @cached_property
    def book_checklists(self) -> dict[str, tuple[Factor, ...]]:
        factors = self.load("checklists", dict[str, tuple[Factor, ...]])["factors"]
        names = dict.fromkeys(name for factor in factors for name in factor.lists)
        return {name: tuple(factor for factor in factors if name in factor.lists) for name in names}

    @cached_property
    def wounding(self) -> dict[str, dict[str, str]]:
        """Multipliers by place and damage type. A place lists only those that differ from the torso's."""
        return self._housed("wounding", self.load("wounding", dict[str, dict[str, str]]))

    @cached_property
    def influences(self) -> dict[str, Influence]:
        return {way.skill: way for way in self.load("influence", dict[str, tuple[Influence, ...]])["skills"]}

    @cached_property
    def skills(self) -> dict[str, Skill]:
        """Those that are not based on DX, by their folded names."""
        bases = self.load("skills", dict[str, tuple[str, ...]])
        return {fold(name): Skill(name, 0, attribute) for attribute, names in bases.items() for name in names}

    @property
    def defaulting(self) -> Iterable[str]:
        """The skills that can be rolled by one who lacks them."""
        return ()

    def added_by[T](self, folder: str, name: str, shape: type[T]) -> list[T]:
        """The rows that an optional rule adds to a table, without switching it on."""
        path = f"tables/{self.folder}/{folder}/{name}.toml"
        lists = tables.load(path, dict[str, list[Any]]) if (tables.RESOURCES / path).exists() else {}
        return [convert(row, shape) for rows in lists.values() for row in rows]

    def words_added_by(self, folder: str) -> Iterator[str]:
        yield from (each.word for each in self.added_by(folder, "maneuvers", Maneuver))
        yield from (each.word for each in self.added_by(folder, "checklists", Factor))
        yield from (each.name for each in self.added_by(folder, "humanoid", Part))

    def built_up(self, who: Character, what: str, foe: int, weapon: str = "") -> int:
        """The turns, up to the last, spent on aiming at or evaluating this foe, or concentrating."""
        last = who.last_stance
        fits = self.maneuver(last).builds == what and last.foe in (None, foe) and last.weapon in ("", weapon)
        return last.turns if fits else 0

    def condition(self, name: str) -> ConditionRule:
        return self.conditions.get(name) or ConditionRule(name)

    def condition_named(self, text: str) -> ConditionRule | None:
        rules = self.conditions.values()
        return next((rule for rule in rules if fold(text) in map(fold, (rule.name, *rule.aliases))), None)

    def fallen(self, who: Character) -> bool:
        return any(self.condition(held.name).fallen for held in who.conditions)

    def idle(self, who: Character) -> bool:
        return any(self.condition(held.name).idle for held in who.conditions)

    def load[T](self, name: str, shape: type[T]) -> T:
        folders = (self.book, *(rule.folder for rule in self.optional))
        overlays = (
            f"tables/{'shared' if each in SHARED else self.folder}/{each}/{name}.toml"
            for each in folders
            if each
        )
        own = "shared" if name in SHARED else self.folder
        return tables.load(f"tables/{own}/{name}.toml", shape, overlays, self.pages)

    # Statistics.

    def sheet(self, who: Character) -> Sheet:
        """With whatever an optional rule has taken off it. Attributes, skills and load are read from this."""
        sheet = who.sheet
        for rule in self.optional:
            sheet = rule.sheet(self, who, sheet)
        return sheet

    def statistics(self, who: Character) -> Statistics:
        if known := self._known.get(id(who)):  # a step and each panel all ask
            return known[1]
        now = self.own_statistics(who)
        for rule in self.optional:
            now = rule.statistics(self, who, now)
        if len(self._known) >= MOST_KNOWN:
            self._known.clear()
        self._known[id(who)] = who, now  # holding `who` keeps its id from being used again
        return now

    @abstractmethod
    def own_statistics(self, who: Character) -> Statistics: ...

    @abstractmethod
    def encumbrance(self, sheet: Sheet, pounds: Fraction | int) -> int: ...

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
    def parry_with(self, sheet: Sheet, weapon: Weapon) -> int:
        """Without the bonuses of traits."""

    def thrust_and_swing(self, st: int) -> tuple[Dice, Dice]:
        """Between rows use the lower, and past the last add a die for each full 10 (B16)."""
        rows = self.strength
        thrust, swing = rows[max(row for row in rows if row <= max(st, 1))]
        extra = max(st - max(rows), 0) // 10
        return replace(thrust, count=thrust.count + extra), replace(swing, count=swing.count + extra)

    def basic_lift(self, st: int) -> Fraction:
        raise self.lacking("basic-lift")

    def rapid_fire(self, shots: int) -> int:
        return 0

    @abstractmethod
    def wielded(self, who: Character, damage: Damage) -> Damage:
        """With the wielder's own swing or thrust worked in."""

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

    def best_target(self, who: Character, *scores: tuple[str, int], purpose: str = "") -> Target:
        """The best of some skills and attributes, each at its penalty. For a `purpose`, it is resistance."""
        targets = []
        for score, penalty in scores:
            if score in ATTRIBUTES:
                plain = self.resistance(who, score, purpose) if purpose else self.target(who, score)
            elif skill := who.sheet.skill(score):
                plain = self.target(who, skill.name)
            elif score in self.defaulting:
                plain = self.target(who, score)
            else:
                continue
            targets.append(plain.plus(Modifier(penalty, "default")) if penalty else plain)
        if not targets:
            raise Refusal(f"There is no {scores[0][0]} on the sheet, and nothing that it defaults to.")
        return max(targets, key=lambda target: target.score)

    @abstractmethod
    def regular_scores(self, first: int, second: int) -> tuple[int, int]:
        """Extreme scores are moved, so that a Regular Contest ends."""

    def bearing(self, speaker: Character, listener: Character | None) -> Modifiers:
        """The reaction modifiers that count unasked."""
        return ()

    def impressions(self, speaker: Character) -> Modifiers:
        """Those that count in some situations, which the GM picks from."""
        return speaker.sheet.reactions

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

    def rolls_to_defend(self, who: Character) -> Effects:
        """Those of `rolls_to_act` that a defense calls for, after a turn spent doing nothing."""
        return ()

    # Injury and fatigue.

    @abstractmethod
    def exposure(self, who: Character, location: str, damage_type: str) -> Exposure: ...

    def critical_table(self, who: Character, location: str, damage_type: str) -> str:
        raise self.lacking("crit")

    @abstractmethod
    def wound(self, who: Character, blow: Blow) -> Wound: ...

    @abstractmethod
    def injury(self, who: Character, amount: int, location: str) -> Wound:
        """An injury given as such, past DR and multipliers."""

    @abstractmethod
    def hp_thresholds(self, who: Character, hp_before: int) -> Effects: ...

    @abstractmethod
    def fatigue_cost(self, who: Character, amount: int, cause: str = "") -> tuple[int, int]:
        """The FP and the HP that losing `amount` FP takes. The cause is a want, or a kind of effort."""

    @abstractmethod
    def exertion_rate(self, who: Character) -> Fraction:
        """The FP that one FP's worth of effort costs."""

    @abstractmethod
    def fp_thresholds(self, who: Character) -> Effects: ...

    @abstractmethod
    def rest_per_fp(self, who: Character) -> int:
        """Seconds."""

    def rest_for(self, who: Character, points: int) -> int:
        """The seconds of rest that the next `points` FP take."""
        seconds = points * self.rest_per_fp(who)
        for rule in self.optional:
            seconds = rule.rest(self, who, points, seconds)
        return seconds

    def regeneration(self, who: Character) -> int:
        """FP an hour, resting or not."""
        return sum(rule.regeneration(self, who) for rule in self.optional)

    @property
    @abstractmethod
    def recovery(self) -> RecoveryRules: ...

    @property
    @abstractmethod
    def feats(self) -> FeatRules: ...

    @abstractmethod
    def disturbed(self, who: Character, *, defending: bool) -> Effects:
        """What being hurt, or defending, does to aim and concentration."""

    def resisting(self, who: Character, blow: Blow, *, inside: bool) -> Effects:
        """The roll against a blow's affliction. Armor is no help once it is `inside`."""
        raise self.lacking("afflict")

    # Fighting.

    @abstractmethod
    def weapons(self, who: Character) -> tuple[Weapon, ...]:
        """Those on the sheet, and then the attacks that anyone has."""

    def in_hand(self, weapon: str) -> str:
        """The object that an attack is made with, where several attacks share one."""
        return weapon

    def printed_recoil(self, weapon: Weapon) -> str:
        return str(weapon.rcl) if weapon.rcl > self.least_recoil else ""

    def printed_malf(self, weapon: Weapon) -> str:
        return str(weapon.malf or "")

    def usual_shots(self, weapon: Weapon) -> int:
        return -(-weapon.rof // 4) if weapon.has("full-auto") else 1  # B270

    def default_shots(self, who: Character, weapon: Weapon, maneuver: Maneuver) -> int:
        """Where the GM gives no number. Suppression is a full burst, or the one already in the air (B409)."""
        if maneuver.suppresses:
            return who.stance.suppressing[0] or weapon.rof
        return self.usual_shots(weapon)

    def malfunctions(self, weapon: Weapon, roll: SuccessRoll) -> bool:
        return weapon.malf is not None and roll.roll >= weapon.malf

    def missed_kick(self, who: Character, kick: Weapon) -> Effects:
        return (Test("dx", "balance", failure=(Fall(),)),)  # B271

    @abstractmethod
    def size_modifier(self, yards: Fraction) -> int: ...

    @abstractmethod
    def movement(self, who: Character) -> int:
        """The yards that the maneuver and posture allow."""

    def hobbling(self, who: Character) -> str:
        """What it takes to be upright on a crippled leg, if they are."""
        return ""

    @abstractmethod
    def range_modifier(self, yards: float) -> int: ...

    @abstractmethod
    def attack(
        self, who: Character, foe: Character, weapon: Weapon, order: Order, scene: Ticks, sweep: int = 0
    ) -> Reckoning:
        """`sweep` is how many targets the burst has already passed over."""

    @abstractmethod
    def defenses(self, who: Character, guard: Guard, strike: Strike) -> list[Defense]:
        """Each defense that fits `guard`, the best of those allowed first."""

    @abstractmethod
    def fragment_attack(self, who: Character, burst: Burst) -> Reckoning | None:
        """None for one who is out of their reach."""

    @abstractmethod
    def unjamming(self, who: Character, weapon: Weapon, trouble: str) -> Effects: ...

    @abstractmethod
    def surprised(self, who: Character, seconds: int | None) -> Effects:
        """Total surprise for `seconds`, or else partial."""

    # What an edition may have no rules for.

    def slam_dice(self, who: Character, foe: Character, speed: float) -> tuple[Dice, Dice]:
        raise self.lacking("collide")

    def fighting_skill(
        self, who: Character, attributes: tuple[str, ...], weapon: Weapon | None = None
    ) -> Target:
        """For a feint with `weapon`, or else the best that resists one, based on the best of `attributes`."""
        raise self.lacking("takedown")

    def wrestling(self, who: Character) -> Target:
        """For a takedown."""
        raise self.lacking("takedown")

    def surprise_modifiers(
        self, side: list[Character], leader: Character | None, rival: Character | None
    ) -> Modifiers:
        raise self.lacking("initiative")

    def casting(self, who: Character, spell: Spell, yards: float, resistance: int | None) -> Target:
        raise self.lacking("cast")

    def energy(self, spell: Spell, cost: int) -> int:
        """What casting or maintaining really costs, for the caster's skill."""
        raise self.lacking("cast")
