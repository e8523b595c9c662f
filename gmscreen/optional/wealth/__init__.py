"""Abstract Wealth (PY30-32)."""

from gmscreen.campaign.plugins import Plugin
from gmscreen.campaign.records import Combatant
from gmscreen.campaign.step import Facts, Step
from gmscreen.optional.wealth import purchases  # noqa: F401 - it declares an owed roll
from gmscreen.optional.wealth.purse import PURSE
from gmscreen.rules.ruleset import Ruleset
from gmscreen.rules.wording import counted


class AbstractWealth(Plugin):
    def time_passed(self, step: Step, who: int, seconds: int) -> None:
        before = PURSE.of(step[who])
        after = PURSE.put(step, who, before.at(step.scene.clock))
        if gone := len(before.strains) - len(after.strains):
            step.add(who, f"has paid off {counted(gone, 'purchase')}")
        if after.saved > before.saved:
            step.add(who, f"has saved up +{after.saved} for purchases")

    def facts(self, rules: Ruleset, who: Combatant) -> Facts:
        purse = PURSE.of(who)
        return {"wealth": purse.wealth, "wealth_penalty": purse.penalty, "saved": purse.saved}


PLUGIN = AbstractWealth
