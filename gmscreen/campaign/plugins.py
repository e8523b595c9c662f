"""Optional rules: their register, and the points at which they join in a step."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from gmscreen.rules import editions
from gmscreen.rules.combat import Defense, OptionalRule, Strike
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.success import SuccessRoll

if TYPE_CHECKING:
    from gmscreen.campaign.step import Step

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


@cache
def ruleset(edition: int, optional: tuple[str, ...]) -> Ruleset:
    return editions.ruleset(edition, plugins(optional))
