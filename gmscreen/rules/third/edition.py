"""The 3rd edition's answers to the ruleset interface. Where one book is silent, the other's rule stands."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from gmscreen.rules import tables
from gmscreen.rules.body import Body
from gmscreen.rules.character import Character, Sheet, Skill
from gmscreen.rules.combat import OptionalRule
from gmscreen.rules.lazy import OnFirstCall
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import SuccessRoll
from gmscreen.rules.tables import HouseTable
from gmscreen.rules.third import characteristics, health, index, ranges, targets, wounds
from gmscreen.rules.traits import TraitBook, TraitRule
from gmscreen.rules.weapons import MALF_CRIT, Weapon
from gmscreen.rules.wording import number
lazy from gmscreen.rules.feats import FeatRules
lazy from gmscreen.rules.recovery import RecoveryRules

if TYPE_CHECKING:
    from gmscreen.rules.third import attacks, defenses, feats, fighting, gunfire, recovery, social
else:
    _LATER = ("attacks", "defenses", "feats", "fighting", "gunfire", "recovery", "social")
    attacks, defenses, feats, fighting, gunfire, recovery, social = (
        OnFirstCall(f"{__package__}.{name}") for name in _LATER
    )

LACKS = {
    "roll of a physician’s own": "physician-roll",
    "scatter after a dodge": "dodged-scatter",
    "critical tables": "crit malfunction",
    "hit location table": "location random chinks",
    "magic": "cast forget",
    "grappling rules": "break-free takedown pin",
    "initiative roll or total surprise": "initiative total",
    "mortal wounds": "surgery",
    "collision rules": "collide",
    "afflictions or follow-up damage": "afflict afflicts follow-up",
    "such table": "far time tl cover basic-lift",
    "such rule": "gravity wet hurried sprint sacrifice male self-control",
    "such figure": "db flexible hardened bulk",
    "such weapon quality": (
        "unwieldy close flail nunchaku sturdy cheap full-auto revolver primitive high-velocity"
    ),
}


class ThirdEdition(Ruleset):
    name = "3rd edition"
    edition = 3
    folder = "3e"
    shelf = "3e:"
    unlisted_skills = "iq"  # most are languages
    examples = frozendict(
        {
            "hit": "hit orc 9 cut",
            "attack": "attack ada orc all-out =11",
            "defend": "defend orc dodge =9",
            "fright": "fright pcs -2",
            "hike": "hike pcs 1day",
            "page": "page W199",
        }
    )
    rolled_tables = ("fright", "reaction")
    lacks = frozendict({word: what for what, words in LACKS.items() for word in words.split()})
    damage_types = frozendict(
        {
            "cr": "crushing",
            "cut": "cutting",
            "imp": "impaling",
            "pi": "bullet",
            "burn": "flame",
            "fat": "fatigue",
        }
    )
    natural_attacks = ("Punch", "Kick", "Bite", "Judo throw")
    defense_base = 0
    least_recoil = 0
    clearing = 1
    scatter = ("long", *("to one side",) * 4, "short")
    acts_on_recovery = True
    spared_by_idling = ()

    def __init__(self, optional: tuple[OptionalRule, ...], house: tuple[HouseTable, ...], book: str) -> None:
        super().__init__(optional, house)
        pages = tables.load("tables/3e/pages.toml", dict[str, dict[str, str]])
        self.book, self.pages = book, pages["wwii"] | pages[book]
        self.standard = ("bleeding",) if book == "wwii" else ()

    @cached_property
    def traits(self) -> TraitBook:
        return index.IndexedTraits(self.load("traits", dict[str, tuple[TraitRule, ...]])["traits"], self.book)

    @cached_property
    def skills(self) -> dict[str, Skill]:
        return {key: Skill(each.name, 0, each.base) for key, each in index.skills(self.book).items()}

    @cached_property
    def defaulting(self) -> Iterable[str]:
        return list(dict.fromkeys(each.name for each in index.skills(self.book).values() if each.defaults))

    @cached_property
    def recovery(self) -> RecoveryRules:
        return recovery.ThirdRecovery(self)

    @cached_property
    def feats(self) -> FeatRules:
        return feats.ThirdFeats(self)

    def body_of(self, who: Character) -> Body:
        kind = characteristics.kind_of_body(who.sheet)
        return self.body if kind == "humanoid" else self.bodies[kind]

    def sheet(self, who: Character) -> Sheet:
        return characteristics.present_sheet(self, who, super().sheet(who))

    def regular_scores(self, first: int, second: int) -> tuple[int, int]:
        over = max(first, second) - 14 if min(first, second) > 14 else 0
        return first - over, second - over

    def range_modifier(self, yards: float) -> int:
        return -ranges.steps(yards)

    def size_modifier(self, yards: Fraction) -> int:
        return ranges.steps(yards)

    def in_hand(self, weapon: str) -> str:
        return weapon.partition(" (")[0]

    def printed_recoil(self, weapon: Weapon) -> str:
        return number(-weapon.rcl) if weapon.rcl else ""

    def printed_malf(self, weapon: Weapon) -> str:
        return "Crit" if weapon.malf == MALF_CRIT else super().printed_malf(weapon)

    def malfunctions(self, weapon: Weapon, roll: SuccessRoll) -> bool:
        botched = weapon.malf == MALF_CRIT and roll.outcome == "critical failure"
        return botched or super().malfunctions(weapon, roll)

    rank = characteristics.rank
    encumbrance = characteristics.encumbrance
    wielded = characteristics.wielded
    own_statistics = characteristics.statistics
    sheet_value = characteristics.sheet_value
    with_value = characteristics.with_value
    parry_with = characteristics.parry_with
    shock = characteristics.shock

    target = targets.target
    resistance = targets.resistance
    defense_modifiers = targets.defense_modifiers
    recovery_target = targets.recovery_target
    fright_target = targets.fright_target
    bearing = social.bearing
    impressions = social.impressions

    health_rolls = health.ROLLS
    health_target = health.target
    health_roll_matters = health.matters
    health_result = health.result
    rolls_to_act = health.rolls_to_act
    hp_thresholds = health.hp_thresholds
    fatigue_cost = health.fatigue_cost
    exertion_rate = health.exertion_rate
    fp_thresholds = health.fp_thresholds
    rest_per_fp = health.rest_per_fp
    disturbed = health.disturbed
    surprised = health.surprised

    exposure = wounds.exposure
    wound = wounds.wound
    injury = wounds.direct_injury

    weapons = fighting.weapons
    movement = fighting.movement
    missed_kick = fighting.missed_kick
    attack = attacks.attack
    usual_shots = gunfire.usual_shots
    fragment_attack = gunfire.fragment_attack
    unjamming = gunfire.unjamming
    defenses = defenses.defenses
