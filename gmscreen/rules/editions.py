"""The editions that a campaign can use, each loaded only when one does."""

from functools import cache

from gmscreen.rules.base import Refusal
from gmscreen.rules.combat import OptionalRule
from gmscreen.rules.ruleset import Ruleset


@cache
def ruleset(edition: int, optional: tuple[OptionalRule, ...] = ()) -> Ruleset:
    if edition == 4:
        from gmscreen.rules.fourth.edition import FourthEdition

        return FourthEdition(optional)
    raise Refusal(f"This version has the rules of the 4th edition only, not of edition {edition}.")
