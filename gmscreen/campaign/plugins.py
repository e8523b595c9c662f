"""Optional rules: their register, and the points at which they join in a step."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from gmscreen.rules import editions
from gmscreen.rules.combat import Defense, OptionalRule, Strike
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import SuccessRoll
from gmscreen.rules.tables import HouseTable

if TYPE_CHECKING:
    from gmscreen.campaign.step import Step

MOST_KEPT = 16
# Each has a package of its name under gmscreen.optional, which is loaded only while it is on.
OPTIONAL_RULES = {
    "martial-arts": "Adds Committed and Defensive Attacks, and more feints, parries and hit locations",
}


class Plugin(OptionalRule):
    def located(self, step: "Step", who: int, location: str, damage_type: str, *, behind: bool) -> str:
        """A random location has been rolled for a blow."""
        return location

    def attacked(
        self, step: "Step", foe: int, strike: Strike, ticks: dict[str, int], roll: SuccessRoll
    ) -> Strike:
        """An attack has been rolled, and its defense is not yet owed."""
        return strike

    def defended(self, step: "Step", who: int, strike: Strike, defense: Defense, roll: SuccessRoll) -> None:
        pass


@cache
def plugins(names: tuple[str, ...]) -> tuple[Plugin, ...]:
    return tuple(import_module(f"gmscreen.optional.{name.replace('-', '_')}").PLUGIN for name in names)


_rulesets: dict[tuple[int, tuple[str, ...], int], tuple[tuple[HouseTable, ...], Ruleset]] = {}


def ruleset(edition: int, optional: tuple[str, ...], house: tuple[HouseTable, ...] = ()) -> Ruleset:
    """This is asked for at every turn, so house tables are known by identity before they are compared."""
    key = edition, optional, id(house)
    if key not in _rulesets:
        alike = (
            rules
            for (*same, _), (kept, rules) in _rulesets.items()
            if same == [edition, optional] and kept == house
        )
        rules = next(alike, None) or editions.ruleset(edition, plugins(optional), house)
        if len(_rulesets) >= MOST_KEPT:
            del _rulesets[next(iter(_rulesets))]
        _rulesets[key] = house, rules  # holding `house` keeps its id from being used again
    return _rulesets[key][1]
