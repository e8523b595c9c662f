"""The points at which an optional rule joins in a step, and the records that it keeps."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import Literal

import msgspec

from gmscreen.campaign.register import OPTIONAL_RULES, VARIANTS
from gmscreen.rules import editions
from gmscreen.rules.base import Record
from gmscreen.rules.character import Character
from gmscreen.rules.combat import Defense, OptionalRule, Strike
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import SuccessRoll, Target
from gmscreen.rules.tables import HouseTable
from gmscreen.rules.weapons import Weapon
lazy from gmscreen.campaign.records import Combatant, Options, Owed
lazy from gmscreen.campaign.status import Badge
lazy from gmscreen.campaign.step import Facts, Step

MOST_KEPT = 16
Variants = tuple[tuple[str, str], ...]


class Effort(Record, frozen=True):
    """What FP are lost to. With no kind, they are taken from the victim."""

    kind: Literal["", "exertion", "extra", "spell", "exposure"] = ""
    skill: str = ""  # the skill, weapon or spell in use
    want: str = ""


class Deed(Record, frozen=True):
    """Something that a fighter has just chosen to do."""

    kind: Literal["maneuver", "attack", "feint", "wrestle", "ready", "posture"]
    weapon: Weapon | None = None
    force: bool = False
    posture: str = ""  # the one that has been left


class Plugin(OptionalRule):
    """`choices` has each variant's value, and "on" for each optional rule that is."""

    def __init__(self, choices: dict[str, str]) -> None:
        self.choices = choices

    # Attacks and defenses.

    def did(self, step: Step, who: int, deed: Deed) -> None:
        pass

    def located(self, step: Step, who: int, location: str, damage_type: str, *, behind: bool) -> str:
        """A random location has been rolled for a blow."""
        return location

    def attacked(
        self, step: Step, foe: int, strike: Strike, ticks: dict[str, int], roll: SuccessRoll
    ) -> Strike:
        """An attack has been rolled, and its defense is not yet owed."""
        return strike

    def defended(self, step: Step, who: int, strike: Strike, defense: Defense, roll: SuccessRoll) -> None:
        pass

    def resisted(self, step: Step, who: int, what: str, *, won: bool) -> None:
        """They were the second party to a feint or a grapple's contest."""

    def attempting(self, step: Step, who: int, so_far: Target) -> Target:
        """A plain roll against a skill or an attribute, alone or in a contest."""
        return so_far

    def judged(self, step: Step, owed: Owed, roll: SuccessRoll) -> None:
        """A combatant has made a success roll."""

    # Injury and fatigue.

    def injured(self, step: Step, who: int, amount: int) -> None:
        pass

    def paying(self, step: Step, who: int, amount: int, effort: Effort) -> int:
        """The FP that are still to be paid."""
        return amount

    def fatigued(self, step: Step, before: Combatant, amount: int, effort: Effort) -> None:
        pass

    def made_up(self, step: Step, who: int, amount: int) -> None:
        """That many FP have come back by food, water or sleep, and not by rest."""

    def healed(self, step: Step, who: int) -> None:
        """The GM has made them whole."""

    # Time.

    def turn_began(self, step: Step, who: int) -> None:
        """Also for those whose turn is skipped."""

    def turn_ended(self, step: Step, who: int) -> None:
        pass

    def fight_ended(self, step: Step) -> None:
        pass

    def time_ahead(self, step: Step, who: int, seconds: int) -> None:
        """That much is about to pass, outside the turn order."""

    def time_passed(self, step: Step, who: int, seconds: int) -> None:
        """Up to the clock, and outside the turn order."""

    def settled(self, step: Step) -> None:
        """The command has done its work."""

    # Being switched, and shown.

    def switched(self, step: Step, *, on: bool) -> None:
        pass

    def badges(self, rules: Ruleset, who: Combatant) -> Iterable[Badge]:
        return ()

    def facts(self, rules: Ruleset, who: Combatant) -> Facts:
        return {}


class Kept[R: Record]:
    """A record that an optional rule keeps on each combatant. It stays in the file while the rule is off."""

    def __init__(self, name: str, shape: type[R]) -> None:
        self.name, self.blank, self._decoder = name, shape(), msgspec.json.Decoder(shape)

    def of(self, who: Character) -> R:
        return next((self._decoder.decode(raw) for name, raw in who.kept if name == self.name), self.blank)

    def change(self, step: Step, who: int, **changes: object) -> R:
        before = self.of(step[who])
        return self.put(step, who, msgspec.structs.replace(before, **changes))

    def put(self, step: Step, who: int, record: R) -> R:
        if record != self.of(step[who]):
            kept = {name: raw for name, raw in step[who].kept if name != self.name}
            kept |= {self.name: msgspec.Raw(msgspec.json.encode(record))} if record != self.blank else {}
            step.update(who, kept=tuple((name, kept[name]) for name in sorted(kept)))
        return record


@cache
def plugins(names: tuple[str, ...], variants: Variants = ()) -> tuple[Plugin, ...]:
    choices = {name: next(iter(variant.values)) for name, variant in VARIANTS.items()}
    choices |= dict(variants) | dict.fromkeys(names, "on")
    modules = (import_module(f"gmscreen.optional.{OPTIONAL_RULES[name].module}") for name in names)
    return tuple(module.PLUGIN(choices) for module in modules)


_rulesets: dict[tuple[object, int], tuple[tuple[HouseTable, ...], Ruleset]] = {}


def ruleset(options: Options, house: tuple[HouseTable, ...] = ()) -> Ruleset:
    """This is asked for at every turn, so house tables are known by identity before they are compared."""
    chosen = options.edition, options.book, options.optional, options.variants
    key = chosen, id(house)
    if key not in _rulesets:
        alike = (rules for (same, _), (kept, rules) in _rulesets.items() if same == chosen and kept == house)
        rules = next(alike, None) or editions.ruleset(
            options.edition, plugins(*chosen[2:]), house, options.book
        )
        if len(_rulesets) >= MOST_KEPT:
            del _rulesets[next(iter(_rulesets))]
        _rulesets[key] = house, rules  # holding `house` keeps its id from being used again
    return _rulesets[key][1]
