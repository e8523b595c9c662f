"""The 4th edition's answers to the ruleset interface."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

from gmscreen.rules.character import Character
from gmscreen.rules.distance import steps_beyond_two_yards
from gmscreen.rules.fourth import anatomy, characteristics, health, targets, wounds
from gmscreen.rules.ruleset import Ruleset


class _OnFirstCall:
    """Stands in for a module, and so keeps it out of the start."""

    def __init__(self, name: str) -> None:
        self.name = f"{__package__}.{name}"

    def __getattr__(self, function: str) -> Callable[..., Any]:
        return lambda *arguments, **more: getattr(import_module(self.name), function)(*arguments, **more)


if TYPE_CHECKING:
    from gmscreen.rules.feats import FeatRules
    from gmscreen.rules.fourth import attacks, defenses, feats, fighting, magic, ranged, recovery, surprise
    from gmscreen.rules.recovery import RecoveryRules
else:
    _LATER = ("attacks", "defenses", "feats", "fighting", "magic", "ranged", "recovery", "surprise")
    attacks, defenses, feats, fighting, magic, ranged, recovery, surprise = map(_OnFirstCall, _LATER)


class FourthEdition(Ruleset):
    name = "4th edition"
    folder = "4e"
    rolled_tables = (
        "hit",
        "head",
        "miss",
        "unarmed",
        "spell",
        "malfunction",
        "fright",
        "reaction",
        "location",
    )

    def rank(self, who: Character) -> tuple[float, ...]:
        return characteristics.basic_speed(who.sheet), who.sheet.dx  # B363

    @cached_property
    def recovery(self) -> "RecoveryRules":
        return recovery.FourthRecovery(self)

    @cached_property
    def feats(self) -> "FeatRules":
        return feats.FourthFeats(self)

    def encumbrance(self, st: int, pounds: Fraction | int) -> int:
        from gmscreen.rules.measures import load_level

        return load_level(pounds, self.basic_lift(st))

    def rapid_fire(self, shots: int) -> int:
        return ranged.rapid_fire_bonus(shots)

    def range_modifier(self, yards: float) -> int:
        return -steps_beyond_two_yards(yards)

    thrust_and_swing = characteristics.thrust_and_swing
    basic_lift = characteristics.basic_lift
    wielded = characteristics.wielded
    own_statistics = characteristics.statistics
    sheet_value = characteristics.sheet_value
    with_value = characteristics.with_value
    shock = characteristics.shock

    target = targets.target
    resistance = targets.resistance
    defense_modifiers = targets.defense_modifiers
    recovery_target = targets.recovery_target
    fright_target = targets.fright_target

    health_rolls = health.ROLLS
    health_target = health.target
    health_roll_matters = health.matters
    health_result = health.result
    rolls_to_act = health.rolls_to_act
    rolls_to_defend = health.rolls_to_defend
    hp_thresholds = health.hp_thresholds
    fatigue_cost = health.fatigue_cost
    exertion_rate = health.exertion_rate
    fp_thresholds = health.fp_thresholds
    rest_per_fp = health.rest_per_fp

    exposure = anatomy.exposure
    critical_table = anatomy.critical_table
    wound = wounds.wound
    injury = wounds.direct_injury
    disturbed = health.disturbed
    resisting = health.resisting

    weapons = fighting.weapons
    movement = fighting.movement
    slam_dice = fighting.slam_dice
    fighting_skill = fighting.fighting_skill
    wrestling = fighting.wrestling
    attack = attacks.attack
    fragment_attack = ranged.fragment_attack
    unjamming = ranged.unjamming
    defenses = defenses.defenses
    surprise_modifiers = surprise.modifiers
    surprised = surprise.surprised
    casting = magic.casting
    energy = magic.energy
