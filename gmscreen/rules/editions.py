"""The editions that a campaign can use, each loaded only when one does."""

from gmscreen.rules.base import Refusal
from gmscreen.rules.combat import OptionalRule
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.tables import HouseTable


def ruleset(
    edition: int, optional: tuple[OptionalRule, ...] = (), house: tuple[HouseTable, ...] = ()
) -> Ruleset:
    if edition == 4:
        from gmscreen.rules.fourth.edition import FourthEdition

        return FourthEdition(optional, house)
    raise Refusal(f"This version has the rules of the 4th edition only, not of edition {edition}.")
